import { max, median, range } from "d3-array";
import type { Evidence } from "./evidence";
import { soundsLikeMethod } from "./method-names";
import { isScoreKind, nameCue, namesSplit } from "./names";

// A table with a row for each test may say how large each is, in columns that stand beside the models.

const TOPS = [1, 100];
const FEWEST_TESTS = 2;

/** The "models" of a transposed table that only describe its tests, such as `num_classes`. */
export function detailsOfTests({ table: { models, read }, facts }: Evidence): string[] {
  if (read.length !== 1 || !read[0].isTransposed || facts.size < FEWEST_TESTS) return [];
  const tests = [...facts.values()];
  const columns = models.map((_, at) =>
    tests.map(({ values }) => values[at]).filter(Number.isFinite),
  );
  const isNamed = (at: number): boolean => {
    const cue = nameCue(models[at]);
    return namesSplit(models[at]) || (!!cue && !isScoreKind(cue.kind) && cue.kind !== "difference");
  };
  const others = range(models.length).filter((at) => !isNamed(at));
  const isWhole = (at: number): boolean => columns[at].every(Number.isInteger);
  const areFractional = 2 * others.filter(isWhole).length < others.length;
  const usual = median(others, (at) => max(columns[at])) ?? NaN;
  const top = TOPS.find((each) => usual <= each) ?? Infinity;
  const isOffScale = (at: number): boolean => (median(columns[at]) ?? 0) > top;
  const isFlag = (at: number): boolean =>
    isWhole(at) && max(columns[at]) === 1 && columns[at].includes(0);
  const mayBeDetail = (at: number): boolean =>
    at >= 0 && at < models.length && !soundsLikeMethod(models[at]);

  const looksApart = (at: number): boolean =>
    mayBeDetail(at) && (isOffScale(at) || (areFractional && isFlag(at)));

  // Name and values must agree. Next to such a column the values are enough, and between two the name.
  const details = new Set(
    range(models.length).filter(
      (at) => mayBeDetail(at) && isNamed(at) && (isOffScale(at) || (areFractional && isWhole(at))),
    ),
  );
  for (const at of details) {
    for (const step of [-1, 1]) {
      const next = at + step;
      const liesBetween = mayBeDetail(next) && isNamed(next) && looksApart(next + step);
      if (looksApart(next) || liesBetween) details.add(next);
    }
  }
  return models.length - details.size < 2 ? [] : models.filter((_, at) => details.has(at));
}
