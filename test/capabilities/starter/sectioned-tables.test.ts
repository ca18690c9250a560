// Pages with several tables, of which some make one leaderboard or list no models. All figures are invented.
import { expect, it } from "vitest";
import { rerunAdvice } from "../../../server/src/capabilities/starter/rerun";
import { FOLDER } from "../../support/spec";
import { askedAbout, start } from "./support";

const table = (title, header, ...rows) =>
  [`## ${title}`, "", header, header.replace(/[^|]+/g, "---"), ...rows, ""].join("\n");
const page = (...tables) => ({ "t.md": tables.join("\n") });
const parts = ([first, second, third]) =>
  page(
    table(first, "model|wer", "whisper-small|0.3", "whisper-large|0.2"),
    table(second, "model|wer", "hubert-base|0.1"),
    table(third, "model|wer", "citrinet-512|0.4", "citrinet-1024|0.25"),
  );
const ORDER = ["hubert-base", "whisper-large", "citrinet-1024", "whisper-small", "citrinet-512"];

it.each([[["Whisper", "HuBERT", "Citrinet"]], [["Large models", "Other models", "Small models"]]])(
  "reads the tables under %j as one, even that of a single model",
  async (titles) => {
    expect((await start(parts(titles))).order).toEqual(ORDER);
  },
);

it("only offers to join tables whose titles may be tests", async () => {
  const files = parts(["Calls", "Lectures", "Podcasts"]);
  const question = await askedAbout(files);
  const last = "Read the 3 tables with the same columns as one";
  expect(question.options.at(-1).value).toBe(last);
  expect((await start(files, { [question.id]: last })).order).toEqual(ORDER);
  const advice = rerunAdvice(question, [{ path: `${FOLDER}/t.md` }], FOLDER);
  expect(advice.at(-1)).toMatch(`Only in a terminal: ${last}`);
});

it("does not join the tables of data sets that the models are named after", async () => {
  const files = page(
    table("ImageNet", "model|acc", "vit imagenet|0.8", "resnet imagenet|0.7"),
    table("CIFAR10", "model|acc", "vit cifar10|0.99", "resnet cifar10|0.95"),
  );
  expect((await start(files)).order).toBeUndefined();
});

it.each([
  ["one model's tests", table("Languages", "Language|Perplexity", "C|2.3", "Go|2.6")],
  ["settings", table("Setup", "Field|Value", "Share held out|0.2", "Share kept|0.8")],
  ["totals", table("Summary", "Metric|Runs|Accuracy", "Total|32|0.8", "Average|16|0.7")],
])("passes over a table of %s", async (_, other) => {
  const models = table("Trial", "Model|Pass@1", "atlas|0.2", "birch|0.3");
  expect((await start(page(other, models))).order).toEqual(["birch", "atlas"]);
});

it("takes the summary over all tests, under a heading that is indented", async () => {
  const summary = (title, atlas) => ` ${table(title, "model|acc", `atlas|${atlas}`, "birch|0.5")}`;
  const files = page(summary("Summary on en", 0.4), summary("Summary on all languages", 0.6));
  expect((await start(files)).order).toEqual(["atlas", "birch"]);
});

it.each([
  ["Main results", "Llama ablation (dev subset)"],
  ["Leaderboard", "Llama runs trained on test data"],
  ["Our models", "Old models, v1 test set"],
])("does not join %j with %j", async (main, other) => {
  const files = page(
    table(main, "model|acc", "gpt-4o|0.8", "llama-3|0.7"),
    table(other, "model|acc", "llama-3 r=16|0.9"),
  );
  expect((await start(files)).order).toEqual(["gpt-4o", "llama-3"]);
});

it("does not leave out a lone model whose table has a further column", async () => {
  const files = page(
    table("Open models", "model|acc", "llama-3|0.7", "qwen|0.6"),
    table("Closed models", "model|acc", "gpt-4o|0.8", "claude|0.75"),
    table("API models", "model|acc|cost", "gemini|0.95|2"),
  );
  expect((await start(files)).order).toBeUndefined();
});
