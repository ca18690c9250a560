import { deviation, maxIndex, median, pairs, range, sort, sum } from "d3-array";
import { WRITTEN_DIRECTION } from "../../../base/direction";
import { averageRanks } from "../../../base/statistics";
import { quote } from "../../../base/text";
import type { Direction } from "../../../results";
import { words } from "../../../results/table/vocabulary";
import { meritsOf } from "../../../scoring/standings";
import { Consensus, correlationOf } from "./agreement";
import { type ColumnFacts, isBestFirst, isBounded, isSorted, measureOf } from "./facts";
import { asScore, type Judgement } from "./judgement";
import { benchmarkIn, harmIn, isScoreKind, namesRank, totalInName } from "./names";

// What a table's own order of its models, or its worst model, says about a column.

/** Papers list a few rows from worst to best, but not so many. */
export const FEWEST_LISTED = 10;
/** Nobody means so many unlike measures to count equally. */
export const MOST_MEASURES = 10;
const FEWEST_RANKED = 5;
const FEWEST_IN_ORDER = 3;
const OVERALL_RANK = /^((final|overall) )?(rank(ing)?|rang|place|platz)$/;
const CHANCE =
  /^(random|chance|dummy|majority)([ _-](baseline|guess(ing)?|choice|class|classifier|regressor))?$/i;
const FEWEST_BEATING_CHANCE = 5;

/** Which way is better, if a column of ranks follows this column and chance would not explain it. */
export function rankedBy(rank: ColumnFacts, facts: ColumnFacts): Direction | undefined {
  const [places, values] = [rank, facts].map(({ values: own }) =>
    averageRanks(
      own.map((value, row) => (Number.isNaN(rank.values[row] + facts.values[row]) ? NaN : value)),
    ),
  );
  const { r } = correlationOf(places, values);
  const rows = places.filter(Number.isFinite).length;
  if (rows < Math.max(FEWEST_RANKED, rank.count / 2) || Math.abs(r) < 0.995) return undefined;
  return r < 0 ? "higher" : "lower";
}

/** Whether the table's ranks follow this column or, if it has none, whether it lists the best in it first. */
export function ordersTable(
  facts: ColumnFacts,
  rank?: ColumnFacts,
  direction?: Direction,
): boolean {
  return rank
    ? rankedBy(rank, facts) !== undefined || followsRanks(rank, facts, direction)
    : isBestFirst(facts, direction);
}

/** Whether no model is better in this column than one that is ranked before it. */
export function keepsRanks(rank: ColumnFacts, facts: ColumnFacts, direction: Direction): boolean {
  const merits = meritsOf({ scores: facts.values, direction });
  const rows = range(merits.length).filter((row) => !Number.isNaN(rank.values[row] + merits[row]));
  const byRank = sort(
    rows,
    (row) => rank.values[row],
    (row) => -merits[row],
  );
  return pairs(byRank).every(([before, after]) => merits[before] >= merits[after]);
}

/** In a table too short for `rankedBy`: whether each model is better in this column than those ranked after it. */
export function followsRanks(
  { values: ranks, count, least }: ColumnFacts,
  facts: ColumnFacts,
  direction?: Direction,
): boolean {
  if (count >= FEWEST_RANKED || least !== 1 || !direction) return false;
  const merits = meritsOf({ scores: facts.values, direction });
  return ranks.every((rank, row) =>
    ranks.every((later, other) => !(later > rank) || merits[row] > merits[other]),
  );
}

/** Unlike `f1_rank`, it names no measure that it goes by. */
export function isOverallRank({ key }: ColumnFacts): boolean {
  return OVERALL_RANK.test(words(key)) || namesRank(key);
}

/** Unlike an index, which only numbers the rows. It may have ties, or rank by one measure. */
export function isRanking({ column, key }: ColumnFacts): boolean {
  return column.role === "rank" && (/rank|rang|plac|platz|pos/i.test(key) || namesRank(key));
}

/** The column in which the table ranks all its rows against each other. */
export function rankColumnOf(columns: Iterable<ColumnFacts>): ColumnFacts | undefined {
  return [...columns].find(
    (facts) =>
      // The rank of a LoRA adapter is 4, 8 or 16.
      facts.most <= 1.2 * facts.values.length &&
      isRanking(facts) &&
      facts.distinct > 0.8 * facts.values.length,
  );
}

/** Whether the mean of these scores would hardly follow the table's own ranks. */
export function contradictsRanks(
  rank: ColumnFacts,
  scores: readonly ColumnFacts[],
  judged: ReadonlyMap<string, Judgement>,
): boolean {
  const areSettled = scores.length > 0 && scores.every(({ key }) => judged.get(key)?.direction);
  if (!areSettled || rank.count < FEWEST_RANKED || rank.least !== 1 || !isOverallRank(rank))
    return false;
  const merits = scores.map(({ key, values }) => ({
    key,
    // As ranks, 1 for the best, since one far value would drown the others.
    values: averageRanks(meritsOf({ scores: values, direction: judged.get(key)?.direction })),
  }));
  return new Consensus(merits, rank.values.length).agreementWith(rank).r < 0.5;
}

/** Which way is better, if the table lists its best model in this column first. */
export function listedBy(facts: ColumnFacts, judgement?: Judgement): Direction | undefined {
  const direction =
    judgement?.direction ?? (facts.distinct >= FEWEST_LISTED ? "higher" : undefined);
  const hasFirst = !Number.isNaN(facts.values[0]);
  return direction && hasFirst && isBestFirst(facts, direction) ? direction : undefined;
}

