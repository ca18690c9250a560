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

it("takes a mean of subtotals for the total, although it leaves out some scores", async () => {
  const table = rows(30, (row) => {
    const tasks = range(7).map(
      (column) => 0.3 + 0.3 * noise(row, 0) + 0.3 * noise(row, column + 1),
    );
    const groups = [(tasks[0] + tasks[1]) / 2, (tasks[2] + tasks[3]) / 2];
    return [(groups[0] + groups[1]) / 2, ...groups, ...tasks];
  });
  const header = ["XV", "NL", "RD", ...range(7).map((at) => `set${"abcdefg"[at]}_f1`)];
  const { spec, metrics } = await start(csv(header.join(), table, 4));
  expect(spec.published).toBeDefined();
  expect(metrics).toEqual(header.slice(3, 7));
});

it("does not score a mean over some of the tasks beside them", async () => {
  const tasks = "imdb yelp emotion banking massive toxic hate fraud spam news".split(" ");
  const table = rows(3, (row) => {
    const own = tasks.map((_, column) => 0.55 + 0.1 * row + 0.2 * noise(row, column));
    return [own.slice(0, 7).reduce((sum, each) => sum + each) / 7, ...own];
  });
  const { metrics } = await start(csv(["sets mean (no nli)", ...tasks].join(), table, 3));
  expect(metrics).toEqual(tasks);
});

it("ranks by the one score out of 100, and not also by the figures that follow it", async () => {
  const table = rows(12, (row) => {
    const merit = noise(row, 0);
    const near = (column: number) => merit + 0.15 * noise(row, column);
    return [10 + 70 * merit, 0.8 * near(1) ** 1.2, 1 + 5 * near(2), 0.4 + 2 * near(3)];
  });
  expect((await start(csv("judge_score,kendall_tau,kw_norm,emd_norm", table))).metrics).toEqual([
    "judge_score",
  ]);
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
])("scores only the first of %s", async (header, table) => {
  const { metrics, order } = await start(csv(header, table));
  expect(metrics).toEqual([header.split(",")[0]]);
  expect(order[0]).toBe("m0");
});
