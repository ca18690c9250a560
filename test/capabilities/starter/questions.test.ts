import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { interview } from "../../../server/src/capabilities/starter/interview";
import { reviewOf } from "../../../server/src/capabilities/starter/review";
import { createStarter } from "../../../server/src/capabilities/starter/starter";
import { fixed } from "../../language-features/authoring/support";
import { analyzeText, codesOf, FOLDER, hostWith, scoresOf } from "../../support/spec";
import { described, start } from "./support";

const unnamed = { "t.csv": "model,wiki,code,news\na,112.5,140.2,131.5\nb,109.5,101.7,122.1" };
const gappy = {
  "t.csv": "model,easy,hard\nfull,0.95,0.40\nskipper,0.90,\nother,0.88,0.30\nlast,0.5,",
};

describe("in a terminal", () => {
  async function answering(files, ...replies: string[]) {
    const prompts: string[] = [];
    const host = hostWith(files);
    const starter = await interview(
      (answers) => createStarter([{ path: join(FOLDER, "t.csv") }], FOLDER, host, answers),
      async (prompt) => replies[prompts.push(prompt) - 1],
    );
    expect(prompts).toHaveLength(replies.length);
    return { ...described(starter), prompts };
  }

  it("nothing is asked that the files settle", async () => {
    expect((await answering({ "t.csv": "model,acc\na,0.5" })).errors).toEqual([]);
  });

  it("each open question is asked once, and Enter leaves it open", async () => {
    const { spec, prompts } = await answering(unnamed, "2", "9", "3", "");
    expect(prompts[0]).toMatch(
      /`wiki` has 109.5, 112.5.*Which is better\?\n {2}1. Higher\n {2}2. Lower/,
    );
    expect(prompts[2]).toContain("from 1 to 3");
    expect(spec).toMatchObject({
      metrics: { wiki: { direction: "lower" }, news: { direction: "undecided" } },
      attributes: { code: null },
    });
  });

  it("one answer may serve for all", async () => {
    expect((await answering(unnamed, "2 all")).order).toEqual(["b", "a"]);
  });

  it("the choices for gaps are offered", async () => {
    expect((await answering(gappy, "2")).metrics).toEqual(["easy"]);
  });
});

