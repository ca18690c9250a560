import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { entriesFor } from "../../server/src/capabilities/result-files";
import { runCli } from "../support/built";
import { lmEval } from "../support/harness-samples";
import { workbook } from "../support/results";
import { scratchFolder } from "../support/scratch";

function project(files: Parameters<typeof scratchFolder>[0]) {
  const cwd = scratchFolder(files);
  return { cwd, hbench: (...args: string[]) => runCli(args, { cwd }) };
}

it("results fails on a conflict only where something reads it", () => {
  const spec = "hbench: 1\nresults: '*.csv'\nmetrics: [acc]\n";
  const { hbench } = project({
    "a.csv": "model,acc,f1\nm,1,2\n",
    "b.csv": "model,f1\nm,3\n",
    "s.hbench.yaml": spec,
  });
  expect(hbench("results", "s.hbench.yaml")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning"),
  });
  expect(hbench("results", "*.csv").status).toBe(1);
});

it("results lists each value with its source", () => {
  const { hbench } = project({ "a.csv": "rank,model,acc,acc_stderr\n1,m,0.5,0.01\n" });
  expect(hbench("results", "a.csv").stdout).toBe(`Model  Key  Value  Stderr  Source
m      acc    0.5    0.01  a.csv:2:5

1 value of 1 model and 1 key, from 1 file (table).
Not listed, being ranks, errors or text: \`rank\` and \`acc_stderr\`.
`);
  expect(JSON.parse(hbench("results", "a.csv", "--format", "json").stdout)).toMatchObject({
    values: [
      { model: "m", key: "acc", value: 0.5, stderr: 0.01, file: "a.csv", line: 2, column: 5 },
    ],
    diagnostics: [],
  });
});

it("results fails on an ambiguous cell until an option settles it", () => {
  const { hbench } = project({ "a.csv": 'model,ms\nm,"1,200"\n' });
  const failed = hbench("results", "a.csv", "--format", "json");
  expect(failed.status).toBe(1);
  expect(JSON.parse(failed.stdout).diagnostics).toMatchObject([
    { code: "bad-results", file: "a.csv", line: 2, column: 3 },
  ]);
  expect(hbench("results", "a.csv", "--set", "decimal=,", "--format", "csv").stdout).toContain(
    "m,ms,1.2,",
  );
  expect(hbench("results", "a.csv", "--set", "decimals=,")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`decimal`"),
  });
});

it("the built program unpacks workbooks and zstd logs", () => {
  const { hbench } = project({
    "a.xlsx": workbook({
      S: [
        ["model", "acc"],
        ["m", 0.5],
      ],
    }),
    "b.eval": readFileSync("test/fixtures/results/zstd.eval"),
  });
  expect(hbench("results", "a.xlsx", "b.eval").stdout).toMatch(
    /0.5 .* a.xlsx, S!B2\n.* 0.75 .* b.eval, header.json:/,
  );
});

it("init takes a folder to a leaderboard, and never overwrites", () => {
  const { cwd, hbench } = project({
    "runs/a/results.json": lmEval("a", { law: { acc: 0.4 } }),
    "runs/b/results.json": lmEval("b", { law: { acc: 0.6 } }),
    "specs/.keep": "",
  });
  const out = "specs/b.hbench.yaml";
  expect(hbench("init", "runs", "--out", out).status).toBe(0);
  const written = readFileSync(join(cwd, out), "utf8");
  expect(written).toContain("results: ../runs\n");
  expect(JSON.parse(hbench("score", out, "--format", "json").stdout).models).toMatchObject([
    { id: "b", score: 0.6 },
    { id: "a" },
  ]);
  expect(hbench("explain", out, "b").stdout).toContain("runs/b/results.json:4:14");
  expect(hbench("results", out).stdout).toContain("2 values of 2 models");
  expect(hbench("init", "runs/a", "--out", out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("exists already"),
  });
  expect(readFileSync(join(cwd, out), "utf8")).toBe(written);
});

it("init prints no spec for a file that it cannot read", () => {
  const result = project({ "a.csv": "model,acc\n" }).hbench("init", "a.csv");
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("a.csv:1:1: error"),
  });
});

it("results always says what it found", () => {
  const { hbench } = project({
    "ranks.csv": "model,rank\na,1\nb,2\n",
    "empty.csv": "model,acc\na,\n",
  });
  expect(hbench("results", "ranks.csv").stdout).toContain("2 values of 2 models");
  expect(hbench("results", "empty.csv").stdout).toContain("No values: `acc`");
});

it("takes a value in quotes as a message writes it", () => {
  expect(entriesFor(["a.json"], ['key_column=""', 'path_names="{model}"'])).toEqual([
    { path: "a.json", key_column: "", path_names: "{model}" },
  ]);
});
