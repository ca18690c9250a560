// What cells, sums and neighbours say of a column whose own name says too little. All figures are invented.
import { expect, it } from "vitest";
import { csv, start } from "./support";

const lines = (...rows) => rows.join("\n");

it.each(["↓", "⬇️", "⏬", "⇓"])("takes %s for lower is better", async (arrow) => {
  expect((await start(csv(`drift ${arrow}`, [[0.9], [0.6], [0.7]]))).order?.[0]).toBe("m1");
});

it("scores no shares that add up to the whole", async () => {
  const rows = [
    [44.5, 45.5, 10],
    [70.5, 21.5, 8],
    [35.5, 34.5, 30],
  ];
  const { errors, order } = await start(csv("short_pct,long_pct,other_pct", rows));
  expect([errors, order]).toEqual([Array(3).fill("open-question"), undefined]);
});

it("asks about counts of mistakes", async () => {
  const { order } = await start(
    csv(
      "law_misreadings,art_misreadings",
      [
        [62, 53],
        [70, 82],
        [90, 75],
      ],
      0,
    ),
  );
  expect(order).toBeUndefined();
});

it("scores no p-value", async () => {
  const rows = [0.8, 0.6, 0.7].map((r) => [r, 1 - r * r]);
  expect((await start(csv("spearman,spearman_p", rows))).metrics).toEqual(["spearman"]);
});

it("counts top-1 in place of top-5", async () => {
  const rows = [
    [80.5, 92.5],
    [80.1, 96.5],
    [70.5, 90.5],
  ];
  expect((await start(csv("top1,top5", rows))).scores).toEqual({ m0: 80.5, m1: 80.1, m2: 70.5 });
});

it.each(["score", "scoring"])("asks whether a score is the error that `%s` names", async (name) => {
  const { order, spec } = await start(
    lines(
      `model,dataset,${name},test_score`,
      ...["atlas,law,rmse,0.1", "birch,law,rmse,0.9", "atlas,art,rmse,0.5", "birch,art,rmse,0.7"],
    ),
  );
  expect([order, spec.metrics["law/test_score"].direction]).toEqual([undefined, "undecided"]);
});

it("does not rank by time where the score cannot be read", async () => {
  const table = lines(
    "model,ROUGE Scores,Time Taken",
    "atlas,{R1: 0.56},0.5",
    "birch,{R1: 0.89},9.5",
  );
  await expect(start(table)).rejects.toThrow("`ROUGE Scores` seems to be the score");
});

it("does not rank by a setting where a long table's values cannot be read", async () => {
  const rows = [
    "atlas,math,1;1/1,3",
    "atlas,law,1;0/1,3",
    "birch,math,0;0/1,5",
    "birch,law,0;1/1,5",
  ];
  await expect(start(lines("model,subtask,score,iterations", ...rows))).rejects.toThrow(
    "cells such as `1;1/1`",
  );
});

it("ranks by speed beside a precision that is a format", async () => {
  const { order } = await start(
    lines("model,precision,tokens_per_s", "atlas,8.0 bpw,20.5", "birch,4.5 bpw,40.5"),
  );
  expect(order?.[0]).toBe("birch");
});

it("asks about unknown measures that outvote one that is named on each test", async () => {
  const rows = [0.9, 0.85, 0.6, 0.5, 0.4, 0.3].map((mrr, at) => {
    const near = at === 1 ? 0.95 : 0.3 + mrr / 2;
    return [mrr, mrr - 0.05, ...[0, 1, 2, 3, 4].map((each) => near - each / 70 + (at % 3) / 200)];
  });
  const { order, spec } = await start(csv("mrr_en,mrr_de,near,far,same,short,other", rows, 3));
  expect([order, spec.metrics.near.direction]).toEqual([undefined, "undecided"]);
});

it.each([
  ["pooled", 0.02, ["pooled/f1"]],
  ["Merged", 0.02, ["Merged/f1"]],
  ["merged", 0.15, ["merged/f1", "law/f1", "art/f1"]],
])("takes `%s/f1` for the whole only if it lies among the others", async (name, above, metrics) => {
  const rows = [0.71, 0.62, 0.55].map((f1, at) => [f1 + above, f1 + 0.05 + at / 50, f1 - 0.11]);
  expect((await start(csv(`${name}/f1,law/f1,art/f1`, rows))).metrics).toEqual(metrics);
});

