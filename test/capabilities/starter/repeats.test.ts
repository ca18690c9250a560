// Tables with several rows for one model. All figures are invented.
import { cross, range } from "d3-array";
import { expect, it } from "vitest";
import { describeSpec } from "../../../server/src/capabilities/starter/summary";
import { lmEval } from "../../support/harness-samples";
import { start } from "./support";

/** A row for each model and each mix of levels. `a` has the best single row, and `b` the best mean. */
function design(factors: Record<string, (string | number)[]>, modelHeader = "model") {
  const mixes = Object.values(factors).reduce(
    (all, levels) => cross(all, levels, (mix, level) => [...mix, level]),
    [[]],
  );
  const rows = mixes.flatMap((mix, at) => [
    ["a", ...mix, at === 0 ? 0.95 : 0.301 + at / 1000],
    ["b", ...mix, 0.702 + ((at * 7) % 11) / 1000],
  ]);
  return [[modelHeader, ...Object.keys(factors), "f1"], ...rows].join("\n");
}

it.each([
  [
    { language: ["de", "fr"], sample: [0, 1, 2] },
    { key_column: "language", item_column: "sample" },
  ],
  [{ dataset: ["x", "y"], iteration: [0, 1, 2] }, { runs: "mean" }],
  [
    { seed: [1, 2], missing_frac: [0.1, 0.3, 0.6] },
    { key_column: "missing_frac", runs: "mean" },
  ],
  [{ metric_set: ["x"], K: [5, 10, 20] }, { key_column: "K" }],
  [{ task: ["x", "y"], pair: ["de-fr", "de-en"] }, { key_column: ["task", "pair"] }],
])("reads the design %j", async (factors, options) => {
  const { spec, order } = await start(design(factors));
  expect(spec.results).toEqual([{ path: "t.csv", ...options }]);
  expect(order).toEqual(["b", "a"]);
});

it("tells systems apart in a long table", async () => {
  const { order } = await start(design({ dataset: ["x", "y"], pretrained: ["web", "books"] }));
  expect(order).toEqual(["b / books", "b / web", "a / web", "a / books"]);
});

it("does not average over a setting because each run has an id", async () => {
  const text = "run_id,model,method,f1\nr1,a,lora,0.2\nr2,a,full,0.8\nr3,b,lora,0.5\nr4,b,full,0.7";
  expect((await start(text)).order).toEqual(["a / full", "b / full", "b / lora", "a / lora"]);
});

it("finds the systems behind a first column of documents", async () => {
  const rows = ["x.pdf,a,0.31", "x.pdf,b,0.62", "y.pdf,a,0.73", "y.pdf,b,0.54"];
  expect((await start(["PDF,OCR_System,f1", ...rows].join("\n"))).order).toEqual(["b", "a"]);
});

it.each([
  ["has two levels", design({ colour: ["x", "y"] })],
  ["some model lacks", design({ colour: ["x", "y", "z"] }).replace(/\nb,z.*/, "")],
  ["may itself name the models", design({ tokeniser: ["x", "y", "z"] }, "tradition")],
])("asks about an unknown column that %s", async (_, text) => {
  expect((await start(text)).order).toBeUndefined();
});

it("names the column in which a long table's rows disagree", async () => {
  const { analysis } = await start(design({ dataset: ["x", "y"], distill: ["max", "min"] }));
  expect(analysis.diagnostics[0].message).toContain(
    "Its rows differ in `distill`. Set `model_column: [model, distill]` if the rows are different models or `key_column: [dataset, distill]`",
  );
});

it("numbers a name that a ranked table lists twice", async () => {
  const { order } = await start("rank,model,f1\n1,a,0.9\n2,b,0.8\n3,a,0.7\n4,c,0.6");
  expect(order).toEqual(["a", "b", "a #2", "c"]);
});

it("takes files that list the same items, and name no model, for a model each", async () => {
  const file = (score: number) =>
    ["What is 2 + 2?", "Name a prime."]
      .map((question, id) => JSON.stringify({ id, text: question, judge_score: score - id }))
      .join("\n");
  const files = { "r/x.jsonl": file(6.5), "r/y.jsonl": file(9.5), "r/z.jsonl": file(7.5) };
  const { order, spec } = await start(files, {}, ["r"]);
  expect(order).toEqual(["y", "z", "x"]);
  expect(spec.results[0]).toMatchObject({ model_from: "file", item_column: "id" });
});

