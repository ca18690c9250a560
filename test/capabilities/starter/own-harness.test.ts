// Folders and JSON reports that a team's own harness wrote. All figures are invented.
import { range } from "d3-array";
import { describe, expect, it } from "vitest";
import { describeSpec } from "../../../server/src/capabilities/starter/summary";
import { start } from "./support";

const ACCURACY = { "atlas-7b": 0.6, "birch-13b": 0.8, "cedar-3b": 0.4 };
const ORDER = ["birch-13b", "atlas-7b", "cedar-3b"];

/** The better a model is, the longer it takes. */
const answers = (accuracy: number) =>
  range(5).map((at) => ({
    case_id: `c${at}`,
    correct: at < 5 * accuracy,
    seconds: 10 * accuracy + at,
  }));

function filesOf(write: (model: string, accuracy: number) => Record<string, unknown>) {
  const files = Object.entries(ACCURACY).flatMap(([model, accuracy]) =>
    Object.entries(write(model, accuracy)),
  );
  return Object.fromEntries(files.map(([path, content]) => [`r/${path}`, JSON.stringify(content)]));
}

const inFolder = (files) => start(files, {}, ["r"]);
const summaries = filesOf((model, accuracy) => ({
  [`${model}.json`]: { model, accuracy, results: answers(accuracy) },
}));

describe("a file for each model", () => {
  it.each([
    ["a folder", ["r"]],
    ["a glob", ["r/*.json"]],
    ["a list of files", undefined],
  ])("gives the scores that stand beside its answers, as %s", async (_, paths) => {
    const { scores, spec } = await start(summaries, {}, paths);
    expect(scores).toEqual(ACCURACY);
    expect(spec.results[0].lists).toBe("ignore");
  });

  it("is found among logs, and the summary says so", async () => {
    const { scores, plan, analysis, sources } = await inFolder(
      filesOf((model, accuracy) => ({
        [`${model}/summary.json`]: { accuracy },
        [`${model}/answers.json`]: answers(1 - accuracy),
        [`${model}/calls.json`]: range(3).map((at) => ({ tool: "read", ms: at + accuracy })),
      })),
    );
    expect(scores).toEqual(ACCURACY);
    expect(describeSpec(plan, analysis, sources)[0]).toBe(
      "Read `r/*/summary.json`: a file for each model, leaving 6 other files unread.",
    );
  });

  it("gives the mean of its items if it states no score", async () => {
    const { scores } = await inFolder(
      filesOf((model, accuracy) => ({ [`${model}/results.json`]: answers(accuracy) })),
    );
    expect(scores).toEqual(ACCURACY);
  });

  it("may be of one test, which a field or its name says", async () => {
    const byField = filesOf((model, accuracy) => ({
      [`${model}-1.json`]: { model, dataset: "law", accuracy, results: answers(accuracy) },
      [`${model}-2.json`]: { model, dataset: "art", accuracy: accuracy / 2, results: answers(0) },
    }));
    const byName = filesOf((model, accuracy) => ({
      [`${model}/law.json`]: { accuracy },
      [`${model}/art.json`]: { accuracy: accuracy / 2 },
    }));
    for (const files of [byField, byName]) {
      const { metrics, scores } = await inFolder(files);
      expect(metrics.sort()).toEqual(["art/accuracy", "law/accuracy"]);
      expect(scores["birch-13b"]).toBeCloseTo(0.6);
    }
  });

  it("is asked about if one model's files disagree", async () => {
    const rerun = JSON.stringify({ model: "cedar-3b", accuracy: 0.99, results: answers(1) });
    const { order, errors } = await inFolder({ ...summaries, "r/rerun.json": rerun });
    expect([order, errors]).toEqual([undefined, ["conflicting-results"]]);
  });

  it("leaves out a report among them by name, but not a damaged file", async () => {
    const report = JSON.stringify(ORDER.map((model, at) => ({ model, accuracy: at / 10 })));
    const { scores, spec } = await inFolder({ ...summaries, "r/old.json": report });
    expect([scores, spec.results[0].exclude]).toEqual([ACCURACY, ["old.json"]]);
    await expect(inFolder({ ...summaries, "r/dune-1b.json": '{"model": "du' })).rejects.toThrow();
  });
});

