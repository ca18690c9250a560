import { extent, quantileSorted, range } from "d3-array";
import {
  type DirectionClues,
  type DirectionSign,
  directionSign,
  WRITTEN_DIRECTION,
} from "../../../base/direction";
import { basename } from "../../../base/paths";
import type { Direction, ResultColumn } from "../../../results";
import { roundingStep } from "../../../results/rounding";
import {
  cueOfFractions,
  fieldErrorIn,
  isScoreKind,
  type NameCue,
  nameCue,
  namesRank,
  withoutErrorNote,
} from "./names";

/** Where nearly all of a column's values lie: up to 1, 10 or 100, or beyond. */
export type Magnitude = "fraction" | "small" | "percent" | "large";

/** What a numeric column shows by itself. */
export interface ColumnFacts {
  readonly column: ResultColumn;
  readonly key: string;
  /** The values with NaN for all that are not finite. */
  readonly values: Float64Array;
  readonly count: number;
  readonly distinct: number;
  readonly least: number;
  readonly middle: number;
  readonly most: number;
  readonly magnitude: Magnitude;
  readonly isWhole: boolean;
  /** Its cells say true or false. */
  readonly isBoolean?: boolean;
  /** For a count that is taken as a share: the keys that add up to the whole. */
  readonly outOf?: readonly string[];
  /** The unit of the last written digit. */
  readonly step: number;
  readonly cue?: NameCue;
  readonly sign?: DirectionSign;
  /** What its name and unit alone say, where the file says something too. */
  readonly ownSign?: DirectionSign;
}

export function factsOf(given: ResultColumn): ColumnFacts {
  const isTask = isTaskOfCounting(given);
  const role = namesRank(given.key) ? "rank" : isTask ? "score" : given.role;
  const column = role === given.role ? given : { ...given, role };
  const values = column.values.map((value) => (Number.isFinite(value) ? value : NaN));
  const known = values.filter(Number.isFinite).sort();
  const [least = NaN, most = NaN] = extent(known);
  const name =
    column.parts?.metric ?? (column.role === "score" ? withoutErrorNote(column.key) : column.key);
  const clues = { names: [name], units: [column.unit], largest: most };
  const ownSign = directionSign(clues);
  const isStated = column.direction !== undefined || WRITTEN_DIRECTION.test(name);
  const sign = isStated
    ? statedSign({ ...clues, stated: column.direction?.better }, least)
    : (ownSign ?? signInField(name, least));
  const areIntegers = known.every(Number.isInteger);
  const cue = areIntegers ? nameCue(name) : cueOfFractions(name);
  // "Rank" also names the task of reranking, and "Solved %" is no count.
  const isNoRank =
    sign?.because === "rank" && !isStated && most > column.values.length && !areIntegers;
  const isShare = column.unit === "%" || name.includes("%") || isTask;
  const isNoCount = (cue?.kind === "count" || cue?.isWeak) && !isScoreKind(cue.kind) && isShare;
  const isCount =
    cue !== undefined &&
    /^(total[ _]?)?(resolved|pass|hits)$/i.test(name.slice(name.lastIndexOf("/") + 1)) &&
    column.unit !== "%" &&
    areIntegers;
  return {
    column,
    key: column.key,
    values,
    count: known.length,
    distinct: new Set(known).size,
    least,
    middle: known[known.length >> 1],
    most,
    magnitude: column.unit === "%" ? "fraction" : magnitudeOf(known),
    isWhole: column.unit !== "%" && areIntegers,
    // Counts are exact. Other figures may have been rounded on the way, whatever digits they show.
    step: Math.max(
      column.resolution ?? roundingStep(known),
      areIntegers ? 0 : 1e-5 * Math.max(most, -least),
    ),
    cue: isNoCount ? undefined : isCount ? { ...cue, kind: "count" } : cue,
    sign: isNoRank ? undefined : sign,
    ownSign,
  };
}

/** Fractions under `NUM` or `Count` count nothing. */
function isTaskOfCounting({ key, values }: ResultColumn): boolean {
  return (
    /^(num|number|count)$/i.test(key) &&
    values.some((value) => value % 1 > 0) &&
    !values.some((value) => value > 1)
  );
}

