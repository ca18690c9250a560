import { group } from "d3-array";
import type { ResultProblem, ResultsTable } from "../types";
import { placeholderAmong } from "./item-placeholders";
import { type ItemRun, itemRunsOf } from "./item-runs";
import type { KeyReadings } from "./keys";
import { NONE, type ReadingPool } from "./pool";
import { ShortRuns } from "./short-runs";
import { UnlikeItems } from "./unlike-items";
import { UnlikeRuns } from "./unlike-runs";

/** Finds what keeps the models' values from being compared, however they are spread over files. */
export class ValueFaults {
  private readonly ofItems: ResultProblem[] = [];
  private readonly runs: UnlikeRuns;
  private readonly short: ShortRuns;
  private readonly items?: UnlikeItems;

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    private readonly models: readonly string[],
    private readonly spared: ReadonlySet<string> = new Set(),
  ) {
    this.runs = new UnlikeRuns(pool, ofKey, models);
    this.short = new ShortRuns(pool, ofKey, models);
    if (pool.inputs.some(({ results }) => results.items)) this.items = new UnlikeItems();
  }

  check(column: number, { key, last: all, samples }: KeyReadings): void {
    const { pool, models, spared, items } = this;
    const last =
      spared.size > 0 ? all.map((end, at) => (spared.has(models[at]) ? NONE : end)) : all;
    this.runs.check(column, { key, last });
    this.short.check(column, { key, last, samples });
    if (!items) return;
    const runs = itemRunsOf(pool, models, last);
    const files = [...group(runs, ({ input }) => input).values()];
    const checks = [
      (some: ItemRun[]) => items.check(key, some),
      (some: ItemRun[]) => placeholderAmong(key, some),
    ];
    for (const check of checks) {
      // What is plain within one file may be lost among all of them.
      const found = [runs, ...(files.length > 1 ? files : [])].flatMap((some) => check(some) ?? []);
      const gravest = found.find(({ severity }) => severity === "error") ?? found.at(0);
      if (gravest) this.ofItems.push(gravest);
    }
  }

  problems(): ResultProblem[] {
    return [...this.runs.problems(), ...this.short.problems(), ...this.ofItems];
  }
}

/** Each edit of a metric asks again, and mostly about the same models. */
export function faultsWithoutSome(
  pool: ReadingPool,
  ofKey: readonly Uint32Array[],
  models: readonly string[],
  columns: readonly KeyReadings[],
): ResultsTable["faultsWithout"] {
  let last: { id: string; problems: readonly ResultProblem[] } | undefined;
  return (spared) => {
    const id = JSON.stringify(spared);
    if (last?.id !== id) {
      const faults = new ValueFaults(pool, ofKey, models, new Set(spared));
      columns.forEach((column, at) => faults.check(at, column));
      last = { id, problems: faults.problems() };
    }
    return last.problems;
  };
}
