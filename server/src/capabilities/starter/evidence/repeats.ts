import { group, sort } from "d3-array";
import { dirname } from "../../../base/paths";
import { quote } from "../../../base/text";
import { correlationOf } from "./agreement";
import { coarseness, type ColumnFacts, measureOf } from "./facts";
import { attribute, type Judgement } from "./judgement";

// A copy of a score, its percentage beside its fraction, or an error rate beside its accuracy, counts once.

/** Every pair of scores is compared, up to so many. Among more, only those of one test are. */
const MOST_COMPARED = 60;
/** That two columns agree in every row by chance. */
const UNLIKELY = 1e-5;
const FEWEST_COARSE = 5;
/** Two tests may share a few scores, but not so many. */
const FEWEST_COPIED = 8;
const VAGUE = /^(score|err(or)?)?$/;

type Conversion = (x: number) => number;

const RESCALINGS: Conversion[] = [(x) => 100 * x, (x) => x / 100, (x) => 10 * x, (x) => x / 10];
const COMPLEMENTS: Conversion[] = [(x) => 1 - x, (x) => 100 - x];

export function withoutRepeats(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const scores = columns.filter(
    (facts) => judged.get(facts.key)?.role === "score" && !facts.column.parts && isTelling(facts),
  );
  const sets = group(scores, ({ key }) => (scores.length > MOST_COMPARED ? dirname(key) : ""));
  for (const set of [...sets.values()].filter(({ length }) => length <= MOST_COMPARED)) {
    const clearestFirst = sort(
      set,
      ({ key }) => !judged.get(key)?.direction,
      (facts) => VAGUE.test(measureOf(facts) ?? ""),
    );
    const kept: ColumnFacts[] = [];
    for (const facts of clearestFirst) {
      const same = kept.find((other) => other.count === facts.count && repeats(facts, other));
      const { direction } = judged.get(facts.key) ?? {};
      if (same)
        judged.set(
          facts.key,
          attribute(`it repeats ${quote(same.key)}`, { direction, isRepeat: true }),
        );
      else kept.push(facts);
    }
  }
}

/** Whether a match would be no accident. Zeros and full marks are common to all columns. */
function isTelling(facts: ColumnFacts): boolean {
  const own = new Set(facts.values.filter((value) => value > 0 && value !== 1 && value !== 100));
  return facts.distinct >= FEWEST_COARSE || coarseness(facts) ** own.size < UNLIKELY;
}

function repeats(facts: ColumnFacts, other: ColumnFacts): boolean {
  const holds = (convert: Conversion): boolean => {
    const slack = facts.step + Math.abs(convert(other.step) - convert(0));
    return facts.values.every(
      (value, row) => !(Math.abs(value - convert(other.values[row])) > slack),
    );
  };
  const [own, others] = [facts, other].map(measureOf);
  const areOfOneTest =
    !!own && !!others && own !== others && dirname(facts.key) === dirname(other.key);
  // Two tests of a few items may well have the same scores, or opposite ones.
  const mayComplete =
    facts.distinct >= FEWEST_COARSE ||
    (areOfOneTest && coarseness(facts) ** facts.distinct < UNLIKELY ** 2);
  const conversions = [...RESCALINGS, ...(mayComplete ? COMPLEMENTS : [])];
  const isCopy =
    (areOfOneTest || facts.distinct >= FEWEST_COPIED) &&
    facts.values.every((value, row) => Object.is(value, other.values[row]));
  return (
    Math.abs(correlationOf(facts.values, other.values).r) > 0.999 &&
    (isCopy || conversions.some(holds))
  );
}