it("reads the one table that sums up a folder of raw answers", async () => {
  const raw = ORDER.map((model) => [
    `r/raw_${model}.csv`,
    `alloy,model,guess\nx,${model},4\ny,${model},7`,
  ]);
  const table = `model,accuracy\n${Object.entries(ACCURACY).join("\n")}`;
  const { scores } = await inFolder({ ...Object.fromEntries(raw), "r/scores.csv": table });
  expect(scores).toEqual(ACCURACY);
});

it("reads a summary of the models beside their answers, whatever those files are called", async () => {
  const answers = ["full", "partial", "frozen"].map((name) => [
    `r/${name}_outputs.csv`,
    "text,label,prediction\nfine,1,1\ndull,0,1",
  ]);
  const table = `model,accuracy\n${Object.entries(ACCURACY).join("\n")}`;
  const files = { ...Object.fromEntries(answers), "r/model_summary.csv": table };
  expect((await inFolder(files)).scores).toEqual(ACCURACY);
});

it("does not rank items by their ids", async () => {
  const reviews = range(60).map((at) => `review${at}a1b2c3d4e5f6,0.${at + 11}`);
  await expect(start(`review,f1\n${reviews.join("\n")}`)).rejects.toThrow("test items");
});

describe("a report in sections", () => {
  const byModel = (scale: number) =>
    Object.fromEntries(
      Object.entries(ACCURACY).map(([model, accuracy]) => [model, { accuracy: accuracy * scale }]),
    );
  const report = (sections) => ({
    "t.json": JSON.stringify({ test: { statistic: 9.5, p_value: 0.01 }, ...sections }),
  });

  it("is read where it compares models", async () => {
    const { scores, spec } = await start(report({ descriptive: byModel(1) }));
    expect([scores, spec.results[0].section]).toEqual([ACCURACY, "descriptive"]);
  });

  it("is asked about if several do", async () => {
    const files = report({ tuned: byModel(1), frozen: byModel(0.5) });
    const { errors, order } = await start(files);
    expect([errors, order]).toEqual([["open-question"], undefined]);
    expect((await start(files, { section: "Read `frozen`" })).scores["birch-13b"]).toBe(0.4);
  });
});

it("names a model by its file, and not by a setting that is the file's only text", async () => {
  const { scores } = await inFolder(
    filesOf((model, accuracy) => ({
      [`${model}.json`]: {
        accuracy,
        ...(model !== "birch-13b" && { best: { solver: `sgd${accuracy}` } }),
        search: range(3).map((at) => ({ solver: `s${at}`, dev_f1: accuracy - at / 10 })),
      },
    })),
  );
  expect(scores).toEqual(ACCURACY);
});

it("does not rank the one section of a report that has a score", async () => {
  const report = { setup: { epochs: 20 }, corpus: { lines: 660 }, outcome: { accuracy: 0.9 } };
  await expect(start({ "t.json": JSON.stringify(report) })).rejects.toThrow();
});

it("does not add up the entrants of two lists as one model's scores", async () => {
  const list = range(4).map((at) => ({ family: "x", version: `v${at}`, f1: 0.5 + at / 10 }));
  const files = { "t.json": JSON.stringify({ title: "t", direct: list, agent: list }) };
  await expect(start(files)).rejects.toThrow("set `section`");
});

it("reads the plainest copy of a leaderboard", async () => {
  const rows = Object.entries(ACCURACY);
  const { spec } = await inFolder({
    "r/leaderboard.csv": `model,accuracy\n${rows.join("\n")}`,
    "r/leaderboard.jsonl": rows.map(([model]) => JSON.stringify({ model, accuracy: 1 })).join("\n"),
  });
  expect(spec.results).toEqual([{ path: "r/leaderboard.csv" }]);
});