it("takes the rows of a file of one model for its items", async () => {
  const file = (model: string, f1: number) =>
    `id,dialogue,target_model_name,f1\n${[1, 2].map((id) => `${id},${`${id} word `.repeat(50)},${model},${f1 - id / 10}`).join("\n")}`;
  const { order } = await start({ "r/x.csv": file("a", 0.55), "r/y.csv": file("b", 0.95) }, {}, [
    "r",
  ]);
  expect(order).toEqual(["b", "a"]);
});

it("keeps rows that each have a rank as entrants, whatever tells them apart", async () => {
  const { order } = await start(
    "rank,model,category,f1\n1,a,x,0.9\n2,b,x,0.8\n3,a,y,0.7\n4,c,y,0.6",
  );
  expect(order).toEqual(["a / x", "b / x", "a / y", "c / y"]);
});

it.each([
  ["model,seed,config,f1\na,1,a1.yaml,0.2\na,2,a2.yaml,0.9\nb,1,b1.yaml,0.6\nb,2,b2.yaml,0.7"],
  ["model,question_id,prompt,f1\na,1,Add,0.2\na,2,Spell,0.9\nb,1,Add,0.6\nb,2,Spell,0.7"],
])("makes no systems of what a seed or an item already tells apart in %j", async (text) => {
  expect((await start(text)).order).toEqual(["b", "a"]);
});

it("does not average over the stages of a training", async () => {
  expect((await start(design({ epoch: [1, 2, 3] }))).order?.[0]).toBe("a / 1");
});

it("asks about a rerun, although the table is sorted", async () => {
  const rows = ["a", "b", "c", "a", "d", "e"].map(
    (model, at) => `${model},2025-01-0${at + 1},0.${9 - at}`,
  );
  expect((await start(["model,date,f1", ...rows].join("\n"))).order).toBeUndefined();
});

it.each([
  ["attn_implementation=eager", 2],
  ["revision=step100", 3],
])("after a run of another task with %s, has %i models", async (setting, count) => {
  const run = (model, task, acc, more = "") =>
    lmEval(
      model,
      { [task]: { "acc,none": acc } },
      { config: { model: "hf", model_args: `pretrained=${model}${more}` } },
    );
  const files = {
    "r/a1.json": run("atlas", "law", 0.6),
    "r/a2.json": run("atlas", "art", 0.7, `,${setting}`),
    "r/b1.json": run("birch", "law", 0.5),
    "r/b2.json": run("birch", "art", 0.4),
  };
  expect((await start(files, {}, ["r"])).analysis.values.models).toHaveLength(count);
});

it("takes no row's own id for what was measured", async () => {
  const rows = ["atlas,law,0.6", "atlas,art,0.7", "birch,law,0.8", "birch,art,0.9"];
  const keyed = rows.map((row) => `${row.split(",", 2).join("|")},${row}`);
  const { metrics } = await start(["key,model,dataset,acc", ...keyed].join("\n"));
  expect(metrics).toEqual(["law/acc", "art/acc"]);
});

it("takes a `direction` for a test only if it is of a translation", async () => {
  const rows = ["a,en-de,0.5", "a,de-en,0.6", "b,en-de,0.7", "b,de-en,0.8"];
  const metricsOf = async (some) =>
    (await start(["model,direction,bleu", ...some].join("\n"))).metrics;
  expect(await metricsOf(rows)).toEqual(["en-de/bleu", "de-en/bleu"]);
  const ofNetworks = rows.map((row) => row.replace("en-de", "forward").replace("de-en", "both"));
  expect(await metricsOf(ofNetworks)).toEqual(["bleu"]);
});

it("names the rows that have no model by what tells them apart", async () => {
  const rows = [
    "Acme,one,3.1",
    "Acme,two,4.4",
    "Bolt,N/A,1.2",
    "Core,N/A,2.5",
    "Echo,three,5.3",
    "Echo,four,2.9",
    "Echo,five,7.2",
    "Acme,six,6.1",
    "Core,seven,3.3",
  ];
  const { order } = await start(["Vendor,Model,WER", ...rows].join("\n"));
  expect(order?.slice(0, 2)).toEqual(["N/A / Bolt", "N/A / Core"]);
});

