import { groups } from "d3-array";
import type { ResultProblem } from "../../../results";
import type { Evidence } from "./evidence";
import { scoredKeys } from "./rows";

/** A model whose run fell short, and what shows it. */
type ShortRun = Omit<NonNullable<ResultProblem["short"]>, "models"> & { readonly model: string };

/** One for each model and scored key that an error concerns. */
function shortRunsIn(problem: ResultProblem, scored: ReadonlySet<string>): ShortRun[] {
  const { short, severity, keys = [], narrowedTo } = problem;
  if (!short || severity !== "error") return [];
  return keys.flatMap((key) => {
    const own = scored.has(key) ? narrowedTo?.([key]).short : undefined;
    return own?.models.map((model) => ({ cause: own.cause, column: own.column, model })) ?? [];
  });
}

/** The models whose runs fell short in half of the scores. None if too few would be left to rank. */
export function shortModels({ table, judged }: Evidence): ShortRun[] {
  const scored = new Set(scoredKeys(judged));
  const all = table.problems.flatMap((problem) => shortRunsIn(problem, scored));
  const usual = groups(all, ({ model }) => model).flatMap(([, own]) =>
    2 * own.length >= scored.size ? own[0] : [],
  );
  return table.models.length - usual.length > 1 ? usual : [];
}

/** Whether keeping those out settles a problem. */
export function isOfShortModels(problem: ResultProblem, evidence: Evidence): boolean {
  if (!problem.short) return false;
  const short = new Set(shortModels(evidence).map(({ model }) => model));
  const runs = shortRunsIn(problem, new Set(scoredKeys(evidence.judged)));
  return runs.every(({ model }) => short.has(model));
}