it("counts `overall` in place of its breakdown", async () => {
  const rows = [0.71, 0.62, 0.55].map((f1, at) => [f1, 0.5 + at / 7, 0.4 + at / 9]);
  const { metrics } = await start(csv("overall/ndcg,by_set/law/ndcg@5,by_set/art/ndcg@5", rows));
  expect(metrics).toEqual(["overall/ndcg"]);
});

it.each(["Place", "Final Rank", "Ranking"])(
  "asks if the table's `%s` puts another model first",
  async (name) => {
    const rows = [
      ["1", 0.8, 0.7],
      ["2", 0.9, 0.8],
      ["3", 0.7, 0.75],
      ["4", 0.5, 0.4],
      ["5", 0.3, 0.45],
    ];
    const { order, spec } = await start(csv(`${name},mmlu,arc`, rows));
    expect([order, spec.metrics[name].direction]).toEqual([undefined, "undecided"]);
  },
);

it("ranks no rater as a model", async () => {
  const rows = [0.9, 0.5, 0.7, 0.8, 0.75, 0.6].map(
    (f1, at) => `rater_${at},${at < 3 ? "atlas" : "birch"},${f1}`,
  );
  const { order, errors } = await start(lines("id,model,f1", ...rows));
  expect([order, errors]).toEqual([undefined, ["open-question"]]);
});

it("lets no overall error rate stand for the accuracies on the tasks", async () => {
  const rows = [
    [0.02, 0.9, 0.8],
    [0.01, 0.5, 0.4],
    [0.03, 0.6, 0.7],
  ];
  const { metrics } = await start(csv("overall/error_rate,by_task/law/acc,by_task/art/acc", rows));
  expect(metrics).toContain("by_task/law/acc");
});

it.each(["auc", "skill_score"])(
  "does not take `%s` for the loss that was trained on",
  async (name) => {
    const { order } = await start(
      lines(`model,scoring,${name}`, "atlas,logloss,0.63", "birch,logloss,0.55"),
    );
    expect(order).toEqual(["atlas", "birch"]);
  },
);

it.each(["nDCG", "nDCG@10", "mRR", "f_measure", "COMET"])("knows %s for a score", async (name) => {
  const { spec } = await start(
    csv(`${name},recall@5`, [
      [0.3, 0.6],
      [0.2, 0.7],
    ]),
  );
  expect(spec.metrics[name]).toEqual({ range: [0, 1] });
});

it("counts F1 in place of `P` and `R`", async () => {
  const rows = [0.81, 0.72, 0.66, 0.5, 0.41, 0.33].map((f1, at) => [
    f1 - 0.02 + at / 300,
    f1 + 0.02 - at / 300,
    f1,
  ]);
  expect((await start(csv("P,R,F1", rows, 3))).metrics).toEqual(["F1"]);
});

it("keeps a test on which all the models tie", async () => {
  const rows = [0.1, 0.2, 0.3].map((wer) => [wer, 0.25, wer + 0.03]);
  expect((await start(csv("law/wer,art/wer,maths/wer", rows))).metrics).toHaveLength(3);
});

it.each(["ADE", "minDCF", "ADE_eth,ADE_hotel", "law RAE,art RAE"])(
  "asks which way is better in %s, if nothing else is scored",
  async (header) => {
    const rows = [0.66, 0.54, 0.78].map((value) =>
      header.split(",").map((_, at) => value + at / 9),
    );
    const { order, metrics } = await start(
      csv(header, rows),
      Object.fromEntries(header.split(",").map((key) => [`direction ${key}`, "lower"])),
    );
    expect([(await start(csv(header, rows))).order, order?.[0], metrics]).toEqual([
      undefined,
      "m1",
      header.split(","),
    ]);
  },
);

it.each(["CIFAR-10,CIFAR-100", "STS12,STS13", "ImageNet"])("takes %s for tests", async (header) => {
  const rows = [0.66, 0.54, 0.78].map((value) => header.split(",").map((_, at) => value + at / 9));
  expect((await start(csv(header, rows))).order).toEqual(["m2", "m0", "m1"]);
});

it("does not rank by latency beside an accuracy in words", async () => {
  const table = lines("model,accuracy,latency_ms", "atlas,82 of 100,100", "birch,60 of 100,20");
  await expect(start(table)).rejects.toThrow("`accuracy` seems to be the score");
});

