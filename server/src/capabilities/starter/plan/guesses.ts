import type { Analysis } from "../../../analysis/analysis";
import { type ColumnFacts, isBounded, measureOf } from "../evidence/facts";
import { asScore } from "../evidence/judgement";
import { timeIn } from "../evidence/names";
import type { Answers } from "../protocol";
import { directionId, roleId } from "./columns";
import { GAPS_ID } from "./gaps";
import { type Plan, planSpec } from "./plan";
import { columnsToScore } from "./scales";
import { rankedRows } from "./standings";

// What no name, rule or rank shows is a guess. It stands only if the other guess gives the same leader.

type Score = (plan: Plan) => Promise<Analysis>;

/** More columns of unknown name, for each known one, are the table's tasks. */
const MOST_UNNAMED = 2;

/** The plan with each guess that decides who leads as an open question. Undefined if there is none. */
export async function withDecisiveGuesses(
  plan: Plan,
  analysis: Analysis,
  answers: Answers,
  score: Score,
): Promise<Plan | undefined> {
  const { evidence, gaps } = plan;
  if (plan.total) return undefined;
  const leaders = rankedRows(evidence, analysis)?.leaders ?? [];
  const isOverturnedBy = async (others: [id: string, value: string][]): Promise<boolean> => {
    if (leaders.length === 0 || others.length === 0) return false;
    const kept: Answers = gaps?.chosen ? { [GAPS_ID]: gaps.chosen } : {};
    const other = planSpec(evidence, { ...answers, ...kept, ...Object.fromEntries(others) });
    const rows = rankedRows(evidence, await score(other));
    const ranked = leaders.filter((row) => rows?.ranked.includes(row));
    return ranked.length > 0 && !ranked.some((row) => rows?.leaders.includes(row));
  };
  const isOpen = ({ key }: ColumnFacts): boolean => answers[roleId(key)] === undefined;
  const hasDirection = ({ key }: ColumnFacts): boolean => answers[directionId(key)] !== undefined;

  const shown = shownByGuess(plan).filter(isOpen);
  const scored = scoredByGuess(plan).filter((facts) => isOpen(facts) && !hasDirection(facts));
  const asScores = shown.flatMap(({ key }): [string, string][] => [
    [roleId(key), "score"],
    [directionId(key), "higher"],
  ]);
  const asShown = scored.map(({ key }): [string, string] => [roleId(key), "attribute"]);
  // The others stay open once one is answered.
  const decisive = [
    ...(shown.some(hasDirection) || (await isOverturnedBy(asScores)) ? shown : []),
    ...((await isOverturnedBy(asShown)) ? scored : []),
  ];
  if (decisive.length === 0) return undefined;
  const open = asScore(undefined, "its name says nothing, and who leads depends on it");
  const keys = new Set(decisive.map(({ key }) => key));
  // A subtotal would give its parts their direction back.
  for (const [key, { parts }] of plan.expanded)
    if (parts.every((part) => keys.has(part))) keys.add(key);
  const judged = new Map([...evidence.judged, ...[...keys].map((key) => [key, open] as const)]);
  return planSpec({ ...evidence, judged }, answers);
}

/** The columns that look like the scores, and are left out for want of evidence. One alone is rather a property, as a sparsity is. */
function shownByGuess({ evidence, columns }: Plan): ColumnFacts[] {
  const magnitudes = new Set(columnsToScore(evidence, columns).map(({ facts }) => facts.magnitude));
  const shown = [...evidence.facts.values()].filter((facts) => {
    const { role, isDoubtful, direction } = evidence.judged.get(facts.key) ?? {};
    const isAlike = isBounded(facts) && !facts.isWhole && magnitudes.has(facts.magnitude);
    const isUnknown = !direction && !facts.cue && !timeIn(facts.key);
    return role === "attribute" && isDoubtful && isUnknown && isAlike;
  });
  return shown.length > 1 ? shown : [];
}

/** The few columns that are scored beside known measures, by their values alone. */
function scoredByGuess({ evidence, columns }: Plan): ColumnFacts[] {
  const scored = columnsToScore(evidence, columns).map(({ facts }) => facts);
  const unnamed = scored.filter(({ cue, sign, column }) => !cue && !sign && !column.parts);
  // A table that writes `mrr_en` and `mrr_de` would name the measure of its other tasks too.
  const measures = scored.flatMap((facts) =>
    facts.key.includes("/") ? [] : (measureOf(facts) ?? []),
  );
  const namesMeasures =
    new Set(measures).size < measures.length &&
    unnamed.length <= 2 * MOST_UNNAMED * measures.length;
  const areTasks =
    scored.some(({ cue }) => cue?.isBenchmark) ||
    (!namesMeasures && unnamed.length > MOST_UNNAMED * (scored.length - unnamed.length));
  return areTasks ? [] : unnamed;
}
