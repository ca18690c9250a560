import { extent, groups, max, median, min, nice } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { powerOfTen } from "../../../base/powers";
import type { Direction } from "../../../results";
import type { Evidence } from "../evidence/evidence";
import { type ColumnFacts, measureOf } from "../evidence/facts";
import type { Judgement } from "../evidence/judgement";
import type { Answers } from "../protocol";

export const scaleId = (key: string): string => `scale ${key}`;

/** No test is so hard that this would be the best percentage on it. */
const PLAINLY_A_FRACTION = 0.3;
const FEWEST_TO_FILL = 20;
const MOST_UNLIKE = 10;
const RATINGS_SAMPLED = 20;
const MOST_WIDENED = 4;
/** These have no upper end, but tables give them out of 1 or 100. */
const GIVEN_AS_SHARE =
  /[as]pe$|^(lpips|edit distance|illegal|invalid|errors|crashes|defects|failures|timeouts|hallucinations|violations)$/;

/** Judges give marks out of 5 or 10 under these names too. */
const RATED = /^(faithfulness|accuracy|specificity)$/;

export interface ScoredColumn {
  readonly facts: ColumnFacts;
  readonly direction?: Direction;
}

export interface Goalposts {
  /** Absent while the scale is an open question. */
  readonly range?: readonly [number, number];
  readonly isLog?: boolean;
  /** The measure has no floor, and values below the range count as its lower end. */
  readonly isFloorless?: boolean;
  /** Where the values leave the scale open, what they might be out of. */
  readonly tops?: readonly number[];
}

/** The scales at which a table's other scores lie. */
interface PeerScales {
  readonly hasPercent: boolean;
  readonly hasFraction: boolean;
  readonly ratings: readonly ColumnFacts[];
  readonly percentStep: number;
}

export function columnsToScore(
  evidence: Evidence,
  roles: ReadonlyMap<string, Judgement>,
): ScoredColumn[] {
  return [...evidence.facts.values()].flatMap((facts) => {
    const judgement = roles.get(facts.key);
    return judgement?.role === "score" ? [{ facts, direction: judgement.direction }] : [];
  });
}

/** Whether the raw values may be averaged: one metric, or all the same measure. */
export function shareOneScale(columns: readonly ScoredColumn[]): boolean {
  const measures = new Set(
    columns.map(
      ({ facts: { sign, cue, column } }) =>
        `${sign?.better === "lower" ? sign.because : cue?.word} ${column.unit}`,
    ),
  );
  const directions = new Set(columns.map(({ direction }) => direction));
  const magnitudes = new Set(columns.map(({ facts }) => facts.magnitude));
  if (columns.length === 1) return true;
  if (directions.size > 1 || measures.size > 1) return false;
  if (directions.has("higher") && (magnitudes.has("fraction") || magnitudes.has("percent")))
    return columns.every(({ facts }) => facts.cue?.kind === "unbounded");
  // The largest of some errors in unlike units would decide their mean.
  const [least = 0, most = 0] = extent(columns, ({ facts }) => Math.abs(facts.middle));
  if (most > MOST_UNLIKE * least && columns.every(({ facts }) => !isRate(facts))) return false;
  return (
    magnitudes.size === 1 ||
    !magnitudes.has("fraction") ||
    columns.every(({ facts }) => !isRate(facts))
  );
}

/** A cost of 0.002 lies between 0 and 1 too, but 1 is no bound of it. */
function isRate({ sign, cue, column, least, most }: ColumnFacts): boolean {
  if (cue?.kind === "unbounded" || cue?.kind === "speed" || (least < 0 && most <= 0)) return false;
  if (column.unit === "%" || sign?.better !== "lower") return true;
  return (sign.quantity ?? "rate") === "rate" || GIVEN_AS_SHARE.test(sign.because);
}

function mayBeRating({ magnitude, least, cue }: ColumnFacts): boolean {
  return magnitude === "small" && least >= 1 && (cue?.kind === "score" || cue?.kind === "rating");
}

/** Whether it is one of these ratings: on their scale, and with a bare name or one that starts as theirs does. */
function isRated({ key, cue, least, most }: ColumnFacts, ratings: readonly ColumnFacts[]): boolean {
  if (!RATED.test(cue?.word ?? "") || least < 1) return false;
  const [first, ...more] = wordsOf(basename(key));
  const passesFive = most > 5;
  return ratings
    .filter((rating) => (passesFive ? rating.most > 5 : rating.most <= 5))
    .some((rating) => more.length === 0 || wordsOf(basename(rating.key))[0] === first);
}

export function hasOwnBounds(facts: ColumnFacts): boolean {
  return facts.magnitude !== "large" && isRate(facts);
}

