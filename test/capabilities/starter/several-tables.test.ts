// Files with a table for each test. All figures are invented.
import { describe, expect, it } from "vitest";
import { describeSpec } from "../../../server/src/capabilities/starter/summary";
import { start } from "./support";

const MODELS = ["atlas-7b", "birch-13b", "cedar-3b"];
/** `birch-13b` wins only over all three. */
const ACCURACY = { law: [0.81, 0.8, 0.5], art: [0.6, 0.79, 0.62], maths: [0.55, 0.7, 0.71] };

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const records = (values, name = "accuracy") =>
  values.map((value, at) => ({ model: MODELS[at], [name]: value }));
const json = (content, answers = {}) => start({ "t.json": JSON.stringify(content) }, answers);
const markdown = (title, values, column = "accuracy") =>
  [
    title,
    "",
    `| model | ${column} |`,
    "|---|---|",
    ...values.map((value, at) => `| ${MODELS[at]} | ${value} |`),
    "",
  ].join("\n");

describe("reads three like tables as three tests", () => {
  const byModel = (values) =>
    Object.fromEntries(MODELS.map((model, at) => [model, { accuracy: values[at], n: 200 + at }]));
  it.each([
    ["lists", mapValues(ACCURACY, (values) => records(values))],
    ["maps", mapValues(ACCURACY, byModel)],
    ["deeper lists", { boards: mapValues(ACCURACY, (values) => ({ rows: records(values) })) }],
  ])("in JSON %s", async (_, content) => {
    const { metrics, order, errors } = await json(content);
    expect(metrics).toEqual(["law/accuracy", "art/accuracy", "maths/accuracy"]);
    expect([order, errors]).toEqual([["birch-13b", "atlas-7b", "cedar-3b"], []]);
  });

  it("in Markdown, named by the headings that tell them apart", async () => {
    const text = Object.entries(ACCURACY).map(([name, values]) =>
      markdown(`## ${name}\n\n### Results`, values),
    );
    const { metrics, order } = await start({ "t.md": text.join("\n") });
    expect(metrics).toEqual(["law/accuracy", "art/accuracy", "maths/accuracy"]);
    expect(order?.[0]).toBe("birch-13b");
  });
});

it("takes each table's direction from its own ranks", async () => {
  const ranked = (values) =>
    values.map((value, at) => ({ rank: at + 1, model: `m${at}`, figure: value }));
  const { spec, order } = await json({
    a: ranked([0.91, 0.85, 0.8, 0.72, 0.6]),
    b: ranked([0.52, 0.61, 0.7, 0.83, 0.94]),
    c: ranked([0.88, 0.8, 0.77, 0.7, 0.51]),
  });
  expect(mapValues(spec.metrics, ({ direction }) => direction)).toEqual({
    "a/figure": undefined,
    "b/figure": "lower",
    "c/figure": undefined,
  });
  expect(order).toEqual(["m0", "m1", "m2", "m3", "m4"]);
});

it("takes each table's direction from its own title", async () => {
  const text = [
    markdown("## churn (AUC; higher is better)", [0.81, 0.9, 0.7], "result"),
    markdown("## sales (RMSE; lower is better)", [0.66, 0.6, 0.9], "result"),
    markdown("## rent (RMSE; lower is better)", [0.76, 0.7, 0.95], "result"),
  ];
  const { spec, order } = await start({ "t.md": text.join("\n") });
  const directions = Object.values(spec.metrics).map(({ direction }) => direction);
  expect(directions).toEqual([undefined, "lower", "lower"]);
  expect(order).toEqual(["birch-13b", "atlas-7b", "cedar-3b"]);
});

