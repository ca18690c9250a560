import { deviation, greatest, group, mean, range } from "d3-array";
import { basename, dirname } from "../../../base/paths";
import { quote } from "../../../base/text";
import { correlationOf } from "./agreement";
import { type ColumnFacts, isBounded } from "./facts";
import { asScore, type Judgement } from "./judgement";
import { harmIn } from "./names";

// A few models show little on one test. Over several tests, a measure may plainly move with a known one.

const FEWEST_TESTS = 3;
const MOST_MEASURES = 30;
const CLOSE = 0.8;
const UNLIKELY = 0.001;

/** One measure's columns, by test. */
type Measure = Map<string, ColumnFacts>;

/** Gives an unknown measure the direction of a known one that it follows, across the models and from test to test. */
export function judgeAcrossTests(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const nested = columns.filter(({ key, column }) => !column.parts && key.includes("/"));
  const measures = [...group(nested, ({ key }) => basename(key)).values()].filter(
    ({ length }) => length >= FEWEST_TESTS,
  );
  if (measures.length > MOST_MEASURES) return;
  const isKnown = ({ key, cue, sign }: ColumnFacts): boolean =>
    judged.get(key)?.role === "score" && !!judged.get(key)?.direction && !!(cue ?? sign);
  const isUnknown = ({ key, cue, sign }: ColumnFacts): boolean => {
    const { role, direction, isDoubtful } = judged.get(key) ?? {};
    return !cue && !sign && !direction && (role === "score" || !!isDoubtful);
  };
  const known = measures.filter((kin) => kin.every(isKnown));
  for (const kin of measures.filter((each) => each.every(isUnknown))) {
    const links = known.map(([{ key }], at) => ({ key, r: linkOf(kin, byTest(known[at])) }));
    const best = greatest(links, ({ r }) => Math.abs(r));
    if (!best?.r || kin.every(({ isWhole }) => isWhole)) continue;
    const isHigher = best.r > 0 === (judged.get(best.key)?.direction === "higher");
    // Lengths and times follow the scores too, so the values or the name must be a measure's.
    if (!(isHigher ? kin.every(isBounded) : harmIn(basename(kin[0].key)))) continue;
    const reason = `from test to test it ${best.r > 0 ? "rises" : "falls"} with ${quote(basename(best.key))}`;
    for (const { key } of kin)
      judged.set(key, asScore(isHigher ? "higher" : "lower", reason, true));
  }
}

function byTest(kin: readonly ColumnFacts[]): Measure {
  return new Map(kin.map((facts) => [dirname(facts.key), facts]));
}

/** Their correlation within the tests. It is 0 unless it also holds once each model's own level is taken out, and is no mere copy. */
function linkOf(kin: readonly ColumnFacts[], known: Measure): number {
  const own = kin.filter(({ key }) => known.has(dirname(key)));
  const both = [own, own.flatMap(({ key }) => known.get(dirname(key)) ?? [])].map((tests) =>
    tests.map(zScores),
  );
  const [first, second] = both.map(joined);
  const [rest, otherRest] = both.map((tests) => joined(withoutLevels(tests)));
  const [{ r }, { r: ofRest }] = [correlationOf(first, second), correlationOf(rest, otherRest)];
  const freedom = (own.length - 1) * (kin[0].count - 1) - 1;
  const chance = Math.max(0, 1 - ofRest ** 2) ** (Math.max(0, freedom) / 2);
  return Math.abs(r) > CLOSE && Math.abs(r) < 0.9999 && r * ofRest > 0 && chance < UNLIKELY ? r : 0;
}

function zScores({ values }: ColumnFacts): Float64Array {
  const [centre, spread] = [mean(values) ?? NaN, deviation(values) ?? NaN];
  return values.map((value) => (value - centre) / spread);
}

function withoutLevels(tests: readonly Float64Array[]): Float64Array[] {
  const levels = range(tests.at(0)?.length ?? 0).map((row) => mean(tests, (own) => own[row]));
  return tests.map((own) => own.map((value, row) => value - (levels[row] ?? NaN)));
}

function joined(tests: readonly Float64Array[]): number[] {
  return tests.flatMap((own) => [...own]);
}