describe("quick fixes", () => {
  it("give each answer for one line, and for all", async () => {
    const fixes = await fixed((await start(unnamed)).text, "open-question", unnamed);
    expect(Object.keys(fixes)).toEqual([
      "Higher is better",
      "Lower is better",
      "Show it as an attribute, not a score",
      "Higher is better, for all 3 such questions",
      "Lower is better, for all 3 such questions",
    ]);
    const analysis = await analyzeText(fixes["Lower is better, for all 3 such questions"], unnamed);
    expect([codesOf(analysis), scoresOf(analysis).a]).toEqual([[], expect.closeTo(128.07, 1)]);
  });

  it.each([
    ["wide", "label,accuracy\ngreeting,0.81\nrequest,0.63", "greeting"],
    ["transposed", "dataset,accuracy,poise,vigour\nlaw,0.8,0.7,0.6\nart,0.6,0.5,0.4", "accuracy"],
  ])("confirm the layout %s, for which the metrics were written", async (layout, table, first) => {
    const files = { "t.csv": table };
    const fixes = await fixed((await start(files)).text, "open-question", files);
    const [, text] = Object.entries(fixes).find(([title]) => title.includes(layout));
    const analysis = await analyzeText(text, files);
    expect([codesOf(analysis), Object.keys(scoresOf(analysis))[0]]).toEqual([[], first]);
  });

  it("move all the doubtful columns to the attributes, and out of the weights", async () => {
    const text = `hbench: 1
results: t.csv
metrics:
  wiki: { direction: lower }
  a: { from: code, direction: undecided } # why
  news: { direction: undecided }
weights:
  wiki: 2
  a: 1
  news: 1
`;
    const after = (await fixed(text, "open-question", unnamed))[
      "Show it as an attribute, not a score, for all 2 such questions"
    ];
    expect(parse(after)).toMatchObject({ attributes: { a: { from: "code" }, news: null } });
    expect(scoresOf(await analyzeText(after, unnamed))).toEqual({ a: 112.5, b: 109.5 });
  });

  it("offer the ranges that hold the values", async () => {
    const files = { "t.csv": "model,mmlu,judge score\na,70.1,9.1\nb,74.5,5.2" };
    const fixes = await fixed((await start(files)).text, "open-question", files);
    expect(Object.keys(fixes).slice(0, 2)).toEqual(["Out of 10", "Out of 100"]);
    expect(scoresOf(await analyzeText(fixes["Out of 10"], files)).a).toBeCloseTo(0.8055);
  });

  it("compare rows of different data sets only once that is allowed", async () => {
    const files = { "t.csv": "model,dataset,accuracy\na,digits,0.99\nb,birds,0.8\nc,birds,0.85" };
    const { text, order } = await start(files);
    expect(order).toBeUndefined();
    const fixes = await fixed(text, "open-question", files);
    const analysis = await analyzeText(Object.values(fixes)[0], files);
    expect([codesOf(analysis), scoresOf(analysis).a]).toEqual([["bad-results"], 0.99]);
  });

  it("offer no section that the file lacks", async () => {
    const text = "hbench: 1\nresults:\n  - { path: t.csv, section: undecided }\nmetrics: [easy]";
    expect(await fixed(text, "open-question", gappy)).toEqual({});
  });

  it("settle what a gap means", async () => {
    const files = { "t.csv": "model,a,b,c\nx,0.5,0.6,\ny,,0.7,0.4\nz,0.3,,0.8" };
    const fixes = await fixed((await start(files)).text, "open-question", files);
    expect(Object.values(fixes).map((text) => /^(missing|aggregate): (.*)/m.exec(text)[2])).toEqual(
      ["balanced", "worst", "renormalize"],
    );
  });

  it.each([
    ["Set `missing: exclude` (rank only the 1 model with every metric)", { full: 0.675 }],
    ["Score only the 1 common metric, and show `hard`", { full: 0.95, best: 0.99 }],
  ])("settle gaps without scoring one: %s", async (title, scores) => {
    const files = { "t.csv": "model,easy,hard\nfull,0.95,0.40\nbest,0.99," };
    const text = "hbench: 1\nresults: t.csv\nmissing: undecided\nmetrics:\n  easy:\n  hard:\n";
    const fixes = await fixed(text, "open-question", files);
    expect(scoresOf(await analyzeText(fixes[title], files))).toMatchObject(scores);
  });

  it.each(["\n", "\r\n"])("move the last metrics of a spec whose lines end in %j", async (end) => {
    const files = { "t.csv": "model,easy,hard,long\nfull,0.95,0.4,0.3\nbest,0.99,," };
    const head = ["hbench: 1", "results: t.csv", "metrics:", "  easy: # kept"];
    const fixes = await fixed(
      ["missing: undecided", ...head, "  hard:", "  long:", ""].join(end),
      "open-question",
      files,
    );
    expect(fixes["Score only the 1 common metric, and show `hard` and `long`"]).toBe(
      [...head, "attributes:", "  hard:", "  long:", ""].join(end),
    );
  });

  it("score only the common metrics", async () => {
    const fixes = await fixed((await start(gappy)).text, "missing-results", gappy);
    const analysis = await analyzeText(
      fixes["Score only the 1 common metric, and show `hard`"],
      gappy,
    );
    expect(scoresOf(analysis)).toEqual({ full: 0.95, skipper: 0.9, other: 0.88, last: 0.5 });
  });
});

it("asks about speed where the only score is a bar to clear", async () => {
  const table = "model,qps,recall,recall_passed\na,9.5,0.999,true\nb,3500.5,0.951,true";
  expect((await start(table)).spec.metrics.qps.direction).toBe("undecided");
});

it("the review shows what an answer does to the leaderboard", async () => {
  const table = "model,accuracy,latency_ms\nslow,0.9,900\nquick,0.8,100";
  const before = reviewOf(await start(table));
  expect(before.columns[1]).toMatchObject({
    samples: ["100", "900"],
    role: { chosen: "attribute" },
  });
  const after = reviewOf(await start(table, { [before.columns[1].role.id]: "score" }));
  expect(after.columns[1].direction.chosen).toBe("lower");
  expect([before, after].map(({ leaders }) => leaders[0].model)).toEqual(["slow", "quick"]);
});

