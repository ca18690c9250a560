// The shapes in which people publish results. All figures are invented.
import { range } from "d3-array";
import { describe, expect, it } from "vitest";
import { mtebTask } from "../../support/harness-samples";
import { workbook } from "../../support/results";
import { csv, start } from "./support";
import { randomScores, weightedMean } from "./tables";

const table = (...rows: string[]) =>
  [rows[0], "---|---", ...rows.slice(1)].map((row) => `|${row}|\n`).join("");

describe("a file with several tables", () => {
  const [better, worse] = [
    table("Model|F1", "a|0.9", "b|0.8"),
    table("Model|F1", "a|0.1", "b|0.3"),
  ];

  it.each([
    ["its title", `## Hard cases\n${worse}\n## Leaderboard\n${better}`],
    ["its scores", `${table("Model|Latency (ms)", "a|90", "b|20")}\n${better}`],
    ["the score in its title", `## Format\n${worse}\n## Accuracy\n${better}`],
    ["its ranks", `${table("Rank|Model|F1", "1|a|0.9", "2|b|0.8")}\n${worse}`],
  ])("is read at the one that %s single out", async (_, text) => {
    expect((await start({ "t.md": text })).scores).toEqual({ a: 0.9, b: 0.8 });
  });

  it("is asked about if they are of equal standing", async () => {
    const files = { "t.md": `## English\n${better}\n## French\n${worse}` };
    const { order, sources } = await start(files);
    expect(order).toBeUndefined();
    const [{ id, options }] = sources.questions;
    expect(options[1].label).toBe("Read the table on line 8, under `French`");
    expect((await start(files, { [id]: options[1].value })).order).toEqual(["b", "a"]);
  });

  it("is read whole if they are sections of one leaderboard", async () => {
    const text = `## Open\n${worse}\n## Closed\n${table("Model|F1", "c|0.2", "d|0.7")}`;
    expect((await start({ "t.md": text })).order).toEqual(["d", "b", "c", "a"]);
  });

  it("is asked about if they are tests that different models took", async () => {
    const text = `## CIFAR\n${worse}\n## ImageNet\n${table("Model|F1", "c|0.2", "d|0.7")}`;
    expect((await start({ "t.md": text })).order).toBeUndefined();
  });

  it("is read at the first if that has far more models", async () => {
    const many = table("Model|F1", ...range(10).map((at) => `m${at}|0.${(at * 3) % 10}1`));
    const text = `${many}\n${table("Model|F1", "m0|0.9", "m1|0.2")}`;
    expect((await start({ "t.md": text })).order).toHaveLength(10);
  });

  it("is read at the first sheet if the others repeat its numbers", async () => {
    const sheet = (name: string) => [
      [name, "F1"],
      ["a", 0.9],
      ["b", 0.8],
    ];
    const files = { "t.xlsx": await workbook({ en: sheet("Model"), de: sheet("Modell") }) };
    expect((await start(files)).spec.results[0].sheet).toBe("en");
  });
});

describe("the rows of one model", () => {
  const rows = (name: string, x: string, y: string) =>
    `model,${name},f1\na,${x},0.2\na,${y},0.8\nb,${x},0.5\nb,${y},0.7`;

  it.each([
    [rows("seed", "1", "2"), ["b", "a"]],
    [rows("Test domain", "law", "news"), ["b", "a"]],
    [rows("prompt_type", "x", "y"), ["a / y", "b / y", "b / x", "a / x"]],
    [rows("batch_size", "8", "16"), ["a / 16", "b / 16", "b / 8", "a / 8"]],
    [rows("colour", "x", "y"), undefined],
  ])("are runs, tests or systems by what tells them apart: %j", async (text, order) => {
    expect((await start(text)).order).toEqual(order);
  });

  it("are entrants if the table ranks them against each other", async () => {
    const { order } = await start(
      "rank,model,colour,f1\n1,a,x,0.9\n2,b,x,0.8\n3,a,y,0.7\n4,b,y,0.6",
    );
    expect(order).toEqual(["a / x", "b / x", "a / y", "b / y"]);
  });
});

