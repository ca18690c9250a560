// Tables whose rows are tests or items, and whose columns hold the models. All figures are invented.
import { join } from "node:path";
import { expect, it } from "vitest";
import { createStarter } from "../../../server/src/capabilities/starter/starter";
import { FOLDER, hostWith } from "../../support/spec";
import { askedAbout, start } from "./support";

const lines = (...rows) => rows.join("\n");

it("ranks no column that describes the tests", async () => {
  const { order, scores, spec } = await start(
    lines(
      "dataset,num_classes,Train,outliers,Atlas,Birch,Cedar,Average",
      "law,97,90,194.5,78.5,83.5,80.5,80.8",
      "art,95,99,192.5,83.5,70.5,85.5,79.8",
      "maths,94,98,99.5,89.5,90.5,91.5,90.5",
    ),
  );
  expect(order).toEqual(["Cedar", "Atlas", "Birch"]);
  expect(scores.Cedar).toBeCloseTo(257.5 / 3);
  expect(spec.results[0].summary_rows).toEqual(["num_classes", "Train", "outliers", "Average"]);
});

it.each([
  ["are named like settings", "Alpha,Beta,Gamma", "0.5,0.7,0.6", "0.4,0.8,0.5"],
  ["score nothing", "Atlas,Birch,Dummy", "0.8,0.9,0", "0.7,0.8,0"],
  ["are all whole", "Atlas,Birch,Long context", "50,70,60", "40,80,50"],
])("keeps models that %s", async (_, names, law, art) => {
  const { order } = await start(lines(`dataset,${names}`, `law,${law}`, `art,${art}`));
  expect([order?.length, order?.[0]]).toEqual([3, names.split(",")[1]]);
});

it.each(["Data", "file", ""])("finds the methods beside the tests under `%s`", async (corner) => {
  const names = corner ? "LOF,KNN,MLP,HBOS,MCD" : "LOF,KNN,MLP";
  const row = (test, best) => [test, 0.61, best, 0.72, ...(corner ? [0.63, 0.64] : [])].join();
  const { order } = await start(lines(`${corner},${names}`, row("law", 0.91), row("art", 0.85)));
  expect(order?.[0]).toBe("KNN");
});

it("offers the models in the header of a table of items", async () => {
  const table = lines(
    "Image,Atlas_Acc,Atlas_Sec,Birch_Acc,Birch_Sec",
    "a.png,90.5,0.2,70.5,31.5",
    "b.png,80.5,0.3,60.5,42.5",
  );
  const asked = await createStarter(
    [{ path: join(FOLDER, "t.csv") }],
    FOLDER,
    hostWith({ "t.csv": table }),
  );
  const { id, options } = asked.question;
  expect((await start(table, { [id]: options[0].value })).scores).toEqual({
    Atlas: 85.5,
    Birch: 65.5,
  });
});

it("reads measures in the rows as such", async () => {
  const { order } = await start(
    lines("QM,Atlas,Birch", "MSE,417.5,356.5", "PSNR,28.05,30.61", "SSIM,0.71,0.79"),
  );
  expect(order).toEqual(["Birch", "Atlas"]);
});

it("keeps a model in whole percent beside a detail of the tests", async () => {
  const { order } = await start(
    lines("dataset,num_classes,atlas,birch,cedar", "law,10,98,96.1,97.2", "art,100,88,81.5,84.3"),
  );
  expect(order).toEqual(["atlas", "cedar", "birch"]);
});

it("makes no model of a measure that only some have", async () => {
  const record = { mlp_rmse: 9.5, knn_rmse: 8.5, knn_cv_rmse: 0.6, svm_rmse: 7.5 };
  const { choices } = await askedAbout({ "model_comparison.json": JSON.stringify(record) });
  expect(choices[0].options).toEqual({ header_measures: ["rmse", "cv_rmse"] });
});

it("finds the methods between the tests and the measures of a JSON file", async () => {
  const of = (mae) => ({ MAE: mae, H3_MAE: mae - 0.5 });
  const test = (base) => ({ GRU: of(base + 1), LSTM: of(base), Atlas: of(base + 2) });
  const { order } = await start({ "t.json": JSON.stringify({ north: test(3), south: test(4) }) });
  expect(order).toEqual(["LSTM", "GRU", "Atlas"]);
});

it("reads a table of tests for each model", async () => {
  const table = (base) =>
    lines("Lang,BLEU,TER", `de,${base},${90 - 2 * base}`, `fr,${base + 5},${88 - 2 * base}`);
  const files = {
    "s/gpt-4.csv": table(30.5),
    "s/llama.csv": table(20.5),
    "s/atlas.csv": table(25.5),
  };
  const { order, spec } = await start(files, {}, ["s"]);
  expect([order, spec.metrics["de/TER"].direction]).toEqual([["gpt-4", "atlas", "llama"], "lower"]);
});

it("takes groups that share no model for no tests", async () => {
  const { order } = await start(
    lines(
      "algorithm,group,f1,auc",
      "atlas,deep,0.7,0.8",
      "birch,classic,0.9,0.95",
      "cedar,deep,0.6,0.7",
    ),
  );
  expect(order).toEqual(["birch", "atlas", "cedar"]);
});

it("keeps a model that is named like a size, beside a detail of the tests", async () => {
  const { order } = await start(
    lines(
      "dataset,num_queries,long_context,bm25,dense",
      "law,3452,66.1,51.2,55.3",
      "art,740,71.5,58.5,60.1",
    ),
  );
  expect(order).toEqual(["long_context", "dense", "bm25"]);
});

it("takes no model's name for another's measure", async () => {
  const { order } = await start(
    lines("dataset,bert_f1,t5_f1,bert_large", "law,0.8,0.85,0.95", "art,0.7,0.75,0.9"),
  );
  expect(order?.[0]).toBe("bert_large");
});
