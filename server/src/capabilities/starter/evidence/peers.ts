import { greatest, group, max, mean, median, min, range, rollup, intersection } from "d3-array";
import { wordsOf } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { Direction } from "../../../results";
import { namesBenchmark } from "../../../results/table/orientation";
import { meritsOf } from "../../../scoring/standings";
import { Consensus } from "./agreement";
import type { TableSign } from "./context";
import {
  type ColumnFacts,
  coarseness,
  isBounded,
  isFewValued,
  isFlag,
  isSorted,
  type Magnitude,
} from "./facts";
import type { Judgement } from "./judgement";
import { errorCorpusIn, harmIn, namesStatistic, totalInName } from "./names";
import { FEWEST_LISTED } from "./order";

/** What the rest of the table says about a column whose name says nothing. */
export interface Peers {
  readonly named: readonly ColumnFacts[];
  readonly unnamed: readonly ColumnFacts[];
  /** The magnitudes at which this table's scores lie. */
  readonly magnitudes: ReadonlySet<Magnitude>;
  /** Some named score at that magnitude is higher-is-better. */
  readonly rising: ReadonlySet<Magnitude>;
  /** Beside `accuracy` and `f1` the unnamed columns are measures, which may point either way. Beside `mmlu` they are tasks. */
  readonly areMeasures: boolean;
  /** Among so many names, one sounds like a measure by chance, as the game `video_pinball` does. */
  readonly areNamesRare: boolean;
  readonly consensus: Consensus;
  /** The likely scores that fall as the named ones rise. */
  readonly contrary: { readonly count: number; readonly share: number };
  /** The first few named scores in which lower is better. */
  readonly errors: readonly ColumnFacts[];
  readonly around?: TableSign;
  /** Why the unnamed columns might all be error rates, if nothing says that they are not. */
  readonly doubt?: string;
  /** What the unnamed columns are out of, if they look like ratings. */
  readonly ratingTop?: number;
  readonly hasBenchmark: boolean;
  /** Many of the unnamed columns are called a mean, a rate or the like. */
  readonly areStatistics: boolean;
  /** Many of the unnamed columns pass 100, so those that happen not to are no percentages either. */
  readonly areUnbounded: boolean;
  readonly shapes: PeerShapes;
}

/** How the values of the likely scores look, to tell a setting or a count from them. */
export interface PeerShapes {
  /** How many columns lie at each magnitude. */
  readonly counts: ReadonlyMap<Magnitude, number>;
  /** Most columns are passed or failed, so these are the tasks. */
  readonly areFlagsTasks: boolean;
  /** The usual `coarseness` of the named scores. */
  readonly step: number;
  readonly hasFewValued: boolean;
  readonly hasScores: boolean;
  readonly areWhole: boolean;
  /** The least and the most of the scores that are percentages. */
  readonly percents?: readonly [number, number];
}

/** These name no measure, so none that may be an error. */
const ANY_RESULT = /^(result|value|performance|percent(age)?|pct|%|[a-z])$/i;
const ABBREVIATION = /(?<![A-Za-z])[a-z]{0,3}[A-Z]{2,6}(?![A-Za-z]|[- ]?\d)/g;
const FEWEST_TASKS = 3;
const MOST_ERRORS = 5;
const MOST_PER_NAMED = 10;
/** A column that agrees with the known scores less surely than this would only add noise to them. */
const ADMITTED = 0.1;
/** So many rows are seldom in order by chance. */
const SORTED_BY_DESIGN = 5;

export function peersOf(
  columns: readonly ColumnFacts[],
  judged: ReadonlyMap<string, Judgement>,
  areCalledScores: boolean,
  around?: TableSign,
): Peers {
  const directionOf = ({ key }: ColumnFacts): Direction | undefined => judged.get(key)?.direction;
  const named = columns.filter(
    (facts) => judged.get(facts.key)?.role === "score" && directionOf(facts),
  );
  const unnamed = columns.filter(({ key }) => !judged.has(key));
  const measured = unnamed.filter((facts) => !facts.isWhole || facts.magnitude === "percent");
  const usual = greatest(
    group(measured, ({ magnitude }) => magnitude),
    ([, alike]) => alike.length,
  );
  const magnitudes = new Set(named.map(({ magnitude }) => magnitude));
  if (usual && (usual[1].length > 1 || named.length === 0)) magnitudes.add(usual[0]);
  const known = named.map((facts) => ({
    key: facts.key,
    values: meritsOf({ scores: facts.values, direction: directionOf(facts) }),
  }));
  const likely = measured.filter((facts) => isBounded(facts) && magnitudes.has(facts.magnitude));
  const rows = columns[0]?.values.length ?? 0;
  const ofKnown = new Consensus(known, rows);
  const agreements = likely.map((facts) => ofKnown.agreementWith(facts));
  // Rates of failure agree with each other too, so a few of them could otherwise outvote an accuracy.
  const admitted = likely.filter((_, at) => {
    const { r, chance } = agreements[at];
    return known.length === 0 || (r > 0 && chance < ADMITTED);
  });
  const falling = agreements.filter(({ r }) => r < 0);
  const hasBenchmark = named.some(({ cue }) => cue?.isBenchmark);
  // One such name among many is a task's, as "Object Count" is.
  const areStatistics =
    4 * unnamed.filter(({ key }) => namesStatistic(key)).length >= unnamed.length;
  const unbounded = unnamed.filter((each) => each.magnitude === "large" && !each.isWhole);
  return {
    named,
    unnamed,
    hasBenchmark,
    areNamesRare:
      (usual?.[1].length ?? 0) > MOST_PER_NAMED * named.length &&
      named.every(({ key }) => wordsOf(key).length > 1 && !totalInName(key)),
    areStatistics,
    areUnbounded: 4 * unbounded.length >= unnamed.length,
    shapes: shapesOf(named, unnamed),
    magnitudes,
    rising: new Set(
      named.flatMap((facts) => (directionOf(facts) === "higher" ? facts.magnitude : [])),
    ),
    areMeasures:
      !hasBenchmark &&
      (mentionHarms(unnamed) ||
        (named.length > 0 &&
          (unnamed.length <= 2 * named.length || areStatistics || areUnlike(measured)))),
    consensus: new Consensus([...known, ...admitted], rows),
    contrary: { count: falling.length, share: falling.length / likely.length },
    errors: named.filter((facts) => directionOf(facts) === "lower").slice(0, MOST_ERRORS),
    around,
    ratingTop: ratingTopOf(measured.filter(({ magnitude }) => magnitude === "small")),
    doubt:
      named.length === 0
        ? ((around && around.better !== "higher" ? around.reason : undefined) ??
          whyErrorRates(likely) ??
          whyUnknownMeasure(likely, areCalledScores))
        : undefined,
  };
}

