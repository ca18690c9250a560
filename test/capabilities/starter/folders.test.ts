// Folders whose paths name the models. All figures are invented.
import { range } from "d3-array";
import { describe, expect, it } from "vitest";
import { askedAbout, start } from "./support";

const ACCURACY = { "gpt-4": 0.6, "qwen-7b": 0.8, "llama-3b": 0.4 };
const ORDER = ["qwen-7b", "gpt-4", "llama-3b"];

function filesOf(write, accuracies: Record<string, number> = ACCURACY) {
  const files = Object.entries(accuracies).flatMap(([model, accuracy]) =>
    Object.entries(write(model, accuracy)),
  );
  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content));
  return Object.fromEntries(files.map(([path, content]) => [`r/${path}`, textOf(content)]));
}

const inFolder = (files, answers = {}) => start(files, answers, ["r"]);

async function follow(files) {
  const { id, choices } = await askedAbout(files, ["r"]);
  return inFolder(files, { [id]: choices[0].title });
}

describe("a file for each model", () => {
  it("may hold its tests beside their total", async () => {
    const { order, metrics } = await inFolder(
      filesOf((model, acc) => ({
        [`${model}_summary.json`]: {
          health: { acc },
          total: { acc },
        },
        [`${model}_result.json`]: range(4).map((at) => ({ question_id: `q${at}`, pred: "A" })),
      })),
    );
    expect(order).toEqual(ORDER.map((model) => `${model}_summary`));
    expect(metrics).toHaveLength(1);
  });

  it("is offered where each family of models has a folder, whatever details lie beside its total", async () => {
    const accuracies = { ...ACCURACY, "gpt-3.5": 0.5, "qwen-1b": 0.3, bard: 0.35 };
    const details = (accuracy) =>
      Object.fromEntries(range(70).map((at) => [`topic${at}`, { accuracy: (at * accuracy) % 1 }]));
    const { scores } = await follow(
      filesOf(
        (model, accuracy) => ({
          [`${model.split("-")[0]}/scores_${model}.json`]: {
            average: { accuracy },
            topics: details(accuracy),
          },
          [`${model.split("-")[0]}/output_${model}.json`]: {
            q1: { reply: "4" },
            q2: { reply: "7" },
          },
        }),
        accuracies,
      ),
    );
    expect(scores).toEqual(
      Object.fromEntries(
        Object.entries(accuracies).map(([model, own]) => [`scores_${model}`, own]),
      ),
    );
  });

  it("is not named after whatever text it holds", async () => {
    const { scores } = await inFolder(
      filesOf((model, accuracy) => ({
        [`${model}/score_eval.json`]: {
          accuracy,
          f1: accuracy - 0.1 * accuracy ** 2,
          line: `ok;${accuracy}`,
        },
      })),
    );
    expect(Object.keys(scores).sort()).toEqual(ORDER.toSorted());
  });

  it("is not named after pandas' row number, and a reference among them does not lead", async () => {
    const { order } = await inFolder(
      filesOf(
        (model, accuracy) => ({ [`samples_${model}_scores.csv`]: `,pass@1\n0,${accuracy}` }),
        {
          ...ACCURACY,
          reference: 1,
        },
      ),
    );
    expect(order).toEqual(ORDER.map((model) => `samples_${model}_scores`));
  });

  it("may end in .txt, if the folder has nothing else", async () => {
    const files = filesOf((model, accuracy) => ({ [`${model}.txt`]: { model, accuracy } }));
    expect((await inFolder(files)).scores).toEqual(ACCURACY);
    const logs = filesOf((model) => ({ [`${model}.txt`]: "Loading the weights" }));
    await expect(inFolder(logs)).rejects.toThrow("going by the ending");
  });
});

it("takes no variant of a model for a reference", async () => {
  const { order } = await start(
    "model,f1\nt5_summary_human,0.9\nt5_summary_mixed,0.8\nt5_summary_rules,0.7",
  );
  expect(order[0]).toBe("t5_summary_human");
});

describe("a folder that cannot be read as it stands", () => {
  const sentences = range(60).map((at) => `this is what the speaker said in part ${at} of it`);
  const translated = (score) =>
    ["text,similarity_score", ...sentences.map((text, at) => `${text},${score - 0.001 * at}`)].join(
      "\n",
    );

  it.each([
    ["law/law_MODEL.csv", "art/art_MODEL.csv"],
    ["MODEL/MODEL_law.csv", "MODEL/MODEL_art.csv"],
  ])("offers the models and tests of paths such as %s", async (law, art) => {
    const files = filesOf((model, accuracy) => ({
      [law.replaceAll("MODEL", model)]: translated(accuracy),
      [art.replaceAll("MODEL", model)]: translated(accuracy - 0.1),
    }));
    const { order, metrics } = await follow(files);
    expect(order).toEqual(ORDER);
    expect(metrics.toSorted()).toEqual(["art/similarity_score", "law/similarity_score"]);
  });

  it("offers the files whose scores have no known name", async () => {
    const files = filesOf((model, progress) => ({
      [`${model}/summary.json`]: { maze: progress, cave: progress + 0.1, city: progress + 0.15 },
      [`${model}/episodes/run.csv`]: "step,action\n1,left\n1,right,again,more",
    }));
    expect((await follow(files)).order).toEqual(ORDER);
  });

  it("says that answers beside the right ones are not yet graded", async () => {
    const files = filesOf((model) => ({
      [`${model}.csv`]: ",question_number,model_answer,correct_answer\n0,1,1,1\n1,2,1,2\n2,3,4,3",
    }));
    await expect(inFolder(files)).rejects.toThrow(/`model_answer`.*`correct_answer`, but no grade/);
  });
});

