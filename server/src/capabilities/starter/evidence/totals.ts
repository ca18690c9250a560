import { range, sum } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { averageRanks } from "../../../base/statistics";
import type { Direction } from "../../../results";
import { stepsAmong } from "../../../results/rounding";
import { meritsOf } from "../../../scoring/standings";
import { recoverRules } from "../recover/recover";
import { deviation, type RecoveredRule, type NumericColumn } from "../recover/rule";
import { type ColumnFacts, isSorted } from "./facts";
import type { Judgement } from "./judgement";
import { type MainColumn, mainColumn, type SearchedColumns } from "./main-column";
import { countInName, nameCue, totalInName } from "./names";
import { contradictsRanks, isRanking, keepsRanks, listsLowestFirst, rankColumnOf } from "./order";
import { countsTries } from "./successes";

/** A recovered rule, with its columns by key. */
export interface Total extends Omit<RecoveredRule, "total" | "parts"> {
  readonly parts: readonly string[];
  /** The rows that have the total, but not what the rule needs. */
  readonly lacking: readonly number[];
  /** The most that rounding could put between a row and the rule. */
  readonly tolerance: number;
}

export interface Totals {
  /** Each column that others add up to, by its key. */
  readonly rules: ReadonlyMap<string, Total>;
  /** The column by which the table itself ranks the models, with a rule or without. */
  readonly main?: {
    readonly key: string;
    readonly direction?: Direction;
    readonly reason: string;
    /** Scoring its parts would leave out one of its best models, or many of the others. */
    readonly lacksParts: boolean;
    /** For what is no total: whether the table's ranks single it out, or the order of its rows. */
    readonly order?: "ranked" | "sorted";
  };
}

/** Each is compared with every column. */
const MOST_RANKS = 5;
const OFFICIAL = /^(official|private|final|overall|test|arena)$/;

/** The totals among a table's columns. A harness declares its own, so its columns are not searched. */
export function findTotals(
  all: readonly ColumnFacts[],
  judged: ReadonlyMap<string, Judgement>,
): Totals {
  const own = all.filter(({ column }) => !column.parts && column.role !== "secondary");
  const searched = searchRules(own, judged);
  const { columns, series, scores } = searched;
  const rules = new Map(
    [...searched.rules].map(([at, rule]) => [columns[at].key, totalOf(rule, series, columns)]),
  );
  const best = mainColumn(searched);
  if (best) return { rules, main: describeMain(best, searched, rules.get(columns[best.at].key)) };
  const rank = rankColumnOf(own);
  const scoreColumns = scores.map((at) => columns[at]);
  if (!rank || !contradictsRanks(rank, scoreColumns, judged)) return { rules };
  // With no column to go by, the ranks may as well number the rows.
  const hasBasis = own.some(
    (facts) =>
      facts !== rank &&
      facts.distinct > 2 &&
      facts.count === rank.count &&
      keepsRanks(rank, facts, judged.get(facts.key)?.direction ?? "higher"),
  );
  return { rules, main: unexplainedRanks(rank, hasBasis ? "lower" : undefined) };
}

/** Without a direction, it is an open question. */
export function unexplainedRanks({ key }: ColumnFacts, direction?: Direction): Totals["main"] {
  const reason = "the table's own ranking, which its scores do not explain";
  return { key, direction, reason, lacksParts: false };
}

function searchRules(
  own: readonly ColumnFacts[],
  judged: ReadonlyMap<string, Judgement>,
): SearchedColumns {
  const isRank = ({ column, key }: ColumnFacts): boolean =>
    column.role === "rank" && !totalInName(key);
  // Any column is the sum of another and their difference.
  const isDifference = ({ cue }: ColumnFacts): boolean => cue?.kind === "difference" && !cue.isWeak;
  // Each further candidate makes a fit likelier by chance, and so costs a short table its rule.
  const isSetting = ({ key, distinct, count }: ColumnFacts): boolean =>
    distinct === 1 && count > 2 && judged.get(key)?.role !== "score";
  const columns = own.filter(
    (facts) =>
      ![isRank, isDifference, isSetting].some((is) => is(facts)) &&
      judged.get(facts.key)?.role !== "error",
  );
  const judgements = columns.map(({ key }) => judged.get(key));
  const isScore = (at: number): boolean => judgements[at]?.role === "score";
  const steps = stepsAmong(columns);
  const series = columns.map((facts, at) =>
    seriesOf({ ...facts, step: steps[at] }, isScore(at), judgements[at]),
  );
  const found = [...recoverRules(series)];
  const rules = new Map(
    found.filter(
      ([, rule]) =>
        !countsTries(rule, columns, judgements[rule.total]) && !isTurnedRound(rule, columns),
    ),
  );
  return {
    columns,
    judgements,
    series,
    rules,
    scores: range(columns.length).filter((at) => isScore(at) && !rules.has(at)),
    ranks: overallRanks(own.filter(isRank), columns).slice(0, MOST_RANKS),
  };
}