describe("a folder for each model", () => {
  const metrics = filesOf((model, accuracy) => ({ [`${model}/metrics.json`]: { accuracy } }));

  it("may name its scores after the model", async () => {
    const files = filesOf((model, accuracy) => ({
      [`${model}/meta.json`]: { Source: "https://example.org", Method: "tuned" },
      [`${model}/scores_${model}_${10 * accuracy}.json`]: { accuracy },
    }));
    const { order, spec } = await inFolder(files);
    expect([order, spec.results[0].path]).toEqual([ORDER, "r/*/scores_*.json"]);
  });

  it("does not compare files that are named after different tests", async () => {
    const files = filesOf((model, accuracy) => ({
      [`${model}/meta.json`]: { Source: "https://example.org", Method: "tuned" },
      [`${model}/results_${accuracy > 0.5 ? "mmlu" : "gsm8k"}.json`]: { accuracy },
    }));
    await expect(inFolder(files)).rejects.toThrow("gives a model's scores");
  });

  it.each(["r/forest/metrics.txt", "r/xgboost/report.log"])(
    "is not ranked without %s",
    async (path) => {
      const files = { ...metrics, [path]: "Accuracy: 0.95" };
      await expect(inFolder(files)).rejects.toThrow(
        `\`${path}\` may hold the scores of more models`,
      );
      expect((await start(files, {}, ["r/*/metrics.json"])).order).toEqual(ORDER);
    },
  );

  it.each(["r/plots/metrics.png", "r/logs/run.log"])("is ranked beside %s", async (path) => {
    expect((await inFolder({ ...metrics, [path]: "x" })).order).toEqual(ORDER);
  });
});

it("finds a section by its total, where its scores have no known names", async () => {
  const rows = [
    [0.71, 0.62, 0.55],
    [0.41, 0.93, 0.28],
    [0.35, 0.12, 0.64],
    [0.88, 0.79, 0.97],
  ];
  const performances = rows.map(([Awk, Lua, Perl], at) => ({
    model: `m${at}`,
    AVG: Number(((Awk + Lua + Perl) / 3).toFixed(4)),
    Awk,
    Lua,
    Perl,
  }));
  const models = performances.map(({ model }) => ({ model_name: model }));
  const { order } = await start({ "t.json": JSON.stringify({ performances, models }) });
  expect(order).toEqual(["m3", "m0", "m1", "m2"]);
});

it("does not take one file's table for that of every file in a folder", async () => {
  const table = (title, model) =>
    `# ${title}\n| model | acc |\n|---|---|\n| ${model} | 0.5 |\n| ${model}-2 | 0.6 |\n\n`;
  const files = {
    "r/a.md": table("Older", "x") + table("Leaderboard", "atlas"),
    "r/b.md": table("Run", "birch"),
  };
  const { spec, errors } = await inFolder(files);
  expect([spec.results, errors]).toEqual(["r", ["bad-results"]]);
});

it("chooses no line for a folder in which two files have several tables", async () => {
  const table = (title, model) =>
    `# ${title}\n| model | acc |\n|---|---|\n| ${model} | 0.5 |\n| ${model}-2 | 0.6 |\n\n`;
  const files = {
    "r/a.md": table("Older", "x") + table("Leaderboard", "atlas"),
    "r/b.md": `Notes\n\n${table("First", "birch")}${table("Second", "cedar")}`,
  };
  await expect(inFolder(files)).rejects.toThrow(/^The file has several tables/);
});

it("does not say that a folder with a table holds none", async () => {
  const files = { "r/report.csv": "case,label\none,Good\ntwo,Bad" };
  await expect(inFolder(files)).rejects.toThrow("No file in `r` gives a model's scores");
});

it.each([
  [
    [
      ["delta-1b", 0.9],
      ["echo-1b", 0.3],
    ],
    ["delta-1b", ...ORDER, "echo-1b"],
  ],
  [
    [
      ["Atlas", 0.604],
      ["Birch", 0.8],
    ],
    ORDER,
  ],
])("reads a file of several models, %j, unless it repeats the others", async (rows, order) => {
  const more = rows.map(([model, accuracy]) => ({ model, accuracy, results: answers(accuracy) }));
  expect((await inFolder({ ...summaries, "r/more.json": JSON.stringify(more) })).order).toEqual(
    order,
  );
});

