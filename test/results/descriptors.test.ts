// What a table says of its scores counts the same in every layout. All figures are invented.
import { describe, expect, it } from "vitest";
import { LAYOUTS } from "../support/layouts";
import { analyzeText, scoresOf } from "../support/spec";

const SCORES = {
  "llama-7b": { north: 0.712, south: 0.684 },
  "qwen-7b": { north: 0.651, south: 0.553 },
  "gemma-7b": { north: 0.693, south: 0.642 },
  "phi-3b": { north: 0.8, south: 0.75 },
};

async function read(files, metrics, { entry = "", more = "" } = {}) {
  const spec = `hbench: 1\nresults: { path: r${entry} }\n${more}metrics: { ${metrics} }\n`;
  const analysis = await analyzeText(spec, files);
  const said = analysis.diagnostics.map(
    ({ severity, code, message }) => `${severity} ${code} ${message}`,
  );
  return { said, ranked: analysis.standings && Object.keys(scoresOf(analysis)).length };
}

describe.each(Object.entries(LAYOUTS))("in %s", (_, { write, entry = "", suffix = "" }) => {
  const score = (name, odd, usual, { allow, more, direction = "" } = {}) => {
    const models = Object.entries(SCORES).map(([model, scores]) => ({
      model,
      scores,
      about: { [name]: model === "phi-3b" ? odd : usual },
    }));
    const metrics = ["north", "south"].map(
      (task) => `${task}: { from: ${task}${suffix}${direction} }`,
    );
    return read(write(models), metrics.join(), {
      entry: entry + (allow ? `, allow: ${allow}` : ""),
      more,
    });
  };

  it.each([
    [
      "split",
      "train",
      "test",
      "split",
      /^error .*`split=train` for `phi-3b` but with `split=test`/,
    ],
    ["dataset_version", 1, 2, "dataset_version", /^error .*`dataset_version=1` for `phi-3b`/],
    ["n", 20, 1000, "partial_run", /^error partial-run .*`phi-3b` rests on 20 items \(`n`\)/],
    ["n_questions", 700, 1000, "partial_run", /^error partial-run .*`phi-3b` rests on 700 items/],
    ["status", "crashed", "finished", "partial_run", /^error partial-run .*`status` is `crashed`/],
  ])("ranks no model whose `%s` is %j beside %j", async (name, odd, usual, allow, message) => {
    expect(await score(name, odd, usual)).toEqual({
      said: [expect.stringMatching(message)],
      ranked: undefined,
    });
    expect(await score(name, odd, usual, { allow })).toEqual({ said: [], ranked: 4 });
    const more = "where: [model != 'phi-3b']\n";
    expect(await score(name, odd, usual, { more })).toEqual({ said: [], ranked: 3 });
    expect(await score(name, usual, usual)).toEqual({ said: [], ranked: 4 });
  });

  it.each([
    ["shots", 5, 0, /`5-shot` for `phi-3b`/],
    ["n_questions", 900, 1000, /rests on 900 items/],
    // No number of 17 items gives these scores.
    ["n", 17, 1000, /may rest on fewer items: `n` is 17/],
  ])("warns where `%s` is %j beside %j", async (name, odd, usual, message) => {
    const { said, ranked } = await score(name, odd, usual);
    expect([said, ranked]).toEqual([[expect.stringMatching(/^warning /)], 4]);
    expect(said[0]).toMatch(message);
  });

  it.each([
    ["split", "Test", "test"],
    ["n_questions", 990, 1000],
    ["n", 1, 5],
    ["count", 17, 1000],
    ["status", "failed", "success"],
    ["status", "failed", "completed"],
    ["status", "timeout", "ok"],
    ["questions", 75, 100],
    ["status", "preview", "stable"],
  ])("sees nothing in a `%s` of %j beside %j", async (name, odd, usual) => {
    expect(await score(name, odd, usual)).toEqual({ said: [], ranked: 4 });
  });

  it("does not take higher for better beside `higher_is_better: false`", async () => {
    const { said, ranked } = await score("higher_is_better", false, false);
    expect([said[0], ranked]).toEqual([expect.stringMatching(/^error no-direction /), undefined]);
    const direction = ", direction: lower";
    expect(await score("higher_is_better", false, false, { direction })).toEqual({
      said: [],
      ranked: 4,
    });
    expect(await score("higher_is_better", true, true)).toEqual({ said: [], ranked: 4 });
  });
});

const TABLE = "|model|north|acc|\n|-|-|-|\n|a|0.1|0.5|\n|b|0.2|0.6|";