/** `web/avg` follows from `overall` and the other parts, but is not made of them. */
function isTurnedRound({ total, parts }: RecoveredRule, columns: readonly ColumnFacts[]): boolean {
  const isOverall = ({ key }: ColumnFacts): boolean =>
    !key.includes("/") && totalInName(key) === "whole";
  return columns[total].key.includes("/") && parts.some((part) => isOverall(columns[part]));
}

/** Among several columns of ranks, `law_rank` ranks by `law` or `law_f1`, and says nothing of the whole. */
function overallRanks(numbering: ColumnFacts[], columns: readonly ColumnFacts[]): ColumnFacts[] {
  const ranks = numbering.filter((facts) => isRanking(facts) || facts.key === "#");
  if (ranks.length < 2) return ranks;
  const nameOf = (key: string): string =>
    wordsOf(key)
      .filter((word) => word !== "rank")
      .join(" ");
  const names = columns.flatMap(({ key }) => (totalInName(key) ? [] : nameOf(key)));
  return ranks.filter(({ key }) => {
    const own = nameOf(key);
    // Of two, such as `private_rank` and `public_rank`, one is rather the table's own.
    const isOfTest = nameCue(own)?.isBenchmark ?? (ranks.length > 2 && !OFFICIAL.test(own));
    const ranksBy = (name: string): boolean =>
      name === own || (isOfTest && ` ${name} `.includes(` ${own} `));
    return key === "#" || !names.some(ranksBy);
  });
}

function describeMain(
  { at, followed, listed }: MainColumn,
  { columns, judgements, rules }: SearchedColumns,
  total?: Total,
): Totals["main"] {
  const [facts, rule] = [columns[at], rules.get(at)];
  const isStated = facts.sign?.better === "lower" || facts.sign?.from === "file";
  const isInDoubt = judgements[at]?.role === "score" && !judgements[at].direction;
  const stated = isStated && !isInDoubt ? facts.sign?.better : undefined;
  const ofParts =
    rule &&
    directionByParts(
      rule,
      judgements.map((each) => each?.direction),
    );
  // The parts may be named after settings, as `lead_time_4` is, and tables seldom list the worst first.
  const isContradicted = ofParts === "lower" && isSorted(facts, -1);
  const named = [facts, ...(rule?.parts ?? []).map((part) => columns[part])];
  const inferred =
    (isContradicted ? undefined : (ofParts ?? listed)) ??
    (rule && !facts.cue ? undefined : judgements[at]?.direction);
  const direction =
    followed ??
    (facts.column.role === "rank" && facts.least === 1 ? "lower" : undefined) ??
    (stated === "unclear" ? undefined : stated) ??
    (inferred === "higher" && listsLowestFirst(facts, named) ? undefined : inferred);
  const isTotal = !!rule || !!totalInName(facts.key);
  const way = followed ? "ranked" : listed && !isTotal ? "sorted" : undefined;
  const ofTotal = isInDoubt && !direction ? judgements[at]?.reason : undefined;
  const reason = way ? `the table is ${way} by it` : (ofTotal ?? "the table's own total");
  const lacking = total?.lacking ?? [];
  const places = averageRanks(meritsOf({ scores: facts.values, direction }));
  const lacksParts = lacking.length > facts.count / 10 || lacking.some((row) => places[row] <= 3);
  return { key: facts.key, direction, reason, lacksParts, order: isTotal ? undefined : way };
}

/** What most of the parts with a direction say, if they are at least a third of all. */
function directionByParts(
  rule: RecoveredRule,
  directions: (Direction | undefined)[],
): Direction | undefined {
  const votes = sum(rule.parts, (part, at) =>
    directions[part] ? Math.sign(rule.weights[at]) * (directions[part] === "higher" ? 1 : -1) : 0,
  );
  if (rule.mean !== "rank" && Math.abs(votes) < rule.parts.length / 3) return undefined;
  return (rule.mean === "rank" ? rule.scale : votes) > 0 ? "higher" : "lower";
}

function seriesOf(facts: ColumnFacts, isScore: boolean, judgement?: Judgement): NumericColumn {
  const name = totalInName(facts.key);
  const words = wordsOf(facts.key);
  const isPlainlyOther = !!(facts.cue ?? facts.sign) || facts.magnitude !== "fraction";
  return {
    values: facts.values,
    step: facts.step,
    announces: name && (name === "ranks" ? "ranks" : "total"),
    isAside: !isScore && name !== "whole" && name !== "ranks" && isPlainlyOther,
    direction: facts.sign || facts.cue ? judgement?.direction : undefined,
    count: countInName(facts.key),
    prefix: words.length > 1 ? words[0] : undefined,
    suffix: facts.key.includes("/") ? basename(facts.key) : words.at(-1),
  };
}

function totalOf(
  rule: RecoveredRule,
  series: readonly NumericColumn[],
  columns: readonly ColumnFacts[],
): Total {
  const { values } = series[rule.total];
  const rows = range(values.length).filter((row) => !Number.isNaN(values[row]));
  const fits = rows.map((row) => deviation(rule, series, row));
  return {
    ...rule,
    parts: rule.parts.map((part) => columns[part].key),
    lacking: rows.filter((_, at) => Number.isNaN(fits[at].error)),
    tolerance: fits.reduce((most, { tolerance }) => (tolerance > most ? tolerance : most), 0),
  };
}
