// Files that name no model. All figures are invented.
import { join } from "node:path";
import { expect, it } from "vitest";
import { interview } from "../../../server/src/capabilities/starter/interview";
import { reviewOf } from "../../../server/src/capabilities/starter/review";
import { createStarter } from "../../../server/src/capabilities/starter/starter";
import { FOLDER, hostWith } from "../../support/spec";
import { askedAbout, described, start } from "./support";

const json = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, value]) => [path, JSON.stringify(value)]));

it("asks whether files of unknown names are the models or the tests", async () => {
  const files = json({
    "out/art.json": { atlas: 0.9, birch: 0.6, cedar: 0.7 },
    "out/law.json": { atlas: 0.7, birch: 0.5, cedar: 0.8 },
  });
  const { order, sources } = await start(files, {}, ["out"]);
  const [{ id, options }] = sources.questions;
  const answered = options.map(({ value }) => start(files, { [id]: value }, ["out"]));
  expect([order, ...(await Promise.all(answered)).map((each) => each.order)]).toEqual([
    undefined,
    ["art", "law"],
    ["atlas", "cedar", "birch"],
  ]);
});

async function withRuns(models, answers = {}) {
  const files = models.flatMap((model, at) =>
    ["a", "b"].map((run, more) => [
      `out/${model}/${run}/results.json`,
      { accuracy: 0.5 + at / 5 + more / 10 },
    ]),
  );
  const host = hostWith(json(Object.fromEntries(files)));
  const entry = { path: join(FOLDER, "out"), runs: "mean" };
  return described(await createStarter([entry], FOLDER, host, answers));
}

it("averages the runs of each model's folder, and not all the folders", async () => {
  const close = (value) => expect.closeTo(value);
  expect((await withRuns(["gpt-4", "qwen"])).scores).toEqual({
    "gpt-4": close(0.55),
    qwen: close(0.75),
  });
  const { order, sources } = await withRuns(["atlas", "birch"]);
  const [{ id, options }] = sources.questions;
  expect(order).toBeUndefined();
  expect((await withRuns(["atlas", "birch"], { [id]: options[1].value })).scores).toEqual({
    atlas: close(0.55),
    birch: close(0.75),
  });
});

const besideNote = (first, second) =>
  json({
    "t.json": { note: "May", [first]: { acc: 0.6, f1: 0.5 }, [second]: { acc: 0.8, f1: 0.7 } },
  });

it.each([
  ["svm", "lstm"],
  ["atlas", "birch"],
  ["gpt-4", "claude"],
])("asks whether %s and %s, beside a note, are models or tests", async (first, second) => {
  const host = hostWith(besideNote(first, second));
  const create = (answers) =>
    createStarter([{ path: join(FOLDER, "t.json") }], FOLDER, host, answers);
  const after = async (reply) => described(await interview(create, async () => reply));
  expect((await create({})).question.choices[0].options).toEqual({
    header_measures: ["acc", "f1"],
  });
  expect((await after("1")).order).toEqual([second, first]);
  expect((await after("2")).metrics).toHaveLength(4);
});

it("takes them for one model's tests if they are named so, or the model is known", async () => {
  expect((await start(besideNote("mmlu", "arc"))).metrics).toHaveLength(4);
  const shots = { model: "llama-3", zero_shot: { acc: 0.6 }, few_shot: { acc: 0.7 } };
  expect((await start(json({ "t.json": shots }))).order).toEqual(["llama-3"]);
});

it("stops at models that lie deeper in one record", async () => {
  const cv = { RandomForest: { auc: 0.9 }, LogisticRegression: { auc: 0.8 } };
  const files = json({ "t.json": { model: "study", auc: 0.85, cv } });
  await expect(start(files)).rejects.toThrow("may be the models");
  expect((await askedAbout(files)).choices[1].options).toEqual({ layout: "wide" });
});

it("says which files it passed over", async () => {
  const files = json({
    "out/a.json": { model: "atlas", accuracy: 0.8 },
    "out/b.json": { model: "birch", accuracy: 0.7 },
    "out/prices.json": { input: 3, output: 15 },
  });
  expect(reviewOf(await start(files, {}, ["out"])).summary).toContain("`out/prices.json`");
});

it("asks which table to read before it doubts the rows of the first", async () => {
  const table = (title, ...rows) =>
    `## ${title}\n\n| model | f1 |\n|---|---|\n${rows.join("\n")}\n`;
  const page = [
    table("A", "| gpt-4 vs llama | 0.6 |", "| gpt-4 vs qwen | 0.7 |"),
    table("B", "| gpt-4 | 0.6 |", "| qwen | 0.7 |"),
    table("C", "| gpt-4 | 0.8 |", "| qwen | 0.75 |", "| llama | 0.55 |"),
  ].join("\n");
  const create = (answers) =>
    createStarter([{ path: `${FOLDER}/t.md` }], FOLDER, hostWith({ "t.md": page }), answers);
  expect((await create({})).problems[0].message).toMatch(/^The file has several tables\./);
  const { order } = described(await interview(create, async () => "2"));
  expect(order).toEqual(["gpt-4", "qwen", "llama"]);
});
