import type { ResultProblem } from "../../../results";
import type { Evidence } from "./evidence";
import { scoredKeys } from "./rows";

/** A model whose run fell short, and what shows it. */
interface ShortRun extends Omit<NonNullable<ResultProblem["short"]>, "models"> {
  readonly model: string;
  /** In how many of the scores. */
  count: number;
}

function shortRunsIn(problems: readonly ResultProblem[], scored: ReadonlySet<string>): ShortRun[] {
  const runs = new Map<string, ShortRun>();
  for (const { short, severity, keys = [], narrowedTo } of problems) {
    if (!short || severity !== "error") continue;
    for (const key of keys.filter((each) => scored.has(each))) {
      const { cause, column, models } = narrowedTo?.([key]).short ?? short;
      for (const model of models) {
        const run = runs.get(model) ?? { cause, column, model, count: 0 };
        if (run.count++ === 0) runs.set(model, run);
      }
    }
  }
  return [...runs.values()];
}

/** The models whose runs fell short in half of the scores. None if too few would be left to rank. */
export function shortModels({ table, judged }: Evidence): ShortRun[] {
  const scored = new Set(scoredKeys(judged));
  const usual = shortRunsIn(table.problems, scored).filter(({ count }) => 2 * count >= scored.size);
  return table.models.length - usual.length > 1 ? usual : [];
}

/** Whether keeping those out settles a problem. */
export function isOfShortModels(problem: ResultProblem, evidence: Evidence): boolean {
  if (!problem.short) return false;
  const short = new Set(shortModels(evidence).map(({ model }) => model));
  const runs = shortRunsIn([problem], new Set(scoredKeys(evidence.judged)));
  return runs.every(({ model }) => short.has(model));
}
