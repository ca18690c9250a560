import { deviation, greatest, max, mean, sum } from "d3-array";
import { meritsOf } from "../../../scoring/standings";
import type { ScoredColumn } from "./scales";

// Whether a way of dealing with gaps would crown another model than the results at hand do.

const ROUNDS = 30;
/** One far value must not outweigh all the other columns. */
const FURTHEST = 3;
/** In standard deviations: a model so little behind the strongest is a fair leader too. */
const CLOSE = 0.25;
/** A model with a smaller share of the columns is a rival only if it is far ahead in each, or the best. */
const COMPARABLE = 1 / 3;
const FAR = 1;
const MOST = 2 / 3;

/** Of the `models` with gaps that beat the best of the `ranked` on most of what they have, the fullest. */
export function unrankedRival(
  columns: readonly ScoredColumn[],
  ranked: readonly number[],
  models: readonly number[],
): number | undefined {
  const scores = columns.map(zScores);
  const leader = greatest(ranked, (row) => mean(scores, (own) => own[row]));
  if (leader === undefined) return undefined;
  const leadsOf = (row: number): number[] =>
    scores.map((own) => own[row] - own[leader]).filter((lead) => !Number.isNaN(lead));
  const tops = scores.map((own) => max(own));
  const topsAll = (row: number): boolean =>
    scores.every((own, at) => Number.isNaN(own[row]) || own[row] === tops[at]);
  const isRival = (row: number): boolean => {
    const leads = leadsOf(row);
    return (
      leads.length < columns.length &&
      (leads.length >= COMPARABLE * columns.length ||
        leads.every((lead) => lead > FAR) ||
        topsAll(row)) &&
      (sum(leads, Math.sign) > 0 || (sum(leads, Math.sign) === 0 && (mean(leads) ?? 0) > CLOSE)) &&
      // One far value must not hide a model that wins on the rest.
      ((mean(leads) ?? 0) > 0 || sum(leads, (lead) => Number(lead > 0)) > MOST * leads.length)
    );
  };
  return greatest(models.filter(isRival), (row) => leadsOf(row).length);
}

/** Whether the best of these models on `some` columns is about the best on `all`. */
export function leadsOnAll(
  some: readonly ScoredColumn[],
  all: readonly ScoredColumn[],
  rows: readonly number[],
): boolean {
  const [partial, whole] = [some, all].map(strengthsIn);
  const leader = greatest(rows, (row) => partial[row]) ?? NaN;
  return whole[leader] >= (max(rows, (row) => whole[row]) ?? NaN) - CLOSE;
}

function zScores({ facts, direction }: ScoredColumn): Float64Array {
  const values = meritsOf({ scores: facts.values, direction });
  const [centre, spread] = [mean(values) ?? NaN, deviation(values) || Infinity];
  return values.map((value) => Math.max(-FURTHEST, Math.min(FURTHEST, (value - centre) / spread)));
}

/**
 * Each model's mean z-score, allowing for the strength of those who took each test. A model with
 * under half of the results is drawn towards the middle.
 */
function strengthsIn(columns: readonly ScoredColumn[]): Float64Array {
  const scores = columns.map(zScores);
  const enough = columns.length / 2;
  let strengths = new Float64Array(scores.at(0)?.length ?? 0);
  for (let round = 0; round < ROUNDS; round++) {
    const [sums, counts] = [strengths.map(() => 0), strengths.map(() => 0)];
    for (const own of scores) {
      const field = mean(own, (score, row) => strengths[row] - score) ?? 0;
      for (const [row, score] of own.entries()) {
        if (Number.isNaN(score)) continue;
        sums[row] += score + field;
        counts[row]++;
      }
    }
    strengths = sums.map((total, row) => total / Math.max(counts[row], enough));
  }
  return strengths;
}
