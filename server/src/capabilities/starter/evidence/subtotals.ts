import { deviation, extent, mean, min, sum, union } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { dirname } from "../../../base/paths";
import type { ColumnFacts } from "./facts";
import { namesSplit, totalInName } from "./names";

// Totals whose rule the table has too few rows, or too few of the parts, to prove.

const FEWEST_PARTS = 4;
const FEWEST_ROWS = 8;
const ALL_TESTS = /^_*(all|overall|total)_*$/i;
/** These also name a test of its own, such as one on both kinds of input. */
const MAY_BE_ALL_TESTS = /^(pooled|merged)$/i;
const BREAKDOWN = /^(by|per)[_ ][^/]+\//i;

/** Those of `scores` that a column sums up, by its name or its values. None if it is no total. */
export function unprovedParts(
  total: string,
  scores: readonly string[],
  facts: ReadonlyMap<string, ColumnFacts>,
): string[] {
  const folder = total.slice(0, total.lastIndexOf("/") + 1);
  const inFolder = scores.filter((key) => key.startsWith(folder));
  const others = inFolder.filter((key) => key !== total);
  if (folder && totalInName(total.slice(folder.length)) === "whole") return others;
  const pooled = testsPooledIn(total, scores, facts);
  if (pooled.length > (ALL_TESTS.test(dirname(total)) ? 0 : 1)) return pooled;
  // `map` beside `small/map` and `large/map`, or beside that of the luckiest run.
  const slices = folder ? [] : scores.filter((key) => key.endsWith(`/${total}`));
  if (slices.length > 1 || slices[0]?.startsWith("best")) return slices;
  const valuesOf = (key: string): Float64Array => facts.get(key)?.values ?? new Float64Array();
  if (namesTotal(total)) {
    const parts = partsByWords(total, scores);
    return straysFrom(valuesOf(total), parts.map(valuesOf)) ? [] : parts;
  }
  const isAtEdge = [inFolder[0], inFolder.at(-1)].includes(total) && !facts.get(total)?.cue;
  return isAtEdge && followsMean(valuesOf(total), others.map(valuesOf)) ? others : [];
}

/** `law/f1` and `art/f1` for `all/f1`, and the same measure at any cutoff under `by_task/`. */
function testsPooledIn(
  total: string,
  scores: readonly string[],
  facts: ReadonlyMap<string, ColumnFacts>,
): string[] {
  const folder = dirname(total);
  const isPlainlyAll = ALL_TESTS.test(folder);
  if (!isPlainlyAll && !MAY_BE_ALL_TESTS.test(folder)) return [];
  // Beside splits, it includes what the models were tuned on.
  if ([...facts.keys()].some((key) => key.includes("/") && namesSplit(key.split("/")[0])))
    return [];
  const tests = scores.filter((key) => key !== total && key.endsWith(total.slice(folder.length)));
  const measureAt = (key: string): string | undefined => facts.get(key)?.cue?.word;
  const isSlice = (key: string): boolean =>
    BREAKDOWN.test(key) && measureAt(key) !== undefined && measureAt(key) === measureAt(total);
  if (isPlainlyAll) return [...union(tests, scores.filter(isSlice))];
  const [own, ...parts] = [total, ...tests].flatMap((key) => facts.get(key)?.values ?? []);
  return sidesOf(own, parts).every((side) => side === 0) ? tests : [];
}

function namesTotal(name: string): boolean {
  return !!totalInName(name) || wordsOf(name).some((word) => /^(weighted|macro|micro)$/.test(word));
}

/** "Code Python" and "Code Rust" for "Code Avg". */
function partsByWords(total: string, scores: readonly string[]): string[] {
  const own = wordsOf(total).filter((word) => !namesTotal(word));
  // Splitting a name into words is slow, and most lack one even as a substring.
  const parts = scores.filter(
    (key) =>
      own.every((word) => key.toLowerCase().includes(word)) &&
      own.every((word) => wordsOf(key).includes(word)) &&
      !namesTotal(key),
  );
  return own.length > 0 && parts.length > 1 ? parts : [];
}

/** A mean lies among its parts, and a sum above them. What does both, as a task called `mean` may, is neither. */
function straysFrom(total: Float64Array, parts: Float64Array[]): boolean {
  if (!areEnough(total, parts)) return false;
  const sides = sidesOf(total, parts);
  return [-1, 0, 1].every((side) => sum(sides, (own) => Number(own !== side)) > 1);
}

function areEnough(total: Float64Array, parts: Float64Array[]): boolean {
  return parts.length >= FEWEST_PARTS && total.filter(Number.isFinite).length >= FEWEST_ROWS;
}

/** For each row that has the total: whether it is below its parts (−1), among them (0) or above (1). */
function sidesOf(total: Float64Array, parts: Float64Array[]): number[] {
  return [...total].flatMap((value, row) => {
    const [least = NaN, most = NaN] = extent(parts, (part) => part[row]);
    return Number.isNaN(value) ? [] : Number(value > most) - Number(value < least);
  });
}

/** Whether it always lies among the parts, and much closer to their mean than any of them does. */
function followsMean(total: Float64Array, parts: Float64Array[]): boolean {
  if (!areEnough(total, parts)) return false;
  const means = total.map((_, row) => mean(parts, (part) => part[row]) ?? NaN);
  const distance = (values: Float64Array): number | undefined =>
    deviation(values, (value, row) => value - means[row]);
  const liesAmong = sidesOf(total, parts).every((side) => side === 0);
  return liesAmong && (distance(total) ?? NaN) < 0.6 * (min(parts, distance) ?? NaN);
}
