// Columns that say again what others say. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { csv, start } from "./support";

/** Between 0 and 1, and with no pattern over the rows. */
const noise = (row: number, column: number) =>
  Math.abs(Math.sin(12.9 * row + 78.2 * column) * 437) % 1;
const rows = (count: number, cells: (row: number) => number[]) => range(count).map(cells);

it.each([
  ["accuracy,top_5_accuracy", "accuracy"],
  ["pass@1,pass@10", "pass@1"],
  ["holdout_f1,cv_f1", "holdout_f1"],
])("of %s, scores %s", async (header, key) => {
  const { metrics, order } = await start(
    csv(header, [
      [0.62, 0.7],
      [0.6, 0.95],
      [0.4, 0.8],
    ]),
  );
  expect(metrics).toEqual([key]);
  expect(order[0]).toBe("m0");
});

it("counts a copy of a column once, whatever the two are called", async () => {
  const table = rows(9, (row) => [noise(row, 1), noise(row, 1), noise(row, 2)]);
  const { metrics } = await start(csv("acc_all_refs,acc_first_ref,f1", table, 3));
  expect(metrics).toEqual(["acc_all_refs", "f1"]);
});

it("keeps the order of an arena, whose rating has no scale in common with its other columns", async () => {
  const table = rows(12, (row) => {
    const level = row === 0 ? 45 : row === 1 ? 75 : 62 - row;
    return [1100 - 9.5 * row, ...range(3).map((column) => level + 4 * noise(row, column))];
  });
  const { order } = await start(csv("Arena Elo,Search,Grouping,Likeness", table));
  expect(order[0]).toBe("m0");
});

it("does not score subtotals beside the parts that a wider one has made count", async () => {
  const table = rows(30, (row) => {
    const tasks = range(9).map(
      (column) => 0.3 + 0.3 * noise(row, 0) + 0.3 * noise(row, column + 1),
    );
    const groups = [(tasks[0] + tasks[1]) / 2, (tasks[2] + tasks[3]) / 2];
    return [(groups[0] + groups[1]) / 2, ...groups, ...tasks];
  });
  const tasks = range(9).map((at) => `set${"abcdefghi"[at]}_f1`);
  const { metrics } = await start(csv(["XV", "NL", "RD", ...tasks].join(), table, 4));
  expect(metrics).toEqual(tasks);
});

it.each([
  [
    "f1,eff_f1_per_kg",
    [
      [0.86, 32000.5],
      [0.73, 1052443.8],
      [0.7, 1880.9],
    ],
  ],
  [
    "f1,best_score_cv",
    [
      [0.86, 0.7],
      [0.83, 0.9],
      [0.7, 0.8],
    ],
  ],
  [
    "wer,invalid_output",
    [
      [0.3, "1"],
      [0.34, "0"],
      [0.37, "0"],
    ],
  ],
  [
    "overall_score/overall,tasks/law/quality",
    [
      [82.9, 40.5],
      [80.1, 90.5],
      [70.3, 60.5],
    ],
  ],
  [
    "RMSE,MAPE",
    [
      [28.4, 2.9e14],
      [29.6, 1.5e14],
      [37.4, 2.5e14],
    ],
  ],
])("scores only the first of %s", async (header, table) => {
  const { metrics, order } = await start(csv(header, table));
  expect(metrics).toEqual([header.split(",")[0]]);
  expect(order[0]).toBe("m0");
});

it.each([
  [
    "MME_acc,POPE_acc",
    [
      [1900.5, 80.5],
      [1200.5, 82.5],
      [900.5, 70.5],
    ],
  ],
  [
    "exact_hits,MRR",
    [
      ["41", 0.61],
      ["30", 0.62],
      ["20", 0.4],
    ],
  ],
  [
    "pass_1_shot,pass_5_shot",
    [
      [0.6, 0.9],
      [0.61, 0.7],
      [0.3, 0.4],
    ],
  ],
])("scores both of %s", async (header, table) => {
  expect((await start(csv(header, table))).metrics).toEqual(header.split(","));
});

it("keeps the score of a search beside one of the training", async () => {
  const { metrics } = await start(
    csv("best_cv_score,train_accuracy", [
      [0.91, 0.93],
      [0.86, 1],
      [0.8, 0.85],
    ]),
  );
  expect(metrics).toEqual(["best_cv_score"]);
});