it.each([
  ["two tables", ["law", "art"]],
  ["versions", ["v1", "v2", "v3"]],
  ["dates", ["2025-01", "2025-02", "2025-03"]],
  ["seeds", ["seed_1", "seed_2", "seed_3"]],
  ["splits", ["train", "val", "test"]],
  ["years", ["2023", "2024", "2025"]],
  ["months", ["March", "February", "January"]],
  ["runs", ["Run A", "Run B", "Run C"]],
  ["two editions of one benchmark", ["MMLU", "MMLU (corrected)"]],
  ["a test and its parts", ["Full benchmark", "Hard subset", "Lite"]],
  ["an ablation", ["law", "art", "ablation"]],
])("asks about %s, and offers to read them all", async (_, names) => {
  const values = Object.values(ACCURACY);
  const content = Object.fromEntries(names.map((name, at) => [name, records(values[at])]));
  const { errors, order, sources } = await json(content);
  expect([errors, order]).toEqual([["open-question"], undefined]);
  const [{ id, options }] = sources.questions;
  const { metrics } = await json(content, { [id]: options.at(-1)?.value });
  expect(metrics).toEqual(names.map((name) => `${name}/accuracy`));
});

it("does not rank by the first of two like tables, and leave out the other's models", async () => {
  const byId = (prefix, values) =>
    Object.fromEntries(
      records(values).map((each) => [each.model, { ...each, model: prefix + each.model }]),
    );
  const { errors, order } = await json({
    version: "1",
    local: byId("", ACCURACY.law),
    hosted: byId("big-", ACCURACY.art),
  });
  expect([errors, order]).toEqual([["open-question"], undefined]);
});

it("reads only the overall table, where there is one", async () => {
  const content = mapValues({ ...ACCURACY, overall: [0.7, 0.6, 0.5] }, (each) => records(each));
  const { metrics, order } = await json(content);
  expect([metrics, order]).toEqual([["accuracy"], MODELS]);
});

it.each([
  ["All results", "Small model comparison", "atlas"],
  ["Appendix: all results on the dev set", "Main results", "birch"],
])("chooses between the titles %s and %s", async (first, second, leader) => {
  const table = (title, a, b) =>
    `## ${title}\n\n|model|acc|\n|-|-|\n|atlas|${a}|\n|birch|${b}|\n\n`;
  const { order } = await start({ "t.md": table(first, 0.8, 0.7) + table(second, 0.5, 0.6) });
  expect(order[0]).toBe(leader);
});

it("reads the table of `models`, and not its breakdowns", async () => {
  const content = mapValues({ ...ACCURACY, models: [0.7, 0.6, 0.5] }, (each) => records(each));
  expect((await json({ report: content })).order).toEqual(MODELS);
});

it("takes no model's own breakdown for a table of models", async () => {
  const byModel = (entryOf) => Object.fromEntries(MODELS.map((name, at) => [name, entryOf(at)]));
  const { order } = await json({
    by_model: byModel((at) => ({ accuracy: ACCURACY.law[at] })),
    by_size: byModel((at) => ({ 10: { accuracy: ACCURACY.art[at] }, 20: { accuracy: 0.4 } })),
  });
  expect(order).toEqual(MODELS);
});

it("says which tables it reads", async () => {
  const { plan, analysis, sources } = await json(mapValues(ACCURACY, (each) => records(each)));
  expect(describeSpec(plan, analysis, sources)[0]).toBe(
    "Read the sections `law`, `art` and `maths`: each table is another test.",
  );
});

it("reads two tables that are named after measures", async () => {
  const content = { pass_1: records(ACCURACY.law), pass_5: records(ACCURACY.art) };
  expect((await json(content)).metrics).toEqual(["pass_1/accuracy", "pass_5/accuracy"]);
});

it("finds scores that are written as text beside a list that only names the models", async () => {
  const performances = MODELS.map((model, at) => ({
    model,
    Facts: `${80.1 - at}`,
    Charts: `${61.4 - 7 * at}`,
    Overall: `${72.7 - 3 * at}`,
  }));
  const models = MODELS.map((name) => ({ model_name: name }));
  expect((await json({ performances, models })).order).toEqual(MODELS);
});

