import { difference, greatest, max, range, sum } from "d3-array";
import { basename } from "../../../base/paths";
import { countOf, grouped, quote } from "../../../base/text";
import { areLinked } from "../../../scoring/aggregates/balanced/partition";
import type { Answers, Question } from "../protocol";
import type { ScoredColumn } from "./scales";
import { leadsOnAll, unrankedRival } from "./strength";

export const GAPS_ID = "gaps";

export interface GapPlan {
  readonly question: Question;
  /** The keys that are not scored, if only the common ones are. */
  readonly dropped: ReadonlySet<string>;
}

/** Some columns, and the models that have them all. */
interface Block {
  readonly columns: readonly ScoredColumn[];
  readonly rows: readonly number[];
  /** A model that it leaves unranked, although that seems to beat them. */
  readonly rival?: number;
}

/** Gaps are worth a question once they leave more than this share of the models unranked. */
const MOST_UNRANKED = 0.25;
const MOST_PATTERNS = 50;
const MOST_RIVALS = 3;

/** The choices for a table whose gaps leave few models ranked, or not the best. Undefined for any other. */
export function planGaps(
  columns: readonly ScoredColumn[],
  answers: Answers,
  names: readonly string[],
  references: readonly number[] = [],
  mayBeFailures = false,
): GapPlan | undefined {
  const models = range(columns.at(0)?.facts.values.length ?? 0).filter(
    (row) => !references.includes(row) && columns.some((column) => has(column, row)),
  );
  const blockOf = (some: readonly ScoredColumn[]): Block => {
    const rows = models.filter((row) => some.every((column) => has(column, row)));
    const rival = rows.length < models.length ? unrankedRival(some, rows, models) : undefined;
    return { columns: some, rows, rival };
  };
  const complete = blockOf(columns);
  if (complete.rows.length === models.length) return undefined;
  const ranksShare = ({ rows, rival }: Block, share: number): boolean =>
    rows.length > 1 && rows.length >= share * models.length && rival === undefined;
  if (!mayBeFailures && ranksShare(complete, 1 - MOST_UNRANKED)) return undefined;

  let common = blockOf(commonColumns(columns));
  for (let tries = 0; tries < MOST_RIVALS; tries++) {
    const { rival } = common;
    if (rival === undefined) break;
    common = blockOf(common.columns.filter((each) => has(each, rival)));
  }
  const options = optionsFor(
    complete,
    common,
    areLinked(
      columns.map(({ facts }) => facts.column),
      models,
    ),
  );
  // The other choices give a score to what was never measured, so only the user may make them.
  const fair = {
    exclude: ranksShare(complete, 0.5),
    common:
      ranksShare(common, common.columns.length > 1 ? 0.5 : 1 - MOST_UNRANKED) &&
      keepsEnough(common, complete) &&
      // Of a model that shares no metric with the others, nothing shows that it is not the best.
      models.every((row) => common.columns.some((column) => has(column, row))) &&
      leadsOnAll(common.columns, columns, common.rows),
  };
  const chosen =
    options.find(({ value }) => value === answers[GAPS_ID])?.value ??
    Object.entries(fair).find(([, isFair]) => isFair && !mayBeFailures)?.[0];
  const { length } = complete.rows;
  const text = `${length === 0 ? "None" : `Only ${grouped(length)}`} of the ${grouped(models.length)} models ${length > 1 ? "have" : "has"} every metric.`;
  const { rival } = complete;
  const why =
    rival === undefined || chosen
      ? ""
      : ` ${quote(names[rival])} lacks some, but seems to be ahead of them on the rest.`;
  const dropped = chosen === "common" ? difference(columns, common.columns) : [];
  return {
    question: { id: GAPS_ID, text: text + why, options, chosen },
    dropped: new Set([...dropped].map(({ facts }) => facts.key)),
  };
}

function has({ facts }: ScoredColumn, row: number): boolean {
  return !Number.isNaN(facts.column.values[row]);
}

/** Where at most one model has every metric, most of the results must still count. */
function keepsEnough(common: Block, complete: Block): boolean {
  const share = common.columns.length / complete.columns.length;
  const results = sum(complete.columns, ({ facts }) => facts.count);
  // Half of the measures of one test say more than half of the tests do.
  const measures = new Set(complete.columns.map(({ facts }) => basename(facts.key)));
  if (complete.rows.length > 1)
    return measures.size < complete.columns.length ? share > 0.5 : share >= 0.5;
  // What only one model has compares nothing.
  if (
    common.rows.length > 2 &&
    [...difference(complete.columns, common.columns)].every(({ facts }) => facts.count === 1)
  )
    return true;
  const kept = common.rows.length * common.columns.length;
  return share > 0.5 || (complete.rows.length === 0 && 2 * kept > results);
}

function optionsFor(complete: Block, common: Block, mayBalance: boolean): Question["options"] {
  const exclude = `Rank only the ${countOf(complete.rows.length, "model")} with every metric`;
  const onCommon = `Score only the ${countOf(common.columns.length, "common metric")}, which ranks ${grouped(common.rows.length)}`;
  const balanced = "Compare the models on what they share (`aggregate: balanced`)";
  return [
    ...(complete.rows.length > 0 ? [{ value: "exclude", label: exclude }] : []),
    ...(common.rows.length > complete.rows.length ? [{ value: "common", label: onCommon }] : []),
    ...(mayBalance ? [{ value: "balanced", label: balanced }] : []),
    { value: "worst", label: "Count a gap as the worst value (`missing: worst`)" },
    {
      value: "renormalize",
      label:
        "Score each model on what it has, which rewards skipping hard tests (`missing: renormalize`)",
    },
  ];
}

/** The columns that the most models share. A few models may be left out, if that keeps many more values. */
function commonColumns(columns: readonly ScoredColumn[]): ScoredColumn[] {
  const fullest = max(columns, ({ facts }) => facts.count) ?? 0;
  const wellFilled = columns.filter(({ facts }) => facts.count > (1 - MOST_UNRANKED) * fullest);
  const patterns = new Map(
    wellFilled.map(({ facts }) => [
      facts.values.map((value) => Number(Number.isNaN(value))).join(""),
      facts,
    ]),
  );
  const blocks = [...patterns.values()].slice(0, MOST_PATTERNS).map((seed) => ({
    rows: seed.count,
    columns: wellFilled.filter((column) =>
      seed.values.every((value, row) => Number.isNaN(value) || has(column, row)),
    ),
  }));
  return greatest(blocks, (block) => block.rows * block.columns.length)?.columns ?? [];
}
