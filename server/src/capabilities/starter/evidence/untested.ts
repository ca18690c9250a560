import { range } from "d3-array";
import { words } from "../../../results/table/vocabulary";
import type { Evidence } from "./evidence";
import { scoredFacts } from "./rows";
import { triesAt } from "./successes";

const TESTED =
  /^((n|num|total) )?(samples|items|examples|scored|evaluated|tested)$|^n$|^coverage( ?percent| pct)?$/;

/** Rows in which nothing was scored, and the column that shows it. They have no share, and an error of 0 would lead. */
export function untestedRows(evidence: Evidence): { rows: number[]; count: string } | undefined {
  const { table, facts, judged } = evidence;
  const scores = scoredFacts(evidence);
  for (const { outOf = [] } of scores) {
    const tries = outOf.flatMap((key) => facts.get(key) ?? []);
    const untried = range(table.models.length).filter((row) => triesAt(tries, row) === 0);
    if (tries.length > 0 && untried.length > 0)
      return { rows: untried, count: tries[tries.length - 1].key };
  }
  const errors = scores.filter(({ key }) => judged.get(key)?.direction === "lower");
  const isAllZero = (row: number): boolean =>
    errors.some(({ values }) => values[row] === 0) && scores.every(({ values }) => !values[row]);
  const rows = new Set(range(table.models.length).filter(isAllZero));
  if (rows.size === 0) return undefined;
  const count = [...facts.values()].find(
    ({ key, values }) =>
      judged.get(key)?.role !== "score" &&
      TESTED.test(words(key)) &&
      values.every((value, row) => (value === 0) === rows.has(row)),
  );
  return count && { rows: [...rows], count: count.key };
}