it.each([
  ["t.md", "WER, lower is better\n\n", "the text above its table says `lower is better`"],
  ["t.md", "## WER by accent\n\n", "the text above its table says `WER`"],
  ["wer.md", "", "its file is named `wer.md`"],
  ["asr_rmse_by_city.md", "", "its file is named"],
])("asks for a direction in %s under %j", async (name, caption, reason) => {
  const files = { [`r/${name}`]: caption + TABLE };
  const { said } = await read(files, "north:, acc:");
  expect(said).toEqual([expect.stringContaining(`\`north\` has no \`direction\`, and ${reason}`)]);
  expect(await read(files, "north: { direction: higher }, acc:")).toEqual({ said: [], ranked: 2 });
});

it.each([
  [{ "r/wer_reduction.md": TABLE }],
  [{ "r/t.md": `Trained with an MSE loss.\n\n${TABLE}` }],
  [{ "r/wer.csv": "model,north,wer\na,0.1,0.5\nb,0.2,0.6" }],
  [{ "r/vit_mae.json": '{"north": 0.1}', "r/vit_dino.json": '{"north": 0.2}' }],
  [{ "r/t.csv": "model,north,config/metric\na,0.1,loss\nb,0.2,loss" }],
])("takes nothing in %j for a sign that lower is better", async (files) => {
  expect(await read(files, "north:")).toEqual({ said: [], ranked: 2 });
});

it("compares only the task under which a split stands", async () => {
  const records = ["test", "test", "dev"].map((split, at) => ({
    model: "abc"[at],
    law: { acc: 0.5 + at / 10, split },
    art: { acc: 0.4 + at / 10, split: "test" },
  }));
  const files = { "r/t.json": JSON.stringify(records) };
  expect(await read(files, "art/acc:")).toEqual({ said: [], ranked: 3 });
  expect((await read(files, "law/acc:")).ranked).toBeUndefined();
});

it("does not average one model's splits", async () => {
  const files = { "r/t.csv": "model,split,acc\na,test,0.5\na,train,0.9\nb,test,0.6\nb,train,0.7" };
  const { said } = await read(files, "acc:", { entry: ", runs: mean" });
  expect(said).toEqual([
    expect.stringMatching(/^error .*with both `split=train` and `split=test` for `a`/),
  ]);
});

it.each([
  [["test", "test"], ["train", "train"], undefined],
  [["test", "dev"], ["dev", "test"], 2],
])("compares the splits of items, %j with %j", async (first, second, ranked) => {
  const rows = [first, second].flatMap((splits, at) =>
    splits.map((split, id) => `${"ab"[at]},${id},${split},${at}`),
  );
  const files = { "r/t.csv": `model,id,split,correct\n${rows.join("\n")}` };
  expect((await read(files, "correct:", { entry: ", item_column: id" })).ranked).toBe(ranked);
});

it("counts the answers in a list that is not read", async () => {
  const file = (right, all) =>
    JSON.stringify({ accuracy: right / all, answers: Array(all).fill({ text: "x" }) });
  const files = { "r/a.json": file(71, 90), "r/b.json": file(52, 90), "r/c.json": file(29, 31) };
  const { said } = await read(files, "accuracy:", { entry: ", lists: ignore" });
  expect(said).toEqual([expect.stringMatching(/^error .*`c` rests on 31 items \(`answers`\)/)]);
});

it.each(["downlink", "min-en", "minimize"])(
  "takes no `direction` of %s for a score's",
  async (text) => {
    const files = { "r/t.csv": `model,direction,score\na,${text},0.1\nb,${text},0.2` };
    expect(await read(files, "score:")).toEqual({ said: [], ranked: 2 });
  },
);

it.each(["mean_rank", "count"])("compares the splits of a score called `%s`", async (name) => {
  const files = { "r/t.csv": `model,split,${name}\na,test,4.5\nb,dev,2.5` };
  const { said } = await read(files, `${name}: { direction: lower }`);
  expect(said).toEqual([expect.stringMatching(/^error .*`split=dev`/)]);
});

it("leaves a crashed seed out of the mean, unless it is allowed", async () => {
  const files = {
    "r/t.csv":
      "model,seed,state,acc\na,1,finished,0.8\na,2,crashed,0.1\nb,1,finished,0.6\nb,2,finished,0.7",
  };
  const spec = (more) => `hbench: 1\nresults: { path: r, runs: mean${more} }\nmetrics: [acc]\n`;
  const analysis = await analyzeText(spec(""), files);
  expect(scoresOf(analysis)).toEqual({ a: 0.8, b: 0.65 });
  expect(analysis.diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining(
      "t.csv:3:5: This run of `a` is left out, since its `state` is `crashed`",
    ),
  ]);
  expect(scoresOf(await analyzeText(spec(", allow: partial_run"), files))).toEqual({
    a: 0.45,
    b: 0.65,
  });
});

