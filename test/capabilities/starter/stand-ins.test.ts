// Measures that others stand for. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { csv, start } from "./support";

const ROWS = [
  [0.91, 0.52, 0.63, 0.71],
  [0.68, 0.69, 0.67, 0.75],
  [0.55, 0.61, 0.59, 0.62],
];

it.each([
  ["precision,recall,f1,auc", ["f1", "auc"]],
  ["macro_precision,macro_recall,macro_f1,micro_recall", ["macro_f1", "micro_recall"]],
  ["Precision,Recall,F1-Score,Accuracy", ["F1-Score", "Accuracy"]],
  ["precision,recall,mAP@0.5:0.95,mAP@0.5", ["mAP@0.5:0.95"]],
  [
    "win_rate,discrete_win_rate,length_controlled_winrate,mmlu",
    ["length_controlled_winrate", "mmlu"],
  ],
  ["precision@5,recall@5,ndcg@5,f1", ["precision@5", "recall@5", "ndcg@5", "f1"]],
])("of %s scores %j", async (header, metrics) => {
  expect((await start(csv(header, ROWS))).metrics).toEqual(metrics);
});

it.each([4, 6])(
  "follows the ranks of %i rows, before a measure that would stand in",
  async (count) => {
    const rows = range(count).map((at) => [
      String(at + 1),
      0.9 - at / 20,
      0.5 + ((at * 3) % 5) / 20,
    ]);
    expect((await start(csv("rank,precision,f1", rows))).metrics).toEqual(["precision"]);
  },
);

it("follows ranks by precision, beside the recall and the F1 that it makes", async () => {
  const rows = range(6).map((at) => {
    const [precision, recall] = [0.9 - at / 20, 0.5 + ((at * 3) % 5) / 12];
    return [String(at + 1), precision, recall, (2 * precision * recall) / (precision + recall)];
  });
  expect((await start(csv("rank,precision,recall,f1", rows, 3))).metrics).toEqual(["precision"]);
});

it("scores the loose mAP, where the strict one only copies it for some models", async () => {
  const rows = [
    [0.94, 0.63, 0.92],
    [0.65, 0.35, 0.77],
    [0.88, 0.88, NaN],
    [0.51, 0.51, NaN],
  ];
  const { metrics, order } = await start(csv("mAP@0.5,mAP@0.5:0.95,precision", rows));
  expect([metrics, order]).toEqual([["mAP@0.5"], ["m0", "m2", "m1", "m3"]]);
  // One may be a coincidence.
  const once = await start(csv("mAP@0.5,mAP@0.5:0.95,precision", rows.slice(0, 3)));
  expect(once.metrics).toEqual(["mAP@0.5:0.95"]);
});

it.each([
  ["mse,rmse,mae\na,4,2,1.5\nb,9,3,2.1\nc,6.25,2.5,2.2", ["rmse", "mae"]],
  ["judge_score,judge_score_raw\na,82.5,79.1\nb,44.1,44.9\nc,7.5,15.1", ["judge_score"]],
  [
    "correctness,hallucination_rate,f1\na,0.8137,0.1863,0.7\nb,0.6421,0.3579,0.6\nc,0.5113,0.4887,0.4",
    ["correctness", "f1"],
  ],
])("counts one measure once, in %j", async (table, metrics) => {
  expect((await start(`model,${table}`)).metrics).toEqual(metrics);
});
