import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeSource, lookupKey, type ResultOptions } from "../../server/src/results";
import { findColumn, numberReader, readTable } from "../../server/src/results/table";
import {
  filesOf,
  loadFromDisk,
  loadOne,
  problemsOf,
  ROOT,
  valuesOf,
  workbook,
} from "../support/results";

const CASES = "test/fixtures/cases/tables";
const TWO = { a: { acc: 0.5, f1: 0.25 }, b: { acc: 0.75, f1: 1 } };

it.each(readdirSync(CASES))("%s gives the values of clean.csv", async (name) => {
  const table = await loadFromDisk(join(CASES, name));
  const read = (key: string) => {
    const lookup = lookupKey(table, key);
    return lookup.kind === "found" ? [...lookup.column.values] : lookup.message;
  };
  expect(table.models).toEqual(["Éclair 7B", "Orca, large", "3.10"]);
  expect(read("accuracy")).toEqual([0.815, 0.9, 0.75]);
  expect(read("latency")).toEqual([1200.5, 2400, NaN]);
  expect(table.problems).toEqual([]);
});

it.each<[string, string, ResultOptions?]>([
  ["mixed line ends", "model,acc,f1\r\na,0.5,0.25\rb,0.75,1\n"],
  ["Excel's separator line", "sep=;\nmodel;acc;f1\na;0,5;0,25\nb;0,75;1"],
  ["bars", "model|acc|f1\na|0.5|0.25\nb|0.75|1"],
  ["aligned columns", "model  acc   f1\n-----  ---   --\na      0.5   0.25\nb      0.75  1"],
  ["spaces before quotes", 'model, acc, f1\n"a", "0,5", "0,25"\n"b", "0,75", 1'],
  [
    "export details",
    "Exported,2025-01-31\nModel,all\nRows,2\n\nmodel,acc,f1\na,0.5,0.25\nb,0.75,1",
  ],
  ["comments", "# made by x, on Monday, at noon\nmodel,acc,f1\na,0.5,0.25\nb,0.75,1"],
  ["a row of units", "model,acc,f1\n,share,share\na,0.5,0.25\nb,0.75,1"],
  ["a repeated header", "model,acc,f1\na,0.5,0.25\nmodel,acc,f1\nb,0.75,1"],
  ["pandas' index", ",model,acc,f1\n0,a,0.5,0.25\n1,b,0.75,1"],
  ["names in the index", ",acc,f1\na,0.5,0.25\nb,0.75,1"],
  ["the model last", "acc,f1,System\n0.5,0.25,a\n0.75,1,b"],
  ["an unknown word for it", "Kandidat,acc,f1\na,0.5,0.25\nb,0.75,1"],
  ["a code fence and colours", "```csv\n\x1b[1mmodel,acc,f1\x1b[0m\na,0.5,0.25\nb,0.75,1\n```"],
  ["long rows in any case", "model,metric,value\na,acc,0.5\na,f1,0.25\nb,ACC,0.75\nb,f1,1"],
  [
    "named long columns",
    "w,x,y\na,acc,0.5\na,f1,0.25\nb,acc,0.75\nb,f1,1",
    { model_column: "w", key_column: "x", value_column: "y" },
  ],
  [
    "long rows under an unknown word",
    "variant,task,score\na,acc,0.5\na,f1,0.25\nb,acc,0.75\nb,f1,1",
  ],
  ["a declared transposition", ",a,b\nacc,0.5,0.75\nf1,0.25,1", { layout: "transposed" }],
  ["a declared header row", "x,y,z\nwho,acc,f1\na,0.5,0.25\nb,0.75,1", { header_row: 2 }],
  [
    "Markdown with links",
    "Model | acc | f1\n---|---|---\n[a](http://x.invalid/(1)) | **0.5** | 0.25<sup>1</sup>\n`b` | _0.75_ | <b>1</b>",
  ],
  ["a JSON list", '[{"model":"a","acc":0.5,"f1":"0.25"},{"f1":1,"model":"b","acc":0.75},]'],
  [
    "a wrapped JSON list",
    '{"date":"x","results":[{"model":"a","metrics":{"acc":0.5,"f1":0.25}},{"model":"b","metrics":{"acc":0.75,"f1":1}}]}',
  ],
  ["a JSON map of models", '{"a":{"acc":0.5,"f1":0.25},"b":{"acc":0.75,"f1":1}}'],
  ["pandas' columns", '{"model":{"0":"a","1":"b"},"acc":{"0":0.5,"1":0.75},"f1":{"0":0.25,"1":1}}'],
  ["pandas' split", '{"columns":["acc","f1"],"index":["a","b"],"data":[[0.5,0.25],[0.75,1]]}'],
])("reads %s", async (_, text, options) => {
  const table = await loadOne(text, options);
  expect(problemsOf(table)).toEqual([]);
  expect(valuesOf(table)).toEqual(TWO);
});