it.each([
  ["success", "partial"],
  ["completed", "aborted"],
  ["ok", "failed"],
  ["success", "crashed"],
  ["finished", "error"],
])("averages an agent's tries that end as `%s` and `%s`", async (good, bad) => {
  const files = {
    "r/t.csv": `model,status,reward\na,${good},1\na,${bad},0.2\nb,${good},0.7\nb,${good},0.9`,
  };
  const analysis = await analyzeText(
    "hbench: 1\nresults: { path: r, runs: mean }\nmetrics: [reward]\n",
    files,
  );
  expect([scoresOf(analysis), analysis.diagnostics]).toEqual([{ a: 0.6, b: 0.8 }, []]);
});

describe("a crashed run", () => {
  const files = { "r/t.csv": "model,status,acc\na,ok,0.6\nb,ok,0.7\nc,crashed,0.9" };

  it("only gets a warning where it is not scored", async () => {
    const all = { ...files, "r/u.csv": "model,f1\na,0.1\nb,0.2\nc,0.3" };
    const { said, ranked } = await read(all, "f1:", { more: "attributes: { acc: }\n" });
    expect([said, ranked]).toEqual([[expect.stringMatching(/^warning partial-run/)], 3]);
  });

  it("is not ranked through a formula either", async () => {
    const { ranked } = await read(files, "percent: { formula: 100 * acc }", {
      more: "attributes: { acc: }\n",
    });
    expect(ranked).toBeUndefined();
  });

  it("says why `where` does not settle it", async () => {
    const { said } = await read(files, "acc:", { more: "where: [acc < 0.8]\n" });
    expect(said).toEqual([expect.stringMatching(/^error .*as long as `where` reads a metric/)]);
  });

  it("is kept out with its variants", async () => {
    const all = { ...files, "offers.csv": "model,host,price\na,x,1\nb,x,2\nc,x,3" };
    const spec = `hbench: 1\nresults: [r, { path: offers.csv, variant_column: host }]\nwhere: [model != 'c @ x']\nmetrics: [acc]\n`;
    expect(scoresOf(await analyzeText(spec, all))).toEqual({ "a @ x": 0.6, "b @ x": 0.7 });
  });
});

it.each([
  ["model,fold,acc", (model, fold, acc) => `${model},${fold},${acc}`],
  ["model,task,fold,score", (model, fold, acc) => `${model},acc,${fold},${acc}`],
])("does not average the spread of the folds with them, under %s", async (header, line) => {
  const folds = [
    [0, 0.7],
    [1, 0.9],
    ["Mean", 0.8],
    ["Std", 0.1],
  ];
  const text = [header, ...folds.map(([fold, acc]) => line("a", fold, acc))].join("\n");
  const analysis = await analyzeText(
    "hbench: 1\nresults: { path: t.csv, runs: mean }\nmetrics: [acc]\n",
    { "t.csv": text },
  );
  expect(scoresOf(analysis)).toEqual({ a: 0.8 });
  expect(analysis.diagnostics.map(({ message }) => message)).toContainEqual(
    expect.stringContaining("`Std` under `fold` is taken for a statistic"),
  );
});

it("keeps a model whose only row is a median", async () => {
  const files = {
    "t.csv": "model,seed,fold,acc\na,1,1,0.7\na,1,2,0.5\na,1,Std. Dev.,0.1\nb,1,median,0.8",
  };
  const analysis = await analyzeText(
    "hbench: 1\nresults: { path: t.csv, runs: mean }\nmetrics: [acc]\n",
    files,
  );
  expect(scoresOf(analysis)).toEqual({ a: 0.6, b: 0.8 });
});

it("does not let a crashed run lead with an error of 0", async () => {
  const files = { "r/t.csv": "model,status,wer\na,ok,0.2\nb,ok,0.3\nc,crashed,0" };
  expect((await read(files, "wer: { direction: lower }")).ranked).toBeUndefined();
});

it.each(["1.200", "1 200", "1\u202f200"])(
  "reads a count of %s beside decimal commas",
  async (all) => {
    const files = { "r/t.csv": `model;n_items;acc\na;${all};0,81\nb;${all};0,83\nc;40;0,925` };
    expect((await read(files, "acc:")).said).toEqual([
      expect.stringMatching(/^error .*40 items .* on 1,200/),
    ]);
  },
);