/** Whether a long table starts at the lowest of this column, and none of `named` says what it measures. It may then be a loss. */
export function listsLowestFirst(facts: ColumnFacts, named: readonly ColumnFacts[]): boolean {
  const isKnown = ({ cue, sign }: ColumnFacts): boolean =>
    sign?.from === "file" || (isScoreKind(cue?.kind) && cue?.kind !== "score" && !cue?.isBenchmark);
  const areBenchmarks = 2 * named.filter(({ cue }) => cue?.isBenchmark).length >= named.length;
  return (
    facts.distinct >= FEWEST_LISTED && isSorted(facts, 1) && !named.some(isKnown) && !areBenchmarks
  );
}

/** A table may write `AUC ↓` over the column that it is sorted by, the best first. Other arrows would show that it means a direction. */
export function askAboutSortingArrows(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const marked = columns.filter(({ key }) => WRITTEN_DIRECTION.test(key));
  if (marked.length !== 1) return;
  const [facts] = marked;
  const { key, cue, sign } = facts;
  const isMerit = (isScoreKind(cue?.kind) || totalInName(key) === "whole") && !harmIn(key);
  // `MIA AUC ↓` may well be meant.
  const fewest = words(key).includes(" ") ? undefined : FEWEST_IN_ORDER;
  if (/[↓⬇⏬]/.test(key) && isMerit && !sign?.quantity && isSorted(facts, -1, fewest))
    judged.set(key, asScore(undefined, "its arrow may only say that the table is sorted by it"));
}

/** A row such as "Random" at one end of a column settles an open direction, and reopens a thin one that would let it lead. */
export function settleByChance(
  models: readonly string[],
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const row = models.findIndex((name) => CHANCE.test(name));
  // Among so many, a name sounds like an error by chance.
  const areTasks = columns.filter(({ cue, sign }) => !cue && !sign).length > 0.9 * columns.length;
  for (const { key, values, least, most, distinct } of row < 0 ? [] : columns) {
    const { role, direction, isDoubtful } = judged.get(key) ?? {};
    const isAtEnd = values[row] === least || values[row] === most;
    if (role !== "score" || !isAtEnd || distinct < FEWEST_BEATING_CHANCE) continue;
    const [better, name] = [
      values[row] === least ? "higher" : "lower",
      quote(models[row]),
    ] as const;
    if (!direction) judged.set(key, asScore(better, `${name} is at its other end`, true));
    else if (direction !== better && (isDoubtful || (direction === "lower" && areTasks)))
      judged.set(key, asScore(undefined, `${name} would be the best in it`));
  }
}

/**
 * Whether a mean of these scores would need a question or leave out the first row, or would mix
 * measures that are many, point both ways or crown another model.
 */
export function areInDoubt(scores: readonly [ColumnFacts, Judgement | undefined][]): boolean {
  const measures = scores.filter(([{ cue }]) => cue && !cue.isBenchmark);
  const directions = new Set(scores.map(([, judgement]) => judgement?.direction));
  const kinds = new Set(scores.flatMap(([facts]) => measureOf(facts) ?? []));
  // An Elo rating and a rate have no scale in common.
  const mixesRatings =
    measures.some(([{ cue }]) => cue?.kind === "unbounded") &&
    scores.some(([facts]) => (facts.cue ? facts.cue.kind === "proportion" : isBounded(facts)));
  return (
    scores.some(([{ values }, judgement]) => !judgement?.direction || Number.isNaN(values[0])) ||
    measures.length > MOST_MEASURES ||
    (kinds.size > 2 &&
      2 * kinds.size > scores.length &&
      (directions.size > 1 || !isLedByFirst(scores))) ||
    (mixesRatings && !isLedByFirst(scores))
  );
}

/** Whether these are unlike measures, on most of which one model beats the table's first row. */
export function outvotesFirst(scores: readonly [ColumnFacts, Judgement | undefined][]): boolean {
  const measures = scores.map(([facts]) => measureOf(facts));
  // Among many columns, one is in order by chance.
  if (measures.length > MOST_MEASURES) return false;
  if (measures.includes(undefined) || new Set(measures).size < 2) return false;
  // A table of several benchmarks has to be sorted by one.
  if (new Set(scores.flatMap(([{ key }]) => benchmarkIn(key) ?? [])).size > 1) return false;
  const merits = scores.map(([{ values }, judgement]) =>
    meritsOf({ scores: values, direction: judgement?.direction }),
  );
  // A first row that is among the worst on the rest is rather first by accident of the sorting.
  const isStrong = (own: Float64Array): boolean => own[0] >= (median(own) ?? NaN);
  return (
    merits.every(isStrong) &&
    merits[0].some((_, row) => sum(merits, (own) => Number(own[row] > own[0])) > merits.length / 2)
  );
}

function isLedByFirst(scores: readonly [ColumnFacts, Judgement | undefined][]): boolean {
  const merits = scores.map(([{ values }, judgement]) =>
    meritsOf({ scores: values, direction: judgement?.direction }),
  );
  const spreads = merits.map((own) => deviation(own) || Infinity);
  return maxIndex(merits[0], (_, row) => sum(merits, (own, at) => own[row] / spreads[at])) === 0;
}
