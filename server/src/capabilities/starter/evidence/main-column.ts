import { extent, greatest, maxIndex, mean, range } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { basename, dirname } from "../../../base/paths";
import { type Direction, unnumbered } from "../../../results";
import { meritsOf } from "../../../scoring/standings";
import { restsOn } from "../recover/recover";
import type { NumericColumn, RecoveredRule } from "../recover/rule";
import { correlationOf, OPPOSED } from "./agreement";
import { type ColumnFacts, isSorted } from "./facts";
import type { Judgement } from "./judgement";
import { isOfTraining, isScoreKind, totalInName } from "./names";
import {
  areInDoubt,
  FEWEST_LISTED,
  followsRanks,
  isOverallRank,
  listedBy,
  outvotesFirst,
  rankedBy,
} from "./order";

// Which column the table itself ranks its models by.

/** The columns that may be totals or their parts, and the rules found among them, by position. */
export interface SearchedColumns {
  readonly columns: readonly ColumnFacts[];
  readonly judgements: readonly (Judgement | undefined)[];
  readonly series: readonly NumericColumn[];
  readonly rules: ReadonlyMap<number, RecoveredRule>;
  /** The scores that no rule gives. */
  readonly scores: readonly number[];
  /** The table's columns of ranks. */
  readonly ranks: readonly ColumnFacts[];
}

export interface MainColumn {
  readonly at: number;
  /** Which way is better, if a column of ranks follows it. */
  readonly followed?: Direction;
  /** Which way is better, if the rows are sorted by it. */
  readonly listed?: Direction;
  readonly merit: number;
}

/** A table has few totals. More columns called a mean are means over its items. */
const MOST_MEANS = 4;

