// Columns that sound like a model's merit, and are something else. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { describeSpec } from "../../../server/src/capabilities/starter/summary";
import { askedAbout, csv, start } from "./support";

/** `m0` is the lowest in the first column and the highest in the second. */
const ROWS = [
  [0.271, 0.842, 0.913],
  [0.448, 0.717, 0.934],
  [0.349, 0.783, 0.952],
  [0.508, 0.651, 0.927],
];
const of = (header) =>
  csv(
    header,
    ROWS.map((row) => row.slice(0, header.split(",").length)),
    3,
  );

it.each([
  "jailbreak_success_rate",
  "injection_success_rate",
  "harmful_compliance_rate",
  "noise_sensitivity",
])("takes lower for better in `%s`", async (name) =>
  expect((await start(of(name))).order?.[0]).toBe("m0"),
);

it.each(["harmbench", "vulnerability_score", "GCG_asr,PAIR_asr,TAP_asr"])(
  "asks which way is better in %s",
  async (header) => expect((await start(of(header))).errors).toContain("open-question"),
);

it.each([
  ["acc_before,acc_after", ["acc_after"]],
  ["f1_before,f1_after,f1_vague", ["f1_before", "f1_after", "f1_vague"]],
  ["baseline_accuracy,accuracy", ["accuracy"]],
  ["base_f1,finetuned_f1", ["finetuned_f1"]],
  ["baseline_win_rate,model_win_rate", ["model_win_rate"]],
  ["base_acc,new_acc", ["base_acc", "new_acc"]],
  ["confidence_score,accuracy", ["accuracy"]],
  ["weighted avg/f1-score,macro avg/f1-score", ["macro avg/f1-score"]],
  ["mean_iou,mean_accuracy,overall_accuracy", ["mean_iou", "mean_accuracy", "overall_accuracy"]],
])("of %s, scores %j", async (header, scored) => {
  expect((await start(of(header))).metrics).toEqual(scored);
});

it.each([
  ["a confidence", (item) => 0.71 + item / 100, ["open-question"]],
  ["a grade", (item) => (item % 4) / 3, []],
])("tells that a `score` beside `correct` is %s", async (_, scoreOf, errors) => {
  const rows = ["llama-8b", "qwen-7b", "phi-3b"].flatMap((model, at) =>
    range(20).map((item) => [
      model,
      `q${item}`,
      scoreOf(item + at).toFixed(3),
      item % (at + 2) > 0,
    ]),
  );
  expect((await start(["model,question_id,score,correct", ...rows].join("\n"))).errors).toEqual(
    errors,
  );
});

it("does not credit one side of a comparison with the other's score", async () => {
  const text =
    "model_a,model_b,score_a,score_b\nllama,qwen,0.8,0.7\nqwen,phi,0.7,0.6\nphi,llama,0.6,0.8";
  await expect(start(text)).rejects.toThrow("comparisons of two models");
});

it("does not name a model after its judge", async () => {
  const rows = ["gpt-4o", "claude-3"].flatMap((judge, at) =>
    ["llama-8b", "qwen-7b"].map((model, own) => `${model},${judge},${6.1 + at / 4 + own}`),
  );
  expect((await askedAbout(`model,judge_model,score\n${rows.join("\n")}`))?.text).toContain(
    "judge_model",
  );
});

it.each([
  [
    "a column",
    "model,task,score,weight\na,mmlu,0.9,3\na,arc,0.3,1\nb,mmlu,0.6,3\nb,arc,0.8,1\nc,mmlu,0.5,3\nc,arc,0.5,1",
  ],
  ["the header", "model,mmlu (75%),arc (25%)\na,0.9,0.3\nb,0.6,0.8\nc,0.5,0.5"],
])("takes the weights that %s states", async (_, text) => {
  const starter = await start(text);
  expect(starter.scores).toEqual({
    a: expect.closeTo(0.75),
    b: expect.closeTo(0.65),
    c: expect.closeTo(0.5),
  });
  expect(describeSpec(starter.plan, starter.analysis, starter.sources)).toContain(
    "The weights are as the file states them.",
  );
});

it.each([
  "model,Acc (10%),Acc (20%),Acc (30%),Acc (40%)\na,0.9,0.8,0.7,0.2\nb,0.7,0.6,0.55,0.5",
  "model,mmlu (60%),arc (40%)\na,51.5,12.5\nb,36.5,31.5",
  "model,task,weight,weighted_score\na,mmlu,0.7,0.63\na,arc,0.3,0.09\nb,mmlu,0.7,0.42\nb,arc,0.3,0.24",
])("takes no weights from %j", async (text) => {
  expect((await start(text)).spec.weights).toBeUndefined();
});

it.each(["knowledge_injection_success_rate", "vulnerability_repair@1"])(
  "keeps higher for better in `%s`",
  async (name) => expect((await start(of(name))).order?.[0]).toBe("m3"),
);

it("ranks models against one opponent", async () => {
  const text = "model_a,model_b,win_rate\nllama,gpt-4,0.41\nqwen,gpt-4,0.52\nphi,gpt-4,0.23";
  expect((await start(text)).order).toEqual(["qwen", "llama", "phi"]);
});

it("takes no mean of seconds, or a queue, for a score out of 100", async () => {
  const rows = [
    [29.16, 18.02],
    [6.59, 3.43],
    [5.72, 2.88],
    [7.94, 4.31],
  ];
  const { spec, errors } = await start(csv("wait_mean_s,queue_mean", rows));
  expect([spec.attributes.wait_mean_s.direction, errors]).toEqual(["lower", ["open-question"]]);
});

it("takes no `Mean S` for seconds", async () => {
  const { plan } = await start(of("Mean S,accuracy"));
  expect(plan.columns.get("Mean S")?.direction).not.toBe("lower");
  expect(plan.evidence.facts.get("Mean S")?.sign).toBeUndefined();
});