describe("names", () => {
  it("stay text, whatever they look like", async () => {
    const table = await loadOne(
      '{"model":3.10,"__proto__":1}\n{"model":"__proto__","__proto__":2}\n{"model":"NaN","__proto__":3}',
    );
    expect(table.models).toEqual(["3.10", "__proto__", "NaN"]);
    expect([...table.columns.get("__proto__")!.values]).toEqual([1, 2, 3]);
  });

  it("are numbered when they repeat", async () => {
    const table = await loadOne("model,acc\na,1\na,2\na #2,3");
    expect(valuesOf(table)).toEqual({ a: { acc: 1 }, "a #3": { acc: 2 }, "a #2": { acc: 3 } });
    expect(problemsOf(table)).toEqual([
      expect.stringMatching(/^error duplicate-model 3:1 `a` is listed again/),
    ]);
  });

  it("are not mistaken for ranks or spreads", async () => {
    expect((await loadOne("model,id,no\na,0.31,1")).columns.get("id")!.role).toBe("score");
    expect((await loadOne("metric,SD,Final v2\nfid,1,2")).models).toEqual(["SD", "Final v2"]);
  });

  it("come from the file when it has none", async () => {
    expect(valuesOf(await loadOne('{"acc":0.5}', {}, "tuned.json"))).toEqual({
      tuned: { acc: 0.5 },
    });
  });

  it("take their group from the row above when they repeat", async () => {
    const table = await loadOne("Model,law,,art,\n,acc,f1,acc,f1\na,1,2,3,4\nb,5,6,7,8");
    expect(valuesOf(table).a).toEqual({ "law/acc": 1, "law/f1": 2, "art/acc": 3, "art/f1": 4 });
  });

  it("are not read from rows that a comment hides", async () => {
    const text = "|model|acc|\n|-|-|\n|a|1|\n<!-- |b|9| -->\n|c|2|\n<!--\n|d|8|\n-->\n|e|3 🥉|\n";
    const table = await loadOne(`<!--\n|model|old|\n|-|-|\n|f|7|\n-->\n\n${text}`, {}, "t.md");
    expect(valuesOf(table)).toEqual({ a: { acc: 1 }, c: { acc: 2 }, e: { acc: 3 } });
  });

  const withLine = (line) =>
    loadOne(
      `\`\`\`\n<!-- start\n\`\`\`\n|model|acc|\n|-|-|\n|a|1|\n${line}\n\n<!-- end -->\n`,
      {},
      "t.md",
    );

  it("are read on after a comment in a table", async () => {
    const table = await withLine("<!-- newer runs -->\n|b|2|");
    expect(valuesOf(table)).toEqual({ a: { acc: 1 }, b: { acc: 2 } });
  });

  it.each([
    ["|b|2|", [expect.stringMatching(/^warning bad-results 8:1 .*An empty line ends/)]],
    ["Updated: May | Seeds: 5", []],
  ])("are not read from %j after an empty line", async (line, problems) => {
    const table = await withLine(`\n${line}`);
    expect([valuesOf(table), problemsOf(table)]).toEqual([{ a: { acc: 1 } }, problems]);
  });

  it("take a test that is written once, before its models", async () => {
    const table = await loadOne("dataset,model,acc\nlaw,a,1\n,b,2\nart,a,3\n,b,4");
    expect(valuesOf(table).b).toEqual({ "law/acc": 2, "art/acc": 4 });
  });

  it("stay keys in a long table, though half of their cells are faulty", async () => {
    const table = await loadOne("model,task,acc,f1\na,law,about 0.8,0.7\na,art,0.6,0.5");
    expect(problemsOf(table)).toEqual([expect.stringContaining("`about 0.8`")]);
  });

  it("join task, metric and, where needed, the split", async () => {
    const table = await loadOne(
      "model,task,split,acc,f1\na,law,dev,1,2\na,law,test,3,4\na,art,test,5,6",
    );
    expect(valuesOf(table).a).toMatchObject({
      "law/dev/acc": 1,
      "law/test/f1": 4,
      "art/test/acc": 5,
    });
  });
});