it.each([
  ["72% (65/90)", "50% (45/90)"],
  ["0.72 [0.61, 0.80]", "0.50 [0.41, 0.62]"],
  ["17/20", "9/20"],
])("scores the figure in %s", async (a, b) => {
  const text = table("Model|Accuracy", `b|${b}`, `a|${a}`);
  expect((await start({ "t.md": text })).order).toEqual(["a", "b"]);
});

it("asks about counts that are out of different numbers", async () => {
  expect((await start("model,accuracy\na,17/40\nb,9/10")).order).toBeUndefined();
});

it.each([
  ["accuracy drop", "0.31", "0.12"],
  ["tuned_minus_base", "0.31", "0.12"],
  ["gpqa/n_prompts", "50", "40"],
  ["pass_count", "7", "5"],
  ["ΔScore", "0.31", "0.12"],
  ["exposure", "0.93", "0.41"],
])("shows `%s` beside an accuracy, and does not score it", async (name, a, b) => {
  const { metrics } = await start(`model,accuracy,${name}\na,0.91,${a}\nb,0.62,${b}\nc,0.83,${b}`);
  expect(metrics).toEqual(["accuracy"]);
});

it("takes columns that crowd below 5 for ratings, and asks about lower ones", async () => {
  const columns = (shift: number) =>
    csv("tone,plot,pace", [
      [4.1, 3.8, 4.4].map((x) => x - shift),
      [4.6, 4.3, 4.7].map((x) => x - shift),
    ]);
  expect((await start(columns(0))).order).toEqual(["m1", "m0"]);
  expect((await start(columns(2))).order).toBeUndefined();
});

it("follows a rank that is named like a total", async () => {
  const { order } = await start("Rank (Borda),Model,x,y\n1,a,61.5,70.1\n2,b,66.2,60.3");
  expect(order).toEqual(["a", "b"]);
});

it("follows the score by which `#` numbers the rows, but not against its direction", async () => {
  const numbered = (f1: (row: number) => number) =>
    [
      "#,model,f1,auc",
      ...range(6).map((at) => `${at + 1},m${at},${f1(at)},0.${(at * 7) % 10}1`),
    ].join("\n");
  expect((await start(numbered((at) => (90 - at) / 100))).metrics).toEqual(["f1"]);
  expect((await start(numbered((at) => (80 + at) / 100))).metrics).toEqual(["f1", "auc"]);
});

it("scores the common metrics if they hold most of the values", async () => {
  const own = (model: number) => range(9).map((at) => (at === model ? 0.5 : NaN));
  const rows = range(9).map((at) => [0.5 + at / 20, 0.6 + at / 30, ...own(at)]);
  const names = range(11).map((at) => `acc${at}`);
  expect((await start(csv(names.join(), rows))).metrics).toEqual(["acc0", "acc1"]);
});