const perClip = (name, clips) =>
  [
    `${name},model,wer`,
    ...cross(["a", "b"], range(clips), (model, at) => [
      `take_${at}.wav`,
      model,
      model === "a" ? 0.4 : at / 20,
    ]),
  ].join("\n");

it.each(["filename", "query", "audio_path"])(
  "takes the rows of many a `%s` for items",
  async (name) => {
    const { metrics, order, spec } = await start(perClip(name, 10));
    expect([metrics, order, spec.results[0].item_column]).toEqual([["wer"], ["b", "a"], name]);
  },
);

it("asks about two files of each model, which may be its checkpoints", async () => {
  expect((await start(perClip("filename", 2))).errors).toEqual(["open-question"]);
});

it("blames no file for an option that was only tried on it", async () => {
  const files = {
    "out/clips.csv": "model,sample_id,wer\natlas,1,0.1\natlas,2,0.3\nbirch,1,0.2\nbirch,2,0.25",
    "out/calls.csv": "model,cer\natlas,0.05\nbirch,0.07",
  };
  const outcome = await start(files, {}, ["out"]).then(
    ({ analysis }) => analysis.diagnostics.map(({ message }) => message).join(),
    ({ message }) => message,
  );
  expect(outcome).toContain("`atlas` is listed again");
  expect(outcome).not.toContain("`item_column` is");
});

it("asks whether a first column of unknown name is part of the model, or its test", async () => {
  const table =
    "stratum,tool,auc\nshort,atlas,0.9\nshort,birch,0.8\nlong,atlas,0.5\nlong,birch,0.7";
  const { order, sources } = await start(table);
  const [{ id, options }] = sources.questions;
  expect(order).toBeUndefined();
  expect((await start(table, { [id]: options[0].value })).order).toHaveLength(4);
  expect((await start(table, { [id]: options[1].value })).order).toEqual(["birch", "atlas"]);
});

it.each(["_seed", "-seed_", "/seed="])("averages rows whose names differ in %s", async (mark) => {
  const rows = [`gpt-a,0.9`, `gpt-a${mark}1,0.5`, `gpt-b${mark}1,0.8`, `gpt-b${mark}2,0.7`];
  const { scores } = await start(["model,accuracy", ...rows].join("\n"));
  expect(scores).toEqual({ "gpt-a": expect.closeTo(0.7), "gpt-b": expect.closeTo(0.75) });
});

it("takes no model that is called Seed for a run", async () => {
  const table = "model,accuracy\ndoubao-seed1,0.8\ndoubao-seed2,0.9\ngpt-4,0.7";
  expect((await start(table)).order).toHaveLength(3);
});

it("averages folds, but not with the model that was trained on them all", async () => {
  const folds = "model,accuracy\nvit_fold1,0.7\nvit_fold2,0.8\ncnn_fold1,0.6\ncnn_fold2,0.9";
  const { order, plan, analysis, sources } = await start(folds);
  expect(order).toHaveLength(2);
  expect(describeSpec(plan, analysis, sources)[0]).toMatch(/^Joined the runs of `vit` and `cnn`/);
  expect((await start(`${folds}\nvit,0.95\ncnn,0.91`)).scores.vit).toBe(0.95);
});

it("averages the seeds of each prompt, and not the prompts", async () => {
  const rows = ["bert", "t5"].flatMap((model, at) =>
    [1, 2].flatMap((seed) => [
      `${model}_seed${seed},plain,${[0.8, 0.5][at] + seed / 100}`,
      `${model}_seed${seed},cot,${[0.7, 0.9][at] + seed / 100}`,
    ]),
  );
  const { order } = await start(["model,prompt,accuracy", ...rows].join("\n"));
  expect(order).toEqual(["t5 / cot", "bert / plain", "bert / cot", "t5 / plain"]);
});

it("averages the seeds of the one model that has two", async () => {
  const table = "model,accuracy\nbert_seed1,0.9\nbert_seed2,0.7\nroberta,0.85";
  expect((await start(table)).order).toEqual(["roberta", "bert"]);
});

