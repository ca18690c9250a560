import { checkLimit } from "../errors";
import { Pacer } from "../../base/pace";
import { resultProblem } from "../problems";
import { unknowns } from "../readings";
import { exactMean } from "../rounding";
import type { ResultColumn, ResultGroup, ResultProblem, ResultsTable } from "../types";
import { cellDetails } from "./cell-details";
import { Conflicts } from "./conflicts";
import { Directions } from "./directions";
import type { Input } from "./input";
import { type Draft, nameKeys } from "./keys";
import { isOneOfMany, nameModels } from "./models";
import { NONE, ReadingPool } from "./pool";
import { type RepeatedReading, settle } from "./repeats";
import { setupLabeller } from "./setups";
import { SpareRuns } from "./spare-runs";
import { type Speller, spellerFor } from "./spellings";
import { completeErrors } from "./standard-errors";
import { alignUnits } from "./units";
import { faultsWithoutSome, ValueFaults } from "./value-faults";
import { baseIndices, inherit } from "./variants";

const BATCH = 50_000;

type Merged = Pick<
  ResultsTable,
  "models" | "variantOf" | "columns" | "groups" | "problems" | "faultsWithout"
>;

export async function mergeResults(
  inputs: readonly Input[],
  aliases: ReadonlyMap<string, string>,
  folder: string,
): Promise<Merged> {
  const pacer = new Pacer();
  const problems: ResultProblem[] = [];
  const { names: models, ofRun, variantOf } = nameModels(inputs, aliases, problems);
  if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  const spell = spellerFor(inputs);
  const labeller = setupLabeller(inputs, ofRun, spell);
  if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  const { drafts: keys, ofKey } = nameKeys(inputs, spell, labeller);
  checkLimit("models", models.length);
  checkLimit("keys", keys.length);
  checkLimit("cells", models.length * keys.length);

  const aligned = await alignUnits(inputs, ofKey, keys);
  const pool = new ReadingPool(aligned.inputs);
  const drafts: Draft[] = [];
  for (const key of keys) {
    const { length } = models;
    drafts.push({ ...key, values: unknowns(length), last: new Int32Array(length).fill(NONE) });
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }
  const directions = new Directions(problems);
  for (const [at, input] of inputs.entries()) {
    const columns = Array.from(ofKey[at], (column) => drafts[column]);
    for (let from = 0; from < input.results.value.length; from += BATCH) {
      fill(pool, at, from, columns, ofRun[at]);
      if (pacer.shouldYield()) await pacer.yieldToEventLoop();
    }
    directions.take(input, columns);
  }
  const conflicts = new Conflicts();
  const spare = pool.hasRepeats ? new SpareRuns(pool, ofKey, models) : undefined;
  const faults = new ValueFaults(pool, ofKey, models);
  for (const [at, draft] of drafts.entries()) {
    if (spare)
      settleRepeats(pool, draft, models, conflicts, (all, model) =>
        spare.without(all, model, at, draft.key),
      );
    completeErrors(pool, draft, aligned.units.get(at)?.symbol);
    faults.check(at, draft);
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }

  const own = pool.inputs.flatMap((_, at) =>
    problemsOf(pool, at, (key) => drafts[ofKey[at][key]], ofRun[at]).filter(
      ({ isGuess }) => !(isGuess && isOneOfMany(inputs[at], models[ofRun[at][0]], models)),
    ),
  );
  const bases = baseIndices(models, variantOf);
  const details = cellDetails({ pool, aligned, ofKey, ofRun, models, bases, folder });
  const detailed = new Set<number>();
  pool.inputs.forEach(({ format, options }, at) => {
    if (format === "table" && options.item_column === undefined && options.runs !== "mean") return;
    for (const column of ofKey[at]) detailed.add(column);
  });
  const columns = drafts.map((draft, at): ResultColumn => {
    inherit(draft, bases);
    return { ...columnOf(draft, pool), ...details(at, draft), hasOnlyFigures: !detailed.has(at) };
  });
  return {
    models,
    variantOf,
    columns: new Map(columns.map((column) => [column.key, column])),
    groups: mergeGroups(inputs, spell),
    problems: [
      ...own,
      ...problems,
      ...aligned.problems,
      ...(spare?.problems() ?? []),
      ...faults.problems(),
      ...conflicts.problems(pool, folder),
    ],
    faultsWithout: faultsWithoutSome(pool, ofKey, models, drafts),
  };
}

