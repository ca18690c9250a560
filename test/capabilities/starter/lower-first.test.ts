// Tables whose order or caption speaks against their names. All figures are invented.
import { range } from "d3-array";
import { describe, expect, it } from "vitest";
import { directionId } from "../../../server/src/capabilities/starter/plan/columns";
import { csv, start } from "./support";

const RISING = range(12).map((at) => {
  const parts = [0.5 + at / 60 + (at % 3) / 200, 0.2 + at / 55, 0.37 + at / 70 - (at % 2) / 150];
  return [...parts, (parts[0] + parts[1] + parts[2]) / 3];
});
const under = (caption, text) => ({
  "t.md": `${caption}\n\n${text.replaceAll(",", "|").replace("\n", "\n---|---\n")}`,
});

describe("a long table that starts at its lowest mean", () => {
  const losses = csv("Web,Python,Arxiv-Math,Average", RISING, 3);

  it("is asked about, although one name sounds like a benchmark's", async () => {
    expect((await start(losses)).order).toBeUndefined();
  });

  it("is ranked by the highest if it names its measure", async () => {
    expect((await start(csv("law_acc,art_acc,web_acc,Average", RISING, 3))).order[0]).toBe("m11");
  });

  it("is ranked by the lowest if its caption reports an error", async () => {
    const caption = "We report the average bits per character (BPC) as the metric.";
    expect((await start(under(caption, losses))).order[0]).toBe("m0");
  });
});

it.each([
  ["We report the equal error rate (EER).", "m0"],
  ["We report 100 - WER on each corpus.", undefined],
  ["We report the share of clips with WER below 10%.", undefined],
  ["We report the relative reduction in WER.", undefined],
  ["We report BLEU for the first and WER for the second.", undefined],
  ["Training stopped once the perplexity was flat.", undefined],
])("under %j ranks %s first", async (caption, leader) => {
  const rows = [
    [0.5, 10.5],
    [1.3, 19.9],
    [0.6, 13.1],
  ];
  expect(
    (
      await start(
        under(
          caption,
          csv(
            "phone,CommonBench,talks",
            rows.map((row) => [...row, row[1] / 2]),
          ),
        ),
      )
    ).order?.[0],
  ).toBe(leader);
});

describe("an arrow that points down", () => {
  const falling = [[0.93], [0.91], [0.85]];

  it("is asked about over a merit that the table is sorted by", async () => {
    expect((await start(csv("AUC ↓", falling))).errors).toEqual(["open-question"]);
    const answered = await start(csv("AUC ↓", falling), { [directionId("AUC ↓")]: "higher" });
    expect([answered.order[0], answered.errors]).toEqual(["m0", []]);
  });

  it.each([
    ["Forget acc ↓", [[0.5], [0.1], [0.9]], "m1"],
    ["WER ↓", falling, "m2"],
    ["Brier score ↓", falling, "m2"],
  ])("is followed over `%s`", async (name, rows, leader) => {
    expect((await start(csv(name, rows))).order[0]).toBe(leader);
  });

  it("does not turn a total round", async () => {
    const { order } = await start(csv("law_acc,art_acc,web_acc,Average ↓", RISING.toReversed(), 3));
    expect(order[0]).toBe("m0");
  });
});

it("keeps known benchmarks the right way round, whatever the caption says of another column", async () => {
  const rows = [
    [5.4, 68.1, 80.2, 79.5],
    [6.9, 61.3, 77.4, 73.1],
    [5.8, 66.2, 79.6, 78.2],
  ];
  const caption = "WikiText is perplexity (lower is better).";
  const { spec } = await start(under(caption, csv("WikiText,MMLU,PIQA,HellaSwag", rows)));
  expect(spec.metrics.MMLU.direction).toBeUndefined();
});

it("ranks known benchmarks by the highest, although the table starts at the lowest", async () => {
  expect((await start(csv("MMLU,GSM8K,ARC,Average", RISING, 3))).order[0]).toBe("m11");
});

it("follows arrows that point both ways", async () => {
  const rows = [
    [0.99, 0.9],
    [0.8, 0.91],
    [0.1, 0.92],
  ];
  expect((await start(csv("Acc ↓,Retain acc ↑", rows))).order[0]).toBe("m2");
});
