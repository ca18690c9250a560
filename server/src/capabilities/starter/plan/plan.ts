import { difference } from "d3-array";
import { lookupKey, typedColumn } from "../../../results";
import { UNDECIDED } from "../../../spec/open-questions";
import { type Evidence, faultyKeys } from "../evidence/evidence";
import type { Judgement } from "../evidence/judgement";
import type { Total } from "../evidence/totals";
import type { Answers, Question } from "../protocol";
import { decideColumns, type Decisions } from "./columns";
import { planGaps } from "./gaps";
import { planReferences, type References, shortRunsRanked } from "./references";
import {
  type Goalposts,
  goalpostsOf,
  type ScoredColumn,
  columnsToScore,
  shareOneScale,
} from "./scales";
import { planShares } from "./shares";
import { withStatedWeights } from "./stated-weights";
import { type Branch, totalFactor, weightTree } from "./tree";

/** A spec, before it is text. */
export interface Plan {
  readonly evidence: Evidence;
  readonly columns: ReadonlyMap<string, Judgement>;
  readonly total: Decisions["total"];
  readonly expanded: Decisions["expanded"];
  /** The rule of the table's total, if the spec follows it. */
  readonly rule?: Total;
  readonly goalposts: ReadonlyMap<string, Goalposts>;
  readonly tree: Branch;
  /** Keys of the top level, with their YAML. */
  readonly settings: Readonly<Record<string, string | undefined>>;
  readonly shares?: Question;
  readonly gaps?: Question;
  readonly references?: References;
  /** The models that are ranked although their runs fell short, as the table or the user has it. */
  readonly shortRuns: readonly string[];
  /** Asked once the spec has been scored. */
  readonly contest?: Question;
}

/** The questions about the table as a whole, answered or not. */
export function questionsOf({ shares, gaps, contest }: Plan): Question[] {
  return [shares, gaps, contest].filter((each) => each !== undefined);
}

export function planSpec(given: Evidence, answers: Answers): Plan {
  const { evidence = given, question: shares } = planShares(given, answers) ?? {};
  const decisions = decideColumns(evidence, answers);
  const { total, expanded } = decisions;
  const columns = new Map(decisions.columns);
  const rule = total?.isIntact ? total.rule : undefined;
  // A total of ranks counts every row.
  const references = rule?.mean === "rank" ? undefined : planReferences(evidence, answers);
  const gaps = rule
    ? undefined
    : planGaps(
        columnsToScore(evidence, columns),
        answers,
        evidence.table.models,
        references?.rows,
        [...columns.values()].some(({ isZeroInGaps }) => isZeroInGaps),
      );
  const faulty = unreadableKeys(evidence);
  // A cell that cannot be read is no gap, and its error must show.
  for (const key of difference(gaps?.dropped ?? [], faulty))
    columns.set(key, { ...columns.get(key), role: "attribute", reason: "some models lack it" });
  withoutUnreadable(evidence, faulty, columns);

  const scored = columnsToScore(evidence, columns);
  const even = weightTree(evidence.table, decisions, new Set(scored.map(({ facts }) => facts.key)));
  const tree = rule ? even : withStatedWeights(even, evidence);
  const shared = {
    evidence,
    columns,
    total,
    expanded,
    tree,
    shares,
    gaps: gaps?.question,
    references,
    shortRuns: shortRunsRanked(evidence, references),
  };
  if (total && rule) {
    const settings = settingsOfRule(rule, totalFactor(expanded, total.key), scored);
    return { ...shared, rule, goalposts: new Map(), settings };
  }
  const policy = gaps && (gaps.question.chosen ?? UNDECIDED);
  const isRaw = shareOneScale(scored);
  const goalposts = isRaw ? new Map<string, Goalposts>() : goalpostsOf(scored, answers);
  const inPercent = [...goalposts.values()].filter(({ range }) => range?.[1] === 100);
  const settings = {
    normalize: isRaw && scored.length > 1 && policy !== "balanced" ? "none" : undefined,
    missing: ["worst", "renormalize", UNDECIDED].find((each) => each === policy),
    aggregate: policy === "balanced" ? policy : undefined,
    score:
      2 * inPercent.length > scored.length && policy !== "balanced" ? "100 * benchmark" : undefined,
  };
  return { ...shared, goalposts, settings };
}

/** True and false are no numbers to the reader, and need not be. */
function unreadableKeys({ table, facts, judged }: Evidence): Set<string> {
  // What settles a fault of the scores settles it for the columns beside them.
  const problems = table.problems.filter(
    ({ isOfValues, short, keys }) =>
      !short && !(isOfValues && keys?.some((key) => judged.get(key)?.role === "score")),
  );
  const isSound = (key: string): boolean => {
    const { isBoolean, column } = facts.get(key) ?? {};
    return !!isBoolean && !!column && typedColumn(column, "boolean").problems.length === 0;
  };
  return new Set([...faultyKeys({ ...table, problems })].filter((key) => !isSound(key)));
}

/** A fault in a column that is only shown must not stop the leaderboard. */
function withoutUnreadable(
  { table, facts }: Evidence,
  faulty: ReadonlySet<string>,
  columns: Map<string, Judgement>,
): void {
  for (const [key, { role }] of columns) {
    if (role !== "attribute" && role !== "count") continue;
    const lookup = lookupKey(table, key);
    const isReadable =
      facts.get(key)?.isBoolean === true ||
      lookup.kind === "found" ||
      (lookup.kind === "unusable" && lookup.unit);
    const isFaulty = facts.has(key)
      ? faulty.has(key) || !isReadable
      : table.columns.get(key)?.texts?.().problems.length;
    if (isFaulty)
      columns.set(key, { role: "unused", reason: "its cells disagree or cannot be read" });
  }
}

function settingsOfRule(rule: Total, scale: number, scored: ScoredColumn[]): Plan["settings"] {
  // The plain mean counts lower-is-better metrics against the others, and alone as they are.
  const isMixed = new Set(scored.map(({ direction }) => direction)).size > 1;
  const first = scored.find(({ facts }) => rule.parts.includes(facts.key));
  const pull = Math.sign(rule.weights[first ? rule.parts.indexOf(first.facts.key) : 0]);
  const isNegated = (isMixed || rule.mean === "rank") && first?.direction === "lower";
  const sign = isNegated ? -pull : pull;
  const offset = rule.offset + (rule.mean === "rank" && sign < 0 ? scale : 0);
  return {
    normalize: rule.mean === "rank" ? "rank" : "none",
    missing: rule.gaps === "renormalize" ? rule.gaps : undefined,
    aggregate: rule.mean === "geometric" || rule.mean === "harmonic" ? rule.mean : undefined,
    score: linearIn(sign * scale, offset),
  };
}

function linearIn(factor: number, offset: number): string | undefined {
  const [times, plus] = [Math.abs(factor), Math.abs(offset)].map((value) =>
    Number(value.toPrecision(10)),
  );
  const term = times === 1 ? "benchmark" : `${times} * benchmark`;
  if (factor < 0) return `${offset < 0 ? "-" : ""}${plus} - ${term}`;
  if (plus === 0) return times === 1 ? undefined : term;
  return `${term} ${offset < 0 ? "-" : "+"} ${plus}`;
}