describe("the models", () => {
  it.each([
    ["metrics", "id,name,score\n0,tree_r2_test,0.68\n1,tree_rmse_test,0.95"],
    [
      "test items",
      ["input,bleu", ...range(60).map((at) => `what is the sum of two and ${at},0.${at}`)].join(
        "\n",
      ),
    ],
  ])("are not made of rows that are %s", async (kind, text) => {
    await expect(start(text)).rejects.toThrow(`The rows seem to be ${kind}`);
  });

  it("may stand under a header that also names tasks", async () => {
    const { order } = await start("Subject,Tone acc,Plot\ngpt-4,0.9,0.8\nllama-3,0.7,0.6");
    expect(order).toEqual(["gpt-4", "llama-3"]);
  });

  it("may be a map of records beside a date", async () => {
    const entries = { x: { model: "a", f1: 0.2 }, y: { model: "b", f1: 0.4 } };
    const { order } = await start({ "t.json": JSON.stringify({ updated: "today", entries }) });
    expect(order).toEqual(["b", "a"]);
  });

  it("are named by their folders where MTEB had no name for them", async () => {
    const meta = JSON.stringify({ name: "no_model_name_available" });
    const files = {
      "r/a/no_revision_available/model_meta.json": meta,
      "r/a/no_revision_available/T.json": mtebTask,
      "r/b/no_model_name_available/no_revision_available/model_meta.json": meta,
      "r/b/no_model_name_available/no_revision_available/T.json": mtebTask,
    };
    expect((await start(files, {}, ["r"])).order).toEqual(["a", "b"]);
  });

  it("are not taken from the report of a run that left no results", async () => {
    const report = table("Model|F1", "x|0.9");
    const files = { "r/a/T.json": mtebTask, "r/a/report.md": report, "r/b/report.md": report };
    expect((await start(files, {}, ["r"])).analysis.values.models).toEqual(["a"]);
  });
});

describe("a column that could mislead", () => {
  const beside = (name: string, values: string[]) =>
    start(
      `model,f1,${name}\n${["a,0.91", "b,0.72", "c,0.63"].map((row, at) => `${row},${values[at]}`).join("\n")}`,
    );

  it.each(["std_f1", "CV Std AUC"])("is a spread if it is named %s", async (name) => {
    expect((await beside(name, ["0.03", "0.01", "0.02"])).metrics).toEqual(["f1"]);
  });

  it("is the score of a bad thing only as the other scores show", async () => {
    const metric = async (...values: string[]) =>
      (await beside("bias_score", values)).spec.metrics.bias_score;
    expect(await metric("0.09", "0.28", "0.37")).toMatchObject({ direction: "lower" });
    expect(await metric("0.41", "0.18", "0.57")).toMatchObject({ direction: "undecided" });
  });

  it("is an error, whatever it is the error of", async () => {
    const { spec } = await beside("speed_nmae", ["0.11", "0.32", "0.23"]);
    expect(spec.metrics.speed_nmae.direction).toBe("lower");
  });

  it("is asked about if it is a statistic with nothing to go by", async () => {
    const { order } = await start(
      "model,agreement_rate,mean_word_overlap\na,0.72,0.48\nb,0.74,0.56",
    );
    expect(order).toBeUndefined();
  });

  it("is out of 10 if its best value is just that", async () => {
    const rows = [
      [61.2, 10],
      [55.4, 2.5],
      [41.9, 7.5],
      [38.1, 0.5],
      [31.3, 4],
    ];
    const { spec } = await start(
      csv(
        "mmlu,willing,x,y,z",
        rows.map(([a, b]) => [a, b, a - 3.1, a + 2.3, 1.1 * a]),
        1,
      ),
    );
    expect(spec.metrics.willing.range).toEqual([0, 10]);
  });
});

it("takes a value at a cutoff for a score, however low", async () => {
  expect((await start("model,easy@1,hard@1\na,8.1,2.3\nb,14.2,5.1")).order).toEqual(["b", "a"]);
});

it.each([
  ["test/overall,test/law,test/art,live/overall,live/law", ["test/overall", "live/overall"]],
  ["overall_f1,f1_law,f1_art,recall,precision", ["overall_f1", "recall", "precision"]],
  ["Macro F1,F1 law,F1 art,recall,precision", ["Macro F1", "recall", "precision"]],
  ["quality,tone,plot,pace,cast", ["quality"]],
])("counts a total once in %s", async (header, metrics) => {
  const rows = [
    [0.71, 0.62, 0.83, 0.55, 0.58],
    [0.64, 0.69, 0.52, 0.61, 0.77],
  ];
  expect((await start(csv(header, rows))).metrics).toEqual(metrics);
});

