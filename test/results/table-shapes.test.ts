import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { loadOne, problemsOf, valuesOf, workbook } from "../support/results";

const only = (pattern: RegExp) => [expect.stringMatching(pattern)];

describe("the header", () => {
  it.each([
    ["Setup,acc,f1\nbase,0.5,\nLLM,0.6,0.7\nbig,0.7,0.8", ["base", "LLM", "big"]],
    ["Team,Type,acc,f1\nred,old,0.5,\nblue,LLM,0.6,0.7\ngold,new,0.7,0.8", ["red", "blue", "gold"]],
    [",acc,f1\nbase,0.5,0.6\n\nAgent,-,-\nbig,0.7,0.8", ["base", "Agent", "big"]],
    [",acc,f1\nSystem,0.5,0.6\nbig,0.7,0.8", ["System", "big"]],
  ])("is no row of results in %j", async (text, models) => {
    const table = await loadOne(text);
    expect(table.models).toEqual(models);
    expect(table.columns.get("acc")!.values[0]).toBe(0.5);
  });

  it("may hold years", async () => {
    expect(valuesOf(await loadOne("Report,,\nmodel,2023,2024\na,1,2"))).toEqual({
      a: { 2023: 1, 2024: 2 },
    });
  });

  it("has a warning for numbers above it, until `header_row` settles it", async () => {
    const text = "old,0.1,0.2\n\nmodel,acc,f1\na,0.5,0.6";
    expect(problemsOf(await loadOne(text))).toEqual(only(/^warning .* 1:1 .*line 3 is taken/));
    expect(problemsOf(await loadOne(text, { header_row: 3 }))).toEqual([]);
  });

  it.each([
    "acc\tf1\na\t0.5\t0.6\nb\t0.7\t0.8",
    '"model" "acc" "f1"\n"1" "a" 0.5 0.6\n"2" "b" 0.7 0.8',
  ])("is a cell short in R's %j", async (text) => {
    expect(valuesOf(await loadOne(text))).toEqual({
      a: { acc: 0.5, f1: 0.6 },
      b: { acc: 0.7, f1: 0.8 },
    });
  });

  it("is not shifted when it lacks its last name", async () => {
    expect(problemsOf(await loadOne("model\tacc\na\t1\t2\nb\t3\t4"))).toEqual(only(/^error/));
  });

  it("has two levels and an index name from pandas", async () => {
    const table = await loadOne(
      ",acc,acc,f1,f1\n,mean,sem,mean,sem\nmodel,,,,\na,0.5,0.01,0.7,0.02",
    );
    expect(problemsOf(table)).toEqual([]);
    expect(valuesOf(table)).toEqual({
      a: { "acc/mean": 0.5, "acc/sem": 0.01, "f1/mean": 0.7, "f1/sem": 0.02 },
    });
    expect(table.columns.get("f1/mean")!.stderr![0]).toBe(0.02);
    expect(table.columns.get("f1/mean")!.sourcesOf(0)[0].line).toBe(4);
  });
});

describe("two tables in one file", () => {
  it.each([
    "model,mmlu,,model,arc\na,0.5,,b,0.9\nb,0.7,,a,0.1",
    "model,mmlu,Model,arc\na,0.5,b,0.9\nb,0.7,a,0.1",
    "model,mmlu,,who,arc\na,0.5,,b,0.9\nb,0.7,,a,0.1",
    "benchmark,a,,benchmark,b\nx,0.5,,y,0.9\ny,0.7,,x,0.1",
    "model,mmlu,arc\na,1,2\n\nmodel,arc,mmlu\nc,3,4",
    "model,mmlu\na,1\nb,2\nc,3\nd,4\ne,5\nmodel,cost,time\na,3,4",
    ",mmlu,arc\na,1,2\n\n,cost,time\na,3,4",
  ])("are refused in %j", async (text) => {
    const table = await loadOne(text);
    expect(problemsOf(table)).toEqual(only(/^error .*second table/));
    expect(table.models).toEqual([]);
  });

  it("have a warning if the wider one below is read", async () => {
    const table = await loadOne("model,mmlu\na,1\nb,2\nmodel,cost,time\nc,3,4");
    expect(problemsOf(table)).toEqual(
      only(/^warning .* 2:1 This row holds numbers, but is not read/),
    );
  });

  it("are one if their rows agree", async () => {
    expect(valuesOf(await loadOne("model,x,,model,y\na,1,,a,2"))).toEqual({ a: { x: 1, y: 2 } });
  });
});

