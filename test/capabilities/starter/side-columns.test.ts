// Columns that look like scores or factors, and are neither. All figures are invented.
import { cross, range } from "d3-array";
import { expect, it } from "vitest";
import { askedAbout, csv, start } from "./support";

it.each([
  [
    "best_f1,best_score_cv",
    [
      [0.61, 0.7],
      [0.55, 0.72],
      [0.4, 0.5],
    ],
    ["best_f1"],
  ],
  [
    "mae,bias",
    [
      [77, -1],
      [58, -0.65],
      [41, -0.13],
      [37, -0.05],
      [32, 0.02],
      [31, 0.03],
    ],
    ["mae"],
  ],
  [
    "prediction,ground_truth,abs_error",
    [
      [0.55, 0.52, 0.03],
      [0.66, 0.52, 0.14],
      [0.81, 0.52, 0.29],
    ],
    ["abs_error"],
  ],
  [
    "eval_f1,best_score_cv",
    [
      [0.61, 0.7],
      [0.55, 0.72],
      [0.4, 0.5],
    ],
    ["eval_f1"],
  ],
  [
    "f1,hyperparams/loss_weight",
    [
      [0.61, 0.1],
      [0.55, 0.5],
      [0.4, 1.5],
    ],
    ["f1"],
  ],
  [
    "AP,AP50,AP75,APs,APm,APl",
    [
      [0.44, 0.62, 0.47, 0.21, 0.5, 0.4],
      [0.41, 0.64, 0.45, 0.26, 0.55, 0.63],
      [0.33, 0.5, 0.35, 0.3, 0.56, 0.7],
    ],
    ["AP"],
  ],
])("of %s scores only what measures the models", async (header, rows, expected) => {
  const { metrics, errors } = await start(csv(header, rows));
  expect([metrics, errors]).toEqual([expected, []]);
});

const table = (header, rows) =>
  [header, ...rows.map((row, at) => [...row, 0.5 + at / 99])].join("\n");

it("does not name a model after the settings that were tuned in each fold", async () => {
  const rows = cross(["law", "art", "web"], [1, 2], ["forest", "boost"], ["random", "bayes"]).map(
    (row, at) => [...row, `depth ${at % 11}`],
  );
  const { order } = await start(table("dataset,fold,model,optimizer,best_params,acc", rows));
  expect(order).toEqual(["boost / bayes", "boost / random", "forest / bayes", "forest / random"]);
});

it("names a model after what was varied, and not the epoch at which it stopped", async () => {
  const rows = cross(["lstm", "cnn"], range(3)).map(([model, at], row) => [
    model,
    `${7 * row + 3}.0`,
    `${model === "cnn" && at === 0 ? 128 : 8 << at}.0`,
  ]);
  const more = range(3).map((at) => ["gru", `${50 + at}.0`, `${8 << at}.0`]);
  expect((await start(table("model,epoch,batch_size,acc", [...rows, ...more]))).order[0]).toBe(
    "gru / 32.0",
  );
});

it("offers every one of three factors that it does not know", async () => {
  const rows = cross(["bow", "tfidf"], ["max", "sum"], ["raw", "clean"], ["flat", "even"]);
  const { choices } = await askedAbout(
    `${table("model,pooling,cleaning,weighing,acc", rows)}\nlsa,max,raw,flat,0.1`,
  );
  expect(choices[0].options).toEqual({
    model_column: ["model", "pooling", "cleaning", "weighing"],
  });
});

it("takes the rows under `Synthesizer` for models, and asks about those under `fertilizer`", async () => {
  const rows = [["uniform"], ["copula"]];
  expect((await start(table("Synthesizer,quality", rows))).order).toEqual(["copula", "uniform"]);
  expect((await start(table("fertilizer,quality", rows))).order).toBeUndefined();
});

it("takes a 999 among fractions for no result, unless it is real elsewhere", async () => {
  const rows = [
    [0.7, 0.68, 800],
    [0.5, 999, 900],
    [0.6, 0.55, 700],
    [0.4, 0.5, 750],
  ];
  const { order, spec } = await start(csv("mmlu,gsm8k,tokens", rows));
  expect([order, spec.results[0].missing_values]).toEqual([["m0", "m2", "m3"], [999]]);
  const elsewhere = await start(csv("mmlu,gsm8k,tokens", rows.with(0, [0.7, 0.68, 999])));
  expect(elsewhere.text).not.toContain("missing_values");
});

it("does not offer measures as the models", async () => {
  const { choices } = await askedAbout(",PSNR,SSIM\nNoisy,22.6,0.36\nGaussian,27.1,0.71");
  expect(choices.map(({ options }) => options.layout)).toEqual(["wide", "long"]);
});

it("asks about a folder whose models were tested on different items", async () => {
  const answers = (count, from = 0) =>
    range(count)
      .map((at) => JSON.stringify({ task_id: `t${from + at}`, passed: at % 3 > 0 }))
      .join("\n");
  const files = {
    "r/gpt-4.jsonl": answers(40),
    "r/llama.jsonl": answers(40),
    "r/qwen.jsonl": answers(12, 90),
  };
  const { code, choices } = await askedAbout(files, ["r"]);
  expect([code, choices.map(({ options }) => options)]).toEqual([
    "partial-run",
    [{ exclude: ["qwen.jsonl"] }, { allow: ["partial_run"] }],
  ]);
});
