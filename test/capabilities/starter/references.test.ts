// Rows that are no models. All figures are invented.
import { expect, it, describe } from "vitest";
import { scoredKeys } from "../../../server/src/capabilities/starter/evidence/rows";
import { reviewOf } from "../../../server/src/capabilities/starter/review";
import { LAYOUTS } from "../../support/layouts";
import { start } from "./support";

const table = (name) => `model,acc,f1\n${name},0.98,0.97\natlas,0.7,0.6\nbirch,0.8,0.7`;

it.each([
  "Human",
  "Human Oracle",
  "Oracle: BM25",
  "Human Expert (Best)",
  "human-baseline",
  "_reference-answers",
  "Human (Ann's)",
])("does not rank `%s`, unless told to", async (name) => {
  const starter = await start(table(name));
  expect([starter.order, starter.errors]).toEqual([["birch", "atlas"], []]);
  const [{ id }] = reviewOf(starter).questions;
  expect((await start(table(name), { [id]: "ranked" })).order).toEqual([name, "birch", "atlas"]);
});

it.each(["Oracle", "Gold", "Human / GPT-4o", "Oracle Gemma 4", "expert-7b", "HumanNet", "Gold-LM"])(
  "ranks `%s`",
  async (name) => {
    expect((await start(table(name))).order).toEqual([name, "birch", "atlas"]);
  },
);

it("ranks a reference to which the table gives a rank", async () => {
  const { order } = await start("rank,model,acc\n1,atlas,0.9\n2,Human,0.85\n3,birch,0.7");
  expect(order).toEqual(["atlas", "Human", "birch"]);
});

it("drops no metric because a reference lacks it", async () => {
  const { metrics, order } = await start("model,acc,f1\nHuman,0.98,\natlas,0.7,0.9\nbirch,0.8,0.7");
  expect([metrics, order]).toEqual([
    ["acc", "f1"],
    ["atlas", "birch"],
  ]);
});

it("keeps one oracle apart from known models, but not a field of experts", async () => {
  const rest = "gpt-4o,0.7\nllama-3,0.6";
  expect((await start(`model,acc\nOracle,0.9\n${rest}`)).order).toEqual(["gpt-4o", "llama-3"]);
  const experts = `model,acc\nExpert (law),0.9\nExpert (art),0.8\n${rest}`;
  expect((await start(experts)).order).toHaveLength(4);
});

it("keeps out a row whose error is 0 because nothing was scored", async () => {
  const table = (scored) => `engine,wer,scored\nacme,0,${scored}\nbolt,9.5,200\ncore,11.2,198`;
  const { order, plan } = await start(table(0));
  expect([order, plan.references?.question.text]).toEqual([
    ["bolt", "core"],
    "`acme` seems to have no results: the scores and `scored` are 0.",
  ]);
  expect((await start(table(0), { references: "ranked" })).order?.[0]).toBe("acme");
  expect((await start(table(200))).order?.[0]).toBe("acme");
});

it.each([
  ["Human", ["test/acc"]],
  ["cedar", ["test/acc", "test-mini/acc"]],
])("with %s on the sample alone, scores %j", async (name, metrics) => {
  const table = `model,test/acc,test-mini/acc\natlas,0.7,0.5\nbirch,0.6,0.8\n${name},,0.9`;
  const { evidence } = (await start(table)).plan;
  expect(scoredKeys(evidence.judged)).toEqual(metrics);
});

it.each(["n_incorrect", "hallucinated_samples"])(
  "ranks a model with no errors and no `%s`",
  async (name) => {
    const { order } = await start(`model,error_rate,${name}\nacme,0,0\nbolt,0.1,20\ncore,0.2,40`);
    expect(order?.[0]).toBe("acme");
  },
);

it("keeps out a ground truth, but not a new model that has no rank yet", async () => {
  const { order } = await start(
    "Rank,model,f1\nN/A,👑 system/ground-truth,0.99\n,new,0.95\n1,a,0.9\n2,b,0.7\n3,c,0.6",
  );
  expect(order).toEqual(["new", "a", "b", "c"]);
});