it("scores no unknown measure that falls as its neighbours rise", async () => {
  const rows = [0.9, 0.85, 0.8, 0.7, 0.6, 0.5].map((px) => {
    const ofTest = (at) => [
      px - at / 9,
      px + 0.05 - at / 9,
      px + 0.08 - at / 9,
      42 - 42 * px + at,
      95 * px - at,
    ];
    return [...ofTest(0), ...ofTest(1)];
  });
  const header = ["law", "art"].flatMap((test) =>
    ["px1", "px3", "px5", "flall", "wauc"].map((name) => `${test}/${name}`),
  );
  const { spec } = await start(csv(header.join(), rows, 3));
  expect(spec.metrics["law/px1"]).toBeDefined();
  expect(spec.metrics["law/flall"] ?? { direction: "undecided" }).toMatchObject({
    direction: "undecided",
  });
});

it("makes no subtotal of the overall score", async () => {
  const rows = Array.from({ length: 25 }, (_, row) => {
    const [icon, text, overall] = [7, 11, 13].map((step) => 0.5 + ((row * step) % 29) / 71);
    return [icon, text, (icon + text + overall) / 3, overall];
  });
  const { metrics } = await start(csv("web/icon,web/text,web/avg,overall_avg", rows, 4));
  expect(metrics).toEqual(["overall_avg"]);
});

it("takes whole numbers for a count, beside the same measure as a fraction", async () => {
  const { metrics, order } = await start(
    "mode,recall@10,zero_recall@10\nbm25,0.633,41\ndense,0.664,2\nhybrid,0.796,0",
  );
  expect([metrics, order]).toEqual([["recall@10"], ["hybrid", "dense", "bm25"]]);
});

it("scores an error in whole numbers, whose brackets hold a count", async () => {
  const { metrics } = await start("model,Z RMSE (3 days),T RMSE (3 days)\na,154,1.36\nb,268,1.65");
  expect(metrics).toHaveLength(2);
});

it("stops where all the scores are cells that cannot be read", async () => {
  await expect(
    start("model,Vocabulary,law\na,256128,29.46 ± 1.60@@29.46\nb,32000,27.59 ± 3.48@@27.59"),
  ).rejects.toThrow("`law` seems to be the score");
});

it("names the unreadable score before it asks about repeated rows", async () => {
  const rows = ["a", "b"].flatMap((model) =>
    ["law,1;0;1/1,3", "law,1;1;1;0/1,4", "art,0;0;1/1,5"].map(
      (row) => `${model},${row}.${model === "a" ? 1 : 2}`,
    ),
  );
  await expect(start(`model,task,score,cycles\n${rows.join("\n")}`)).rejects.toThrow(
    /^`score` seems to be the score/,
  );
});

it("finds a short table's total, whatever constants stand beside it", async () => {
  const { heading } = await start(
    [
      "model,n_judged,judge_accuracy,judge_completeness,judge_grounding,judge_fluency,judge_overall",
      "atlas,50,1.46,1.68,3.88,3.08,2.525",
      "birch,50,1.2,1.82,3.9,3.16,2.52",
      "cedar,50,1.42,1.74,3.86,3.04,2.515",
    ].join("\n"),
  );
  expect(heading).toMatch(/^`judge_overall` is the mean of 4 columns/);
});

it("takes `(s)` after tokens for seconds", async () => {
  const { spec } = await start("model,accuracy,First Token (s)\na,0.8,0.52\nb,0.7,14.3");
  expect(spec.attributes["First Token (s)"]).toEqual({ direction: "lower" });
});

it.each([
  ["accuracy,math_accuracy\na,0.812,38\nb,0.79,71\nc,0.65,30", ["accuracy", "math_accuracy"]],
  ["accuracy,errors (count)\na,0.91,90\nb,0.88,12\nc,0.7,60", ["accuracy"]],
])("tells whole percentages from counts, in %j", async (table, metrics) => {
  expect((await start(`model,${table}`)).metrics).toEqual(metrics);
});

it("scores a benchmark under its number of shots", async () => {
  const { metrics } = await start("model,MMLU/5-shot,WER\na,66.0,4.2\nb,60.1,4.1\nc,70.1,5.3");
  expect(metrics).toEqual(["MMLU/5-shot", "WER"]);
});

it("takes no percentage for a setting, however few its values", async () => {
  const rows = [90.4, 100, 100, 90.4, 100, 100].map(
    (pct, at) => `m${at},${61.37 + 3.11 * at},${pct}`,
  );
  const { plan } = await start(`model,accuracy,compiled_pct\n${rows.join("\n")}`);
  expect(plan.columns.get("compiled_pct").reason).not.toContain("a setting");
});
