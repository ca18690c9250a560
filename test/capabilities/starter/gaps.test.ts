// What `init` does about missing results. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { fixed } from "../../language-features/authoring/support";
import { csv, start } from "./support";

const header = (count: number) => range(count).map((at) => `acc_${"abcdefgh"[at]}`);
/** Later models are stronger, on every test. */
const result = (model: number, test: number) =>
  0.3 + model / 16 + ((model * 3 + test * 5) % 7) / 200 - test / 50;

it("offers to compare models on what they share if each lacks another test", async () => {
  const rows = range(8).map((model) =>
    range(6).map((test) => (test === model % 6 ? NaN : result(model, test))),
  );
  const table = csv(header(6).join(), rows, 3);
  expect((await start(table)).spec.missing).toBe("undecided");
  const { spec, order } = await start(table, { gaps: "balanced" });
  expect(spec.aggregate).toBe("balanced");
  expect([order?.length, order?.[0]]).toEqual([8, "m7"]);
});

it("does not score the common metrics alone if they crown a model that is weak on the others", async () => {
  const rows = range(8).map((model) =>
    range(5).map((test) => {
      if (test < 2) return model === 0 ? 0.9 - test / 100 : result(model, test);
      return model % 4 === test - 1 ? NaN : result(model, test);
    }),
  );
  const { metrics, order } = await start(csv(header(5).join(), rows, 3));
  expect(metrics).toHaveLength(5);
  expect(order?.[0]).not.toBe("m0");
});

it("asks if a model shares no metric with the others", async () => {
  const rows = range(4).map((model) => [result(model, 0), result(model, 1), NaN, NaN]);
  const table = csv("micro_f1,macro_f1,test_micro_f1,test_macro_f1", [
    ...rows,
    [NaN, NaN, 0.9, 0.8],
  ]);
  expect((await start(table)).order).toBeUndefined();
});

it("takes no faulty cell for a gap", async () => {
  const { errors, order } = await start("model,mmlu,arc,bbh\na,about 0.9,0.5,0.6\nb,0.7,0.6,0.7");
  expect([errors, order]).toEqual([["bad-results"], undefined]);
});

it("names the model for whose sake it asks about gaps", async () => {
  const rows = range(8).map((at) => [
    0.5 + at / 100,
    0.4 + (at % 3) / 9,
    0.4 + at / 50,
    0.7 - at / 90,
    0.55 + at / 70,
    0.3 + at / 80,
  ]);
  const { plan } = await start(
    csv("arc,mmlu,gsm8k,bbh,gpqa,math", [...rows, [0.9, NaN, NaN, NaN, NaN, NaN]]),
  );
  expect(plan.gaps?.text).toContain("`m8` lacks some");
});

it("ranks a model that lacks one metric, ties on another and is the best on the third", async () => {
  const rows = [
    [0.49, 0.38, NaN],
    [0.49, 0.37, 0.41],
    [0.49, 0.36, 0.42],
    [0.45, 0.35, 0.4],
  ];
  const { order, errors } = await start(csv("accuracy,f1,auc", rows));
  expect([order?.[0], errors]).toEqual(["m0", []]);
});

it("asks before it leaves out most of the tests", async () => {
  const rows = range(8).map((model) =>
    range(8).map((test) => (model > 4 && test > 2 ? NaN : result(model, test))),
  );
  expect((await start(csv(header(8).join(), rows, 3))).spec.missing).toBe("undecided");
});

it("offers `balanced` only if shared metrics link all the models", async () => {
  const choices = async (third: string) => {
    const table = `model,mmlu,arc\na,0.5,\nb,0.6,\nc,${third},0.7\nd,,0.8\ne,,0.9`;
    const { plan, text } = await start(table);
    const fixes = await fixed(text, "open-question", { "t.csv": table });
    return [plan.gaps.options.map(({ value }) => value), Object.keys(fixes)].map((offered) =>
      offered.join().includes("balanced"),
    );
  };
  expect(await choices("0.4")).toEqual([true, true]);
  expect(await choices("")).toEqual([false, false]);
});

it("does not rank one model alone, while the others have only an unknown measure", async () => {
  const { order, spec } = await start(
    "model,harrell,auroc\na,0.578,\nb,0.581,\nc,0.387,\nd,,0.503",
  );
  expect([order, spec.metrics.harrell.direction]).toEqual([undefined, "undecided"]);
});

it("leaves no model unranked for a score that tells none apart", async () => {
  const { order } = await start("model,f1,citation_match\na,0.6,0\nb,0.5,0\nc,0.7,\nd,0.4,");
  expect(order).toEqual(["c", "a", "b", "d"]);
});

it("asks before it drops one of two tests", async () => {
  const rows = [
    [0.72, 0.7, 0.45, 0.5],
    [0.66, 0.62, 0.41, 0.44],
    [0.76, 0.74, NaN, NaN],
    [0.6, 0.58, NaN, NaN],
    [0.55, 0.5, NaN, NaN],
  ];
  const { order, plan } = await start(csv("law/ndcg,law/mrr,art/ndcg,art/mrr", rows));
  expect([order, plan.gaps?.chosen]).toEqual([undefined, undefined]);
});
