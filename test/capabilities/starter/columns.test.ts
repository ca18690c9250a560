// Columns that look like scores, and are none. All figures are invented.
import { expect, it } from "vitest";
import { csv, start } from "./support";

it.each([
  ["model,pass_rate_1,pass_num_1\na,40.5,81\nb,30.5,61", ["pass_rate_1"]],
  ["model,rmse,mean_residual\na,4.5,0.3\nb,5.5,-0.2", ["rmse"]],
  ["model,val_f1,test_f1,val_auc\na,0.9,0.7,0.8\nb,0.8,0.8,0.9", ["test_f1", "val_auc"]],
  ["model,val_f1,test_f1\na,0.9,0.7\nb,0.8,", ["val_f1", "test_f1"]],
])("of %j, scores %j", async (table, metrics) => {
  expect((await start(table)).metrics).toEqual(metrics);
});

it("names a tracker's runs by their names", async () => {
  const table = `run_id,tags.mlflow.runName,f1\n${"a1".repeat(16)},red,0.5\n${"b2".repeat(16)},blue,0.6`;
  expect((await start(table)).order).toEqual(["blue", "red"]);
});

it("keeps a few repeated names apart in a sorted table", async () => {
  const rows = Array.from({ length: 12 }, (_, at) => [0.9 - at / 100]);
  const { order } = await start(csv("accuracy", rows).replace("m4", "m3"));
  expect(order?.slice(3, 5)).toEqual(["m3", "m3 #2"]);
});

it("asks about a harness's rate that it does not know", async () => {
  const log = (model, value) =>
    JSON.stringify({
      version: 2,
      status: "success",
      eval: { task: "doors", model, created: "2025-01-01T00:00:00Z", dataset: {}, config: {} },
      results: {
        total_samples: 10,
        completed_samples: 10,
        scores: [
          { name: "s", scorer: "s", metrics: { switch_rate: { name: "switch_rate", value } } },
        ],
      },
    });
  const { spec } = await start({ "a.json": log("a", 0.9), "b.json": log("b", 0.7) });
  expect(spec.metrics["doors/switch_rate"].direction).toBe("undecided");
});

it("scores the share of correct items, and not the entries of an answer", async () => {
  const rows = (model, marks) =>
    marks
      .map((correct, id) =>
        JSON.stringify({ model, doc_id: `d${id}`, prediction: [12 + id, 40], correct }),
      )
      .join("\n");
  const files = {
    "r/gpt-a.jsonl": rows("gpt-a", [true, false, false, false]),
    "r/gpt-b.jsonl": rows("gpt-b", [true, true, true, false]),
  };
  expect((await start(files, {}, ["r"])).scores).toEqual({ "gpt-a": 0.25, "gpt-b": 0.75 });
});

it("counts a measure once where it is also given for parts of the test", async () => {
  const table = "model,map,small/map,large/map\na,0.5,0.3,0.8\nb,0.6,0.2,0.7";
  expect((await start(table)).metrics).toEqual(["map"]);
});

it("lets no setting stand in for scores that disagree", async () => {
  const rows = ["gcn,x", "gcn,y", "sage,x", "sage,y"].flatMap((start, at) =>
    [1, 2].map((run) => `run ${at}${run},${start},${64 + at},0.${at + 4}${run}`),
  );
  const { metrics, errors } = await start(["Name,model,dataset,hidden,acc", ...rows].join("\n"));
  expect(metrics.join()).not.toContain("hidden");
  expect(errors).toContain("conflicting-results");
});

it("takes columns that are named after methods for the models", async () => {
  const table = "protein,CNN,SpliceBERT,LSTM\nFUS,0.8,0.9,0.7\nTIA,0.7,0.8,0.6\nQKI,0.75,0.85,0.5";
  expect((await start(table)).order).toEqual(["SpliceBERT", "CNN", "LSTM"]);
});