/** Beside a few rates of failure, the other columns may be such rates too. */
function mentionHarms(columns: readonly ColumnFacts[]): boolean {
  const harms = columns.filter(({ key, column }) => !column.parts && harmIn(key));
  return harms.length > 1 && 3 * harms.length >= columns.length;
}

/** Tasks are scored on one scale. */
function areUnlike(columns: readonly ColumnFacts[]): boolean {
  return ["fraction", "large"].every((each) => columns.some(({ magnitude }) => magnitude === each));
}

/** Ratings start at 1 and crowd below their top. Losses and error rates have no such ceiling. */
function ratingTopOf(columns: readonly ColumnFacts[]): number | undefined {
  const mayBe = ({ least, key }: ColumnFacts): boolean => least >= 1 && !errorCorpusIn(key);
  if (columns.length < 3 || !columns.every(mayBe)) return undefined;
  const best = max(columns, ({ most }) => most) ?? 0;
  const top = best > 5 ? 10 : 5;
  const isCrowded =
    best >= 0.8 * top && (median(columns, ({ middle }) => middle) ?? 0) >= 0.65 * top;
  return isCrowded ? top : undefined;
}

/** A lone name is a measure's, and so is what all the names share, as in `law/flip` and `art/flip`, or `ADE_law` and `ADE_art`. */
function whyUnknownMeasure(
  columns: readonly ColumnFacts[],
  areCalledScores: boolean,
): string | undefined {
  const names = [...new Set(columns.map(({ key }) => basename(key)))];
  const [name = ""] =
    names.length === 1
      ? names
      : intersection(...names.map((each) => each.match(ABBREVIATION) ?? []));
  const isShown =
    name === "" ||
    namesBenchmark(name) ||
    (areCalledScores && !columns[0].key.includes("/")) ||
    columns.some((facts) => facts.column.parts !== undefined || isSorted(facts, -1)) ||
    totalInName(name) === "whole" ||
    ANY_RESULT.test(name);
  return isShown ? undefined : `nothing shows what ${quote(name)} measures`;
}

/** Error rates lie near 0, and tables list their best model first. */
function whyErrorRates(columns: readonly ColumnFacts[]): string | undefined {
  const corpora = columns.flatMap(({ key }) => errorCorpusIn(key) ?? []);
  // Among hundreds of names, one may be `PTB` by chance.
  if (30 * corpora.length > columns.length)
    return `results on ${quote(corpora[0])} are usually error rates`;
  const shares = columns.map(({ values, magnitude }) =>
    values.map((value) => value / (magnitude === "fraction" ? 1 : 100)),
  );
  const means = range(shares[0]?.length ?? 0).flatMap(
    (row) => mean(shares, (column) => column[row]) ?? [],
  );
  if (columns.some((facts) => facts.distinct >= FEWEST_LISTED && isSorted(facts, -1)))
    return undefined;
  const meansRun = (sign: number): boolean =>
    means.length >= SORTED_BY_DESIGN &&
    means.every((value, row) => row === 0 || sign * (value - means[row - 1]) >= -1e-3);
  if (meansRun(-1) || (median(means) ?? 1) >= 0.5) return undefined;
  if (meansRun(1)) return "the table lists its lowest values first";
  const areLow =
    (median(means) ?? 1) < (columns.length < FEWEST_TASKS ? 0.5 : 0.2) ||
    shares.every((own) => !own.some((share) => share >= 0.5));
  return columns.length > 0 && areLow ? "the values are as low as error rates" : undefined;
}

function shapesOf(named: readonly ColumnFacts[], unnamed: readonly ColumnFacts[]): PeerShapes {
  const scores = [...named, ...unnamed.filter(({ isWhole }) => !isWhole)];
  const flags = unnamed.filter(isFlag);
  const percents = scores.filter(({ magnitude }) => magnitude === "percent");
  return {
    counts: rollup(
      [...named, ...unnamed],
      ({ length }) => length,
      ({ magnitude }) => magnitude,
    ),
    areFlagsTasks: flags.length > 2 * scores.length + 1 && flags.some(({ most }) => most > 0),
    step: median(named, coarseness) ?? Infinity,
    hasFewValued: named.some(isFewValued),
    hasScores: scores.length > 0,
    areWhole: scores.every(({ isWhole }) => isWhole),
    percents:
      percents.length > 0
        ? [min(percents, ({ least }) => least) ?? 0, max(percents, ({ most }) => most) ?? 0]
        : undefined,
  };
}
