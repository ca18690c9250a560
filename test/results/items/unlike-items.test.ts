// Models that each have a file of items. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { analyzeText, scoresOf } from "../../support/spec";

const items = (ids, score = 1) => `item,acc\n${ids.map((id) => `q${id},${score}`).join("\n")}\n`;
const BY_FILE = "{ path: runs, model_from: file, item_column: item }";
const BY_FOLDER = "{ path: runs, model_from: folder, item_column: item, runs: mean }";

async function check(files, results = BY_FILE, more = "") {
  const analysis = await analyzeText(
    `hbench: 1\nresults: ${results}\n${more}metrics: { acc: }\n`,
    files,
  );
  const found = analysis.diagnostics.filter(({ code }) => code === "partial-run");
  return { said: found.map(({ severity, message }) => `${severity} ${message}`), analysis };
}

it("ranks no model that has only the first few items", async () => {
  const files = { "runs/a.csv": items(range(100), 0.8), "runs/b.csv": items(range(5)) };
  const { said, analysis } = await check(files);
  expect(said).toEqual([
    expect.stringMatching(/^error .*b\.csv.*`b` has no `acc` for 95 of the 100 items of `a`/),
  ]);
  expect(analysis.standings).toBeUndefined();
  const allowed = await check(files, BY_FILE.replace("}", ", allow: partial_run }"));
  expect([allowed.said, scoresOf(allowed.analysis)]).toEqual([[], { a: 0.8, b: 1 }]);
});

it.each([
  ["the same items in another order", range(100).reverse(), []],
  ["a few lost items", range(96), [/^warning .*for 4 of the 100 items/]],
  ["as many items, of which half differ", range(50, 150), [/^error .*for 50 of the 100 items/]],
  ["as many items, with ids of their own", range(100, 200), [/^warning .*no id in common/]],
  [
    "fewer items, with ids of their own",
    range(100, 150),
    [/^error .*for 50 items and `a` for 100/],
  ],
])("judges %s", async (_, ids, expected) => {
  const { said } = await check({ "runs/a.csv": items(range(100)), "runs/b.csv": items(ids) });
  expect(said).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

it("takes a model's shards together, but not a trial beside its whole run", async () => {
  const whole = { "runs/a/1.csv": items(range(100)) };
  const shards = { "runs/b/1.csv": items(range(50)), "runs/b/2.csv": items(range(50, 100)) };
  expect((await check({ ...whole, ...shards }, BY_FOLDER)).said).toEqual([]);
  const trial = { "runs/b/1.csv": items(range(100)), "runs/b/2.csv": items(range(5)) };
  expect((await check({ ...whole, ...trial }, BY_FOLDER)).said).toEqual([
    expect.stringMatching(/^error .*2\.csv.*This run of `b` has `acc` for only 5 of its 100/),
  ]);
});

it("minds only the values that count", async () => {
  const files = {
    "runs/a.csv": items(range(100)),
    "runs/b.csv": items(range(5)),
    "b.csv": items(range(100), 0),
  };
  const redone = "{ path: b.csv, model: b, item_column: item, override: true }";
  const { said, analysis } = await check(files, `[${BY_FILE}, ${redone}]`);
  expect([said, scoresOf(analysis)]).toEqual([[], { a: 1, b: 0 }]);
});

it("minds only the models that compete", async () => {
  const files = {
    "runs/a.csv": items(range(100)),
    "runs/b.csv": items(range(100), 0),
    "runs/smoke.csv": items(range(5)),
  };
  const { said, analysis } = await check(files, BY_FILE, "where: [model != 'smoke']\n");
  expect([said, scoresOf(analysis)]).toEqual([[], { a: 1, b: 0 }]);
});

it("accepts runs that each draw their own items, if every model has the same draws", async () => {
  const files = ["a", "b"].flatMap((model) => [
    [`runs/${model}/1.csv`, items(range(60))],
    [`runs/${model}/2.csv`, items(range(40, 100))],
  ]);
  expect((await check(Object.fromEntries(files), BY_FOLDER)).said).toEqual([]);
});

it.each([
  [-1, 3, true],
  [999, 1, true],
  [-1, 10, false],
])("with %i for %i of one model's 20 items, is in doubt: %s", async (value, count, isInDoubt) => {
  const odd = items(range(count), value) + items(range(count, 20)).replace(/.*\n/, "");
  const { analysis } = await check({ "runs/a.csv": items(range(20), 0), "runs/b.csv": odd });
  const said = analysis.diagnostics.map(({ message }) => message).join();
  expect(said.includes(`\`b\` has ${value} for an item of \`acc\``)).toBe(isInDoubt);
});

it.each([
  ["a gate refers to it", "where: [model != 'smoke']\naccept: [acc >= acc of 'smoke']\n"],
  ["its score keeps it out", "where: [acc >= 0.5]\n"],
])("minds a model that does not compete, if %s", async (_, more) => {
  const files = { "runs/a.csv": items(range(100)), "runs/smoke.csv": items(range(5), 0) };
  expect((await check(files, BY_FILE, more)).said).toEqual([
    expect.stringMatching(/^error .*`smoke`/),
  ]);
});

it("does not average a run that lacks under half of the items", async () => {
  const files = {
    "runs/a/1.csv": items(range(100)),
    "runs/b/1.csv": items(range(100)),
    "runs/b/2.csv": items(range(55)),
  };
  expect((await check(files, BY_FOLDER)).said).toEqual([
    expect.stringMatching(/^error .*only 55 of/),
  ]);
});

it("finds one file's placeholder, although another file has a different one", async () => {
  const withFirst = (value) => items(range(20)).replace("q0,1", `q0,${value}`);
  const { analysis } = await check({ "runs/a.csv": withFirst(-1), "runs/b.csv": withFirst(-999) });
  expect(analysis.diagnostics[0].message).toContain("`a` has -1 for an item");
});

it("finds an averaged trial, although another model only lost an item", async () => {
  const files = {
    "runs/a/1.csv": items(range(100)),
    "runs/b/1.csv": items(range(100)),
    "runs/b/2.csv": items(range(5)),
    "runs/c/1.csv": items(range(99)),
  };
  const { said, analysis } = await check(files, BY_FOLDER);
  expect([said, analysis.standings]).toEqual([
    [expect.stringMatching(/^error .*only 5 of/)],
    undefined,
  ]);
});
