// What counts in a first spec does not depend on how the results were saved. All figures are invented.
import { mean } from "d3-array";
import { describe, expect, it } from "vitest";
import { LAYOUTS } from "../../support/layouts";
import { askedAbout, csv, start } from "./support";

const MODELS = ["llama-8b", "mistral-7b", "qwen-7b", "gemma-9b", "phi-3b", "olmo-7b"];
/** `qwen-7b` is the best in the first four, and `llama-8b` in the last two. */
const FIGURES = [
  [0.712, 0.423, 0.634, 0.751, 0.92, 0.941],
  [0.653, 0.351, 0.527, 0.713, 0.411, 0.483],
  [0.824, 0.556, 0.7, 0.862, 0.513, 0.562],
  [0.671, 0.414, 0.662, 0.706, 0.554, 0.537],
  [0.622, 0.387, 0.431, 0.695, 0.582, 0.616],
  [0.485, 0.212, 0.376, 0.553, 0.327, 0.414],
];

const named = (names, values) => Object.fromEntries(names.map((name, at) => [name, values[at]]));
const rounded = (value) => Number(value.toFixed(4));
const table = (scoresOf) =>
  MODELS.map((model, at) => ({ model, about: {}, scores: scoresOf(FIGURES[at]) }));
const MATHS = ["gsm8k", "minerva_math", "mgsm", "svamp"];
const SUBJECTS = ["mmlu_stem", "mmlu_law", "mmlu_art", "mmlu_other"];

describe.each(Object.entries(LAYOUTS))("in %s", (_, { write }) => {
  const leading = async (scoresOf) => {
    const { order, scores } = await start(write(table(scoresOf)), {}, ["r"]);
    return [order?.[0], rounded(scores[order?.[0] ?? ""] ?? NaN)];
  };

  it("counts each of two averages once", async () => {
    const scoresOf = (all) => ({
      ...named(MATHS, all),
      math_avg: rounded(mean(all.slice(0, 4))),
      ...named(["humaneval", "mbpp"], all.slice(4)),
      code_avg: rounded(mean(all.slice(4))),
    });
    const [leader, score] = await leading(scoresOf);
    expect([leader, score]).toEqual(["llama-8b", expect.closeTo(0.78025, 3)]);
  });

  it("does not count subjects beside their test", async () => {
    const scoresOf = (all) => ({
      mmlu: rounded(0.3 * all[0] + 0.27 * all[1] + 0.23 * all[2] + 0.2 * all[3] + all[4] / 300),
      ...named([...SUBJECTS, "humaneval", "mbpp"], all),
    });
    const { mmlu } = scoresOf(FIGURES[0]);
    expect(await leading(scoresOf)).toEqual(["llama-8b", rounded((mmlu + 0.92 + 0.941) / 3)]);
  });
});

const records = (pathOf, fields) =>
  Object.fromEntries(
    MODELS.flatMap((model, at) =>
      Object.entries(fields).map(([split, column]) => [
        pathOf(model, split),
        JSON.stringify({ accuracy: FIGURES[at][column], f1: FIGURES[at][column] - 0.03 }),
      ]),
    ),
  );

it.each([
  ["eval", (model, split) => `r/${model}/${split}_results.json`, "llama-8b"],
  ["train", (model, split) => `r/${model}/${split}_metrics.json`, "llama-8b"],
  ["val", (model, split) => `r/${split}/${model}.json`, "llama-8b"],
  ["val", (model, split) => `r/${model}_${split}.json`, "llama-8b_test"],
])("scores the test split alone, beside files of `%s`", async (other, pathOf, leader) => {
  const { order, scores } = await start(records(pathOf, { [other]: 3, test: 4 }), {}, ["r"]);
  expect([order?.length, order?.[0], scores[leader]]).toEqual([6, leader, expect.closeTo(0.905)]);
});

it("takes no lone pair of names for two splits", async () => {
  expect((await start("model,acc\nflux-dev,0.8\nflux-test,0.7\natlas,0.6")).order).toHaveLength(3);
});

it("does not let a mean of some benchmarks stand for all", async () => {
  const rows = FIGURES.map((all) => [...all, mean(all.slice(0, 4))]);
  const { metrics } = await start(csv(`${MATHS},humaneval,mbpp,math_avg`, rows, 4));
  expect(metrics).toEqual([...MATHS, "humaneval", "mbpp"]);
});

it("takes no test's ranks for the table's", async () => {
  const rankOf = (row, at) => `${FIGURES.filter((other) => other[at] >= row[at]).length}`;
  const rows = FIGURES.map((row) => [row[0], rankOf(row, 0), row[4], rankOf(row, 4)]);
  const { metrics } = await start(csv("mmlu_accuracy,mmlu_rank,arc_accuracy,arc_rank", rows, 3));
  expect(metrics).toEqual(["mmlu_accuracy", "arc_accuracy"]);
});