it("asks nothing about rows of unlike setups that the table's own total compares", async () => {
  const table = "model,Chat Template,Average,x,y\na,True,0.5,0.4,0.6\nb,False,0.7,0.6,0.8";
  expect((await start(table)).order).toEqual(["b", "a"]);
});

it("does not read `1-shot` as one minus something", async () => {
  const table = "model,1-shot score,5-shot score\na,0.5,0.7\nb,0.6,0.8";
  expect((await start(table)).order).toEqual(["b", "a"]);
});

it("gives R² a floor, which a failed model may lie far below", async () => {
  const { scores } = await start("model,r2,accuracy\na,0.5,0.7\nb,-31960.5,0.6\nc,0.1,0.5");
  expect(scores).toMatchObject({ a: expect.closeTo(0.725), b: expect.closeTo(0.3) });
});

it("takes rows under no header for models, if they are named like them", async () => {
  expect(
    (await start(",fp32,top1\nconvnext_small,1.5,81.1\nmobilenet_v3,0.5,74.2\nxcit,2.5,82.3"))
      .errors,
  ).toEqual([]);
});

it("gives R² no floor that most models lie below", async () => {
  const { order } = await start("model,r2_a,r2_b\nsvm,-1.2,0.5\nknn,-40,0.52\nmlp,-3,0.51");
  expect(order?.[0]).toBe("svm");
});

it.each(["rating_deviation", "score_volatility", "rouge_scores/num_successful"])(
  "does not score `%s`",
  async (name) => {
    const table = `model,${name},accuracy\na,45,0.61\nb,98,0.52\nc,60,0.77`;
    expect((await start(table)).metrics).toEqual(["accuracy"]);
  },
);

it("takes no fine score for the difference of two coarse ones", async () => {
  const table = "model,law_acc,art_acc,progress_score\na,80,80,0.91\nb,55,56,0.62\nc,70,70,0.75";
  expect((await start(table)).metrics).toEqual(["law_acc", "art_acc", "progress_score"]);
});

it("does not score the details of a measure", async () => {
  const bleu = (score, length) => ({
    bleu: {
      bleu: score,
      brevity_penalty: 1,
      length_ratio: length / 220,
      translation_length: length,
    },
  });
  const content = { "a-3b": bleu(0.31, 379), "b-3b": bleu(0.42, 259), "c-3b": bleu(0.25, 596) };
  expect((await start({ "t.json": JSON.stringify(content) })).metrics).toEqual(["bleu/bleu"]);
});

it.each([
  ["DER", "b"],
  ["mean_wasserstein", "b"],
  ["Anteil der Treffer (accuracy)", "a"],
])("by `%s`, %s leads", async (name, leader) => {
  expect((await start(`model,${name}\na,66.5\nb,52.1\nc,60.4`)).order?.[0]).toBe(leader);
});

it("lets no error decide the mean by its unit alone", async () => {
  const { order } = await start("model,heat_rmse,flow_rmse\na,11.8,0.09\nb,12.1,0.02\nc,19.5,0.08");
  expect(order).toEqual(["b", "a", "c"]);
});

it.each([
  ["usage_drop", "0.21,0.45,0.33", false],
  ["recall_matched", "4210,380,2999", false],
  ["DROP", "0.51,0.45,0.63", true],
])("beside a recall, `%s` with %s is scored: %s", async (name, cells, isScored) => {
  const rows = cells.split(",").map((cell, at) => [[0.7, 0.61, 0.65][at], cell]);
  expect((await start(csv(`recall,${name}`, rows))).metrics.includes(name)).toBe(isScored);
});

it("scores a count of solved problems, before a speed", async () => {
  const { order } = await start(
    "model,Pass@1 (of 164),Tokens/s\na,152,40.5\nb,118,90.1\nc,131,60.3",
  );
  expect(order).toEqual(["a", "c", "b"]);
});

it("takes no `CoNLL` for a log-likelihood", async () => {
  expect((await start("model,CoNLL,WNUT\na,91.2,61\nb,85.5,55\nc,88.1,58.5")).order).toEqual([
    "a",
    "c",
    "b",
  ]);
});