describe("scores that cannot be compared", () => {
  it.each([
    "model,metric,value,unit\na,latency,850,ms\nb,latency,1.2,ticks",
    "model,latency,latency_unit\na,850,ms\nb,1.2,ticks",
  ])("are an error if the units differ in %j", async (text) => {
    const table = await loadOne(text);
    expect(problemsOf(table)).toContainEqual(
      expect.stringMatching(/^error .*`1.2` in `latency` is in `ticks`, but `850` is in `ms`/),
    );
    expect(valuesOf(table).b).toEqual({});
  });

  it("do not include two spellings of a unit", async () => {
    const table = await loadOne("model,metric,value,unit\na,t,2,s\nb,t,3,sec\na,acc,85,%");
    expect(problemsOf(table)).toEqual([]);
    expect(valuesOf(table)).toEqual({ a: { t: 2, acc: 85 }, b: { t: 3 } });
  });

  it.each([
    ["model,task,shots,score\na,x,0,0.5\nb,x,5,0.6", "[task, shots]"],
    ["model,task,split,score\na,x,test,0.5\nb,x,dev,0.6", "[task, split]"],
    ["model,shots,x\na,0,0.5\nb,5,0.6", "[shots]"],
  ])("have a message in %j, which its advice settles", async (text, keys) => {
    expect(problemsOf(await loadOne(text))).toEqual([
      expect.stringContaining(`key_column: ${keys}`),
    ]);
    const parted = await loadOne(text, { key_column: keys.slice(1, -1).split(", ") });
    expect([parted.columns.size, parted.problems]).toEqual([2, []]);
  });

  it.each(["split", "task_version"])(
    "are an error if `%s` differs, until it is allowed",
    async (name) => {
      const text = `model,task,${name},score\na,x,1,0.5\nb,x,2,0.6`;
      expect(problemsOf(await loadOne(text))).toEqual([expect.stringMatching(/^error /)]);
      expect(problemsOf(await loadOne(text, { allow: [name] }))).toEqual([]);
    },
  );

  it("do not include tasks with shots of their own", async () => {
    expect((await loadOne("model,task,shots,score\na,x,0,1\na,y,5,2\nb,x,0,3")).problems).toEqual(
      [],
    );
  });
});

describe("the layout", () => {
  it("is wide when `group` describes the models", async () => {
    const table = await loadOne("model,group,score,mmlu\na,open,0.5,0.6\nb,closed,0.7,0.8");
    expect(valuesOf(table)).toEqual({ a: { score: 0.5, mmlu: 0.6 }, b: { score: 0.7, mmlu: 0.8 } });
  });

  it("stays long when each model has another metric", async () => {
    const table = await loadOne("model,metric,value,cost\na,acc,0.5,1\nb,f1,0.7,2");
    expect(valuesOf(table).b).toEqual({ f1: 0.7, "f1/cost": 2 });
  });

  it("is advised when a column tells repeated names apart", async () => {
    const text = "model,language,score\na,en,0.8\na,de,0.7";
    expect(problemsOf(await loadOne(text))[0]).toContain("`key_column: language`");
    expect(valuesOf(await loadOne(text, { key_column: "language" }))).toEqual({
      a: { en: 0.8, de: 0.7 },
    });
  });

  it("is transposed under `Benchmark (Metric)`", async () => {
    const table = await loadOne(",Benchmark (Metric),a,b\nEnglish,MMLU (EM),1,2\n,DROP,3,4");
    expect(valuesOf(table).b).toEqual({ "MMLU (EM)": 2, DROP: 4 });
  });

  it("is long for models that each list their results", async () => {
    const text =
      '[{"model":"a","results":[{"task":"x","score":1},{"task":"y","score":2}]},{"model":"b","results":[{"task":"y","score":3}]}]';
    expect(valuesOf(await loadOne(text))).toEqual({ a: { x: 1, y: 2 }, b: { y: 3 } });
  });
});

