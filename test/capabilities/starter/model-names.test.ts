// What shows that a table's rows are models. All figures are invented.
import { expect, it } from "vitest";
import { start } from "./support";

const CLASSES = ",precision,recall,f1-score\ngreeting,0.95,0.94,0.94\nrequest,0.79,0.99,0.88";
const STOCKS = "Symbol,Linear_RMSE,Kernel_RMSE\nABC,10.6,9.9\nXYZ,1.66,1.68";

it.each([CLASSES, STOCKS])("asks before it ranks the rows of %j", async (table) => {
  const { errors, order, sources } = await start(table);
  expect([errors, order]).toEqual([["open-question"], undefined]);
  expect(sources.questions[0].text).toMatch(/^Nothing shows that the rows, such as/);
});

it.each([
  ["The rows are the models, such as `greeting`", ["greeting", "request"]],
  ["The rows are what one model was tested on", ["t"]],
])("follows the answer %j", async (answer, order) => {
  const [{ id }] = (await start(CLASSES)).sources.questions;
  expect((await start(CLASSES, { [id]: answer })).order).toEqual(order);
});

it.each([
  ["its header", { "t.csv": "Algorithm,f1\nred,0.9\nblue,0.8" }],
  ["its file's name", { "ablation.csv": "What,f1\nred,0.9\nblue,0.8" }],
  ["its ranks", { "t.csv": "rank,What,f1\n1,red,0.9\n2,blue,0.8" }],
  ["a size", { "t.csv": "What,params,f1\nred,70,0.9\nblue,7,0.8" }],
  ["one of the names", { "t.csv": "What,f1\nred,0.9\nblue,0.8\nRandom Forest,0.7" }],
])("ranks rows that %s shows to be models", async (_, files) => {
  expect((await start(files)).order?.slice(0, 2)).toEqual(["red", "blue"]);
});

it("takes a column of systems over a first text that only differs in each row", async () => {
  const rows = ["plain,1,3", "plain,2,2", "memory,1,5", "memory,2,4"];
  const table = rows.map((row, at) => `reply ${"abcd"[at]},${row}`).join("\n");
  const { scores } = await start(`response,strategy,query_id,judge_score\n${table}`);
  expect(scores).toEqual({ plain: 2.5, memory: 4.5 });
});

it("does not take the methods of one model for its items", async () => {
  const { order } = await start("id,method,model,mae\nx1,greedy,gpt-z,38.6\nx2,beam,gpt-z,30.1");
  expect(order).toEqual(["gpt-z / beam", "gpt-z / greedy"]);
});

it("does not rank by the share of invalid answers alone", async () => {
  const table = "model,agree_pct,invalid_pct,flip_rate_pct\na,72.9,0.5,38.9\nb,60.8,0.1,22.2";
  expect((await start(table)).order).toBeUndefined();
});

it("does not take two models side by side for the measures of one", async () => {
  const table = "Metric,ResNet50,InceptionV3\nTest Accuracy,0.99,0.97\nTest Loss,0.01,0.04";
  expect((await start(table)).order).toEqual(["ResNet50", "InceptionV3"]);
});

it.each([
  ["dataset,bert_acc,bert_f1,t5_acc,t5_f1\nx,0.5,0.5,0.7,0.6\ny,0.7,0.7,0.8,0.9", ["t5", "bert"]],
  ["item_id,gpt4_score,claude_score\n1,4,5\n2,5,5\n3,3,4", ["claude", "gpt4"]],
  ["task,llama_7b_wer,llama_13b_wer\nx,9.1,8.2\ny,7.5,7.1", ["llama_13b", "llama_7b"]],
  ["model,bert_score,gpt_score\nred,0.9,0.8\nblue,0.7,0.6", ["red", "blue"]],
])("finds the models of %j", async (table, order) => {
  expect((await start(table)).order).toEqual(order);
});

it("offers the models in the columns' names, where it does not know them", async () => {
  const table = `${STOCKS}\nQRS,5.1,4.2`;
  const [{ id }] = (await start(table)).sources.questions;
  const answer = "The columns' names hold the models, such as `Linear`";
  expect((await start(table, { [id]: answer })).order).toEqual(["Kernel", "Linear"]);
});

it.each([
  ["task,bert_acc,t5_acc,Atlas\nx,0.8,0.9,0.99\ny,0.7,0.8,0.98", "Atlas"],
  ["task,acc_bert,acc_norm_bert,acc_t5,acc_norm_t5\nx,0.5,0.6,0.7,0.8\ny,0.5,0.6,0.7,0.9", "t5"],
  ["task,bert_base_acc,bert_large_acc\nx,0.5,0.6\ny,0.7,0.8", "bert_large"],
  ["Source,bert_score,gpt4_score\nAtlas,0.8,0.78\nOrion,0.7,0.68\nVega,0.6,0.62", undefined],
])("in %j, the leader is %s", async (table, leader) => {
  expect((await start(table)).order?.[0]).toBe(leader);
});

it("takes apart the header of one file, and not of its folder", async () => {
  const files = {
    "r/results.csv": "task,bert_acc,t5_acc\nx,0.5,0.6\ny,0.7,0.8",
    "r/config.json": '{"lr": 0.001, "epochs": 3}',
  };
  expect((await start(files, {}, ["r"])).order).toEqual(["t5", "bert"]);
});

it("names models by their names, not by serial numbers", async () => {
  const { order } = await start("model_id,model_name,acc\nM-001,atlas,0.6\nM-002,birch,0.7");
  expect(order).toEqual(["birch", "atlas"]);
});

it("does not rank rows called `baseline` under columns that name models", async () => {
  const table =
    "budget,GPT-4o,Claude 3,Nova\nquick-baseline,0.7,0.8,0.6\nslow-baseline,0.8,0.9,0.7";
  expect((await start(table)).order).toEqual(["Claude 3", "GPT-4o", "Nova"]);
});

it("offers to read a map of tests, each with a map of models", async () => {
  const of = (...f1s) => ({
    Plain: { f1: f1s[0], f1_se: 0.01 },
    Tuned: { f1: f1s[1], f1_se: 0.02 },
  });
  const files = {
    "t.json": JSON.stringify({ Topic: of(0.7, 0.8), Tone: of(0.5, 0.6), Kind: of(0.4, 0.3) }),
  };
  const [{ id, options }] = (await start(files)).sources.questions;
  const answer = options.find(({ value }) => value.includes("such as `Plain`"));
  const { metrics, order } = await start(files, { [id]: answer.value });
  expect([metrics, order]).toEqual([
    ["Topic/f1", "Tone/f1", "Kind/f1"],
    ["Tuned", "Plain"],
  ]);
});

it("asks before it ranks the rows under `mode`, which may be one model's splits", async () => {
  const { order, spec } = await start("mode,accuracy,f1\ntrain,0.99,0.98\ntest,0.81,0.8");
  expect([order, spec.results[0].layout]).toEqual([undefined, "undecided"]);
});