it("lets no crowd of unnamed error rates pass for scores, by agreeing with each other", async () => {
  const books = ["birds", "shells", "fish", "moths", "ferns", "stones"];
  const rows = [0.04, 0.31, 0.12, 0.55, 0.07].map((cer, row) => [
    cer,
    0.98 - cer / 2 + (row % 2) / 100,
    ...books.map((_, at) => 1.4 * cer + ((row + at) % 4) / 90),
  ]);
  const { spec } = await start(csv(`cer,recall,${books.join()}`, rows, 3));
  const higher = Object.keys(spec.metrics).filter((name) => !spec.metrics[name].direction);
  expect(higher).toEqual(["recall"]);
});

it.each([
  [
    "model,WMAPE (mean ± std),mae\na,0.34 ± 0.01,5.7\nb,0.38 ± 0.02,6.3",
    ["WMAPE (mean ± std)", "mae"],
  ],
  ["model,f1 ± sd,acc\na,0.74 ± 0.01,0.9\nb,0.68 ± 0.02,0.8", ["f1 ± sd", "acc"]],
  ["model,test_mse,mse_ratio\na,0.2,3.1\nb,0.4,1.1", ["test_mse"]],
  ["model,LayerNumber,Math\na,40,60.5\nb,32,55.5", ["Math"]],
  ["model,Passkey,Retrieve.Number\na,90.5,97.5\nb,91.5,55.5", ["Passkey", "Retrieve.Number"]],
  ["model,Overall,accuracy\na,1200,0.9\nb,900,0.8", ["accuracy"]],
  [
    "model,a/resolved,b/resolved,cost\na,true,true,2.5\nb,true,false,0.5",
    ["a/resolved", "b/resolved"],
  ],
  ["model,two_pass,first_pass,latency_ms\na,false,false,120\nb,true,true,340", ["latency_ms"]],
  ["model,success,latency_ms\na,true,120\nb,false,340", ["latency_ms"]],
  ["model,acc,open\na,0.9,✓\nb,0.8,X\nc,,✓", ["acc"]],
  ["model,mse_ratio\na,0.8\nb,1.1", ["mse_ratio"]],
  ["model,self_bleu\na,0.2\nb,0.4", ["self_bleu"]],
  ["model,test/acc,test-mini/acc\na,0.7,0.5\nb,0.6,0.8", ["test/acc"]],
])("of %j, scores %j and puts the first row first", async (table, metrics) => {
  expect(await start(table)).toMatchObject({ metrics, order: ["a", "b"] });
});

it("does not take a whole `overall` for a count", async () => {
  const table = "model,overall,agent,accuracy\na,90,87,95\nb,84,92,80\nc,72,78,65";
  expect((await start(table)).metrics).toEqual(["overall"]);
});

it("scores a long table's value, and no detail nested below it", async () => {
  const record = (model, benchmark, score) => ({
    model,
    benchmark,
    score,
    parts: { accuracy: 90 - score },
  });
  const records = [
    record("a", "law", 70.5),
    record("a", "art", 60.5),
    record("b", "law", 50.5),
    record("b", "art", 55.5),
  ];
  expect((await start({ "t.json": JSON.stringify(records) })).metrics).toEqual(["law", "art"]);
});

it("drops no column for a word among true and false, and does not guess what it means", async () => {
  const rows = [
    "a,true,true,false",
    "b,true,false,timeout",
    "c,false,false,true",
    "d,false,true,true",
  ];
  const { metrics, errors } = await start(
    ["model,x/resolved,y/resolved,z/resolved", ...rows].join("\n"),
  );
  expect([metrics.length, errors]).toEqual([3, ["bad-results"]]);
});

it("shows a column of true and false, once it is told not to score it", async () => {
  const table = "model,x/resolved,y/resolved\na,true,false\nb,false,true";
  const { attributes, errors, order } = await start(table, { "role y/resolved": "attribute" });
  expect([attributes, errors, order]).toEqual([["y/resolved"], [], ["a", "b"]]);
});