it.each([
  [["Mean", "Std"], []],
  [["Overall"], []],
  [["Min", "Max", "Macro avg"], []],
  [["SD"], ["SD"]],
])("of the foot rows %j, keeps %j", async (foot, kept) => {
  const table = await loadOne(`model,x\na,1\nb,3\n${foot.map((name) => `${name},2`).join("\n")}`);
  expect(table.models).toEqual(["a", "b", ...kept]);
  expect(table.problems).toHaveLength(foot.length - kept.length);
});

describe("a row with only its first cell", () => {
  const VALUES = { a: { x: 1, y: 2 }, b: { x: 3, y: 4 } };

  it.each([
    "model,x,y\na,1,2\nLarge\nb,3,4",
    "model,x,y\nSmall,,\na,1,2\nLarge,,\nb,3,4",
    "model,x,y\na,1,2\nOpen models,,\nb,3,4",
    "model,x,y\na,1,2\nb,3,4\nSource: our own runs,,",
    "|model|x|y|\n|-|-|-|\n|**Small**|\n|a|1|2|\n|**Large**| | |\n|b|3|4|",
    "model,x,y\na,1,2\nLlama 3.1\nb,3,4",
    "metric,a,b\nLaw\nx,1,3\nArt\ny,2,4",
    "model,task,score\nFirst\na,x,1\na,y,2\nSecond\nb,x,3\nb,y,4",
    workbook({ S: [["model", "x", "y"], ["Small"], ["a", 1, 2], ["Large"], ["b", 3, 4]] }),
  ])("is a title, with a note, in case %#", async (content) => {
    const table = await loadOne(content);
    expect(valuesOf(table)).toEqual(VALUES);
    expect([...table.columns.keys()]).toEqual(["x", "y"]);
    expect(problemsOf(table)).toEqual(only(/^info .* for section titles or notes/));
  });

  it.each([
    "model,x,y\na,1,2\nnew,,\nb,3,4",
    "model,x,y\nnew,,\na,1,2\nb,3,4",
    '[{"model":"new"},{"model":"a","x":1,"y":2},{"model":"b","x":3,"y":4}]',
  ])("is a model without results in %j", async (text) => {
    const table = await loadOne(text);
    expect([valuesOf(table), table.problems]).toEqual([{ ...VALUES, new: {} }, []]);
  });

  it("may be where the file was cut", async () => {
    const table = await loadOne("model,x,y\na,1,2\nb,3,4\nmist");
    expect(valuesOf(table)).toEqual(VALUES);
    expect(problemsOf(table)).toEqual(only(/^warning .* 4:1 .*`mist`.* cut short/));
  });

  it.each([
    "model,x,y\na,1,2\nc;5;6\nb,3,4",
    "model,x,y\na,1,2\nc 80 70\nb,3,4",
    "model,x,y\na,1,2\nc 80% 0.7\nb,3,4",
    "model,x\na,1\nc 0.9\nb,3",
    "model\tx\na\t1\nc  90\nb\t3",
    "model;x\na;1\nc,90\nb;3",
  ])("is no title if it holds results behind another separator, as in %j", async (text) => {
    const table = await loadOne(text);
    expect(problemsOf(table)).toEqual(only(/^error .* 3:1 .* separator/));
  });
});

