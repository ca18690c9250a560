import { max } from "d3-array";
import { basename } from "../../../base/paths";
import { quote } from "../../../base/text";
import { ONLY_KEY } from "../../../results/table/long";
import { words } from "../../../results/table/vocabulary";
import { correlationOf, OPPOSED } from "./agreement";
import { askAboutConfidence, withoutAnswers } from "./answers";
import { withoutBreakdown } from "./breakdowns";
import { byName } from "./by-name";
import { byValues } from "./by-values";
import type { TableSign } from "./context";
import { judgeContrasts } from "./contrasts";
import { withoutCounts } from "./counts";
import { type ColumnFacts, isBestFirst, isBounded, isSorted } from "./facts";
import { intervalBounds } from "./intervals";
import { attribute, type Judgement, asScore } from "./judgement";
import { withAllTasks } from "./many-tasks";
import { isOfTraining, isScoreKind, namesCeiling, totalInName } from "./names";
import { judgeNested } from "./nested";
import { askAboutSortingArrows, FEWEST_LISTED } from "./order";
import { peersOf } from "./peers";
import { withoutRepeats } from "./repeats";
import { withSiblings } from "./siblings";
import { withoutSideFigures } from "./side-figures";
import { withoutEarlierStages } from "./stages";
import { withoutStoodFor } from "./stand-ins";
import { AS_SUCCESSES, isSuccess, judgeTallies } from "./successes";
import { withScoresOfTheRest } from "./unscored-rows";

/** What the table as a whole changes in the columns' own roles, in this order. */
const REVISIONS = [
  judgeNested,
  askAboutSortingArrows,
  withoutAnswers,
  withAllTasks,
  withSiblings,
  withoutConstants,
  withoutRepeats,
  withoutBreakdown,
  withoutCounts,
  withoutWholeKin,
  withoutSideFigures,
  judgeContrasts,
  withoutRatios,
  withoutStoodFor,
  withoutEarlierStages,
  judgeTallies,
  withSomeScore,
  withScoresOfTheRest,
  withSortingCost,
  askAboutHints,
  askAboutConfidence,
];

/** A role for each numeric column. */
export function judgeColumns(
  columns: readonly ColumnFacts[],
  references: readonly number[],
  areCalledScores: boolean,
  around?: TableSign,
): Map<string, Judgement> {
  const hasEvaluation = columns.some(
    (facts) => !isOfTraining(facts.key) && byName(facts)?.role === "score",
  );
  const distrustsBenchmarks =
    around && !around.isLoose && !around.isBare && soundLikeBenchmarks(columns);
  const judged = new Map<string, Judgement>();
  for (const facts of columns) {
    const isTraining = hasEvaluation && !facts.column.parts && isOfTraining(facts.key);
    // `noise@5` only looks like `recall@5`.
    if (around?.isStated && facts.cue?.word.startsWith("@") && !facts.sign) continue;
    if (distrustsBenchmarks && facts.cue?.isBenchmark && !facts.sign) continue;
    const judgement = isTraining ? attribute("it describes the training") : byName(facts);
    const namesNoMeasure =
      words(facts.key) === ONLY_KEY || (around?.isBare && facts.cue?.isBenchmark);
    const isContested =
      around &&
      !around.isLoose &&
      namesNoMeasure &&
      judgement?.role === "score" &&
      facts.sign?.from !== "file";
    if (judgement)
      judged.set(facts.key, isContested ? asScore(undefined, around.reason) : judgement);
  }
  for (const { key } of errorBars(columns, judged))
    judged.set(key, { role: "error", reason: "it is small beside the column before it" });
  for (const { key } of intervalBounds(columns))
    judged.set(key, { role: "error", reason: "it describes the spread of another column" });
  for (const { key } of mayBeErrors(columns, judged))
    judged.set(key, asScore(undefined, "among errors, a score may be one of them"));
  const peers = peersOf(columns, judged, areCalledScores, around);
  for (const facts of peers.unnamed) judged.set(facts.key, byValues(facts, peers));
  for (const revise of REVISIONS) revise(columns, judged, references);
  return judged;
}

/** `Arxiv-Math` and `CommonBench` only sound like benchmarks of accuracy, unless a known one stands beside them. */
function soundLikeBenchmarks(columns: readonly ColumnFacts[]): boolean {
  const named = columns.filter(({ key, cue }) => isScoreKind(cue?.kind) && !totalInName(key));
  return (
    2 * named.length < columns.length &&
    named.every(
      ({ key, cue }) => /^(math|\w*bench)$/.test(cue?.word ?? "") && words(key) !== "math",
    )
  );
}

/** A bare `error` is an error rate, unless it follows a much larger figure that has no other name. */
function errorBars(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): ColumnFacts[] {
  return columns.filter(({ key, values }, at) => {
    const before = at > 0 && /^err(or)?$/i.test(key) ? columns[at - 1] : undefined;
    if (!before || before.isWhole || isBounded(before) || judged.has(before.key)) return false;
    return values.every((error, row) => !(5 * error > Math.abs(before.values[row])));
  });
}

/** What is only called a score, in a table of mostly errors that does not show it to run against them. */
function mayBeErrors(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): ColumnFacts[] {
  const scores = columns.filter(({ key }) => judged.get(key)?.role === "score");
  const errors = scores.filter(({ key }) => judged.get(key)?.direction === "lower");
  const opposes = (facts: ColumnFacts): boolean =>
    errors.some(({ values }) => correlationOf(facts.values, values).r < -0.7);
  return errors.length > scores.length / 2
    ? scores.filter(
        (facts) =>
          facts.cue?.word === "score" && facts.sign?.because === "score" && !opposes(facts),
      )
    : [];
}