describe("errors, counts and directions", () => {
  it.each([
    "model,acc,acc_stderr,acc_n\na,0.5,0.01,40",
    "model,acc,stderr,acc_samples\na,0.5,0.01,40",
    "model,acc,acc_n\na,50% ± 1%,40",
    "model,metric,score,stderr,n\na,acc,0.5,0.01,40",
    "metric,a\nacc,0.5\nacc_stderr,0.01\nacc_n,40",
  ])("are kept from %j", async (text) => {
    const { values, stderr, samples } = (await loadOne(text)).columns.get("acc")!;
    expect([values[0], stderr![0], samples![0]]).toEqual([0.5, 0.01, 40]);
  });

  it("does not take a standard deviation for a standard error", async () => {
    expect(
      (await loadOne("model,acc,acc_std\na,0.5,0.2")).columns.get("acc")!.stderr,
    ).toBeUndefined();
  });

  it("treats a score over no samples as missing", async () => {
    expect(valuesOf(await loadOne("model,task,score,n\na,law,0,0\na,art,0,5"))).toEqual({
      a: { art: 0 },
    });
  });

  it("follows an arrow, unless the column was negated", async () => {
    const { columns } = await loadOne("model,WER ↓,FID ↓\na,5,-3");
    expect([...columns.values()].map(({ direction }) => direction?.better)).toEqual([
      "lower",
      undefined,
    ]);
  });

  it("reads the table that lm-evaluation-harness prints", async () => {
    const text =
      "|Tasks|Version|Filter|n-shot|Metric| |Value| |Stderr|\n|-|-|-|-|-|-|-|-|-|\n|law|1|none|0|acc|↑|0.5|±|0.02|\n| | |none|0|ppl|↓|7|±|0.1|";
    const table = await loadOne(text, { model: "a" }, "run.md");
    expect(valuesOf(table)).toEqual({ a: { "law/acc": 0.5, "law/ppl": 7 } });
    expect(table.columns.get("law/ppl")).toMatchObject({
      direction: { better: "lower" },
      stderr: Float64Array.of(0.1),
    });
  });
});

