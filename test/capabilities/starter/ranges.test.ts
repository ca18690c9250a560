// The range that a first spec gives to a measure in which lower is better. All figures are invented.
import { expect, it } from "vitest";
import { csv, start } from "./support";

const ROWS = [
  [0.91, 22.5],
  [0.9, 11.2],
  [0.84, 15.1],
  [0.86, 14.1],
];

it.each(["mase", "crps", "rmsle", "hd95", "mpjpe", "CRPS ↓", "HD95 ↓", "Latency ↓"])(
  "takes %s for no percentage",
  async (name) => {
    const { spec } = await start(csv(`dice,${name}`, ROWS));
    expect(spec.metrics[name]).toEqual({ direction: "lower", range: [0, 25] });
  },
);

it.each(["wer", "mape", "DER", "WER ↓", "Overconfidence ↓"])(
  "takes %s for a percentage",
  async (name) => {
    const { spec } = await start(csv(`dice,${name}`, ROWS));
    expect(spec.metrics[name]).toEqual({ direction: "lower", range: [0, 100] });
  },
);

it.each([
  ["FID ↓,WER ↓", undefined],
  ["FID (lower is better),WER (lower is better)", undefined],
  ["law WER ↓,art WER ↓", "none"],
])("averages %s as they stand only if they are one measure", async (header, normalize) => {
  const rows = ROWS.map(([, error]) => [2 * error + 1, error]);
  expect((await start(csv(header, rows))).spec.normalize).toBe(normalize);
});

it("asks if a measure with a made-up range would outvote the accuracy", async () => {
  const rows = [
    [0.91, 0.004],
    [0.62, 0.001],
    [0.85, 0.006],
  ];
  const given = csv("accuracy,kl_divergence", rows, 3);
  expect((await start(given)).errors).toEqual(["open-question"]);
  expect((await start(given, { contest: "only accuracy" })).order?.[0]).toBe("m0");
});

it.each(["Rank ↓", "Rank (lower is better)"])("scores a large mean %s as stated", async (name) => {
  const rows = ROWS.map(([hits], at) => [hits, 177.2 + 31 * at]);
  expect((await start(csv(`Hits@10,${name}`, rows))).spec.metrics[name].direction).toBe("lower");
});

it("gives `accuracy` the scale of the ratings beside it", async () => {
  const { spec } = await start(
    "model,accuracy,faithfulness,fluency\na,1.36,4.9,2.98\nb,1.3,4.5,3.06\nc,1.32,4.7,2.94",
  );
  expect(Object.values(spec.metrics).map(({ range }) => range)).toEqual([
    [0, 5],
    [0, 5],
    [0, 5],
  ]);
});

it.each(["0", "-0.4", "1.5"])("cuts no negative score, where the best is %s", async (best) => {
  const { spec } = await start(`model,mqm_score,f1\na,${best},0.9\nb,-2.7,0.7\nc,-1.9,0.8`);
  expect(spec.metrics.mqm_score.range[0]).toBeLessThanOrEqual(-2.7);
});

it("gives a measure one range on all its tests", async () => {
  const { spec } = await start("dataset,model,r2\nx,a,0.9\nx,b,-0.4\ny,a,0.9\ny,b,0.4");
  expect([spec.metrics["x/r2"].range, spec.metrics["y/r2"].range]).toEqual([
    [-1, 1],
    [-1, 1],
  ]);
});

it("leaves a hard test's accuracy out of 100, beside a rating of something else", async () => {
  const { spec } = await start("model,HLE accuracy,judge_score\na,2.7,4.1\nb,4.6,3.2\nc,3.3,3.9");
  expect(spec.metrics["HLE accuracy"].range).toEqual([0, 100]);
});