it.each([
  ["acc_epoch1,acc_epoch2,acc_epoch10", ["acc_epoch10"]],
  ["checkpoint-500/f1,checkpoint-1000/f1,checkpoint-1500/f1", ["checkpoint-1500/f1"]],
  ["rmse_step1,rmse_step2,rmse_step3", ["rmse_step1", "rmse_step2", "rmse_step3"]],
  [
    "ImageNet acc,ImageNet acc_a,ImageNet acc_r,ImageNet acc_s",
    ["ImageNet acc", "ImageNet acc_a", "ImageNet acc_r", "ImageNet acc_s"],
  ],
  ["Seen BLEU,Unseen BLEU,All BLEU", ["All BLEU"]],
  ["WinRate,a_WinRate,b_WinRate,c_WinRate,d_WinRate", ["WinRate"]],
])("of %s, scores %j", async (header, scored) => {
  const rows = FIGURES.map((row) => row.slice(0, header.split(",").length));
  expect((await start(csv(header, rows, 3))).metrics).toEqual(scored);
});

it("does not pass over sections of bare figures for the one of records", async () => {
  const section = (of) => named(MODELS, FIGURES.map(of));
  const file = {
    mmlu: section((row) => row[0]),
    squad: section((row) => ({ em: row[1], f1: row[2] })),
  };
  const question = await askedAbout({ "t.json": JSON.stringify(file) });
  expect(question?.choices.map(({ title }) => title)).toEqual(["Read `squad`", "Read `mmlu`"]);
});

it("keeps a model in the race that wins one common test by far and loses the other narrowly", async () => {
  const rows = [
    [0.79, 0.48, 0.8],
    [0.65, 0.55, 0.77],
    [NaN, 0.74, 0.78],
    [0.67, 0.51, 0.76],
    [0.62, 0.52, 0.73],
  ];
  expect((await start(csv("mmlu,gsm8k,hellaswag", rows))).order?.[0]).toBe("m2");
});

it("asks about a `score` beside a field that says lower is better", async () => {
  const results = MODELS.map((model, at) => ({ model, p50: 300 + 17 * at, score: FIGURES[at][0] }));
  const { errors, spec } = await start({
    "t.json": JSON.stringify({ higher_is_better: false, results }),
  });
  expect([errors, spec.metrics.score.direction]).toEqual([["open-question"], "undecided"]);
});

it("goes by the private ranks beside the public ones", async () => {
  const rankOf = (row, at) => `${FIGURES.filter((other) => other[at] >= row[at]).length}`;
  const rows = FIGURES.map((row) => [rankOf(row, 0), row[0], rankOf(row, 4), row[4]]);
  const { metrics } = await start(
    csv("private_rank,private_score,public_rank,public_score", rows, 3),
  );
  expect(metrics).toEqual(["private_score"]);
});

it("scores measures that the bare one lies above", async () => {
  const rows = FIGURES.map((row) => [row[0] + 0.15, ...row.slice(0, 4)]);
  const { metrics } = await start(
    csv("accuracy,ood_accuracy,robust_accuracy,noisy_accuracy,rare_accuracy", rows, 3),
  );
  expect(metrics.length).toBeGreaterThan(1);
});

it("does not go by an epoch that few models reached", async () => {
  const rows = FIGURES.map((row, at) => [row[0], row[3], at === 2 ? 0.9 : NaN]);
  expect((await start(csv("acc_epoch1,acc_epoch2,acc_epoch3", rows, 3))).order).toHaveLength(6);
});

it("ranks a model that is only named like a split", async () => {
  const { order } = await start(
    "model,acc\na (dev),0.8\na (test),0.7\nb (dev),0.75\nb (test),0.6\nKimi-Dev,0.9",
  );
  expect(order).toEqual(["Kimi-Dev", "a (test)", "b (test)"]);
});

it("scores a domain called `train`", async () => {
  const files = records((model, domain) => `r/${model}/${domain}.json`, {
    hotel: 0,
    taxi: 1,
    train: 2,
  });
  expect((await start(files, {}, ["r"])).metrics).toContain("train/accuracy");
});

it("takes no map of ranks for a test", async () => {
  const per_model = named(
    MODELS,
    FIGURES.map(([accuracy, f1]) => ({ accuracy, f1 })),
  );
  const ranking = named(MODELS, [2, 4, 1, 3, 5, 6]);
  expect((await start({ "t.json": JSON.stringify({ per_model, ranking }) })).order?.[0]).toBe(
    "qwen-7b",
  );
});