describe("what a column holds", () => {
  it.each([
    ["model,x,acc ± std\na,0.5,0.8 ± 0.01", "acc ± std", "score"],
    ["model,x,F1 (95% CI)\na,0.5,0.8", "F1 (95% CI)", "score"],
    ["model,F1,F1 (95% CI)\na,0.5,0.02", "F1 (95% CI)", "error"],
    ["model,AUC,Se\na,0.8,0.7", "Se", "score"],
    ["model,kind,Se\na,x,0.7", "Se", "score"],
    ["model,AUC,SE\na,0.8,0.02", "SE", "error"],
    ["model,syn,sem\na,0.5,0.6", "sem", "score"],
    ["model,wer,wer_se\na,12,15", "wer_se", "score"],
    ["model,acc,acc_se\na,0.01,0.01", "acc_se", "error"],
    ["model,NER,POS\na,80,97\nb,81,90", "POS", "score"],
    ["model,NER,Pos\na,80,2\nb,81,1", "Pos", "rank"],
    ["model,NER,id\na,80,41\nb,81,42", "id", "rank"],
    ["model,x,lr\na,1,0.001", "lr", "detail"],
    ["model,x,LR\na,1,45.2", "LR", "score"],
    ["model,x,temperature\na,1,0.7", "temperature", "detail"],
    ["model,x,Hub ❤️\na,1,70", "Hub ❤️", "detail"],
  ])("in %j, %s is %s", async (text, key, role) => {
    expect((await loadOne(text)).columns.get(key)!.role).toBe(role);
  });

  it("gives no standard error from a column too large to be one", async () => {
    expect((await loadOne("model,wer,wer_se\na,12,15")).columns.get("wer")!.stderr).toBeUndefined();
  });

  it("keeps the error beside a JSON value", async () => {
    const table = await loadOne('[{"model":"a","acc":{"value":0.5,"stderr":0.01}}]');
    expect(table.columns.get("acc/value")!.stderr![0]).toBe(0.01);
  });
});

it("gives a merged cell of a workbook to each of its rows", async () => {
  const rows = [
    ["model", "task", "score"],
    ["a", "x", 1],
    [null, "y", 2],
    ["b", "x", 3],
    [null, "y", 4],
  ];
  const parts = unzipSync(workbook({ Notes: [["Read me"]], Scores: rows }));
  const name = "xl/worksheets/sheet1.xml";
  const merges = '<mergeCells><mergeCell ref="A4:A5"/><mergeCell ref="A2:A3"/></mergeCells>';
  parts[name] = strToU8(strFromU8(parts[name]).replace("</sheetData>", `$&${merges}`));
  const table = await loadOne(zipSync(parts), {}, "s.xlsx");
  expect(problemsOf(table)).toEqual([]);
  expect(valuesOf(table)).toEqual({ a: { x: 1, y: 2 }, b: { x: 3, y: 4 } });
});

it("asks about a row of weights among the models", async () => {
  const table = await loadOne("model,x,y\nWeight,0.7,0.3\na,0.8,0.9");
  expect(problemsOf(table)).toEqual(only(/^error .* 2:1 `Weight` may describe the table/));
  const [{ remedies }] = table.problems;
  expect(remedies!.map(({ options }) => options.summary_rows)).toEqual([["Weight"], []]);
});

it("notes that a short header is read as R's", async () => {
  expect(problemsOf(await loadOne("acc\tf1\na\t1\t2"))).toEqual(only(/^info .*one cell short/));
});

it("keeps a transposed table's total out, whichever answer is given about another summary", async () => {
  const table = await loadOne(
    "task,a,b,c,Best,Average\nx,0.51,0.72,0.33,0.72,0.52\ny,0.84,0.25,0.66,0.84,0.58\nz,0.17,0.48,0.99,0.99,0.55",
  );
  const { remedies } = table.problems.find(({ message }) => message.startsWith("`Best`"))!;
  expect(remedies!.map(({ options }) => options.summary_rows)).toEqual([["Average"]]);
});

it("takes `0.82+0.01` for two numbers", async () => {
  const { columns } = await loadOne("model,rmse\na,0.82+0.01\nb,0.91+0.02");
  expect([...columns.get("rmse/first")!.values]).toEqual([0.82, 0.91]);
});

it("reads a Markdown cell that a `div` centres", async () => {
  const text = '| Model | acc |\n|---|---|\n| a | <div align="center">**10.8**</div> |';
  expect(valuesOf(await loadOne(text, {}, "t.md"))).toEqual({ a: { acc: 10.8 } });
});

it("does not join the digits of two paragraphs in a cell", async () => {
  const text = "| Model | elo | acc |\n|---|---|---|\n| a | <p>1250</p><p>5</p> | 0.5 |";
  expect(valuesOf(await loadOne(text, {}, "t.md"))).toEqual({ a: { acc: 0.5 } });
});
