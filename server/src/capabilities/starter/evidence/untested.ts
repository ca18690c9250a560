import { range } from "d3-array";
import { words } from "../../../results/table/vocabulary";
import type { Evidence } from "./evidence";
import { scoredFacts } from "./rows";
import { triesAt } from "./successes";

const TESTED =
  /^((n|num|total) )?(samples|items|examples|scored|evaluated|tested)$|^n$|^coverage( ?percent| pct)?$/;

/** Some rows, and the column of counts that sets them apart. */
export interface CountedRows {
  readonly rows: readonly number[];
  readonly count: string;
}

/** Rows in which nothing was scored. They have no share, and an error of 0 would lead. */
export function untestedRows(evidence: Evidence): CountedRows | undefined {
  const { table, facts, judged } = evidence;
  const scores = scoredFacts(evidence);
  for (const { key, values, outOf = [] } of scores) {
    // The share has taken the place of its own count.
    const rest = outOf.flatMap((other) => (other === key ? [] : (facts.get(other) ?? [])));
    const untried = range(values.length).filter(
      (row) => Number.isNaN(values[row]) && triesAt(rest, row) === 0,
    );
    if (rest.length > 0 && untried.length > 0) return { rows: untried, count: rest[0].key };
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