it("finds the results beside an equally long list that describes the models", async () => {
  const models = MODELS.map((name) => ({ name, provider: "acme" }));
  expect((await json({ models, results: records(ACCURACY.law) })).order).toEqual(MODELS);
});

it("finds the scores beside a list that only names the models", async () => {
  const models = MODELS.map((name) => ({ model_name: name }));
  expect((await json({ performances: records(ACCURACY.law), models })).order).toEqual(MODELS);
});

it("takes no test's own total for the whole file's", async () => {
  const content = MODELS.map((model, at) => ({
    model,
    ...mapValues(ACCURACY, (values) => ({ mean_rank: 10 - 10 * values[at] })),
  }));
  expect((await json(content)).metrics).toEqual([
    "law/mean_rank",
    "art/mean_rank",
    "maths/mean_rank",
  ]);
});

it.each(["Latency", "Cost", "Error rate (lower is better)", "Toxicity", "std", "n_samples"])(
  "takes a table called `%s` for no test on which higher is better",
  async (title) => {
    const text = [
      markdown("## Law", ACCURACY.law, "score"),
      markdown("## Art", ACCURACY.art, "score"),
      markdown(`## ${title}`, [0.1, 0.2, 0.95], "score"),
    ].join("\n");
    const { sources, metrics } = await start({ "t.md": text });
    expect(metrics).toEqual(["score"]);
    for (const { id, options } of sources.questions) {
      const { spec } = await start({ "t.md": text }, { [id]: options.at(-1)?.value });
      expect(spec.metrics[`${title}/score`].direction).not.toBeOneOf([undefined, "higher"]);
    }
  },
);

it.each([["gpt-4o", "claude-3", "llama-3"], MODELS.map((name) => name.split("-")[0])])(
  "does not turn `{ %s: { baseline, tuned } }` on its side",
  async (...names) => {
    const content = Object.fromEntries(
      names.map((name, at) => [
        name,
        { baseline: { accuracy: 0.7 - at / 10 }, tuned: { accuracy: 0.8 - at / 10 } },
      ]),
    );
    const { metrics, sources } = await json(content);
    expect(metrics).toEqual(["baseline/accuracy", "tuned/accuracy"]);
    expect(sources.evidence.table.models).toEqual(names);
  },
);

it("leaves out no test for having another column", async () => {
  const tests = mapValues(ACCURACY, (values) => records(values));
  const { errors } = await json({ ...tests, chat: records([61.5, 70.2, 55.1], "arena_hard") });
  expect(errors).toEqual(["open-question"]);
});

it("takes no test for the main table by a word of its subject", async () => {
  const content = {
    ...ACCURACY,
    "comparative politics": [0.5, 0.6, 0.7],
    systems: [0.6, 0.7, 0.5],
  };
  expect((await json(mapValues(content, (values) => records(values)))).metrics).toHaveLength(5);
});

it.each([
  ["another field", records(ACCURACY.art).map((each) => ({ ...each, n: 50 }))],
  ["a map of numbers", Object.fromEntries(MODELS.map((name, at) => [name, ACCURACY.art[at]]))],
  ["parts", { python: records(ACCURACY.art), java: records(ACCURACY.law) }],
])("reads a late section with %s, or asks", async (_, coding) => {
  const names = [..."abcdefghijklm"].map((letter) => `topic_${letter}${letter}`);
  const tests = Object.fromEntries(
    names.map((name, at) => [name, records(ACCURACY.law.map((value) => value - at / 70))]),
  );
  const { metrics, errors } = await json({ ...tests, coding });
  expect(errors.length > 0 || metrics.includes("coding/accuracy")).toBe(true);
});

it("asks about a table that goes against the others", async () => {
  const content = { right: [0.8, 0.6, 0.4], early: [0.82, 0.55, 0.45], skipped: [0.1, 0.3, 0.5] };
  expect((await json(mapValues(content, (each) => records(each)))).errors).toEqual([
    "open-question",
  ]);
});