it.each([
  ["t.json", '{"open":[{"model":"b","f1":0.2}],"closed":[{"model":"a","f1":0.4}]}'],
  ["t.csv", "rank,group,perplexity,params\n1,a,18.7,99\n2,b,19.1,98"],
  ["t.csv", "sent,team,f1\n2026-03-05T11:40:40Z,a,0.4\n2026-03-07T17:55:36Z,b,0.2"],
])("finds the models in %s: %s", async (name, text) => {
  expect((await start({ [name]: text })).order).toEqual(["a", "b"]);
});

it("asks which way round a table is if only its columns sound like models", async () => {
  const { order, sources } = await start("Case,Opus,Sonnet\nmerger,0.9,0.8\naudit,0.7,0.6");
  expect([order, sources.questions.length]).toEqual([undefined, 1]);
});

it("leaves out the answers that lie beside a harness's results", async () => {
  const answers = '{"question":"x","correct":1}\n{"question":"y","correct":0}';
  const files = { "r/a/T.json": mtebTask, "r/b/answers.jsonl": answers };
  expect((await start(files, {}, ["r"])).analysis.values.models).toEqual(["a"]);
});

it("does not rank the complete models alone if another beats them on most scores", async () => {
  const gappy = range(4).map((at) => [0.9 - at / 10, 0.9, 0.9, 0.4, NaN]);
  const rows = [...gappy, [0.5, 0.5, 0.5, 0.5, 0.5], [0.4, 0.4, 0.4, 0.6, 0.4]];
  expect((await start(csv("acc1,acc2,acc3,acc4,acc5", rows))).order?.[0]).toBe("m0");
});

it("names a model by the id that a fork of lm-evaluation-harness records", async () => {
  const run = {
    results: { arc: { acc: 0.4, acc_stderr: 0.01 } },
    versions: { arc: 0 },
    config: { model: "org/a" },
  };
  expect((await start({ "arc.json": JSON.stringify(run) })).order).toEqual(["org/a"]);
});

it("does not take a column of values for the models, although half of it is text", async () => {
  const text = "Task,Metric,Value\narc,acc,0.5\n,alias,arc\nrte,acc,0.6\n,alias,rte";
  expect((await start(text)).analysis.values.models).toEqual(["t"]);
});

it.each([
  ["Delta", "+0.25", "+0.10", ["Tuned", "Base"]],
  ["Improvement", "0.43", "0.14", ["Tuned", "Base"]],
  ["Delta", "0.61", "0.77", ["Tuned", "Delta", "Base"]],
])("ranks a last column `%s` of %s and %s only if it is a model", async (name, a, b, order) => {
  const text = `Metric,Base,Tuned,${name}\naccuracy,0.58,0.83,${a}\nf1,0.71,0.81,${b}`;
  expect((await start(text)).order).toEqual(order);
});

it("counts once a total that only its values show", async () => {
  const rows = randomScores(1, 12, 12).map((row, at) => [
    weightedMean(
      row,
      row.map((_, i) => 5 + (i % 3)),
    ) +
      (at % 3) / 2,
    ...row,
  ]);
  const tasks = range(12).map((at) => `t${at}`);
  expect((await start(csv(`oa,${tasks.join()}`, rows))).metrics).toEqual(["oa"]);
  expect(
    (
      await start(
        csv(
          tasks.join(),
          rows.map((row) => row.slice(1)),
        ),
      )
    ).metrics,
  ).toEqual(tasks);
});

it("takes rows that each have their own label for entrants", async () => {
  const { order } = await start("model,entry,f1\na,fast,0.2\na,slow,0.8\nb,wide,0.5\nb,deep,0.7");
  expect(order).toEqual(["a / slow", "b / deep", "b / wide", "a / fast"]);
});

it("asks about a speed by which a long table is sorted", async () => {
  const rows = range(12).map((at) => [900.5 - 50 * at, 0.95 + ((at * 5) % 7) / 200]);
  expect((await start(csv("qps,recall", rows, 3))).spec.metrics.qps.direction).toBe("undecided");
});