it.each([
  ["type", ["Human expert", "open", "open"]],
  ["is_human", ["True", "False", "False"]],
])("does not rank a person whom `%s` marks", async (column, marks) => {
  const rows = ["Ann,0.99", "atlas,0.7", "birch,0.8"].map((row, at) => `${row},${marks[at]}`);
  expect((await start(`model,acc,${column}\n${rows.join("\n")}`)).order).toEqual([
    "birch",
    "atlas",
  ]);
  expect((await start(`model,acc,judge\n${rows.join("\n")}`)).order).toHaveLength(3);
});

it("keeps out a model that leads on a few of the items", async () => {
  const tested = (few, score, all = 1000) =>
    `model,n,acc\natlas,${all},0.812\nbirch,${all},0.833\ncedar,${few},${score}`;
  const starter = await start(tested(5, 1));
  expect(starter.order).toEqual(["birch", "atlas"]);
  expect((await start(tested(5, 0.4))).order).toEqual(["birch", "atlas"]);
  const [{ id, text }] = reviewOf(starter).questions;
  expect(text).toBe("`cedar` was tested on only part of the items (`n`).");
  for (const ranked of [
    await start(tested(5, 1), { [id]: "ranked" }),
    await start(tested(990, 0.9)),
    await start(tested(1, 0.9, 16)),
    // No number of 16 items gives this, so `n` counts tries or examples.
    await start(tested(16, 0.855, 64)),
  ])
    expect(ranked.order).toHaveLength(3);
});

const SCORES = {
  atlas: [0.712, 0.684],
  birch: [0.651, 0.553],
  cedar: [0.8, 0.75],
  dune: [0.6, 0.5],
};
const cells = Object.entries(SCORES).flatMap(([model, own]) =>
  own.map((score, at) => ({
    model,
    task: ["mmlu", "arc"][at],
    score,
    n: model === "cedar" ? 20 : 1000,
  })),
);

it.each([
  ["a long table", `model,task,score,n\n${cells.map((cell) => Object.values(cell)).join("\n")}`],
  [
    "nested records",
    {
      "t.json": JSON.stringify(
        Object.entries(SCORES).map(([model, [mmlu, arc]]) => {
          const n = model === "cedar" ? 20 : 1000;
          return { model, mmlu: { acc: mmlu, n }, arc: { acc: arc, n } };
        }),
      ),
    },
  ],
])("finds a short run by the counts of each test, in %s", async (_, files) => {
  expect((await start(files)).order).toEqual(["atlas", "birch", "dune"]);
});

it.each([
  ["average", [0.691, 0.622], 4],
  ["best", [0.8, 0.75], 5],
  ["best", [0.85, 0.75], 5],
  ["mean", [0.3, 0.3], 5],
])("keeps out the file `%s` only if %j sums up the others", async (name, own, ranked) => {
  const files = Object.entries({ ...SCORES, [name]: own }).map(([model, [mmlu, arc]]) => [
    `r/${model}.json`,
    JSON.stringify({ model, mmlu, arc }),
  ]);
  expect((await start(Object.fromEntries(files), {}, ["r"])).order).toHaveLength(ranked);
});

describe.each(Object.entries(LAYOUTS))("in %s", (layout, { write }) => {
  it.each([
    ["status", "crashed", "finished"],
    ["n", 20, 1000],
    // Of the fields beside a list, only those that describe its scores are read.
    ...(layout.includes("beside") ? [] : [["type", "human", "open"]]),
  ])("keeps out the row whose `%s` is %j", async (name, odd, usual) => {
    const names = ["llama-7b", "qwen-7b", "phi-3b", "gemma-7b"];
    const models = Object.values(SCORES).map(([mmlu, gsm8k], at) => ({
      model: names[at],
      scores: { mmlu, gsm8k },
      about: { [name]: at === 2 ? odd : usual },
    }));
    expect((await start(write(models), {}, ["r"])).order).toEqual([
      "llama-7b",
      "qwen-7b",
      "gemma-7b",
    ]);
  });
});

it("ranks a short run that the table itself ranks, and says so", async () => {
  const { order, text } = await start(
    "rank,model,acc,n\n1,cedar,1,5\n2,birch,0.833,1000\n3,atlas,0.812,1000",
  );
  expect(order).toEqual(["cedar", "birch", "atlas"]);
  expect(text).toContain("allow: [partial_run] # ranked although their runs fell short: `cedar`");
});