/** A table that lists the fastest or the cheapest first, in an order that no score has, may rank by that. */
function withSortingCost(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  const areErrors = [...judged.values()].every(
    ({ role, direction }) => role !== "score" || direction === "lower",
  );
  const sorting = columns.filter((facts) => {
    const { role, isCost, direction, isDoubtful } = judged.get(facts.key) ?? {};
    // Among errors, an unknown column that rises from the top may be the main one.
    if (areErrors && role === "attribute" && isDoubtful && !facts.cue) return isSorted(facts, 1);
    return (role === "score" || isCost) && isBestFirst(facts, direction);
  });
  if (
    sorting.every(
      ({ key, distinct }) => distinct >= FEWEST_LISTED && judged.get(key)?.role !== "score",
    )
  )
    for (const { key } of sorting)
      judged.set(key, asScore(undefined, "the table is sorted by it, as if it were the score"));
}

/** Only a measure's own name outweighs what its table says of lower being better. */
function askAboutHints(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  for (const { key, column, cue, sign } of columns) {
    const { role, direction } = judged.get(key) ?? {};
    const isNamed = sign?.from === "file" || (isScoreKind(cue?.kind) && cue?.word !== "score");
    if (column.hintOfLower && role === "score" && direction === "higher" && !isNamed)
      judged.set(key, asScore(undefined, `${column.hintOfLower.reason} that lower is better`));
  }
}

/** One figure for every model is a setting, whatever its name, unless it is none or all of a test. */
function withoutConstants(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  const scores = columns.filter(({ key }) => judged.get(key)?.role === "score");
  if (scores.every(({ distinct }) => distinct === 1)) return;
  // A measure that tells the models apart on another test is a result on this one too.
  const varying = new Set(
    scores.flatMap(({ key, distinct }) => (distinct > 1 && key.includes("/") ? basename(key) : [])),
  );
  const fullest = max(scores, ({ count }) => count) ?? 0;
  for (const { key, column, distinct, count, most } of scores) {
    const mayBeResult =
      ([0, 1, 100].includes(most) || varying.has(basename(key))) && !namesCeiling(key);
    if (distinct === 1 && count > 2 && !mayBeResult && !column.parts)
      judged.set(key, attribute("the same for every model"));
    // It would tell none apart, and only leave the others unranked.
    else if (distinct === 1 && count > 1 && count < fullest && !key.includes("/"))
      judged.set(key, attribute("the same for every model that has it"));
  }
}

/** Whole numbers under `zero_recall` count cases, if they fall as the fractions under `recall` rise. */
function withoutWholeKin(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  const rates = columns.filter(
    ({ key, cue }) => judged.get(key)?.role === "score" && cue?.kind === "proportion",
  );
  const fractions = new Map(
    rates.flatMap((facts) => (facts.magnitude === "fraction" ? [[facts.key, facts]] : [])),
  );
  for (const { key, isWhole, most, values } of rates) {
    const rate = isWhole && most > 1 && fractions.get(key.replace(/[a-z]+[_ ](?=[^/]*$)/i, ""));
    if (rate && correlationOf(values, rate.values).r < OPPOSED)
      judged.set(key, { role: "count", reason: `a count that falls as ${quote(rate.key)} rises` });
  }
}

/** Beside `test_mse`, `mse_ratio` sets one error against another. */
function withoutRatios(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  const errors = columns.filter(
    ({ key, sign }) => judged.get(key)?.role === "score" && sign?.kind === "error",
  );
  const isRatio = ({ key }: ColumnFacts): boolean => /ratio$/i.test(key);
  const measures = new Set(errors.flatMap((facts) => (isRatio(facts) ? [] : facts.sign?.because)));
  for (const { key, sign } of errors.filter(isRatio)) {
    if (sign?.quantity === "amount" && measures.has(sign.because))
      judged.set(key, attribute(`a ratio of ${quote(sign.because)}`, { isDoubtful: true }));
  }
}

/** Where no column is plainly a score: the successes counted, else the doubtful columns, else the costs. */
function withSomeScore(columns: readonly ColumnFacts[], judged: Map<string, Judgement>): void {
  if ([...judged.values()].some(({ role }) => role === "score")) return;
  const shown = columns.flatMap((facts) => {
    const judgement = judged.get(facts.key);
    return judgement?.role === "attribute" || judgement?.role === "count"
      ? { ...facts, judgement }
      : [];
  });
  const unclear = (): Judgement => asScore(undefined, "no column is plainly a score");
  const choices: [typeof shown, (judgement: Judgement) => Judgement][] = [
    [shown.filter(isSuccess), () => AS_SUCCESSES],
    [shown.filter(({ cue, judgement }) => !cue && judgement.isDoubtful), unclear],
    [
      shown.filter(({ judgement }) => judgement.isCost),
      (judgement) => ({ ...judgement, role: "score" }),
    ],
    [shown.filter(({ cue, isWhole }) => (!cue || cue.isWeak) && !isWhole), unclear],
    [shown.filter(({ cue }) => !cue || cue.isWeak), unclear],
    [shown, unclear],
  ];
  const [chosen, rejudge] = choices.find(([some]) => some.length > 0) ?? [[], unclear];
  for (const { key, judgement } of chosen)
    judged.set(key, { ...rejudge(judgement), isLastResort: true });
}