it("takes a label under which the same models are listed again and again for a test", async () => {
  const rows = ["spring", "summer", "autumn"].flatMap((each, at) => [
    `${each},a,0.${4 + at}`,
    `${each},b,0.${7 - at}`,
  ]);
  expect((await start(["when,model,f1", ...rows].join("\n"))).order).toEqual(["b", "a"]);
});

it("tells the rows of a model apart by a whole number, if the table ranks them", async () => {
  const rows = ["a,4", "a,2", "b,6", "a,6", "b,2", "b,4"].map((row, at) => `${row},0.${9 - at}`);
  expect((await start(["model,icl,f1", ...rows].join("\n"))).order?.slice(0, 2)).toEqual([
    "a / 4",
    "a / 2",
  ]);
});

it("counts `resolved` once beside its rate, and names no model after a list", async () => {
  const run = { ids: ["x-1", "x-2", "x-3"], resolve_rate: 0.8, resolved: 4 };
  expect((await start({ "base.json": JSON.stringify(run) })).scores).toEqual({ base: 0.8 });
});

it("takes a low value with two more decimals than the percentages for a fraction", async () => {
  const { spec } = await start("model,f1,ndcg\na,40.3,0.2619\nb,33.2,0.1319");
  expect(spec.metrics.ndcg.range).toEqual([0, 1]);
});

it("does not choose a table in which only one model has scores", async () => {
  const [first, second] = [table("Model|F1", "a|0.9"), table("Model|F1|Note", "a|0.5|x", "b|-|y")];
  expect((await start({ "t.md": `${first}\n${second}` })).order).toBeUndefined();
});

it("counts a row that was pasted twice once, and asks about a run that differs", async () => {
  expect((await start("model,f1\na,0.4\na,0.4\nb,0.5\nc,0.3")).order).toEqual(["b", "a", "c"]);
  expect((await start("model,f1\na,0.4\na,0.6\nb,0.5\nc,0.3")).order).toBeUndefined();
});

it("takes the direction of a lone unnamed score from the ranks", async () => {
  const rows = range(6).map((at) => `${at + 1},m${at},${111.5 + 20 * at}`);
  expect((await start(["rank,model,wait", ...rows].join("\n"))).order?.[0]).toBe("m0");
});

it("keeps two teams apart whose models have one name and one score", async () => {
  const { order } = await start(
    "model,team,f1\ngcn,ann,0.4\ngcn,bob,0.4\ngat,ann,0.5\nmlp,bob,0.3",
  );
  expect(order).toHaveLength(4);
});

it("ranks by the index that the ranks follow, and not by a later part that does too", async () => {
  const rows = range(6).map(
    (at) => `${at + 1},m${at},${77.51 - 3.3 * at},${71.42 - at ** 2},${60.5 + ((at * 7) % 5)}`,
  );
  const { text } = await start(["rank,model,trust_index,safety,candour", ...rows].join("\n"));
  expect(text).toContain("metrics:\n  trust_index:");
});

it("asks about a bare score among errors, unless it runs against them", async () => {
  const errors = "model,mae,rmse,cv_score\na,1.5,2.5,0.2\nb,2.5,3.9,0.3\n";
  expect((await start(`${errors}c,3.5,4.6,0.4`)).order).toBeUndefined();
  const against = "model,mae,rmse,cv_score\na,1.5,2.5,0.9\nb,2.5,3.9,0.7\nc,3.5,4.6,0.4";
  expect((await start(against)).order).toEqual(["a", "b", "c"]);
});

it("takes no total from among the means of several measures", async () => {
  const table = "Model,Mean AUC,Mean F1,Mean ACC\na,0.7,0.3,0.92\nb,0.95,0.8,0.91\nc,0.6,0.2,0.8";
  expect((await start(table)).order).toEqual(["b", "a", "c"]);
});

