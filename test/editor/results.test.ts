import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { groupedLmEval } from "../support/harness-samples";
import { type Editor, hasEditor, sharedEditor, until } from "./harness";

describe.skipIf(!hasEditor("The editor tests of result files"))("result files", () => {
  let editor: Editor;
  beforeAll(async () => {
    editor = await sharedEditor({
      "runs/base.json": groupedLmEval,
      "runs/chat.json": groupedLmEval
        .replaceAll("org/base", "org/chat")
        .replace("0.5,", "0.7,")
        .replace("0.3,", "0.6,")
        .replace(": 9,", ": 7,"),
      "own/atlas-7b/summary.json": '{"accuracy": 0.61, "seconds": 12}',
      "own/atlas-7b/calls.json": '[{"tool": "read", "ms": 3}, {"tool": "read", "ms": 4}]',
      "own/birch-13b/summary.json": '{"accuracy": 0.74, "seconds": 31}',
      "own/birch-13b/calls.json": '[{"tool": "read", "ms": 5}, {"tool": "read", "ms": 9}]',
      ...Object.fromEntries(
        ["atlas", "birch"].flatMap((model, at) =>
          ["art", "law", "maths"].map((topic, place) => [
            `topics/${model}/${topic}/metrics.json`,
            `{"accuracy": 0.${5 + at + place}}`,
          ]),
        ),
      ),
      ...Object.fromEntries(
        ["gpt-4", "qwen-7b", "llama-3b"].flatMap((model, at) => [
          [
            `games/${model}/summary.json`,
            `{"maze": 0.${8 - at}, "cave": 0.${7 - at}5, "city": 0.9}`,
          ],
          [`games/${model}/episodes/run.csv`, "step,action\n1,left\n1,right,again,more"],
        ]),
      ),
      "boards/art.csv": "model,accuracy\natlas,0.5\nbirch,0.6\n",
      "boards/law.csv": "model,accuracy\natlas,0.7\nbirch,0.65\n",
      "boards.hbench.yaml":
        "hbench: 1\nresults: boards # one for each topic\nmetrics: [accuracy]\n",
      "classes.csv": ",precision,recall\ngreeting,0.95,0.94\nrequest,0.79,0.99\n",
      "stocks.csv":
        "Symbol,Linear_RMSE,Kernel_RMSE,Linear_R2,Kernel_R2\nABC,10.6,9.9,0.64,0.69\nXYZ,1.66,1.68,0.57,0.58\nQRS,5.1,4.2,0.41,0.55\n",
      "report.md": [
        ["Law", 0.95, 0.81, 0.8],
        ["Art", 0.93, 0.6, 0.79],
      ]
        .map(
          ([title, human, atlas, birch]) =>
            `## ${title}\n\n| model | accuracy |\n|---|---|\n| Human | ${human} |\n| atlas | ${atlas} |\n| birch | ${birch} |\n`,
        )
        .join("\n"),
      "page.md": [
        '## Leaderboard\n<table><tr><th rowspan="2">Engine<th rowspan="2">scored<th colspan="2">WER',
        "<tr><th>calls<th>lectures<tr><td>acme<td>0<td>0<td>0",
        "<tr><td>bolt<td>200<td>9.5<td>6.1<tr><td>core<td>198<td>11.2<td>7.4</table>",
      ].join("\n"),
      "tracked.csv": [
        "model,task,score,weight,state",
        "atlas,mmlu,0.91,3,finished\natlas,arc,0.32,1,finished",
        "birch,mmlu,0.63,3,finished\nbirch,arc,0.84,1,finished",
        "cedar,mmlu,0.97,3,crashed\ncedar,arc,0.95,1,crashed",
      ].join("\n"),
      "trial.csv": "model,n,accuracy\natlas,1000,0.812\nbirch,1000,0.833\ncedar,20,0.95\n",
      ...Object.fromEntries(
        Object.entries({ "gpt-4": 40, "llama-3b": 40, "qwen-7b": 5 }).map(([model, items]) => [
          `answers/${model}.csv`,
          `item,correct\n${Array.from({ length: items }, (_, at) => `q${at},${Number(at < 5 || at % model.length > 0)}`).join("\n")}`,
        ]),
      ),
      "close.csv": "model,accuracy,auc,f1\natlas,71.5,80.5,40.1\nbirch,70.2,79.1,61.3\n",
      "counts.csv": "model,correct,total\natlas,41,50\nbirch,30,35\ncedar,12,60\n",
      "tries.csv": "model,correct,refused,total\natlas,41,9,50\nbirch,30,5,35\ncedar,12,48,60\n",
      "pairs.md": [
        "## Duels\n\n| model | f1 |\n|---|---|\n| gpt-4 vs llama | 0.6 |\n| gpt-4 vs qwen | 0.7 |",
        "## Pilot\n\n| model | f1 |\n|---|---|\n| gpt-4 | 0.6 |\n| qwen | 0.7 |",
        "## May $(zap)\n\n| model | f1 |\n|---|---|\n| gpt-4 | 0.8 |\n| qwen | 0.7 |\n| llama | 0.5 |",
      ].join("\n\n"),
      "flips.csv":
        "model,accuracy,flip_rate,flip_rate_mild\natlas,0.91,0.04,0.02\nbirch,0.93,0.41,0.37\ncedar,0.72,0.35,0.22\ndelta,0.84,0.52,0.44\n",
      "noted.json": JSON.stringify({ note: "May", atlas: { f1: 0.6 }, birch: { f1: 0.8 } }),
      "poise.csv": [
        "model,accuracy,f1,poise,vigour",
        "atlas,0.81,0.78,0.41,0.62\nbirch,0.79,0.77,0.76,0.61\ncedar,0.62,0.60,0.42,0.47",
        "delta,0.55,0.51,0.73,0.71\nelm,0.47,0.49,0.58,0.52\nfir,0.41,0.38,0.69,0.74",
      ].join("\n"),
      "sets.csv":
        "dataset,num_classes,length,atlas,birch\nlaw,37,176,0.78,0.83\nart,5,470,0.83,0.85\n",
      "pages.csv":
        "Image,Atlas_Acc,Atlas_Sec,Birch_Acc,Birch_Sec\na.png,90.5,0.2,70.5,31.5\nb.png,80.5,0.3,60.5,42.5\n",
      "backends.csv":
        "model,backend,accuracy\natlas,mlx,0.9\natlas,mlx,0.8\natlas,ane,0.2\nbirch,mlx,0.7\nbirch,mlx,0.7\n",
      "gaps.csv": "model,mmlu,arc,gpqa\natlas,0.9,0.9,\nbirch,0.6,0.7,0.4\ncedar,0.5,0.6,0.3\n",
      "gaps.hbench.yaml":
        "hbench: 1\nresults: gaps.csv\nmissing: undecided\nmetrics:\n  mmlu:\n  arc:\n  gpqa:\n",
      "ragged.csv": "model,acc\nbase,0.5,1\nchat,0.6\n",
      "unclear.csv": 'model,latency\nbase,950\nchat,"1,200"\n',
      "unclear.hbench.yaml":
        "hbench: 1\nresults: unclear.csv\nmetrics: { latency: { direction: lower } }\n",
    });
  });
  afterEach(() => editor.reset());

  const board = () => editor.preview.getByRole("complementary", { name: "Leaderboard" });
  const leaders = () => board().getByRole("rowheader").allTextContents();

  async function createFromExplorer(name: string) {
    const row = editor.page.getByRole("treeitem", { name, exact: true, selected: true });
    // The Explorer learns of a new folder a little later.
    await until(`${name} in the Explorer`, async () => {
      await editor.evaluate(
        async ({ commands, Uri }, path) =>
          void (await commands.executeCommand("revealInExplorer", Uri.file(path))),
        join(editor.folder, name),
      );
      return row.isVisible();
    });
    await row.click({ button: "right" });
    const item = editor.page.getByRole("menuitem", { name: /Create Benchmark Spec from Results/ });
    await item.hover();
    await editor.page.keyboard.press("Enter");
  }

  test("a folder in the Explorer becomes a spec, whose values lead back to their files", async () => {
    await createFromExplorer("runs");
    await expect.poll(leaders).toEqual(["org/chat", "org/base"]);
    for (const key of ["exam_law/acc", "sums/exact_match/strict"]) {
      const direction = editor.preview.getByRole("group", { name: `Direction of ${key}` });
      await direction.getByRole("button", { name: "Lower" }).click();
    }
    await expect.poll(leaders).toEqual(["org/base", "org/chat"]);
    await editor.screenshot("results-review");
    await editor.preview.getByRole("button", { name: "Create Spec" }).click();
    await expect
      .poll(() => editor.lines())
      .toContainEqual(expect.stringContaining("results: runs"));
    expect(readFileSync(join(editor.folder, "benchmark.hbench.yaml"), "utf8")).toContain(
      "exam_law/acc: 300",
    );
    await expect
      .poll(() => editor.hover("exam_l$0aw/acc"))
      .toMatch(/Lower is better[^]*runs\/base\.json/);
    await editor.screenshot("results-starter");
    await editor.select("exam_l$0aw/acc");
    const targets = await editor.evaluate(async (vscode) => {
      const { document, selection } = vscode.window.activeTextEditor!;
      const found = await vscode.commands.executeCommand(
        "vscode.executeDefinitionProvider",
        document.uri,
        selection.active,
      );
      return JSON.stringify(found);
    });
    expect(targets).toContain("runs/base.json");
  });

  test("the review says which of a folder's files it reads", async () => {
    await createFromExplorer("own");
    await editor.preview.getByText("leaving 2 other files unread").waitFor();
    expect(await leaders()).toEqual(["birch-13b", "atlas-7b"]);
    await editor.screenshot("results-own-harness");
  });

  test("the review asks whether folders are tests, and ranks the models on them", async () => {
    await createFromExplorer("topics");
    const asTests = editor.preview.getByLabel("are tests");
    await asTests.waitFor();
    await editor.screenshot("results-paths-question");
    await asTests.click();
    await expect.poll(leaders).toEqual(["birch", "atlas"]);
    await editor.screenshot("results-paths");
  });

  test("a quick fix reads tables that disagree as tests", async () => {
    await editor.open("boards.hbench.yaml");
    await expect.poll(() => editor.hover("results: bo$0ards")).toContain("different tests");
    await editor.screenshot("results-paths-conflict");
    await editor.select("results: bo$0ards");
    await editor.evaluate(async ({ commands, window, workspace }) => {
      const { document, selection } = window.activeTextEditor!;
      const fixes = await commands.executeCommand(
        "vscode.executeCodeActionProvider",
        document.uri,
        selection,
        "quickfix",
        9,
      );
      await workspace.applyEdit(fixes.find(({ title }) => title.includes("path_names")).edit);
    });
    await expect
      .poll(async () => (await editor.lines()).join("\n"))
      .toMatch(/path_names: "\{test\}"/);
    await expect
      .poll(async () => JSON.stringify(await editor.problems()))
      .toContain("law/accuracy");
    await editor.screenshot("results-paths-fixed");
  });

  test("the review ranks no rows until they are known to be models", async () => {
    await createFromExplorer("classes.csv");
    await editor.preview.getByText("Nothing shows that the rows").waitFor();
    expect(await board().getByRole("rowheader").count()).toBe(0);
    await editor.screenshot("results-rows-question");
  });

  test("the review names the models that each reading of repeated rows gives", async () => {
    await createFromExplorer("backends.csv");
    const apart = editor.preview.getByLabel("3 models: atlas / mlx");
    await apart.first().waitFor();
    expect(await board().getByText("is listed again").count()).toBe(0);
    await editor.screenshot("results-repeats-question");
    await apart.first().click();
    await expect.poll(leaders).toEqual(["atlas / mlx", "birch / mlx", "atlas / ane"]);
  });

  test("each answer about gaps is a quick fix", async () => {
    await editor.open("gaps.hbench.yaml");
    await expect.poll(() => editor.hover("unde$0cided")).toContain("what a gap means");
    await editor.select("unde$0cided");
    await editor.evaluate(({ commands }) => void commands.executeCommand("editor.action.quickFix"));
    const fixes = editor.page.locator(".action-widget .monaco-list-row.action");
    await expect.poll(() => fixes.count()).toBe(5);
    await editor.screenshot("results-gap-fixes");
    await editor.page.keyboard.press("Escape");
  });

  test("the review finds the models in the columns' names, once it is told to", async () => {
    await createFromExplorer("stocks.csv");
    await editor.preview.getByText("Nothing shows that the rows").waitFor();
    await editor.screenshot("results-header-question");
    await editor.preview.getByLabel("The columns' names hold the models").click();
    await board().getByRole("rowheader", { name: "Kernel" }).waitFor();
    expect(await leaders()).toEqual(["Kernel", "Linear"]);
    await editor.screenshot("results-header-models");
  });

  test("the review offers to read two like tables as tests, and keeps a human row apart", async () => {
    await createFromExplorer("report.md");
    await editor.preview.getByText("The file has several tables").waitFor();
    await editor.screenshot("results-tables-question");
    await editor.preview.getByLabel("Read the 2 tables as different tests").click();
    await expect.poll(leaders).toEqual(["birch", "atlas"]);
    await editor.screenshot("results-tables-as-tests");
    await editor.preview.getByLabel("Rank every row").click();
    await expect.poll(leaders).toEqual(["Human", "birch", "atlas"]);
  });

  test("the review reads a table in HTML, and keeps a row with no results apart", async () => {
    await createFromExplorer("page.md");
    await expect.poll(leaders).toEqual(["bolt", "core"]);
    await editor.screenshot("results-html");
    await editor.preview.getByLabel("Rank every row").click();
    await expect.poll(leaders).toEqual(["acme", "bolt", "core"]);
  });

  test("the review asks who leads, where the mean and most metrics disagree", async () => {
    await createFromExplorer("close.csv");
    const byWins = editor.preview.getByLabel("Rank by who is better on more metrics");
    await byWins.waitFor();
    await editor.screenshot("results-contest");
    await byWins.click();
    await expect.poll(() => board().getByRole("rowheader").first().textContent()).toBe("atlas");
    await editor.preview.getByLabel("Rank by f1 alone").click();
    await expect.poll(leaders).toEqual(["birch", "atlas"]);
    await editor.screenshot("results-contest-alone");
  });

  test("the review scores counts as shares, or as they stand", async () => {
    await createFromExplorer("counts.csv");
    await expect.poll(leaders).toEqual(["birch", "atlas", "cedar"]);
    await editor.screenshot("results-shares");
    await editor.preview.getByLabel("Score the count as it stands").click();
    await expect.poll(leaders).toEqual(["atlas", "birch", "cedar"]);
  });

  test("the review scores a share once the total is said to be no score", async () => {
    await createFromExplorer("tries.csv");
    const role = editor.preview.getByRole("group", { name: "Role of total" });
    await role.waitFor();
    await editor.screenshot("results-tries-open");
    expect(await leaders()).toEqual([]);
    await role.getByRole("button").nth(1).click();
    await expect.poll(leaders).toEqual(["birch", "atlas", "cedar"]);
    await editor.screenshot("results-tries");
  });

  test("the review asks about measures that outnumber the known scores", async () => {
    await createFromExplorer("flips.csv");
    await editor.preview.getByText("Answer the 2 open questions").waitFor();
    await editor.screenshot("results-unknown-measures");
    expect(await leaders()).toEqual([]);
  });

  test("the review asks about unknown columns that decide who leads", async () => {
    await createFromExplorer("poise.csv");
    await editor.preview.getByText("Answer the 2 open questions").waitFor();
    await editor.screenshot("results-decisive");
    expect(await leaders()).toEqual([]);
  });

  test("a file that seems misread asks how to read it, and goes on to the review", async () => {
    await createFromExplorer("noted.json");
    const asModels = editor.page.getByRole("button", { name: "They are the models" });
    await asModels.waitFor();
    await editor.screenshot("results-misread");
    await asModels.click();
    await expect.poll(() => board().getByRole("rowheader").first().textContent()).toBe("birch");
  });

  test("the review says which columns are no models", async () => {
    await createFromExplorer("sets.csv");
    await expect.poll(leaders).toEqual(["birch", "atlas"]);
    await editor.preview.getByText("only the other columns are models").waitFor();
    await editor.screenshot("results-test-details");
  });

  test("a table of items offers the models in its header", async () => {
    await createFromExplorer("pages.csv");
    const asModels = editor.page.getByRole("button", { name: "They are the models" });
    await asModels.waitFor();
    await editor.screenshot("results-items-question");
    await asModels.click();
    await expect.poll(leaders).toEqual(["Atlas", "Birch"]);
  });

  test("answers that are too long for buttons are offered in a list", async () => {
    await createFromExplorer("pairs.md");
    await editor.page.getByRole("button", { name: "Choose How to Read…" }).click();
    const last = editor.page.getByRole("option").filter({ hasText: "May $(zap)" });
    await last.waitFor();
    await editor.screenshot("results-misread-list");
    await last.click();
    await expect.poll(leaders).toEqual(["gpt-4", "qwen", "llama"]);
  });

  test("a folder that cannot be read whole offers the files that can", async () => {
    await createFromExplorer("games");
    const choose = editor.page.getByRole("button", { name: "Choose How to Read…" });
    await choose.waitFor();
    await editor.screenshot("results-folder-stuck");
    await choose.click();
    const offer = editor.page.getByRole("option").filter({ hasText: "*/summary.json" });
    await offer.waitFor();
    await editor.screenshot("results-folder-offer");
    await offer.click();
    await expect.poll(leaders).toEqual(["gpt-4", "qwen-7b", "llama-3b"]);
  });

  test("the review keeps out a model that leads on a few items", async () => {
    await createFromExplorer("trial.csv");
    await expect.poll(leaders).toEqual(["birch", "atlas"]);
    await editor.preview.getByText("was tested on only part").waitFor();
    await editor.screenshot("results-short-run");
  });

  test("the review keeps out a crashed run, and takes the file's weights", async () => {
    await createFromExplorer("tracked.csv");
    await editor.preview.getByText("a run that did not finish").waitFor();
    await expect.poll(leaders).toEqual(["atlas", "birch"]);
    await editor.preview.getByText("The weights are as the file states them.").waitFor();
    await editor.screenshot("results-crashed-run");
  });

  test("the review asks about a model's file that lacks most of the items", async () => {
    await createFromExplorer("answers");
    await editor.preview.getByText("35 of the 40 items").first().waitFor();
    await editor.screenshot("results-unlike-items");
    expect(await leaders()).toEqual([]);
    await editor.preview.getByText("Leave out the short runs").click();
    await expect.poll(leaders).toEqual(["llama-3b", "gpt-4"]);
  });

  test("a file that allows no spec says why", async () => {
    await createFromExplorer("ragged.csv");
    await expect
      .poll(() => editor.notifications())
      .toContainEqual(expect.stringMatching(/No spec was made. ragged.csv:2:10.*has 3 cells/));
    await editor.screenshot("results-refused");
    await editor.page.getByRole("button", { name: "Write a Draft" }).click();
    await expect
      .poll(() => editor.lines())
      .toContainEqual(expect.stringContaining("path: ragged.csv"));
  });

  test("a fault shows in the data file, and goes as it is corrected, unsaved", async () => {
    await editor.open("unclear.hbench.yaml");
    await expect.poll(() => editor.squiggles("error")).toBe(1);
    await editor.open("unclear.csv");
    await expect.poll(() => editor.hover('$0"1,200"')).toContain("could be 1200 or 1.2");
    await editor.screenshot("results-fault");
    await editor.replace('"1,200"', "1200");
    await expect
      .poll(() => editor.hover("12$000"))
      .toMatch(/Score [\d.]+ \(lower is better\), rank \d/);
    await expect.poll(async () => JSON.stringify(await editor.problems())).not.toContain("1,200");
  });
});