it("takes `example_idx` for the items", async () => {
  const rows = ["0,a,true", "1,a,false", "2,a,false", "0,b,true", "1,b,true", "2,b,false"];
  const { metrics, order } = await start(["example_idx,model,correct", ...rows].join("\n"));
  expect([metrics, order]).toEqual([["correct"], ["b", "a"]]);
});

it("takes `run1` and `run2` for runs, where not every model has each strategy", async () => {
  const rows = ["a,plain,run1,0.5", "a,plain,run2,0.7", "a,retry,run1,0.9", "a,retry,run2,0.5"];
  const { scores } = await start(
    ["model,strategy,run,accuracy", ...rows, "b,plain,run1,0.3", "b,plain,run2,0.5"].join("\n"),
  );
  expect(scores).toEqual({ "a / plain": 0.6, "a / retry": 0.7, "b / plain": 0.4 });
});

it.each(["dtype", "llm"])("takes `%s` for part of the model", async (column) => {
  const { order } = await start(`agent,${column},f1\na,x,0.5\na,y,0.7\nb,x,0.6\nb,y,0.4`);
  expect(order).toEqual(["a / y", "b / x", "a / x", "b / y"]);
});

it("tells apart by their size the models whose links show one name", async () => {
  const row = (name: string, size: number, score: number) =>
    `[${name}](https://example.org/${name}-${size}b),${size},${score}`;
  const table = [row("atlas", 65, 62.5), row("atlas", 7, 35.5), row("birch", 7, 48.5)];
  const { order } = await start(`Model,Parameters (B),MMLU\n${table.join("\n")}`);
  expect(order).toEqual(["atlas / 65", "birch / 7", "atlas / 7"]);
});

it.each([
  ["strategy", ["BR", "CC"], ["GB", "LR", "RF"]],
  ["model", ["atlas", "birch"], ["svm", "knn", "mlp"]],
])("asks whether what each %s was tried with is a test", async (header, models, levels) => {
  const rows = models.flatMap((model, at) =>
    levels.map((level, place) => `${model},${level},${0.6 + 0.03 * at + 0.1 * place}`),
  );
  expect((await start(`${header},base,auc\n${rows.join("\n")}`)).errors).toEqual(["open-question"]);
});

it("takes numbered tests for no list, whatever the models are called", async () => {
  const rows = ["Linear", "DLinear"].flatMap((model, at) =>
    [24, 96, 192].flatMap((lookback) =>
      [24, 48, 96].map(
        (steps) =>
          `${model},${lookback},${steps},${(at + 1) * steps * 0.0011 + lookback * 0.0001},${(at + 2) * 0.013 + steps * 0.0007}`,
      ),
    ),
  );
  const { order } = await start(`Model,L,T,MSE,MAE\n${rows.join("\n")}`);
  expect(order).toEqual(["Linear", "DLinear"]);
});

it("offers a setting that is mostly a number as what tells rows apart", async () => {
  const rows = ["256,a", "256,b", "256,c", "128,a", "128,b", "256 + title,a", "256,d", "128,d"];
  const table = rows.map((row, at) => `${row},${0.2 + 0.031 * ((5 * at) % 8)}`);
  const { sources } = await start(`chunk_words,method,mrr\n${table.join("\n")}`);
  expect(sources.questions[0].choices[0].options).toEqual({
    model_column: ["method", "chunk_words"],
  });
});

it.each([
  ["env", ["Ant-v4", "Hopper-v4", "Walker-v4"], 2],
  ["best_of_n_strategy", ["majority", "reward", "random"], 6],
])("settles what %s is unasked", async (header, levels, count) => {
  const rows = ["atlas", "birch"].flatMap((model, at) =>
    levels.map((level, place) => `${model},${level},${0.6 + 0.03 * at + 0.1 * place}`),
  );
  expect((await start(`model,${header},accuracy\n${rows.join("\n")}`)).order).toHaveLength(count);
});

it("takes `model_key` for no test, although every set of features has each", async () => {
  const rows = ["bits", "counts", "both"].flatMap((features, at) =>
    ["lasso", "ridge", "trees"].map(
      (key, place) => `${features},${key},${1.5 - 0.13 * at - 0.2 * place}`,
    ),
  );
  const { order } = await start(`feature_type,model_key,rmse\n${rows.join("\n")}`);
  expect([order.length, order[0]]).toEqual([9, "both / trees"]);
});