it("does not rank a difference that is named after the two models", async () => {
  const table = "system,f1,recall\nold,0.41,0.52\nnew,0.56,0.59\ndelta_new_minus_old,0.15,0.07";
  expect((await start(table)).order).toEqual(["new", "old"]);
});

it("ranks AutoGluon's table by its score, and not by its times or its order of fitting", async () => {
  const rows = range(8).map((at) => [-50.5 - 9 * at, 12.3 - at, 3.1 / (at + 1), 8 - at]);
  const header = "score_val,pred_time_val,time_to_fit_extra,fit_order";
  expect((await start(csv(header, rows))).metrics).toEqual(["score_val"]);
});

it("takes `accuracy_epoch` for an accuracy, and `best_f1_epoch` for an epoch", async () => {
  const { metrics } = await start("model,accuracy_epoch,best_f1_epoch\na,0.7,30\nb,0.8,12");
  expect(metrics).toEqual(["accuracy_epoch"]);
});

it("parts the entries of one name by their team, and not by their date", async () => {
  const table =
    "timestamp,team,model,f1\n2026-01-01,ann,main,0.4\n2026-01-02,bob,main,0.6\n2026-01-03,cy,gat,0.5";
  expect((await start(table)).order).toEqual(["main / bob", "gat / cy", "main / ann"]);
});

it("writes a small power of ten as it is typed", async () => {
  const { text } = await start("model,mse,r2\na,0.00013,0.9\nb,0.05,0.5");
  expect(text).toContain("range: [0.0001, 0.1]");
});

it("asks about unnamed percentages that stand among rates of failure", async () => {
  const rows = range(8).map((at) => [
    70 - 4 * at,
    9 + 3 * at,
    20 + ((at * 5) % 7),
    25.5 - (at % 3),
  ]);
  const { spec, order } = await start(csv("No Error %,Fail %,MiE %,MaE %", rows));
  expect(order).toBeUndefined();
  for (const name of ["MiE %", "MaE %"]) expect(spec.metrics[name].direction).toBe("undecided");
});

it.each(["Space Utilization", "USD/R2"])("scores `%s`", async (name) => {
  expect(
    (await start(`model,${name},Packing\na,0.52,0.5\nb,0.87,0.8\nc,0.64,0.6`)).metrics,
  ).toContain(name);
});

it("takes no size for the measure in its name", async () => {
  const { metrics } = await start("model,auc,auc/scale\na,0.7,35000000\nb,0.8,150000000");
  expect(metrics).toEqual(["auc"]);
});

it("refuses to take models that lie deep in a file for the scores of one", async () => {
  const history = range(30).map((at) => ({ elo: 1200 + at }));
  const text = JSON.stringify({ matches: 60, agents: { a: { history }, b: { history } } });
  await expect(start({ "t.json": text })).rejects.toThrow("one model with 60 scores");
});

it("reads figures of which only some have a gain in brackets", async () => {
  const text = "model,ndcg\natlas,0.285\nbirch,0.284 (-0.4%)\ncedar,0.31 (+8.8%)";
  expect((await start(text)).scores).toEqual({ atlas: 0.285, birch: 0.284, cedar: 0.31 });
});

it.each(["45 (90.0%)", "18/20"])("asks what %s is beside a plain percentage", async (cell) => {
  const text = `model,accuracy\natlas,81.5\nbirch,${cell}\ncedar,${cell}`;
  expect((await start(text)).errors).toEqual(["bad-results"]);
});

it("asks whether the rows under `group` are models", async () => {
  const text = "group,accuracy,f1\natlas,0.8,0.7\nbirch,0.9,0.8\ncedar,0.6,0.5";
  const { errors, sources } = await start(text);
  const [{ id, options }] = sources.questions;
  expect(errors).toEqual(["open-question"]);
  expect((await start(text, { [id]: options[0].value })).order?.[0]).toBe("birch");
  expect((await start(text, { [id]: options[1].value })).order).toEqual(["t"]);
});
