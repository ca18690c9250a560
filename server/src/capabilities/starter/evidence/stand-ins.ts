import { groups } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { ColumnFacts } from "./facts";
import { attribute, type Judgement } from "./judgement";
import { ordersTable, rankColumnOf } from "./order";

// Some measures stand for others beside them, as a total does for its parts.

const FEWEST_TESTS = 10;
const STRICT_MAP = / m ?ap ?(?:0 )?50? (?:0 )?95 /;
const AFTER = /^ after | after $/;
/** Beside these, `before` and `after` are classes of a relation in time. */
const RELATION = / (?:vague|equal|simultaneous|overlap|includes) /;
const LOOSE_MAP = / m ?ap ?(?:0 )?50? /;

/** A measure, and those that it stands for. The rest of their names must be the same. */
const STAND_INS: [measure: RegExp, others: RegExp][] = [
  // Models are tuned on the validation split.
  [/ (?:(?:public |private )?test|hold ?out) /, / (?:val|valid|validation|dev|eval|cv(?: mean)?) /],
  [AFTER, /^ before | before $/],
  [/ macro avg /, / weighted avg /],
  [/ (?:fine ?tuned|model) /, / (?:base|baseline) /],
  // The measure itself, whose rest is all of its name.
  [/^ /, /^ baseline /],
  [STRICT_MAP, / (?:m ?ap ?(?:0 )?(?:50?|75)|f ?1(?: 50| 75)?|precision|recall) /],
  [/ m?ap /, / m?ap ?(?:50|75|[sml]) /],
  [
    / f(?: ?1(?: score)?| ?score| measure) /,
    / (?:precision|prec|recall|rec|[pr](?= $))(?: score)? /,
  ],
  [/ (?:length controlled|lc) win ?rate /, / (?:discrete )?win ?rate /],
  [/ rmse /, / mse /],
  [/ score $/, / score raw $/],
  [/ test /, / test ?mini /],
  [/ top 1 /, / top (?:[2-9]|\d\d+) /],
  [/ acc(?:uracy)? /, / top (?:[2-9]|\d\d+) acc(?:uracy)? /],
  [/ pass at 1 /, / pass at (?:[2-9]|\d\d+) /],
];

/** F1 counts in place of its precision and recall, and a measure on the test split in place of the same on validation. */
export function withoutStoodFor(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
  references: readonly number[],
): void {
  // People are often tried on a sample alone.
  const modelsWith = ({ count, values }: ColumnFacts): number =>
    count - references.filter((row) => !Number.isNaN(values[row])).length;
  const rank = rankColumnOf(columns);
  // The table's own order says more than any custom.
  const setsOrder = (facts: ColumnFacts): boolean =>
    ordersTable(facts, rank, judged.get(facts.key)?.direction);
  const isScore = ({ key, column }: ColumnFacts): boolean =>
    judged.get(key)?.role === "score" && !column.parts;
  const mayBeScore = (facts: ColumnFacts): boolean =>
    isScore(facts) || (judged.get(facts.key)?.isDoubtful === true && !facts.column.parts);
  const names = new Map(
    columns
      .filter(mayBeScore)
      .map(({ key }) => [key, ` ${wordsOf(key.replace(/(?<=pass) ?@/i, " at ")).join(" ")} `]),
  );
  const restOf = (key: string, part: RegExp): string | undefined => {
    const name = names.get(key) ?? "";
    return part.test(name) ? name.replace(part, " * ") : undefined;
  };
  const copied = copiedScores(columns.filter(isScore), restOf);
  for (const [measure, others] of STAND_INS) {
    if (measure === AFTER && [...names.values()].some((name) => RELATION.test(name))) continue;
    const scores = columns.filter(isScore);
    const standIns = new Map(
      scores.map((facts) => [restOf(facts.key, measure), copied.get(facts) ?? facts]),
    );
    standIns.delete(undefined);
    const keys = new Set(scores.map(({ key }) => key));
    const all = columns.filter(mayBeScore).flatMap((facts): [ColumnFacts, ColumnFacts][] => {
      const { key } = facts;
      // `small/recall` is a slice of `recall`.
      const whole = keys.has(basename(key)) ? basename(key) : key;
      const standIn = standIns.get(restOf(key, others)) ?? standIns.get(restOf(whole, others));
      return standIn && standIn !== facts ? [[facts, standIn]] : [];
    });
    // A measure that gives way on many tests must not count on the rest.
    const pairs = groups(all, ([{ key }]) => basename(key)).flatMap(([, kin]) => {
      const fit = kin.filter(
        ([facts, standIn]) =>
          modelsWith(standIn) + failuresIn(facts, standIn) >= modelsWith(facts) &&
          standIn.distinct > 1,
      );
      return kin.length >= FEWEST_TESTS && 3 * fit.length > kin.length ? kin : fit;
    });
    if (pairs.some(([facts, standIn]) => setsOrder(facts) && !setsOrder(standIn))) continue;
    for (const [facts, standIn] of pairs) {
      const { key } = facts;
      const { direction } = judged.get(key) ?? {};
      judged.set(
        key,
        attribute(`${quote(standIn.key)} counts in its place`, {
          direction,
          isZeroInGaps: failuresIn(facts, standIn) > 0,
        }),
      );
    }
  }
  for (const [{ key }, source] of copied) {
    const reason = `for some models it only copies ${quote(source.key)}`;
    judged.set(key, attribute(reason, { direction: "higher", isDoubtful: true }));
  }
}

/** How many models lack the stand-in where this is 0, as they lack an F1 where nothing was recalled. */
function failuresIn({ values }: ColumnFacts, standIn: ColumnFacts): number {
  return values.filter((value, row) => value === 0 && Number.isNaN(standIn.values[row])).length;
}

/** A mAP over stricter overlaps is below the loose one, unless the model is perfect or finds nothing. */
function copiedScores(
  scores: readonly ColumnFacts[],
  restOf: (key: string, part: RegExp) => string | undefined,
): Map<ColumnFacts, ColumnFacts> {
  const isStrict = ({ key }: ColumnFacts): boolean => restOf(key, STRICT_MAP) !== undefined;
  const loose = new Map(
    scores.flatMap((facts) => (isStrict(facts) ? [] : [[restOf(facts.key, LOOSE_MAP), facts]])),
  );
  return new Map(
    scores.filter(isStrict).flatMap((strict) => {
      const source = loose.get(restOf(strict.key, STRICT_MAP));
      const top = strict.magnitude === "fraction" ? 1 : 100;
      const isCopy = (value: number, row: number): boolean =>
        value === source?.values[row] && value > 0.1 * top && value < 0.95 * top;
      return source && strict.values.filter(isCopy).length > 1 ? [[strict, source]] : [];
    }),
  );
}