it("asks about tables of benchmarks whose titles name no measure", async () => {
  const text = ["Solved", "Contamination", "Truncated"].map((title, at) =>
    markdown(
      `## ${title}`,
      ACCURACY.law.map((value) => value - at / 10),
      "MMLU",
    ),
  );
  expect((await start({ "t.md": text.join("\n") })).order).toBeUndefined();
});

it.each(["toxicity", "wer"])("does not rank by `%s` alone, for naming an error", async (name) => {
  const content = { law: ACCURACY.law, art: ACCURACY.art, [name]: [0.1, 0.2, 0.95] };
  const { errors, order } = await json(mapValues(content, (values) => records(values, "score")));
  expect([errors, order]).toEqual([["open-question"], undefined]);
});

describe("a table in HTML beside one in Markdown", () => {
  const html = "<table><tr><th>model<th>accuracy<tr><td>atlas<td>0.5<tr><td>birch<td>0.9</table>\n";
  const pipes = "| model | f1 |\n|---|---|\n| cedar | 0.8 |\n| delta | 0.4 |\n";

  it("is read if its title singles it out", async () => {
    const { order, errors } = await start({ "t.md": `# Leaderboard\n${html}\n# Older\n${pipes}` });
    expect([order, errors]).toEqual([["birch", "atlas"], []]);
  });

  it("is asked about otherwise", async () => {
    const files = { "t.md": `${html}\n${pipes}` };
    const { errors, order, sources } = await start(files);
    expect([errors, order]).toEqual([["open-question"], undefined]);
    const [{ id, options }] = sources.questions;
    expect((await start(files, { [id]: options[0].value })).order).toEqual(["birch", "atlas"]);
    expect((await start(files, { [id]: options[1].value })).order).toEqual(["cedar", "delta"]);
  });
});

it("reads the one table with ranks, before one whose title mentions a score", async () => {
  const text = [
    "## Findings\n| Rank | Model | MASE |\n|---|---|---|\n| 1 | atlas-7b | 0.5 |\n| 2 | birch-13b | 0.7 |",
    "## 4. Complexity cost reproducibility, not just accuracy\n| Model | Seed range |\n|---|---|\n| atlas-7b | 0.014 |\n| birch-13b | 0.031 |",
  ];
  expect((await start({ "t.md": text.join("\n\n") })).metrics).toEqual(["MASE"]);
});

it("joins tables whose lines in bold name kinds of model", async () => {
  const part = (title, row) => `**${title}**:\n| Model | accuracy |\n|---|---|\n${row}\n`;
  const text = [
    part("Large LLMs", "| atlas-70b | 0.7 |\n| birch-70b | 0.9 |"),
    part("Small LLMs", "| cedar-1b | 0.8 |\n| delta-1b | 0.2 |"),
  ];
  expect((await start({ "t.md": `## Results\n${text.join("\n")}` })).order).toEqual([
    "birch-70b",
    "cedar-1b",
    "atlas-70b",
    "delta-1b",
  ]);
});

const scoresOf = (header, ...values) =>
  `| Model | ${header} |\n|---|---|\n| atlas-7b | ${values[0]} |\n| birch-13b | ${values[1]} |\n\n`;

it("asks where a heading has several tables under it, and another has one of its own", async () => {
  const text = `# Tests\n## Leaderboard\n### Zero-shot\n${scoresOf("accuracy", 0.5, 0.6)}### Five-shot\n${scoresOf("accuracy", 0.55, 0.65)}## Hard Leaderboard\n${scoresOf("f1", 0.3, 0.2)}`;
  expect((await start({ "t.md": text })).order).toBeUndefined();
});

it("reads the table of models beside one that describes the labels", async () => {
  const text = `## Labels\n| Label | Value |\n|---|---|\n| Ham | 0 |\n| Spam | 1 |\n\n## Tried\n${scoresOf("accuracy", 0.5, 0.6)}`;
  expect((await start({ "t.md": text })).order).toEqual(["birch-13b", "atlas-7b"]);
});