it.each(["undecided", "[undecided]"])("leaves `allow: %s` an open question", async (value) => {
  const text = `hbench: 1\nresults:\n  - { path: t.csv, allow: ${value} }\nmetrics: [acc]`;
  const analysis = await analyzeText(text, { "t.csv": "model,acc\na,0.5\nb,0.6" });
  expect(codesOf(analysis)).toEqual(["open-question"]);
});

describe("a lead that rests on how unlike measures are weighed", () => {
  const files = {
    "t.csv":
      "model,accuracy,auc,f1\nHuman,99.1,99.2,99.3\natlas,71.5,80.5,40.1\nbirch,70.2,79.1,61.3\ncedar,55.0,60.4,38.2",
  };

  it("is asked about, with both models named", async () => {
    const { errors, plan } = await start(files);
    expect(errors).toEqual(["open-question"]);
    expect(plan.contest?.text).toBe(
      "`birch` has the best mean, but `atlas` is better on 2 of the 3 metrics.",
    );
    const leaderBy = async (contest) => (await start(files, { contest })).order?.[0];
    expect([await leaderBy("mean"), await leaderBy("copeland")]).toEqual(["birch", "atlas"]);
  });

  it("has a quick fix for each answer", async () => {
    const fixes = await fixed((await start(files)).text, "open-question", files);
    const [byMean, byWins, ...alone] = await Promise.all(
      Object.values(fixes).map(async (text) => scoresOf(await analyzeText(text, files))),
    );
    expect(byMean.birch).toBeCloseTo(0.702);
    expect(byWins).toMatchObject({ atlas: 2, birch: 0, cedar: -2 });
    expect(alone.map(({ atlas }) => atlas.toFixed(3))).toEqual(["0.715", "0.805", "0.401"]);
  });

  it("may be settled by one measure, with the others shown", async () => {
    const { scores, metrics, attributes } = await start(files, { contest: "only f1" });
    expect([metrics, attributes]).toEqual([["f1"], ["accuracy", "auc"]]);
    expect(scores).toEqual({ atlas: 40.1, birch: 61.3, cedar: 38.2 });
    const withAuc = await start(files, { contest: "only f1", "role auc": "score" });
    expect(withAuc.metrics).toEqual(["auc", "f1"]);
  });

  it("is asked about if the leader is the best on no measure", async () => {
    const { plan } = await start("model,accuracy,ssim\natlas,90,40\nbirch,75,70\ncedar,45,88");
    expect(plan.contest?.text).toBe(
      "`birch` has the best mean, but is not the best on any metric.",
    );
  });

  it("is no question among benchmarks, whose mean is usual", async () => {
    const { order } = await start(files["t.csv"].replace("accuracy,auc,f1", "mmlu,arc,gsm8k"));
    expect(order?.[0]).toBe("birch");
  });
});

it("asks what a rating is out of, also where most other scores are errors", async () => {
  const { spec } = await start(
    "model,accuracy,wer,cer,quality\na,0.8,0.12,0.05,4.4\nb,0.78,0.13,0.06,3.1\nc,0.6,0.3,0.2,2.9",
  );
  expect(spec.metrics.quality.range).toBe("undecided");
});

it("has a quick fix for a `key` that only names its row", async () => {
  const files = {
    "t.csv":
      "key,model,dataset,acc\na|law,a,law,0.6\nb|law,b,law,0.8\na|art,a,art,0.5\nb|art,b,art,0.4",
  };
  const text = "hbench: 1\nresults: t.csv\nmetrics: [law/acc]";
  const [withKey] = Object.values(await fixed(text, "bad-results", files));
  expect(scoresOf(await analyzeText(withKey, files))).toEqual({ a: 0.6, b: 0.8 });
});

it("asks about speed where the only score is a failure rate that is mostly 0", async () => {
  const { errors, metrics } = await start(
    "model,error_rate,throughput\na,0,120.5\nb,0,45.5\nc,0.1,60.5",
  );
  expect([errors, metrics]).toEqual([["open-question"], ["error_rate", "throughput"]]);
});

it("asks what a score is out of, if many rows fill the scale to just under 10", async () => {
  const rows = Array.from({ length: 20 }, (_, at) => `m${at},${45.5 + 2 * at},${at / 2}`);
  const { errors, spec } = await start(["model,accuracy,w10", ...rows].join("\n"));
  expect([errors, spec.metrics.w10.range]).toEqual([["open-question"], "undecided"]);
});
