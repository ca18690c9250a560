import { groups } from "d3-array";
import { directionSign, wordsOf } from "../../../base/direction";
import { dirname } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { ResultsTable } from "../../../results";
import { type Evidence, numbersIn, type TestEvidence } from "./evidence";
import type { ColumnFacts } from "./facts";
import { asScore, attribute, type Judgement } from "./judgement";
import { harmIn, isOfTraining, isScoreKind, nameCue, namesSplit, totalInName } from "./names";
import { outcomesIn } from "./outcomes";
import { referenceRows } from "./reference-rows";
import { withoutEarlierStages } from "./stages";
import { withoutStoodFor } from "./stand-ins";
import { findTotals, type Total, type Totals } from "./totals";

const FEWEST_TESTS = 3;

/** Each test is judged as it would be alone: by its own title, order, ranks and total. */
export function joinTests(table: ResultsTable, tests: readonly TestEvidence[]): Evidence {
  const own = new Map(
    tests.flatMap((test) =>
      judgementsOf(test).map(([key, each]) => [
        test.prefix + key,
        doubtFromTitle(test.prefix, each) ?? each,
      ]),
    ),
  );
  for (const [key, judgement] of byMostTests(tests, own)) own.set(key, judgement);
  const rules = tests.flatMap(({ prefix, totals }) =>
    [...(totals.main ? [] : totals.rules)].map(([key, rule]): [string, Total] => [
      prefix + key,
      { ...rule, parts: rule.parts.map((part) => prefix + part) },
    ]),
  );
  const unknown = attribute("nothing shows that it is a score", { isDoubtful: true });
  const outcomes = outcomesIn(table).filter(({ key }) => own.get(key)?.role === "score");
  const numeric = [...outcomes, ...numbersIn(table)];
  const judged = new Map([...table.columns.keys()].map((key) => [key, own.get(key) ?? unknown]));
  const references = referenceRows(table.models);
  // The splits within one file are joined only if the user says so.
  const isOneFile = table.read.every(({ path }) => path === table.read[0].path);
  for (const revise of isOneFile ? [] : [withoutTraining, withoutStoodFor, withoutEarlierStages])
    revise(numeric, judged, references);
  const scores = numeric.filter(({ key }) => judged.get(key)?.role === "score");
  let totals: Totals | undefined;
  return {
    table,
    facts: new Map(numeric.map((facts) => [facts.key, facts])),
    judged,
    get totals(): Totals {
      return (totals ??= { rules: new Map([...sumsAmong(scores, judged), ...rules]) });
    },
    tests,
  };
}

/** A test that is named after the training, beside another split. */
function withoutTraining(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  const scores = columns.filter(({ key }) => judged.get(key)?.role === "score");
  const training = scores.filter(({ key }) => isOfTraining(key));
  // Beside `hotel` and `taxi`, it is a domain.
  if (
    !scores.some(
      ({ key }) =>
        !isOfTraining(key) &&
        wordsOf(dirname(key)).some((word) => word === "eval" || namesSplit(word)),
    )
  )
    return;
  for (const { key } of training) judged.set(key, attribute("it describes the training"));
}

/** The tests that only add up others, or are named as their mean. */
function sumsAmong(
  scores: readonly ColumnFacts[],
  judged: ReadonlyMap<string, Judgement>,
): [string, Total][] {
  return [...findTotals(scores, judged).rules].filter(
    ([key, { scale }]) => scale > 1 || totalInName(dirname(key)),
  );
}

/** A few rows say little, so a column is scored on every test or on none, as on most of those where it varies. */
function byMostTests(
  tests: readonly TestEvidence[],
  judged: ReadonlyMap<string, Judgement>,
): [string, Judgement][] {
  const columns = tests.flatMap(({ prefix, facts, totals }) =>
    totals.main ? [] : [...facts.values()].map((own) => ({ own, key: prefix + own.key })),
  );
  const isScore = ({ key }: { key: string }): boolean => judged.get(key)?.role === "score";
  return groups(columns, ({ own }) => own.key).flatMap(([, kin]) => {
    const varying = kin.filter(({ own }) => own.distinct > 1);
    const isScored = 2 * varying.filter(isScore).length >= varying.length;
    const most = varying.filter((each) => isScore(each) === isScored);
    if (kin.length < FEWEST_TESTS || most.length === 0) return [];
    const directions = new Set(most.map(({ key }) => judged.get(key)?.direction));
    const direction = directions.size === 1 ? [...directions][0] : undefined;
    const reason = "as on most tests";
    const shared = isScored
      ? asScore(direction, reason)
      : attribute(reason, { direction, isDoubtful: true });
    return kin
      .filter((each) => isScore(each) !== isScored)
      .map(({ key, own }): [string, Judgement] => [
        key,
        doubtFromTitle(key.slice(0, -own.key.length), shared) ?? shared,
      ]);
  });
}

/** Under "Latency" or "std", a column called `mmlu` is no such score as its own name says. */
export function doubtFromTitle(
  title: string,
  { role, direction }: Judgement,
): Judgement | undefined {
  if (role !== "score") return undefined;
  const [cue, sign] = [nameCue(title), directionSign({ names: [title] })];
  const other = cue && !cue.isWeak && !isScoreKind(cue.kind) ? cue.word : undefined;
  const lower = (sign?.better ?? "higher") === "higher" ? harmIn(title) : sign?.because;
  const word = other ?? (direction === "higher" ? lower : undefined);
  return word === undefined ? undefined : asScore(undefined, `its table is named ${quote(word)}`);
}

/** A test with a total counts by that alone. */
function judgementsOf({ judged, totals: { main } }: Evidence): [string, Judgement][] {
  return [...judged].map(([key, judgement]) => {
    if (key === main?.key)
      return [key, { role: "score", direction: main.direction, reason: main.reason }];
    if (!main || judgement.role !== "score") return [key, judgement];
    const { direction } = judgement;
    return [key, attribute(`its table is ranked by ${quote(main.key)}`, { direction })];
  });
}
