// What one table would show, where each model has a file of its own. All figures are invented.
import { expect, it } from "vitest";
import { analyzeText, scoresOf } from "../support/spec";

async function score(files, { entry = "", metric = "acc:", more = "" } = {}) {
  const spec = `hbench: 1\nresults: { path: r, model_from: file${entry} }\n${more}metrics:\n  ${metric}\n`;
  const analysis = await analyzeText(spec, files);
  const said = analysis.diagnostics.map(({ severity, message }) => `${severity} ${message}`);
  return { said, scores: analysis.standings && scoresOf(analysis) };
}

const filesOf = (write, odd, usual) =>
  Object.fromEntries(
    [
      ["a", 0.7, usual],
      ["b", 0.6, usual],
      ["c", 0.9, odd],
    ].map(([model, acc, setting]) => {
      const content = write(acc, setting);
      return typeof content === "string"
        ? [`r/${model}.csv`, content]
        : [`r/${model}.json`, JSON.stringify(content)];
    }),
  );

it.each([
  ["a field", (acc, split) => ({ acc, split })],
  ["its configuration", (acc, split) => ({ acc, config: { split } })],
  ["a column", (acc, split) => `metric,value,split\nacc,${acc},${split}\nf1,0.5,${split}`],
])("does not rank a model on another split, which %s states", async (_, write) => {
  const files = filesOf(write, "train", "test");
  expect(await score(files)).toEqual({
    said: [expect.stringMatching(/^error .*`split=train` for `c` but with `split=test` for `a`/)],
    scores: undefined,
  });
  expect((await score(files, { entry: ", allow: split" })).scores).toEqual({
    a: 0.7,
    b: 0.6,
    c: 0.9,
  });
  expect(await score(files, { more: "where: [model != 'c']\n" })).toEqual({
    said: [],
    scores: { a: 0.7, b: 0.6 },
  });
  for (const alike of ["Test", ""])
    expect((await score(filesOf(write, alike, "test"))).said).toEqual([]);
});

it("warns of other shots", async () => {
  const { said, scores } = await score(filesOf((acc, shots) => ({ acc, shots }), 5, 0));
  expect([said, scores?.c]).toEqual([[expect.stringMatching(/^warning .*`5-shot` for `c`/)], 0.9]);
});

it.each([
  ["latency", (_, [latency, unit]) => ({ latency, unit })],
  ["latency/value", (_, [value, unit]) => ({ model: "served", latency: { value, unit } })],
])("converts `%s` by the `unit` beside it", async (key, write) => {
  const metric = `wait: { from: ${key}, unit: ms, direction: lower }`;
  const { scores } = await score(filesOf(write, [2.5, "s"], [900, "ms"]), { metric });
  expect(scores).toEqual({ a: 900, b: 900, c: 2500 });
});

it("compares only the splits of those that compete, although most have another", async () => {
  const more = "attributes: { split: }\nwhere: [split == 'test']\n";
  const files = filesOf((acc, split) => ({ acc, split }), "test", "dev");
  expect(await score(files, { more })).toEqual({ said: [], scores: { c: 0.9 } });
});

it.each([
  ["split", 0.3, 0.12],
  ["attempts", 212, 230],
  ["dataset_version", "1.0", 1],
])("takes no `%s` of %j and %j for another test", async (name, odd, usual) => {
  expect((await score(filesOf((acc, value) => ({ acc, [name]: value }), odd, usual))).said).toEqual(
    [],
  );
});

it("averages folds that every model has", async () => {
  const files = ["a", "b"].flatMap((model) =>
    [0, 1].map((fold) => [
      `r/${model}/${fold}.json`,
      JSON.stringify({ acc: 0.5 + fold / 2, split: `fold${fold}` }),
    ]),
  );
  const spec = "hbench: 1\nresults: { path: r, model_from: folder, runs: mean }\nmetrics: [acc]\n";
  expect(scoresOf(await analyzeText(spec, Object.fromEntries(files)))).toEqual({
    a: 0.75,
    b: 0.75,
  });
});

it.each([
  ["another column's", (_, time) => ({ mae: 3, unit: "ms", time })],
  ["no unit of time", (acc, time) => ({ time, unit: acc > 0.8 ? "CPU" : "GPU" })],
])("leaves a time as it is, beside a `unit` that is %s", async (_, write) => {
  const metric = "time: { unit: s, direction: lower }";
  expect((await score(filesOf(write, 50, 35), { metric })).scores).toEqual({ a: 35, b: 35, c: 50 });
});

it("takes no lost zero in one model's file for coarse rounding", async () => {
  const files = [
    [0.712, 0.712],
    [0.651, 0.651],
    [0.734, 0.7],
  ].map(([acc, total], at) => [`r/m${at}.json`, JSON.stringify({ acc, total })]);
  const spec = "hbench: 1\nresults: r\npublished: total\nmetrics: [acc]\n";
  const { published } = await analyzeText(spec, Object.fromEntries(files));
  expect(published?.differing).toHaveLength(1);
});