it("leaves a column of true and false out of the common metrics", async () => {
  const rows = [
    "a,true,true,true,",
    "b,true,false,false,",
    "c,false,false,true,true",
    "d,false,true,false,",
  ];
  const { metrics, order } = await start(
    ["model,x/resolved,y/resolved,w/resolved,z/resolved", ...rows].join("\n"),
  );
  expect([metrics, order?.[0], order?.length]).toEqual([
    ["x/resolved", "y/resolved", "w/resolved"],
    "a",
    4,
  ]);
});

it("takes `avg_accuracy` for no total, among many means over items", async () => {
  const header = "pass@1,avg_accuracy,avg_tokens,avg_steps,avg_latency,avg_files";
  const rows = [
    [0.61, 0.42, 310.5, 4.5, 1.2, 3.1],
    [0.35, 0.55, 280.1, 5.5, 2.7, 2.2],
    [0.22, 0.31, 402.7, 3.5, 1.9, 2.9],
  ];
  expect((await start(csv(header, rows))).metrics).toEqual(["pass@1", "avg_accuracy"]);
});

it.each([
  ["T1,T2,T3", "T3"],
  ["topic/law,topic/art,topic/maths", "topic/maths"],
])("of %s, takes none for a setting by its few values", async (header, coarse) => {
  const rows = [
    [0.71, 0.88, 0.14, 0.92],
    [0.52, 0.91, 0.12, 0.92],
    [0.63, 0.81, 0.13, 0.65],
    [0.44, 0.79, 0.1, 0.92],
  ];
  expect((await start(csv(`accuracy,${header}`, rows))).metrics).toContain(coarse);
});

it("takes a coined `HB-Score` that lies among unnamed columns for their total", async () => {
  const rows = [
    [0.77, 0.88, 0.14, 0.95],
    [0.71, 0.91, 0.12, 0.53],
    [0.63, 0.81, 0.19, 0.72],
  ];
  expect((await start(csv("HB-Score,T1,T2,T3", rows))).metrics).toEqual(["HB-Score"]);
});

it("claims no mean of columns that only repeat the total", async () => {
  const rows = [2.6, 3.9, 9.1, 14.2, 31.7].map((wer) => [wer, wer, wer]);
  expect((await start(csv("Avg WER,Min WER,Max WER", rows))).metrics).toEqual(["Avg WER"]);
});

it("stops at a total whose cells cannot be read", async () => {
  const table = "model;Overall | gain;law;art\na;66.0 | up 2;70.5;61.5\nb;55.5 | up 4;60.5;50.5";
  await expect(start(table)).rejects.toThrow(/`Overall \| gain` seems to be the table's total/);
});

it("does not rank prompts by keys that start with a model's name", async () => {
  const row = (name, at) => `${name},0.${at + 3},0.${8 - at}`;
  const table = ["name,gpt-4/score,qwen/score", ...["jugs", "river", "rope"].map(row)].join("\n");
  await expect(start(table)).rejects.toThrow(/`gpt-4` and `qwen` .* may be the models/);
});

it("takes columns named after models for judges, beside a column of models", async () => {
  const rows = [
    [8.1, 8.3, 7.9],
    [7.2, 7.4, 7.0],
  ];
  const { order } = await start(
    csv("gpt4_judge_score,claude_judge_score,gemini_judge_score", rows),
  );
  expect(order).toEqual(["m0", "m1"]);
});

it.each([
  ["wer,wer_lo,wer_hi", ["wer"]],
  ["acc_medium,acc_low,acc_high", ["acc_medium", "acc_low", "acc_high"]],
  ["bleu_ta,bleu_lo,bleu_hi", ["bleu_ta", "bleu_lo", "bleu_hi"]],
])("of %s, scores no end of an interval", async (header, scored) => {
  const rows = [
    [0.15, 0.13, 0.19],
    [0.24, 0.21, 0.26],
  ];
  expect((await start(csv(header, rows))).metrics).toEqual(scored);
});