/** Takes a batch of an input's readings. */
function fill(
  pool: ReadingPool,
  input: number,
  from: number,
  columns: readonly Draft[],
  models: readonly number[],
): void {
  const { key, run, value, stderr, samples } = pool.inputs[input].results;
  const start = pool.starts[input];
  const end = Math.min(from + BATCH, value.length);
  for (let at = from; at < end; at++) {
    const draft = columns[key[at]];
    const model = models[run[at]];
    pool.link(start + at, draft.last[model]);
    draft.last[model] = start + at;
    store(draft, model, value[at], stderr?.[at] ?? NaN, samples?.[at] ?? NaN);
  }
}

function store(draft: Draft, model: number, value: number, stderr: number, samples: number): void {
  const { length } = draft.values;
  draft.values[model] = value;
  const error = Number.isNaN(value) ? NaN : stderr;
  if (draft.stderr || error >= 0) (draft.stderr ??= unknowns(length))[model] = error;
  if (draft.samples || samples >= 0) (draft.samples ??= unknowns(length))[model] = samples;
}

function settleRepeats(
  pool: ReadingPool,
  draft: Draft,
  models: readonly string[],
  conflicts: Conflicts,
  withoutSpare: (readings: number[], model: string) => number[],
): void {
  draft.last.forEach((last, model) => {
    if (last === NONE || pool.before(last) === NONE) return;
    const outcome = settle(pool, withoutSpare(pool.chain(last), models[model]));
    if ("clash" in outcome) conflicts.add(models[model], draft.key, outcome.clash);
    const counted = "counted" in outcome ? outcome.counted : [];
    const mean = (of: (candidate: RepeatedReading) => number): number => exactMean(counted.map(of));
    // Runs answer the same questions, so averaging them does not shrink the sampling error.
    store(
      draft,
      model,
      mean(({ value }) => value),
      mean(({ stderr }) => stderr),
      mean(({ samples }) => samples),
    );
    draft.last[model] = pool.rechain(counted.map(({ reading }) => reading));
  });
}

/** An input's own problems. That a run is partial matters only for the keys in which it counts. */
function problemsOf(
  pool: ReadingPool,
  index: number,
  columnAt: (key: number) => Draft,
  models: readonly number[],
): ResultProblem[] {
  const input = pool.inputs[index];
  const { problems, keys: all, value } = input.results;
  const isReplaced = (key: number): boolean => {
    const counted = models.flatMap((model) => pool.chain(columnAt(key).last[model]));
    return counted.length > 0 && counted.every((reading) => pool.find(reading).input !== input);
  };
  return problems.map((problem) => {
    const located = (keys?: readonly number[]): ResultProblem =>
      resultProblem(
        problem,
        input.entry,
        input.path,
        keys?.map((key) => columnAt(key).key),
      );
    if (problem.code !== "partial-run" || all.length === 0) return located(problem.keys);
    const touched = problem.keys ?? [...all.keys()];
    const counting = touched.filter((key) => !isReplaced(key));
    if (counting.length > 0) return located(counting);
    const kind = value.length > 0 ? "partial" : "invalidated";
    const message = `This ${kind} run is left out, since another run of the model has the same tasks.`;
    return { ...located(touched), severity: "info", message };
  });
}

function columnOf({ last, ...column }: Draft, pool: ReadingPool): ResultColumn {
  return {
    ...column,
    sourcesOf(model) {
      const isPresent = !Number.isNaN(column.values[model]);
      return isPresent ? pool.chain(last[model]).map((reading) => pool.sourceOf(reading)) : [];
    },
    runsOf(model) {
      const isPresent = !Number.isNaN(column.values[model]);
      return isPresent ? pool.chain(last[model]).map((reading) => pool.runOf(reading)) : [];
    },
  };
}

function mergeGroups(inputs: readonly Input[], spell: Speller): Map<string, ResultGroup> {
  const groups = new Map<string, { members: Set<string>; average: ResultGroup["average"] }>();
  for (const { options, results } of inputs.filter((it) => it.results.groups.length > 0)) {
    const spelled = new Map(results.keys.map((info) => [info.task, spell(info).task]));
    const nameOf = (task: string): string => (options.prefix ?? "") + (spelled.get(task) ?? task);
    for (const { name, members, average } of results.groups) {
      const known = groups.get(nameOf(name)) ?? { members: new Set<string>(), average };
      groups.set(nameOf(name), known);
      for (const member of members) known.members.add(nameOf(member));
      // A figure that fits both means says `samples`, so `equal` is the better evidence.
      if (known.average !== "equal") known.average = average ?? known.average;
    }
  }
  return new Map(
    [...groups].map(([name, { members, average }]) => [
      name,
      { name, members: [...members], average },
    ]),
  );
}
