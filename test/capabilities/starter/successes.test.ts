// Tables that give counts of successes, and no rate. All figures are invented.
import { expect, it } from "vitest";
import { csv, start } from "./support";

/** `m0` has the most successes, `m1` the best share, and `m4` the most tries. */
const COUNTS = [
  [41, 50],
  [30, 35],
  [12, 60],
  [22, 44],
  [8, 90],
  [33, 77],
];
const CELLS = {
  won: ([won]) => won,
  lost: ([won, all]) => all - won,
  all: ([, all]) => all,
};
const table = (header, parts, counts = COUNTS) =>
  csv(
    header,
    counts.map((row) => parts.split(" ").map((part) => CELLS[part](row))),
    0,
  );

it.each([
  ["correct,total", "won all"],
  ["n,passed", "all won"],
  ["wins,games", "won all"],
  ["passed,failed", "won lost"],
  ["solved,failed", "won lost"],
  ["correct,refused,questions", "won lost all"],
  ["success,total", "won all"],
  ["win,loss", "won lost"],
  ["correct,incorrect,total", "won lost all"],
  ["passed,errored,total", "won lost all"],
])("scores %s as a share", async (header, parts) => {
  const { scores, order } = await start(table(header, parts));
  expect(order).toEqual(["m1", "m0", "m3", "m5", "m2", "m4"]);
  expect(scores.m0).toBeCloseTo(41 / 50);
});

it("scores errors as a share too", async () => {
  const { scores, order } = await start(table("errors,total", "lost all"));
  expect([order?.[0], scores.m0]).toEqual(["m1", expect.closeTo(9 / 50)]);
});

it("keeps the count if every model had the same tries", async () => {
  const counts = COUNTS.map(([won]) => [won, 50]);
  const { scores, plan } = await start(table("passed,errored,total", "won lost all", counts));
  expect([scores.m0, plan.shares]).toEqual([41, undefined]);
});

it("takes each test's successes out of its own total", async () => {
  const rows = ["a,law,41,50", "a,art,100,200", "b,law,30,50", "b,art,130,200"];
  const { scores } = await start(["model,task,correct,total", ...rows].join("\n"));
  expect([scores.a, scores.b]).toEqual([expect.closeTo(0.66), expect.closeTo(0.625)]);
});

it("leaves the counts alone beside a rate", async () => {
  const rows = COUNTS.map(([won, all]) => [`${won}`, `${all}`, won / all]);
  expect((await start(csv("correct,total,accuracy", rows, 3))).metrics).toEqual(["accuracy"]);
});

it("still ranks by points, in which a draw counts for less than a win", async () => {
  const rows = COUNTS.map(([won, all]) => [won, all - won, 3 * won + all - won]);
  expect((await start(csv("wins,draws,total", rows, 0))).order?.[0]).toBe("m5");
});

it("does not score what the scores are out of", async () => {
  const rows = [92, 89, 67].map((score) => [score, 100]);
  expect((await start(csv("score_total,score_max", rows, 0))).metrics).toEqual(["score_total"]);
});

it("ranks by the wins, and not by the invalid moves beside them", async () => {
  expect((await start(table("wins,invalid_moves", "won all"))).metrics).toEqual(["wins"]);
});

it("asks about a column that may be the tries, or a score in whole percent", async () => {
  const given = table("solved,attempted", "won all");
  expect((await start(given)).spec.metrics.attempted.direction).toBe("undecided");
  const asTries = { "role attempted": "attribute" };
  expect((await start(given, asTries)).scores.m0).toBeCloseTo(41 / 50);
  expect((await start(given, { ...asTries, shares: "count" })).scores.m0).toBe(41);
});

it.each(["correct,incorrect,not_attempted", "passed,failed,skipped", "resolved,unresolved,errors"])(
  "rewards no skipping in %s, where all add up to the same",
  async (header) => {
    const rows = [
      [80, 18, 2],
      [60, 2, 38],
      [40, 50, 10],
    ];
    expect((await start(csv(header, rows, 0))).scores).toEqual({ m0: 80, m1: 60, m2: 40 });
  },
);

it("divides by nothing but a total", async () => {
  expect((await start(table("resolved,train_samples", "won all"))).scores.m0).toBe(41);
  const rows = COUNTS.map((row) => [...row, 300]);
  expect((await start(csv("passed,total,time_limit", rows, 0))).order?.[0]).toBe("m1");
});

it("leaves a model with no total unranked, and scores the others' shares", async () => {
  const { order } = await start(csv("correct,total", [...COUNTS, [5, NaN]], 0));
  expect(order).toEqual(["m1", "m0", "m3", "m5", "m2", "m4"]);
});

it.each(["% Resolved", "percent_correct", "Win %"])("divides no %s by a count", async (name) => {
  const rows = COUNTS.map(([won, all]) => [won, 5 * all]);
  expect((await start(csv(`${name},instances`, rows, 0))).scores.m0).toBe(41);
});

it("does not take the solved and the errors for all the tasks", async () => {
  expect((await start(table("solved,errors", "won lost"))).scores.m0).toBe(41);
});

it.each(["passed,style,total", "correct,refused,total"])(
  "asks whether the total of %s is points or tries",
  async (header) => {
    const given = table(header, "won lost all");
    expect((await start(given)).errors).toEqual(["open-question"]);
    expect((await start(given, { "direction total": "higher" })).order?.[0]).toBe("m4");
    expect((await start(given, { "role total": "attribute" })).scores.m0).toBeCloseTo(41 / 50);
  },
);

it.each([
  ["the share", [2, 1, 5, 3, 6, 4], "m1"],
  ["the count", [1, 3, 5, 4, 6, 2], "m0"],
])("keeps to ranks that follow %s", async (_, ranks, leader) => {
  const rows = COUNTS.map((row, at) => [ranks[at], ...row]);
  expect((await start(csv("rank,correct,total", rows, 0))).order?.[0]).toBe(leader);
});

it("takes the errors for part of the tries, beside the failures", async () => {
  const rows = COUNTS.map(([won, all], at) => [won, all - won - at, at]);
  expect((await start(csv("passed,failed,errors", rows, 0))).scores.m1).toBeCloseTo(30 / 35);
});

it.each(["Place", "Ranking", "Final Rank"])(
  "lets no share go against the table's %s",
  async (name) => {
    const rows = COUNTS.map(([won, all], at) => [[1, 2, 5, 4, 6, 2][at], won, all - won]);
    expect((await start(csv(`${name},solved,failed`, rows, 0))).order?.[0]).toBe("m0");
  },
);

it("asks nothing about a total that the ranks follow", async () => {
  const rows = COUNTS.map(([won, all], at) => [[4, 6, 3, 5, 1, 2][at], won, all - won, all]);
  const { heading, order } = await start(csv("rank,solved,bonus,total", rows, 0));
  expect([heading, order?.[0]]).toEqual([expect.stringContaining("the sum of 2 columns"), "m4"]);
});

it("does not take the total for the score, beside a rate in whole percent", async () => {
  const rows = COUNTS.slice(0, 4).map(([won, all]) => [won, all - won, all, (100 * won) / all]);
  const given = csv("correct,skipped,total,accuracy", rows, 0);
  expect((await start(given, { "role skipped": "count" })).metrics).toEqual(["accuracy"]);
});

it.each([
  ["correct,total", "won all"],
  ["passed,failed", "won lost"],
])("leaves out a model that had no tries, in %s", async (header, parts) => {
  const { order, errors } = await start(table(header, parts, [...COUNTS, [0, 0]]));
  expect([order, errors]).toEqual([["m1", "m0", "m3", "m5", "m2", "m4"], []]);
});