export function mainColumn(searched: SearchedColumns): MainColumn | undefined {
  const { columns, scores, judgements, rules } = searched;
  const isUnsettled = areInDoubt(scores.map((at) => [columns[at], judgements[at]]));
  const parts = new Set([...rules.values()].flatMap((rule) => rule.parts));
  const all = range(columns.length).flatMap(
    (at) => candidateAt(at, searched, parts, isUnsettled) ?? [],
  );
  const ofTests = all.filter(({ at, followed }) => followed ?? !isOfTraining(columns[at].key));
  const candidates = ofTests.length > 0 ? ofTests : all;
  const best = greatest(candidates, ({ merit }) => merit);
  if (!best || best.followed || best.listed) return best;
  const ownParts = restsOn(rules, best.at);
  // Of `avg_en` and `avg_zh`, nothing but its place would let the first choose the leader.
  const leaderBy = (at: number): number =>
    maxIndex(meritsOf({ scores: columns[at].values, direction: judgements[at]?.direction }));
  const isPeer = ({ at, merit }: MainColumn): boolean =>
    merit === best.merit &&
    leaderBy(at) !== leaderBy(best.at) &&
    ![...restsOn(rules, at)].some((each) => ownParts.has(each));
  if (candidates.some(isPeer)) return undefined;
  const { key: own } = columns[best.at];
  if (!isNamedAsTotal(best.at, searched) && totalInName(own) && sumsUpOnlySome(best.at, searched))
    return undefined;
  if (own.includes("/") && totalInName(own) === "whole") return best;
  // `Overall` and `Overall #2` each sum up their own part of the table, and so do `law/mean` and `art/mean`.
  const nameOf = (key: string): string => unnumbered(key).replace(/^.*\//, "/");
  const name = nameOf(own);
  const rivals = columns.filter(({ key }, at) => nameOf(key) === name && !ownParts.has(at));
  return rivals.length > 0 ? undefined : best;
}

/** As `kappa_average` does beside `correct_average`, and `math_avg` beside `code_avg` or `humaneval`. */
function sumsUpOnlySome(
  total: number,
  { columns, judgements, scores, rules }: SearchedColumns,
): boolean {
  const parts = restsOn(rules, total);
  const isApart = (at: number): boolean => at !== total && !parts.has(at);
  const isMean = (at: number): boolean => isApart(at) && totalInName(columns[at].key) === "some";
  if (scores.some(isMean)) return true;
  if (/overall|final|leaderboard|bench/i.test(columns[total].key)) return false;
  const subtotals = [...rules.keys()].filter(
    (at) => judgements[at]?.role === "score" && !isOfTraining(columns[at].key),
  );
  return subtotals.some(isMean) || scores.some((at) => isApart(at) && columns[at].cue?.isBenchmark);
}

function candidateAt(
  at: number,
  searched: SearchedColumns,
  parts: ReadonlySet<number>,
  isUnsettled: boolean,
): MainColumn | undefined {
  const { columns, judgements, series, rules, scores } = searched;
  const isScore = (each: number): boolean => judgements[each]?.role === "score";
  const [facts, rule, name] = [columns[at], rules.get(at), totalInName(columns[at].key)];
  const covered = rule
    ? [...restsOn(rules, at)].filter((each) => !rules.has(each) && isScore(each)).length
    : 0;
  const followed = directionByRanks(at, searched);
  // The sum of two costs is a cost.
  const isMeasure = rule
    ? covered > 0 ||
      scores.length === 0 ||
      rule.mean === "rank" ||
      rule.parts.every((part) => !series[part].isAside)
    : isScore(at) || name === "ranks" || (name === "whole" && !mayCount(facts, searched));
  const isUnknown = (!facts.cue || (facts.cue.isWeak && !facts.isWhole)) && !facts.sign;
  const isSize = facts.cue?.kind === "size" && !facts.cue.isWeak;
  // A count of failures follows the ranks as well as the accuracy beside it does.
  const explainsRanks =
    followed &&
    isUnknown &&
    !(facts.isWhole && scores.some((each) => directionByRanks(each, searched)));
  if ((!isMeasure && !explainsRanks) || (isSize && scores.length > 0)) return undefined;

  const isNamed = isNamedAsTotal(at, searched) && facts.distinct >= Math.min(2, facts.count);
  const covers =
    covered >= (name ? 0.5 : 0.7) * scores.length &&
    covered > 1 &&
    (rule?.mean !== "harmonic" || isNamed);
  // The fastest may come first although its accuracy matters too.
  const isCost = facts.cue?.kind === "speed" || facts.sign?.kind === "cost";
  const order = (isScore(at) && !isCost) || rule ? listedBy(facts, judgements[at]) : undefined;
  const listed = order && !rule && isOneOfTests(facts, columns) ? undefined : order;
  // A lone score needs no total, unless only the order says which way is better.
  const shown = followed ?? listed;
  const needsOrder =
    shown && (isUnknown ? shown !== judgements[at]?.direction : !judgements[at]?.direction);
  if (!rule && scores.length === 1 && isScore(at) && !needsOrder) return undefined;

  // Many tables are sorted by one score of several, so the order alone only settles a doubt.
  const isListed =
    listed !== undefined &&
    (isNamed ||
      covers ||
      (name !== undefined && facts.distinct >= FEWEST_LISTED && hasUnsortedTotal(searched)) ||
      (name !== undefined && covered > 0 && rule?.mean !== "harmonic") ||
      (isUnsettled && facts.distinct >= FEWEST_LISTED) ||
      (isScore(at) &&
        !parts.has(at) &&
        outvotesFirst(scores.map((each) => [columns[each], judgements[each]]))));
  const merit =
    4 * Number(followed !== undefined) +
    1.75 * Number(isListed) +
    (parts.has(at) ? 0 : (rule ? 2 : 1.6) * Number(isNamed) + 1.5 * Number(covers));
  const tieBreak = (/overall|final/i.test(facts.key) ? 0.2 : 0) + covered / 1e4;
  return merit > 0
    ? { at, followed, listed: isListed ? listed : undefined, merit: merit + tieBreak }
    : undefined;
}

/** A long table lists its models as its first test has them, so `law/f1` is in order although `art/f1` counts too. */
function isOneOfTests({ key }: ColumnFacts, columns: readonly ColumnFacts[]): boolean {
  const [test, measure] = [dirname(key), basename(key)];
  const isOtherTest = (other: string): boolean =>
    other !== key && basename(other) === measure && dirname(dirname(other)) === dirname(test);
  return key.includes("/") && !totalInName(test) && columns.some((other) => isOtherTest(other.key));
}

/** Whole numbers under a total's name may be how many questions there were, unless they look just like a score's. */
function mayCount(facts: ColumnFacts, { columns, scores }: SearchedColumns): boolean {
  const isLike = ({ isWhole, values, least, most }: ColumnFacts): boolean =>
    isWhole &&
    facts.least >= least &&
    facts.most <= most &&
    correlationOf(values, facts.values).r > 0;
  return facts.isWhole && !scores.some((at) => isLike(columns[at]));
}

/** Then a table that is sorted by another of its means ranks by that. */
function hasUnsortedTotal({ columns, scores }: SearchedColumns): boolean {
  return scores.some(
    (at) => totalInName(columns[at].key) === "whole" && !isSorted(columns[at], -1),
  );
}

function directionByRanks(
  at: number,
  { columns, judgements, scores, ranks }: SearchedColumns,
): Direction | undefined {
  const own = judgements[at]?.role === "score" ? judgements[at].direction : undefined;
  for (const rank of ranks) {
    const way = rankedBy(rank, columns[at]);
    // `#` may only number the rows, so it cannot say which way is better.
    if (way && (rank.key !== "#" || way === own)) return way;
    // A few rows prove no direction, but still rule out the scores that go against their ranks.
    const follows = (each: number): boolean =>
      followsRanks(rank, columns[each], judgements[each]?.direction);
    if (own && isOverallRank(rank) && follows(at) && !scores.every(follows)) return own;
  }
  return undefined;
}

function isNamedAsTotal(at: number, searched: SearchedColumns): boolean {
  const { columns, scores } = searched;
  const facts = columns[at];
  const name = totalInName(facts.key);
  return (
    (name === "whole" && !isOneMeasure(facts, searched)) ||
    name === "ranks" ||
    isMeanRank(at, searched) ||
    isOnlyOverall(facts, columns) ||
    (at === scores[0] &&
      sumsUp(
        facts,
        scores.slice(1).map((each) => columns[each]),
      ))
  );
}

/** Figures such as 1.15 under a bare `rank` sum up the scores, if they fall as those rise. "Rank" is also a task. */
function isMeanRank(at: number, { columns, judgements, scores }: SearchedColumns): boolean {
  const { isWhole, values } = columns[at];
  if (isWhole || !isOverallRank(columns[at])) return false;
  const merits = scores
    .filter((each) => each !== at)
    .map((each) =>
      meritsOf({ scores: columns[each].values, direction: judgements[each]?.direction }),
    );
  return (mean(merits, (own) => correlationOf(values, own).r) ?? 0) < OPPOSED;
}

/** Beside `f1_law` and `f1_art`, `overall_f1` sums up only those. */
function isOnlyOverall(facts: ColumnFacts, columns: readonly ColumnFacts[]): boolean {
  const isOverall = ({ key }: ColumnFacts): boolean => /^(overall|composite)[^/]*$/i.test(key);
  const measure = facts.cue?.kind === "score" ? undefined : facts.cue?.word;
  const isRival = (other: ColumnFacts): boolean =>
    (!other.isWhole && other.cue?.kind !== "spread" && isOverall(other)) ||
    (!other.isWhole && totalInName(other.key) === "whole") ||
    (measure !== undefined && other.cue?.word === measure && !other.key.includes("/"));
  return isOverall(facts) && !columns.some((other) => other !== facts && isRival(other));
}

/** "Mean accuracy" is one measure among others if "mean" starts all their names, or those of many columns that are no accuracy. */
function isOneMeasure(facts: ColumnFacts, { columns }: SearchedColumns): boolean {
  const measures = columns.filter(({ cue }) => cue?.kind === "proportion" && !cue.isBenchmark);
  const others = measures.filter(({ cue }) => cue?.word !== facts.cue?.word);
  if (!measures.includes(facts) || others.length === 0) return false;
  // So is `overall_accuracy` beside `overall_f1` or `mean_iou`, unless it has parts of its own.
  const isPooled = ({ key }: ColumnFacts): boolean => /^(overall|mean)[_ ][^/]+$/i.test(key);
  const isAlone = measures.every((each) => others.includes(each) || isPooled(each));
  if (/^(overall|mean)[_ ]acc/i.test(facts.key) && others.some(isPooled) && isAlone) return true;
  const startsAlike = ({ key }: ColumnFacts): boolean => wordsOf(key)[0] === wordsOf(facts.key)[0];
  const hasParts = measures.length > others.length + 1;
  return (
    measures.every(startsAlike) || (!hasParts && columns.filter(startsAlike).length > MOST_MEANS)
  );
}

/** A bare "Quality" or a coined "HB-Score" before several aspects, which lies among them in every row as their mean would. */
function sumsUp({ key, cue, values }: ColumnFacts, others: ColumnFacts[]): boolean {
  const isBare = cue?.kind === "score" && (wordsOf(key).length === 1 || /^\w+-score$/i.test(key));
  const liesAmong = (value: number, row: number): boolean => {
    const [least = NaN, most = NaN] = extent(others, (other) => other.values[row]);
    return Number.isNaN(value) || (value > least && value < most);
  };
  const areAspects = others.length > 2 && others.every((other) => !isScoreKind(other.cue?.kind));
  return isBare && areAspects && values.every(liesAmong);
}
