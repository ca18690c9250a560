import type { Direction } from "../../../results";

/** A numeric column, as the search for a total sees it. Hints order the search and prove nothing. */
export interface NumericColumn {
  /** NaN where a row has no value. */
  readonly values: Float64Array;
  /** The unit of the last written digit: 0.1 for 85.3. */
  readonly step: number;
  /** Its name announces a total ("Average"), or a total of ranks ("Mean win rate"). */
  readonly announces?: "total" | "ranks";
  /** It is a size, a count or a cost, which a total seldom includes. */
  readonly isAside?: boolean;
  readonly direction?: Direction;
  /** A count in its name, as in "Retrieval (15 datasets)". */
  readonly count?: number;
  /** The start of its name, which the columns of one group share. */
  readonly prefix?: string;
  /** The end of its name, which one measure has on each of its tasks. */
  readonly suffix?: string;
}

/** What a missing part does to a row's total. */
export type GapRule = "exclude" | "renormalize" | "zero";

/** total = scale × the weighted mean of the parts + offset. Columns are given by their index. */
export interface Rule {
  readonly total: number;
  readonly parts: readonly number[];
  /** One for each part. It is negative where the part counts against the total. */
  readonly weights: readonly number[];
  /** `rank` is the arithmetic mean of the share of rivals beaten in each part. */
  readonly mean: "arithmetic" | "geometric" | "harmonic" | "rank";
  readonly scale: number;
  readonly offset: number;
  readonly gaps: GapRule;
}

export interface RecoveredRule extends Rule {
  /** How much less likely than not it is that chance gave so close a fit, in bits. */
  readonly support: number;
  /** The rule follows the total, but not within the table's rounding. */
  readonly isApproximate?: boolean;
}

/** At most this share of the rows may disagree with their own cells. */
export const STALE_SHARE = 0.3;

export function weightSum(weights: readonly number[]): number {
  return weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
}

/**
 * How far a row's total is from what the rule gives, and how far rounding alone could put it.
 * The error is NaN if the row cannot be compared. Under `rank`, `table` must hold the shares.
 */
export function deviation(
  rule: Rule,
  table: readonly NumericColumn[],
  row: number,
): { error: number; tolerance: number } {
  let sum = 0;
  let slack = 0;
  let weight = 0;
  let present = 0;
  for (let at = 0; at < rule.parts.length; at++) {
    const { values, step } = table[rule.parts[at]];
    const value = values[row];
    const share = Math.abs(rule.weights[at]);
    if (Number.isNaN(value)) {
      if (rule.gaps === "exclude") return { error: NaN, tolerance: 0 };
      if (rule.gaps === "zero") weight += share;
      continue;
    }
    present++;
    weight += share;
    if (rule.mean === "geometric") {
      sum += share * Math.log(value);
      slack += (share * step) / value;
    } else if (rule.mean === "harmonic") {
      sum += share / value;
      slack += (share * step) / value ** 2;
    } else {
      sum += rule.weights[at] * value + (rule.mean === "rank" && rule.weights[at] < 0 ? share : 0);
      slack += share * step;
    }
  }
  if (present === 0) return { error: NaN, tolerance: 0 };
  let mean = sum / weight;
  let slope = 1;
  if (rule.mean === "geometric") slope = mean = Math.exp(mean);
  if (rule.mean === "harmonic") slope = (mean = 1 / mean) ** 2;
  const total = table[rule.total];
  const ofParts = mean === 0 && slope === 0 ? 0 : Math.abs(rule.scale * slope * slack) / weight;
  return {
    error: total.values[row] - (rule.scale * mean + rule.offset),
    tolerance: ((total.step + ofParts) / 2) * (1 + 1e-9),
  };
}

/** How many rows are further from the rule than rounding could put them. */
export function missedRows(rule: Rule, table: readonly NumericColumn[]): number {
  return table[rule.total].values.reduce((missed, _, row) => {
    const { error, tolerance } = deviation(rule, table, row);
    return missed + Number(Math.abs(error) > tolerance);
  }, 0);
}

/** Empties some columns, so that no rule uses them and the others keep their positions. */
export function withoutColumns(
  table: readonly NumericColumn[],
  isLeftOut: (at: number) => boolean,
): NumericColumn[] {
  return table.map((column, at) =>
    isLeftOut(at) ? { ...column, values: column.values.map(() => NaN) } : column,
  );
}