function signInField(name: string, least: number): DirectionSign | undefined {
  return least >= 0 ? (fieldErrorIn(name) ?? fieldErrorIn(basename(name))) : undefined;
}

/** An arrow or a file says only which way is better. What is measured is in the rest of the name. */
function statedSign(clues: DirectionClues, least: number): DirectionSign | undefined {
  const name = clues.names[0].replace(WRITTEN_DIRECTION, "");
  const ofMeasure =
    directionSign({ ...clues, names: [name], stated: undefined }) ?? signInField(name, least);
  const sign = directionSign(clues) ?? ofMeasure;
  return sign?.better === "lower" && ofMeasure?.better === "lower"
    ? { ...sign, because: ofMeasure.because, quantity: ofMeasure.quantity }
    : sign;
}

/** A few values in percent among fractions leave it a column of fractions, for the checks to find. */
function magnitudeOf(sorted: Float64Array): Magnitude {
  // R² has no floor, so negative values count only where there are no others.
  const most = sorted[sorted.length - 1] > 0 ? sorted[sorted.length - 1] : -sorted[0];
  const usual = quantileSorted(sorted as unknown as number[], 0.75) ?? NaN;
  const hasStrays = usual <= 1 && usual > 0.05 && !sorted.some((value) => value > 1 && value < 10);
  if (most <= 1 + 1e-6 || (hasStrays && most <= 100 && sorted[0] >= 0)) return "fraction";
  return most <= 10 ? "small" : most <= 100 ? "percent" : "large";
}

/** What the models that have a cell of text wrote there. */
export function textsOf(column?: ResultColumn): string[] {
  return column?.texts?.().cells.flatMap((cell) => cell?.text ?? []) ?? [];
}

export function isBounded({ magnitude }: ColumnFacts): boolean {
  return magnitude === "fraction" || magnitude === "percent";
}

/** The last written digit, on the scale of a fraction, so that 0.815 is as coarse as 81.5. */
export function coarseness({ step, magnitude }: ColumnFacts): number {
  return step / { fraction: 1, small: 10, percent: 100, large: 100 }[magnitude];
}

/** The word that says what was measured. A benchmark's name says only on what. */
export function measureOf({ cue, sign }: ColumnFacts): string | undefined {
  return cue?.isBenchmark ? undefined : (cue?.word ?? sign?.because);
}

/** How often a run went wrong is reported beside the results, and is not the result. */
export function isMishap({ sign }: ColumnFacts): boolean {
  return sign?.better === "lower" && /^(invalid|illegal|timeout|crash)/.test(sign.because);
}

export function isFlag({ isWhole, least, most }: ColumnFacts): boolean {
  return isWhole && least >= 0 && most <= 1;
}

export function isFewValued({ count, distinct }: ColumnFacts): boolean {
  return count >= 4 && distinct <= count / 2;
}

export function isBestFirst(facts: ColumnFacts, direction?: Direction): boolean {
  return isSorted(facts, direction === "lower" ? 1 : -1);
}

/** So many different values are seldom in order by chance. */
const SORTED_BY_DESIGN = 6;

/** Whether the table lists its rows by this column: rising for 1, and falling for −1. */
export function isSorted(
  { values, distinct }: ColumnFacts,
  sign: 1 | -1,
  fewest = SORTED_BY_DESIGN,
): boolean {
  const known = values.filter(Number.isFinite);
  const isInOrder = (value: number, row: number): boolean =>
    row === 0 || sign * (value - known[row - 1]) >= 0;
  return distinct >= fewest && known.every(isInOrder);
}

/** Whether a formula gives each of the column's values, to within `slack`. */
export function follows(
  { values, least, most }: ColumnFacts,
  slack: number,
  valueAt: (row: number) => number,
): boolean {
  // Figures so coarse would give any small column.
  if (!(2 * slack < most - least)) return false;
  return values.every(
    (value, row) => Number.isNaN(value) || Math.abs(valueAt(row) - value) <= slack,
  );
}

export function rowsWith(columns: readonly ColumnFacts[]): number[] {
  return range(columns.at(0)?.values.length ?? 0).filter((row) =>
    columns.some(({ values }) => !Number.isNaN(values[row])),
  );
}