describe("files that are no models", () => {
  const folds = { fold_0: 0.6, fold_1: 0.8, fold_2: 0.7 };
  it.each([
    ["one model's folds", filesOf((fold, f1) => ({ [`${fold}.json`]: { atlas: { f1 } } }), folds)],
    [
      "each model's splits",
      filesOf((model, accuracy) => ({
        [`${model}/scores_${model}_val.json`]: { accuracy: accuracy + 0.1 },
        [`${model}/scores_${model}_test.json`]: { accuracy },
        [`${model}/predictions.json`]: range(3).map((at) => ({ id: `q${at}`, length: at })),
      })),
    ],
    [
      "judges",
      filesOf((judge, score) => ({
        [`judge_${judge}.json`]: {
          atlas: { score },
          birch: { score: 1 - score },
          average: { score: 0.5 },
        },
        [`judge_${judge}_log.json`]: range(3).map((at) => ({ id: `q${at}`, reply: "fine" })),
      })),
    ],
  ])("asks about %s", async (_, files) => {
    expect((await askedAbout(files, ["r"])).choices.length).toBeGreaterThan(0);
  });
});

describe("an offer", () => {
  const broken = "step,action\n1,left\n1,right,again,more";
  const unknown = { atlas: 0.6, birch: 0.7 };

  it("is made both ways round, where no name shows which step is the model", async () => {
    const files = filesOf(
      (model, accuracy) => ({
        [`law/law_${model}.json`]: { accuracy },
        [`art/art_${model}.json`]: { accuracy: accuracy - 0.1 },
        [`law/logs/${model}.csv`]: broken,
      }),
      unknown,
    );
    const outcomes = (await askedAbout(files, ["r"])).choices.map(({ outcome }) => outcome);
    expect(outcomes).toContain("2 models: `atlas` and `birch`");
    expect(outcomes).toContain("2 models: `art` and `law`");
  });

  it("names the folders that it leaves out", async () => {
    const files = filesOf(
      (model, maze) => ({
        [`${model}/${model === "cedar" ? "last" : "summary"}.json`]: {
          maze,
          cave: maze + 0.1,
          city: 0.9,
        },
        [`${model}/notes.json`]: { author: "the team" },
        [`${model}/episodes/run.csv`]: broken,
      }),
      { ...unknown, cedar: 0.8 },
    );
    const { options } = await askedAbout(files, ["r"]);
    expect(options[0].label).toContain("`*/summary.json`, but nothing of `cedar`");
  });
});

it("offers the leaderboard of a folder of reports", async () => {
  const table = (header, ...rows) =>
    `|${header}|\n|---|---|\n${rows.map((row) => `|${row}|\n`).join("")}`;
  const report = `${table("Page|Misses", "a|1", "b|4")}\n${table("Cell|Misses", "c|2", "d|3")}`;
  const { order } = await follow({
    "r/leaderboard.md": table("Engine|Accuracy", "rapid|0.9", "steady|0.95"),
    "r/engines/rapid.md": report,
    "r/engines/steady.md": report,
  });
  expect(order).toEqual(["steady", "rapid"]);
});

it.each([
  ["solved", ["true", "false"]],
  ["abs_error", [2.5, 1.5]],
  ["closeness", [0.25, 0.75]],
])("takes `%s` beside the answers for a grade", async (name, grades) => {
  const rows = ["atlas", "birch"].flatMap((model) =>
    ["terse", "kind"].flatMap((tone) =>
      grades.map((grade, at) => `${model},${tone},q${at},A,B,${grade}`),
    ),
  );
  const { choices } = await askedAbout(`model,tone,question,pred,gold,${name}\n${rows.join("\n")}`);
  expect(choices.length).toBeGreaterThan(0);
});

it("finds a file in each model's folder, although one team kept another's name for it", async () => {
  const accuracies = { ...ACCURACY, "gemma-2b": 0.3, "phi-3": 0.2 };
  const { scores } = await inFolder(
    filesOf(
      (model, accuracy) => ({
        [`${model}/scores_${model === "phi-3" ? "gpt-4" : model}.json`]: { accuracy },
        [`${model}/calls.json`]: range(3).map((at) => ({ tool: "read", ms: at + accuracy })),
      }),
      accuracies,
    ),
  );
  expect(scores).toEqual(accuracies);
});