it.each<[string, string | Uint8Array, RegExp, ResultOptions?]>([
  ["no scores", "model,task,seed\na,x,1\na,y,2", /no column of scores/],
  ["an invisible name", "model,acc,\u200b\na,1,2", /^warning .* Column 3 has 1 number but no name/],
  ["an empty file", " \n", /^error .* The file is empty/],
  ["a header alone", "model,acc\n", /^error bad-results 1:1 .* no rows/],
  ["no header", "a,1,2\nb,3,4", /^error bad-results 1:1 .*`header_row: 1`/],
  [
    "an unquoted comma",
    "model,acc\na,0.5\nb,0,6\nc,0.7",
    /^error bad-results 3:5 This row has 3 cells, but the header has 2/,
  ],
  ["an open quote", 'model,acc\na,1\n"b,2\nc,3', /^error bad-results 3:1 The quote/],
  ["a half-written row", "model,acc,f1\na,1,2\nb,3", /^error bad-results 3:1 This row ends before/],
  ["a row without a name", "model,acc\na,1\n,2", /^error bad-results 3:1 .* no name under `model`/],
  [
    "a row without a test, where the others repeat theirs",
    "dataset,model,acc\nlaw,a,1\nlaw,b,2\nart,a,3\n,b,4",
    /^error bad-results 5:1 .* no name under `dataset`/,
  ],
  [
    "a test on a row of its own",
    "dataset,model,acc\nlaw,,\n,a,1\n,b,2\nart,a,3\n,b,4",
    /no name under/,
  ],
  [
    "a last group with no test",
    "dataset,model,acc\nlaw,a,1\n,b,2\nart,a,3\n,b,4\n,a,5",
    /no name under/,
  ],
  [
    "a test and a metric that are written once",
    "dataset,metric,model,value\nlaw,wer,a,1\n,,b,2\nart,wer,a,3\n,,b,4",
    /no name under/,
  ],
  ["a medal between digits", "model,acc\na,50.1🥉3\nb,60\nc,70", /`50.1🥉3` .* is not a number/u],
  [
    "a column without a name",
    "model,acc,\na,1,2\nb,3,4",
    /^warning bad-results 2:5 Column 3 has 2 numbers/,
  ],
  [
    "a repeated column",
    "model,acc,acc\na,1,2",
    /^error bad-results 1:11 `acc` is in the table twice/,
  ],
  [
    "a summary row",
    "model,acc\na,1\nb,3\nAverage,2",
    /^info bad-results 4:1 `Average` is taken for a summary/,
  ],
  ["a summary column", "metric,a,b,Mean\nacc,1,3,2", /^info bad-results 1:12 The column `Mean`/],
  [
    "a merge conflict",
    "model,acc\n<<<<<<< HEAD\na,1\n=======\na,2\n>>>>>>> x",
    /^error bad-results 2:1 .*merge-conflict/,
  ],
  ["JSON cut short", '[{"model":"a",\n"acc":1', /^error bad-results 2:8 .*cut short/],
  [
    "a bad JSON line",
    '{"model":"a","acc":1}\n{"model":"b","acc":oops}',
    /^error bad-results 2:20 .*found `oops}`/,
  ],
  ["deep JSON", "[".repeat(5000), /^error limit .* nested more than 200/],
  [
    "two Markdown tables",
    "|m|x|\n|-|-|\n|a|1|\n\n|m|y|\n|-|-|\n|a|2|",
    /several tables. Set `header_row` .*: 1, 5\./,
  ],
  ["an old workbook", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 1), /old .xls workbook/],
  ["a web page", "<!DOCTYPE html><p>Sign in", /HTML/],
  [
    "an unknown column",
    "model,acc\na,1",
    /`model_column` is `who`, but the columns are `model` and `acc`/,
    { model_column: "who" },
  ],
  [
    "an unknown encoding",
    "model,acc\na,1",
    /`klingon` is not a known `encoding`/,
    { encoding: "klingon" },
  ],
])("gives one message for %s", async (_, content, expected, options) => {
  expect(problemsOf(await loadOne(content, options))).toEqual([expect.stringMatching(expected)]);
});

