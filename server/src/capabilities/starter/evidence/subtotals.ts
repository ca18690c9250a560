import { deviation, extent, mean, min, sum, union } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { dirname } from "../../../base/paths";
import type { ColumnFacts } from "./facts";
import { namesSplit, totalInName } from "./names";

// Totals whose rule the table has too few rows, or too few of the parts, to prove.

const FEWEST_PARTS = 4;
const FEWEST_SUBJECTS = 3;
const FEWEST_ROWS = 8;
const ALL_TESTS = /^_*(all|overall|total)_*$/i;
/** These also name a test of its own, such as one on both kinds of input. */
const MAY_BE_ALL_TESTS = /^(pooled|merged)$/i;
/** `mmlu_pro` is a test of its own. */
const SUBJECT = /^[_ -](?!(pro|plus|redux|hard|v\d+)$)[^/]+$/i;
/** Of the gap between the best part and the worst. Weights by the number of items move a mean less. */
const NEAR = 0.15;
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
  if (folder && others.length > 0 && totalInName(total.slice(folder.length)) === "whole")
    return others;
  const pooled = testsPooledIn(total, scores, facts);
  if (pooled.length > (ALL_TESTS.test(dirname(total)) ? 0 : 1)) return pooled;
  // `map` beside `small/map` and `large/map`, or beside that of the luckiest run.
  const slices = folder ? [] : scores.filter((key) => key.endsWith(`/${total}`));
  if (slices.length > 1 || slices[0]?.startsWith("best")) return slices;
  const valuesOf = (key: string): Float64Array => facts.get(key)?.values ?? new Float64Array();
  const subjects = subjectsOf(total, scores);
  if (subjects.length >= FEWEST_SUBJECTS && isNearMean(valuesOf(total), subjects.map(valuesOf)))
    return subjects;
  if (namesTotal(total)) {
    const parts = partsByWords(total, scores);
    return straysFrom(valuesOf(total), parts.map(valuesOf)) ? [] : parts;
  }
  if (![inFolder[0], inFolder.at(-1)].includes(total)) return [];
  // Some rows of a published table may be stale.
  const strays = (): number[] => sidesOf(valuesOf(total), others.map(valuesOf)).map(Math.abs);
  if (isMeasureOfAll(total, others) && (mean(strays()) ?? 1) <= 0.5) return others;
  return !facts.get(total)?.cue && followsMean(valuesOf(total), others.map(valuesOf)) ? others : [];
}

/** `mmlu_stem` and `mmlu_law` for `mmlu`, and `mmlu_stem/acc` for `mmlu/acc`. */
function subjectsOf(total: string, scores: readonly string[]): string[] {
  const [test] = total.split("/", 1);
  const measure = total.slice(test.length);
  return scores.filter(
    (key) =>
      key.startsWith(test) &&
      SUBJECT.test(key.slice(test.length, key.length - measure.length)) &&
      key.endsWith(measure),
  );
}

/** `WinRate` beside only `law_WinRate`, `art_WinRate` and so on. Fewer may be `macro_f1` and `weighted_f1`. */
function isMeasureOfAll(total: string, others: readonly string[]): boolean {
  const isSlice = (key: string): boolean =>
    key.endsWith(total) &&
    /[_ .-]$/.test(key.slice(0, -total.length)) &&
    !namesTotal(key) &&
    !namesSplit(key);
  return others.length >= FEWEST_PARTS && others.every(isSlice);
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
  return liesAmong(own, parts) ? tests : [];
}

function namesTotal(name: string): boolean {
  const words = wordsOf(name);
  // `All BLEU` is one, and `all/f1` or `pass all` is not.
  return (
    !!totalInName(name) ||
    /^all($|[ _])/i.test(name) ||
    words.some((word) => /^(weighted|macro|micro)$/.test(word))
  );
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

function isNearMean(total: Float64Array, parts: Float64Array[]): boolean {
  const [offsets, spreads] = [[] as number[], [] as number[]];
  total.forEach((value, row) => {
    const [least = NaN, most = NaN] = extent(parts, (part) => part[row]);
    offsets.push(Math.abs(value - (mean(parts, (part) => part[row]) ?? NaN)));
    spreads.push(most - least);
  });
  return liesAmong(total, parts) && (mean(offsets) ?? NaN) <= NEAR * (mean(spreads) ?? NaN);
}

function liesAmong(total: Float64Array, parts: Float64Array[]): boolean {
  return sidesOf(total, parts).every((side) => side === 0);
}

/** Whether it always lies among the parts, and much closer to their mean than any of them does. */
function followsMean(total: Float64Array, parts: Float64Array[]): boolean {
  if (!areEnough(total, parts)) return false;
  const means = total.map((_, row) => mean(parts, (part) => part[row]) ?? NaN);
  const distance = (values: Float64Array): number | undefined =>
    deviation(values, (value, row) => value - means[row]);
  return liesAmong(total, parts) && (distance(total) ?? NaN) < 0.6 * (min(parts, distance) ?? NaN);
}