it("lets no outer heading single out a table", async () => {
  const text = `## Leaderboard\n${scoresOf("accuracy", 0.5, 0.6)}## Overall observations\n### Typos\n${scoresOf("f1", 0.3, 0.2)}`;
  expect((await start({ "t.md": text })).metrics).toEqual(["accuracy"]);
});

it.each(["## Comparison of ablations", "## Summary\n\n**Ablation study**"])(
  "does not choose the table under %j, beside one of models",
  async (title) => {
    const models = "| Model | Accuracy |\n|---|---|\n| GPT-4 | 0.81 |\n| Llama-3 | 0.74 |";
    const variants = "| Variant | Accuracy |\n|---|---|\n| full | 0.85 |\n| no tools | 0.71 |";
    const { errors } = await start({ "README.md": `${models}\n\n${title}\n\n${variants}\n` });
    expect(errors).toEqual(["bad-results"]);
  },
);

it("asks about tables that score the same models on other measures", async () => {
  const table = (names, digit) =>
    `| Model | ${names} |\n|---|---|---|\n| GPT-4 | 0.8${digit} | 0.5${digit} |\n| Llama-3 | 0.7${digit} | 0.6${digit} |\n`;
  const text = `## Naming\n\n${table("Accuracy | F1", 1)}\n## Locating\n\n${table("mIoU | Dice", 7)}`;
  expect((await start({ "README.md": text })).errors).toEqual(["bad-results"]);
});

it("refuses a folder whose files measure unlike things on unlike rows", async () => {
  const files = {
    "out/a.csv": "name,auroc\nliver,0.6\nkidney,0.7",
    "out/b.csv": "name,removed\nduplicates,12\nunreadable,30\nconflicts,7",
  };
  await expect(start(files, {}, ["out"])).rejects.toThrow(/do not make one table.*`liver`/);
});

it("tells the tables under one heading by their labels, whatever qualifies their figures", async () => {
  const table = (label, base) =>
    `**${label}**:\n\n| Model | F1 |\n|---|---|\n| atlas | ${base}.5 |\n| birch | ${base + 5}.5 (+9.1%) |\n`;
  const text = ["## Results", table("Law", 50), table("Art", 60), table("Maths", 70)].join("\n");
  const { metrics, scores } = await start({ "t.md": text });
  expect([metrics, scores.birch]).toEqual([["Law/F1", "Art/F1", "Maths/F1"], expect.closeTo(65.5)]);
});

it("asks which table to read, although the first has no scores", async () => {
  const scores = (f1) => `| Model | F1 |\n|---|---|\n| atlas | ${f1} |\n| birch | 0.5 |\n`;
  const text = `| Statistic | Value |\n|---|---|\n| Images | 2,992 |\n| Size | 640 px |\n\n${scores(0.6)}\n${scores(0.7)}`;
  const { analysis } = await start({ "t.md": text });
  expect(analysis.diagnostics[0].message).toContain("several tables");
});

it("finds a section of methods among a run's details", async () => {
  const test_metrics = { xgboost: { MAE: 9.5 }, lightgbm: { MAE: 8.5 }, ensemble: { MAE: 7.5 } };
  const content = {
    data: { rows: 2760, start: "2019-01-14" },
    runtime: { python: "3.12.1" },
    test_metrics,
  };
  expect((await json(content)).order).toEqual(["ensemble", "lightgbm", "xgboost"]);
});

it("finds the only section that has numbers", async () => {
  const performances = [
    { model: "atlas", law: 68.5, art: 73.5 },
    { model: "birch", law: 80.5, art: 70.5 },
  ];
  const models = [{ model_name: "atlas" }, { model_name: "birch" }];
  expect((await json({ performances, models })).scores).toEqual({ atlas: 71, birch: 75.5 });
});