describe("workbooks", () => {
  const scores = [["Q3"], [], ["Model", "acc", "f1"], ["a", 0.5, "25%"], ["b", 0.75, "100%"]];

  it("reads the one sheet with a table, and gives each value's address", async () => {
    const table = await loadOne(workbook({ Notes: [["Read me"]], Scores: scores }), {}, "s.xlsx");
    expect(valuesOf(table)).toEqual(TWO);
    expect(describeSource(table.columns.get("f1")!.sourcesOf(1)[0], ROOT)).toBe(
      "s.xlsx, Scores!C5",
    );
  });

  it("passes over the empty last rows that LibreOffice writes", async () => {
    const wide = scores.with(0, ["Q3", null, null, null, null, null, null, null, ""]);
    const book = workbook({ Scores: wide }, '<row r="1048576" ht="12.8"></row>');
    expect(valuesOf(await loadOne(book))).toEqual(TWO);
  });

  it("reads one that a spreadsheet library wrote, with formats, errors and dates", async () => {
    const table = await loadFromDisk("test/fixtures/results/formatted.xlsx");
    expect(valuesOf(table)).toEqual({
      "Éclair 7B": { Accuracy: 0.815, Latency: 1200.5 },
      "3.10": { Accuracy: 0.75 },
    });
  });

  it("reports a formula that was never worked out", async () => {
    const table = await loadOne(
      workbook({
        S: [
          ["model", "x", "y"],
          ["a", 1, "=B2*2"],
        ],
      }),
    );
    expect(problemsOf(table)).toEqual([expect.stringContaining("`=B2*2` in `y` is a formula")]);
  });

  it("asks which sheet", async () => {
    const book = workbook({
      Old: [
        ["model", "acc"],
        ["z", 1],
      ],
      New: scores,
    });
    expect(problemsOf(await loadOne(book))[0]).toContain(
      "`Old` and `New` each hold a table. Choose one with `sheet`",
    );
    expect(valuesOf(await loadOne(book, { sheet: "new" }))).toEqual(TWO);
    expect(valuesOf(await loadOne(book, { sheet: 2 }))).toEqual(TWO);
  });

  it("never takes a stored 1.234 for thousands", async () => {
    const book = workbook({
      S: [
        ["model", "x"],
        ["a", 1.234],
        ["b", "2,5"],
      ],
    });
    expect(valuesOf(await loadOne(book))).toEqual({ a: { x: 1.234 }, b: { x: 2.5 } });
  });
});

it("gives other readers the rows as text, with places and numbers", async () => {
  const files = filesOf({ "t.csv": 'Survey\n\nid; Price \n1;"a\nb"\n2; 1.200\n3;0,5' });
  const table = await readTable(files, join(ROOT, "t.csv"));
  expect(findColumn(table, "price")).toBe(1);
  expect(table.placeOf(1, 1)).toEqual({ line: 6, column: 4 });
  expect(table.rows.map((row) => numberReader(table)(row[1]))).toEqual([
    "`a b` is not a number.",
    1200,
    0.5,
  ]);
});

it("reads lm-evaluation-harness's printed table as it would the run's JSON", async () => {
  const rest = "Version|Filter|n-shot|Metric| |Value| |Stderr|\n|-|-|-|-|-|-|-|-|-|";
  const rows = [
    "exam|2|none| |acc",
    " - arts|2|none| |acc",
    "  - music|1|none|0|acc",
    " | |none|0|acc_norm",
    " - law|1|none|0|acc",
  ];
  const lines = rows.map((row) => `|${row}|↑|0.5|±|0.01|`);
  const table = await loadOne(
    [`|Tasks|${rest}`, ...lines, "", `|Groups|${rest}`, lines[0]].join("\n"),
  );
  expect([...table.columns.values()].map(({ key, role }) => `${key} ${role}`)).toEqual([
    "exam/acc total",
    "arts/acc total",
    "music/acc score",
    "music/acc_norm score",
    "law/acc score",
  ]);
  expect(table.groups.get("exam")!.members).toEqual(["arts", "law"]);
});

it.each([
  ["model,metric,value,unit\na,t,1,ticks\nb,t,2,ms\nc,t,3,ms", /2:5 `1` in `t` is in `ticks`/],
  ["model,shots,x\na,0,1\nb,5,2\nc,5,4", /2:3 .*`0-shot` for `a` but with `5-shot`/],
])("blames the odd row of %j, though it comes first", async (text, message) => {
  expect(problemsOf(await loadOne(text))).toEqual([expect.stringMatching(message)]);
});

it("takes no column of dates for the models, though its first cell is empty", async () => {
  const table = await loadOne("added,team,acc\n,a,0.5\n2024-03-01,b,0.75\n2024-04-01,c,0.6");
  expect(table.models).toEqual(["a", "b", "c"]);
});
