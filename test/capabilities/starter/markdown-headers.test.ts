import { describe, expect, it } from "vitest";
import { analyzeText, codesOf, scoresOf } from "../../support/spec";
import { start } from "./support";

// All figures are invented.

describe("a second row of the header", () => {
  const files = {
    "t.md": [
      "| Method | Law | | Art | | Housing |",
      "|---|---|---|---|---|---|",
      "| | Acc | AUC | Acc | AUC | Drift<sup>↓</sup> |",
      "| atlas | 73.0 | 80.1 | 61.5 | 70.2 | 0.528 |",
      "| birch | 83.5 | 92.2 | 66.1 | 75.9 | 0.206 |",
    ].join("\n"),
  };

  it("names the columns of a first spec", async () => {
    const { metrics, order, spec } = await start(files);
    expect(metrics).toEqual(["Law/Acc", "Law/AUC", "Art/Acc", "Art/AUC", "Housing/Drift"]);
    expect(spec.metrics["Housing/Drift"].direction).toBe("lower");
    expect([order, spec.results[0].header_row]).toEqual([["birch", "atlas"], 3]);
  });

  it.each([
    "| Model | | Accuracy | Latency |\n|-|-|-|-|\n| | | (%) | (ms) |\n| a | x | 61.5 | 90 |\n| b | y | 80.5 | 20 |",
    "| | Accuracy | F1 | |\n|-|-|-|-|\n| gpt-4o | OOM | OOM | shut |\n| a | 61.5 | 60.5 | open |\n| b | 80.5 | 79.5 | open |",
  ])("is not a row of units, or a model with no results: %j", async (text) => {
    const { metrics, order } = await start({ "t.md": text });
    expect([metrics[0], order]).toEqual(["Accuracy", ["b", "a"]]);
  });

  it.each([
    "| Model | | Accuracy | | | Latency | |\n|-|-|-|-|-|-|-|\n| | law | art | bio | law | art | bio |\n| a | 81 | 82 | 83 | 10 | 11 | 12 |\n| b | 71 | 72 | 73 | 90 | 91 | 92 |",
    "| Model | Accuracy | | |\n|-|-|-|-|\n| | law | art | Latency |\n| a | 81.5 | 82.5 | 10.5 |\n| b | 71.5 | 72.5 | 90.5 |",
  ])("is not guessed at, where an empty cell may be of no group: %j", async (text) => {
    const { spec, analysis } = await start({ "t.md": text });
    expect([spec.results, codesOf(analysis)]).toEqual([
      "t.md",
      expect.arrayContaining(["bad-results"]),
    ]);
  });

  it("leaves the keys of a spec that does not ask for it", async () => {
    const analysis = await analyzeText("hbench: 1\nresults: t.md\nmetrics: [Law]", files);
    expect(scoresOf(analysis)).toEqual({ atlas: 73, birch: 83.5 });
    expect(codesOf(analysis)).toContain("bad-results");
  });
});

it.each([
  "| model | Drift<sup>↓</sup> |\n|---|---|\n| a | 0.9 |\n| b | 0.7 |",
  "<table><tr><th>model<th>Drift<sup>⬇</sup><tr><td>a<td>0.9<tr><td>b<td>0.7</table>",
])("takes a raised arrow for a direction, and not for part of the key: %j", async (text) => {
  const { metrics, order } = await start({ "t.md": text });
  expect([metrics, order]).toEqual([["Drift"], ["b", "a"]]);
});

it("takes no direction from an arrow that marks a change", async () => {
  const text = "| model | MMLU<sup>↓1.2</sup> |\n|---|---|\n| a | 0.9 |\n| b | 0.7 |";
  expect((await start({ "t.md": text })).order).toEqual(["a", "b"]);
});
