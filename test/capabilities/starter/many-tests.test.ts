import { range } from "d3-array";
import { describe, expect, it } from "vitest";
import { start } from "./support";

// Files with many tests or items. All figures are invented.

describe("a file with more sections than are looked at", () => {
  const section = (at: number) => {
    const answer = (f1: number) => ({
      matches: f1 > 0.5,
      scores: { f1: f1 + at / 1000 },
      rows: 6,
      sql: "SELECT 1",
    });
    const models = {
      "openai/gpt-4o": answer(at < 7 ? 0.8 : 0.6),
      "anthropic/claude": answer(0.7),
      "google/gemini": answer(0.2),
    };
    return [`query_${at + 10}.sql`, { models, aggregate: { matchRate: 0.6 } }];
  };
  const file = (count: number, more = {}) => ({
    "t.json": JSON.stringify({ ...Object.fromEntries(range(count).map(section)), ...more }),
  });

  it.each([13, 20, 29])("is ranked by all its %i", async (count) => {
    const { metrics, order } = await start(file(count));
    expect([metrics.length, order?.length]).toEqual([count, 3]);
  });

  it.each([30, 50])("is not ranked by only some of its %i", async (count) => {
    const { order, spec } = await start(file(count));
    expect([order, spec.results[0].section]).toEqual([undefined, "undecided"]);
  });

  it("is ranked by its summary, although that comes last", async () => {
    const stats = { "gpt-4o": { accuracy: 0.4 }, claude: { accuracy: 0.7 } };
    const { order, spec } = await start(file(50, { _summary: { count: 50, stats } }));
    expect([order, spec.results[0].section]).toEqual([["claude", "gpt-4o"], "_summary/stats"]);
  });
});

it("takes segments for items", async () => {
  const rows = range(120).flatMap((at) => [`a,${-(at % 5)},${at}`, `b,${-(at % 3)},${at}`]);
  const { spec, scores } = await start(`system,score,seg_id\n${rows.join("\n")}`);
  expect([spec.results[0].item_column, scores]).toEqual(["seg_id", { a: -2, b: -1 }]);
});

it("does not score recall on the few tests where F1 has a gap", async () => {
  const rows = range(12).flatMap((test) =>
    range(3).map((model) => {
      const f1 = test < 3 && model === 2 ? "" : (0.8 - model / 10 + test / 200).toFixed(3);
      return `m${model},t${test},${f1},${(0.5 + model / 10 + test / 300).toFixed(3)}`;
    }),
  );
  const { metrics } = await start(`model,task,f1,recall\n${rows.join("\n")}`);
  expect(metrics.filter((key) => !key.endsWith("/f1"))).toEqual([]);
});

it("asks about all the rows of a table of data sets, if many are in doubt", async () => {
  const names = [
    "fish_toxicity",
    "wine_quality",
    ..."abcdefghijkl".split("").map((x) => `set_${x}`),
  ];
  const rows = names.map((name, at) =>
    [name, ...[1, 1.2, 1.1].map((by) => (by * 1.37 * 3 ** (at % 7)).toFixed(3))].join(),
  );
  const { spec } = await start(`Dataset,xgboost,knn,mlp\n${rows.join("\n")}`);
  expect(names.map((name) => spec.metrics[name]?.direction)).toEqual(names.map(() => "undecided"));
});

it("reads a file for each model whose rows are groups of its tests", async () => {
  const summary = (by: number) =>
    JSON.stringify({
      Classification: { amazon: { macro_f1: 0.6 + by }, intent: { macro_f1: 0.7 + by } },
      Similarity: { jsts: { spearman: 0.5 + by } },
    });
  const { order } = await start(
    {
      "r/north/atlas/summary.json": summary(0),
      "r/north/birch/summary.json": summary(0.2),
      "r/south/cedar/summary.json": summary(0.1),
    },
    {},
    ["r"],
  );
  expect(order).toEqual(["birch", "cedar", "atlas"]);
});

it("reads a file for each model that names only its data set", async () => {
  const file = (by: number) =>
    JSON.stringify({ RMSE: 9 * by, mean_wQuantileLoss: by / 10, dataset: "hourly" });
  const { order, metrics } = await start(
    { "r/Atlas.json": file(2.1), "r/Birch.json": file(1.1), "r/Cedar.json": file(3.1) },
    {},
    ["r"],
  );
  expect([order, metrics.length]).toEqual([["Birch", "Atlas", "Cedar"], 2]);
});

it("keeps over a hundred named tests apart, so that the longest does not decide", async () => {
  const rows = range(120).flatMap((at) => [
    `gcc,k${at},${at === 0 ? 9000.5 : 1.5 + at / 100}`,
    `clang,k${at},${at === 0 ? 7000.5 : 2.5 + at / 100}`,
  ]);
  expect((await start(`model,kernel,time_ms\n${rows.join("\n")}`)).order).toEqual(["gcc", "clang"]);
});

it("asks about gaps in F1 that stand where nothing was recalled", async () => {
  const rows = range(12).flatMap((test) => [
    `steady,t${test},0.7${test % 10},0.8`,
    `spotty,t${test},${test < 3 ? ",0" : `0.8${test % 10},0.9`}`,
    `weak,t${test},0.3${test % 10},0.4`,
  ]);
  const table = `model,task,f1,recall\n${rows.join("\n")}`;
  expect((await start(table)).spec.missing).toBe("undecided");
  expect((await start(table, { gaps: "worst" })).order[0]).toBe("steady");
});

it("does not take files for models, if the keys within them name methods", async () => {
  const file = (by: number) =>
    JSON.stringify({
      retrieval: { bm25: { ndcg: 0.4 + by }, e5: { ndcg: 0.5 + by } },
      generation: { "gpt-4o": { accuracy: 0.6 + by }, "llama-3": { accuracy: 0.3 + by } },
    });
  const files = { "r/north.json": file(0), "r/south.json": file(0.1), "r/east.json": file(0.2) };
  const { order, errors } = await start(files, {}, ["r"]);
  expect([order, errors]).toEqual([undefined, expect.arrayContaining(["conflicting-results"])]);
});