it("does not rank a comparison as one model", async () => {
  const files = {
    "comparison.json": JSON.stringify({ base_rmse: 4.5, tree_rmse: 2.5, tree_mae: 1.5 }),
  };
  await expect(start(files)).rejects.toThrow("`base` and `tree` are read as tests");
});

it("reads each model's summary, beside its settings and its items by name", async () => {
  const files = filesOf((model, accuracy) => ({
    [`${model}.json`]: {
      meta: { model, timeout: 120 },
      summary: { total: 5, passed: 5 * accuracy, errored: 5 - 5 * accuracy },
      cases: Object.fromEntries(answers(accuracy).map(({ case_id, ...rest }) => [case_id, rest])),
    },
  }));
  const { order, metrics } = await inFolder(files);
  expect([order, metrics]).toEqual([ORDER, ["passed"]]);
});

it("does not rank by the times of single answers where no file has a score", async () => {
  const files = filesOf((model, accuracy) => ({
    [`${model}.json`]: { model, runs: range(3).map((at) => [{ latency_ms: 900 * accuracy + at }]) },
  }));
  await expect(inFolder(files)).rejects.toThrow(/no score, only details of single entries/);
});

it("takes no model's run for a test", async () => {
  const files = filesOf((model, accuracy) =>
    Object.fromEntries(
      [50, 99, 200].map((size) => [
        `${model}/run1/bert_${size}.json`,
        { eval_f1: accuracy + size / 2e3 },
      ]),
    ),
  );
  expect((await inFolder(files)).metrics).toEqual(["eval_f1"]);
});

it("does not take a summary of how the run went for the scores", async () => {
  const files = filesOf((model, accuracy) => ({
    [`${model}.json`]: {
      summary: { error_rate: accuracy / 10 },
      per_task: { law: { accuracy }, art: { accuracy: accuracy / 2 } },
    },
  }));
  expect((await inFolder(files)).order?.[0]).not.toBe("cedar-3b");
});

it("does not let a table of timings stand for the scores beside it", async () => {
  const files = filesOf((model, accuracy) => ({ [`${model}/results.json`]: { accuracy } }));
  const rows = ["atlas-7b,40.5,20.1,60.6", "birch-13b,30.2,15.1,45.3", "cedar-3b,50.3,45.1,95.4"];
  files["r/timing.csv"] = ["model,load,generate,total", ...rows].join("\n");
  expect((await inFolder(files)).scores).toEqual(ACCURACY);
  expect((await start(files, {}, ["r/timing.csv"])).order).toEqual(ORDER);
});

it("takes each folder of `submissions` for an entrant, although all use one model", async () => {
  const files = Object.fromEntries(
    Object.entries({ atlas: 0.52, birch: 0.71, cedar: 0.49 }).map(([name, accuracy]) => [
      `submissions/${name}/results.json`,
      JSON.stringify({
        summary: { model: "gpt-4o", accuracy },
        results: ["q1", "q2"].map((id) => ({ id, f1: accuracy / 2 })),
      }),
    ]),
  );
  expect((await start(files, {}, ["submissions"])).order).toEqual(["birch", "atlas", "cedar"]);
});

it("keeps a table of times, beside files that only describe the training", async () => {
  const logs = ["whisper", "hubert", "wav2vec2"].map((name, at) => [
    `runs/${name}/train_metrics.json`,
    JSON.stringify({ loss: 0.51 - at / 10 }),
  ]);
  const times = "model,p50_ms\nwhisper,120\nhubert,180\nwav2vec2,150";
  const files = { ...Object.fromEntries(logs), "runs/latency.csv": times };
  expect((await start(files, {}, ["runs"])).metrics).toEqual(["p50_ms"]);
});