/** Fixed bounds for each column, so that no score depends on who else is listed. */
export function goalpostsOf(
  columns: readonly ScoredColumn[],
  answers: Answers,
): Map<string, Goalposts> {
  const has = (magnitude: string): boolean =>
    columns.some(
      ({ facts }) =>
        facts.magnitude === magnitude &&
        facts.most >= PLAINLY_A_FRACTION &&
        facts.column.unit !== "%" &&
        isRate(facts),
    );
  const peers = {
    hasPercent: has("percent"),
    hasFraction: has("fraction"),
    ratings: columns
      .flatMap(({ facts }) => (mayBeRating(facts) ? facts : []))
      .slice(0, RATINGS_SAMPLED),
    percentStep:
      median(columns, ({ facts }) => (facts.magnitude === "percent" ? facts.step : undefined)) ?? 0,
  };
  const all = new Map<string, Goalposts>(
    columns.map((column) => {
      const own = goalposts(column, peers);
      const top = Number(answers[scaleId(column.facts.key)]);
      return [column.facts.key, own.tops?.includes(top) ? { ...own, range: [0, top] } : own];
    }),
  );
  shareRanges(columns, all);
  return all;
}

/** Gives each rate one range on all its tests. */
function shareRanges(columns: readonly ScoredColumn[], all: Map<string, Goalposts>): void {
  const rates = columns.filter(({ facts }) => hasOwnBounds(facts) && facts.key.includes("/"));
  for (const [, kin] of groups(rates, ({ facts }) => basename(facts.key))) {
    if (!measureOf(kin[0].facts)) continue;
    const keys = kin.map(({ facts }) => facts.key);
    const range = commonRange(keys.flatMap((key) => all.get(key) ?? []));
    if (range) for (const key of keys) all.set(key, { ...all.get(key), range });
  }
}

/** One far value on a test must not make that test count for less. Fractions and percentages have no range in common. */
function commonRange(kin: readonly Goalposts[]): Goalposts["range"] {
  const ranges = kin.flatMap(({ range, tops, isLog }) => (range && !tops && !isLog ? [range] : []));
  const [least = NaN, most = NaN] = extent(ranges, ([low, high]) => high - low);
  return ranges.length === kin.length && most <= MOST_WIDENED * least
    ? [min(ranges, ([low]) => low) ?? 0, max(ranges, ([, high]) => high) ?? 1]
    : undefined;
}

function goalposts(
  { facts, direction }: ScoredColumn,
  { hasPercent, hasFraction, ratings, percentStep }: PeerScales,
): Goalposts {
  const { least, most, magnitude, cue, key } = facts;
  const outOf = (top: number): Goalposts => ({
    range: [least < -0.05 * top && least !== -1 ? -top : 0, top],
  });
  const stated = /(?:out of |\(0 ?[-–] ?|\(1 ?[-–] ?|\(\/ ?)(5|10|100)\b/.exec(key)?.[1];
  if (stated && most <= Number(stated)) return outOf(Number(stated));
  if (/^r[\W_]?(2|squared)$/.test(cue?.word ?? "") && least < -1 && most <= 1)
    return facts.middle > -1
      ? { range: [-1, 1], isFloorless: true }
      : aroundValues(facts, direction);
  if (facts.column.unit === "%") return outOf(1);
  if (!hasOwnBounds(facts)) return aroundValues(facts, direction);
  if (magnitude === "percent") return outOf(100);
  if (magnitude === "fraction") {
    // Beside percentages, 0.2 may be a fifth or a five-hundredth.
    if (!hasPercent || most >= PLAINLY_A_FRACTION) return outOf(1);
    if (key.includes("%")) return outOf(100);
    // Percentages need two decimals fewer than fractions do.
    if (hasFraction || facts.step < percentStep / 50) return { tops: [1, 100], ...outOf(1) };
    return direction === "lower" ? { tops: [1, 100], ...outOf(1) } : { tops: [1, 100] };
  }
  if (cue?.kind === "rating") return outOf(most > 5 || cue.word.includes("bench") ? 10 : 5);
  // A percentage seldom has just this for its best value.
  if (!cue && (most === 5 || most === 10) && !facts.isWhole) return outOf(most);
  const tops = most > 5 ? [10, 100] : [5, 10, 100];
  // A hard test's percentages crowd near 0, and do not fill the scale to just under 10.
  const fillsTen = facts.count >= FEWEST_TO_FILL && most >= 9 && facts.middle >= 4;
  const isLowPercent =
    (cue?.kind === "proportion" && !isRated(facts, ratings)) ||
    key.includes("%") ||
    (hasPercent && !fillsTen && (least < 1 || least < 0.35 * most || direction === "lower"));
  if (isLowPercent) return outOf(100);
  if (direction === "lower" || (least < 0 && least !== -1)) return aroundValues(facts, direction);
  return hasPercent || hasFraction ? { tops } : { tops, range: [0, tops[0]] };
}

/** Round bounds around a measure that has none of its own. */
function aroundValues({ least, most, cue }: ColumnFacts, direction?: Direction): Goalposts {
  if (least > 0 && most > 30 * least && direction === "lower")
    return {
      range: [powerOfTen(Math.floor(Math.log10(least))), powerOfTen(Math.ceil(Math.log10(most)))],
      isLog: true,
    };
  const hasZero = least >= 0 && (cue?.kind !== "unbounded" || least === most);
  const [low, high] = nice(hasZero ? 0 : least, least === most ? Math.max(most, 0) : most, 4);
  return { range: low < high ? [low, high] : [low, low + 1] };
}
