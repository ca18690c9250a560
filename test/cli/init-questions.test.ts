import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { entriesFor, settingsOf } from "../../server/src/capabilities/result-files";
import { runCli } from "../support/built";
import { scratchFolder } from "../support/scratch";

/** The arguments that a shell makes of a line. */
function argumentsOf(line: string) {
  return execFileSync("sh", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}

function init(files: Record<string, string>, path = Object.keys(files)[0]) {
  const cwd = scratchFolder(files);
  const run = (...args: string[]) => runCli(["init", path, "--yes", ...args], { cwd });
  const { stdout, stderr, status } = run();
  const choices = [...stderr.matchAll(/^ {2}(.*):\n {4}(--set .*)$/gm)].map(([, label, line]) => ({
    label,
    args: argumentsOf(line),
  }));
  const follow = (part: string) =>
    run(...choices.find(({ label, args }) => [label, ...args].join().includes(part)).args).stderr;
  return { stdout, stderr, status, choices, follow };
}

// All figures are invented.
describe.skipIf(process.platform === "win32")("a question about the files", () => {
  it("says what raised it, and nothing that rests on an assumed answer", () => {
    const { stdout, stderr, status, choices } = init({
      "t.csv": "model,dataset,acc,f1\natlas,law,0.8,0.7\nbirch,art,0.7,0.6\ncedar,law,0.6,0.5",
    });
    expect(status).toBe(1);
    expect(stderr).toContain("`dataset=art` for `birch`");
    expect(stderr).not.toContain("Scored:");
    expect(stdout).toContain("allow: undecided");
    expect(choices.map(({ args }) => args[1])).toEqual(["allow=[dataset]", "key_column=dataset"]);
  });

  it("names the models that each answer gives, and each line runs as it stands", () => {
    const rows = ["a,mlx,9", "a,mlx,8", "a,ane,2", "b,mlx,7", "b,mlx,7"];
    const { choices, follow } = init({
      "t.csv": `model,backend,score\n${rows.join("\n")}`,
    });
    expect(choices[0].label).toContain("3 models: `a / mlx`, `a / ane` and `b / mlx`");
    expect(follow("backend")).toContain("`a / mlx` leads with 8.5");
    expect(follow("All the rows of a model")).toContain("`b` leads with 7");
  });

  it("offers the models in the columns' names, whatever their measures are called", () => {
    const { follow } = init({
      "t.csv":
        "Title,LSTM_R1,LSTM_RL,BERT_R1,BERT_RL\nRain,0.61,0.52,0.74,0.66\nHarbour,0.58,0.55,0.71,0.69\nMarket,0.63,0.51,0.77,0.64",
    });
    expect(follow("header_measures=[R1, RL]")).toMatch(/`BERT` leads .*2 of 2 models/);
  });

  it("offers the folders as models, where the rows under a bare `name` may be cases", () => {
    const cases = (base: number) => `name,liver,spleen\ns1,${base},0.8\ns2,${base + 0.02},0.9`;
    const { follow } = init(
      {
        "r/atlas/dsc.csv": cases(0.7),
        "r/atlas/nsd.csv": cases(0.72),
        "r/birch/dsc.csv": cases(0.9),
        "r/birch/nsd.csv": cases(0.92),
      },
      "r",
    );
    expect(follow("item_column")).toMatch(/`birch` leads .*2 of 2 models/);
  });

  it("offers another column of names, where the usual one has a gap", () => {
    const { follow } = init({
      "t.csv": "model,real_name,acc\nx,Atlas,0.7\n,Birch,0.9\nz,Cedar,0.5",
    });
    expect(follow("model_column=real_name")).toMatch(/`Birch` leads .*3 of 3 models/);
  });

  it("does not offer the latest of runs that have no dates", () => {
    const { choices } = init({
      "t.csv": "model,task,acc\na,law,0.5\na,law,0.6\na,art,0.5\nb,law,0.4\nb,art,0.3",
    });
    expect(choices.map(({ args }) => args)).toEqual([["--set", "runs=mean"]]);
  });

  it("gives every answer for files that were listed one by one", () => {
    const cwd = scratchFolder({
      "monday.csv": "model,acc\na,0.5\nb,0.6",
      "tuesday.csv": "model,acc\na,0.7\nb,0.6",
    });
    const { stderr } = runCli(["init", "monday.csv", "tuesday.csv", "--yes"], { cwd });
    expect(stderr).toContain("  Average the runs:\n    --set runs=mean\n");
  });

  it("is not shown if it concerns a column that is not read", () => {
    const { stderr, status } = init({
      "t.csv": "model,arena_score,95_pct_ci\na,1470,+5/-5\nb,1450,+4/-6\nc,1420,+3/-3",
    });
    expect([status, stderr]).toEqual([0, expect.stringContaining("`a` leads")]);
  });

  it.each([
    "it's",
    "$(x) `y`",
    "a, b",
    "[x]",
    "12",
    "true",
    "",
    '"q"',
    "{test}/*",
    "a #b",
    "ü:",
    "a\nb",
  ])("gives the name %j back as it was", (name) => {
    const entry = { path: "t", key_column: name, model_column: [name || "m", "n"] };
    const settings = argumentsOf(settingsOf(entry)).filter((_, at) => at % 2);
    const [{ key_column, model_column }] = entriesFor(["t"], settings);
    expect([[key_column].flat(), model_column]).toEqual([[name], entry.model_column]);
  });
});

it.skipIf(process.platform === "win32")(
  "prints an offer's files so that they run as they stand",
  () => {
    const files = ["gpt-4", "qwen-7b"].flatMap((model, at) => [
      [
        `-old runs/${model}/summary.json`,
        `{"maze": 0.${8 - at}, "cave": 0.${7 - at}5, "city": 0.9}`,
      ],
      [`-old runs/${model}/episodes/run.csv`, "step,action\n1,left\n1,right,again,more"],
    ]);
    const cwd = scratchFolder(Object.fromEntries(files));
    const { stderr } = runCli(["init", "./-old runs", "--yes"], { cwd });
    const [, line] = /^ {4}(.*)$/m.exec(stderr);
    expect(runCli(["init", ...argumentsOf(line), "--yes"], { cwd }).stderr).toContain(
      "`gpt-4` leads",
    );
  },
);
