import { range } from "d3-array";
import { fold, quote } from "../../base/text";
import type { Place } from "../types";
import type { TableReading } from "./series";
import {
  isCopy,
  isDifference,
  type SummaryMatch,
  matchOf,
  type Scores,
  type Statistic,
} from "./summary-arithmetic";
import { words } from "./vocabulary";

/** The models of a table, in its order, some of which may only sum up the others. */
export interface Candidates extends Scores {
  readonly names: readonly string[];
  readonly placeOf: (model: number) => Place;
  /** Whether a section's title stands before it. */
  readonly startsSection?: (model: number) => boolean;
}

// Names only make arithmetic easier to believe. Each is matched against `words(name)`.
const AVERAGE =
  "average|avg|mean|totals?|sub ?total|overall|gesamt\\p{L}*|\\p{L}*summe|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia|totale|totaal|gemiddelde?|итого|всего|среднее|平均值?|合计|合計|总计|小计|小計|평균|합계";
const EXTREME =
  "best|worst|oracle|m[ií]n(imum|imo)?|m[aá]x(imum|imo)?|massimo|höchstwert|tiefstwert|макс(имум)?|мин(имум)?|最[大小高低][值値]?|최[대소]값?";
const STATISTIC_NAMES: readonly (readonly [RegExp, Statistic])[] = [
  [new RegExp(`^(${AVERAGE}|all|sum|(grand|macro|micro) (${AVERAGE}))$`, "u"), "mean or sum"],
  [new RegExp(`^(${EXTREME})$`, "u"), "maximum or minimum"],
  [/^median$/, "median"],
  [/^(sd|std( ?dev)?|stdev|standard deviation)$/, "standard deviation"],
];
const MENTIONS_AVERAGE = new RegExp(`(^| )(${AVERAGE})( |$)`, "u");
/** At the foot these are summaries even if they do not add up, as when rows were deleted since. */
const SUMMARY =
  /^((grand )?totals?|sum|overall|((overall|macro|micro|weighted) )?(average|avg|mean)( (std|sd|score|all|of all( models)?))?|median|std( ?dev)?|stdev|standard deviation|gesamt|summe|mittelwert|durchschnitt|moyenne)$/;
/** So are these, beside one of the above. */
const BESIDE_SUMMARY =
  /^(sd|se|sem|stderr|std err(or)?|standard error|var(iance)?|min(imum)?|max(imum)?|range|count|n|25|50|75)$/;
const DIFFERENCE =
  /^((abs(olute)?|rel(ative)?) )?(δ|delta|diff|difference|improvement|change|gain)( (pp|pct|abs|rel|vs .*))?$|^δ /;
/** Alone, these are as likely to be baselines. */
const BASELINE = /^(mean|median)$/;
const SUSPECT = /^(average|avg|overall|(sub ?|grand )?total)$/;

/** In digits, as in `Match`: what a row needs whose name says nothing. */
const CONVINCING = 2.5;
const LONGEST_GROUP = 100;
const FOOT_ROWS = 4;
const MOST_NAMED = 200;
const UNNAMED_STATISTICS: Statistic[] = ["mean or sum", "maximum or minimum"];

interface Finding {
  readonly isSummary: boolean;
  readonly reason: string;
  /** It is too likely a summary to be ranked unasked. */
  readonly isGrave?: boolean;
}

/** The candidates that are no models. It says which it leaves out, and which it doubts. */
export function findSummaries(
  { options, readings, summaries: known }: TableReading,
  candidates: Candidates,
): Set<number> {
  const { names, placeOf } = candidates;
  if (options.summary_rows !== undefined) {
    const listed = new Set(options.summary_rows.map((name) => fold(String(name))));
    return new Set(range(names.length).filter((at) => listed.has(fold(names[at]))));
  }
  const findings = [...judge(candidates)].sort(([a], [b]) => a - b);
  const summaries = findings.filter(([, { isSummary }]) => isSummary).map(([at]) => at);
  // Once the option is set, a total is left out only if it is listed.
  const leavingOut = (some: readonly number[]): { summary_rows: string[] } => ({
    summary_rows: [...new Set([...known, ...some.map((at) => names[at])])],
  });
  for (const [at, { isSummary, reason, isGrave }] of findings.slice(0, 20)) {
    const name = quote(names[at]);
    const keep = {
      title: `Rank ${name} as a model`,
      options: leavingOut(summaries.filter((other) => other !== at)),
    };
    const drop = {
      title: `Leave out ${name} as a summary`,
      options: leavingOut([...summaries, at]),
    };
    readings.problems.push({
      code: "bad-results",
      severity: isSummary ? "info" : isGrave ? "error" : "warning",
      message: isSummary
        ? `${name} is taken for a summary, not a model: ${reason}. If it is a model, list the real summaries, or none, under \`summary_rows\`.`
        : `${name} ${isGrave ? "would be" : "is"} ranked as a model, though ${reason}. List the summaries, or none, under \`summary_rows\`.`,
      place: placeOf(at),
      remedies: isSummary ? [keep] : [drop, keep],
    });
  }
  return new Set(summaries);
}

function judge(candidates: Candidates): Map<number, Finding> {
  const labels = candidates.names.map(words);
  const all = range(labels.length);
  const findings = new Map<number, Finding>();
  const isModel = (at: number): boolean => !findings.get(at)?.isSummary;
  const record = (at: number, { statistic, columns }: SummaryMatch, isSummary: boolean): void =>
    void findings.set(at, {
      isSummary,
      reason: `it is the ${statistic} of other models' values`,
      // A mean stands in the middle, but the best of each column would lead.
      isGrave: statistic === "maximum or minimum" && columns > 2,
    });

  const isNamed = (at: number): boolean => statisticNamed(labels[at]) !== undefined;
  const named = new Set(all.filter((at) => isNamed(at) || MENTIONS_AVERAGE.test(labels[at])));
  const mayBeModel = (at: number): boolean =>
    isModel(at) && !isNamed(at) && !SUMMARY.test(labels[at]);
  for (const at of named.size <= MOST_NAMED ? named : []) {
    const match = matchByName(candidates, at, statisticNamed(labels[at]), mayBeModel);
    if (match) record(at, match, true);
  }

  // `Delta` may also be a model's name, so its numbers must show it.
  for (const at of all.slice(Math.max(2, all.length - FOOT_ROWS))) {
    const isNamed = labels[at] !== "delta" && DIFFERENCE.test(labels[at]);
    if (isNamed || (/^delta\b| minus /.test(labels[at]) && isDifference(candidates, at)))
      findings.set(at, { isSummary: true, reason: "it compares the models before it" });
  }

  const end =
    labels.findLastIndex(
      (label, at) => isModel(at) && !SUMMARY.test(label) && !BESIDE_SUMMARY.test(label),
    ) + 1;
  const foot = all.slice(end);
  const isLoneBaseline = foot.length === 1 && BASELINE.test(labels[end]);
  if (end >= 2 && !isLoneBaseline && foot.some((at) => SUMMARY.test(labels[at]) || !isModel(at))) {
    for (const at of foot.filter(isModel))
      findings.set(at, { isSummary: true, reason: "it is named like one, and stands last" });
  }

  let group: number[] = [];
  const last = all.findLastIndex(isModel);
  for (const at of all) {
    if (candidates.startsSection?.(at)) group = [];
    const isAtEdge = at === 0 || at > last - FOOT_ROWS;
    const members = isAtEdge
      ? all.filter((other) => (at === 0 ? other > 0 : other < at) && isModel(other))
      : [];
    const found = isModel(at)
      ? matchByNumbers(candidates, at, members, group, at === last)
      : undefined;
    if (found) record(at, found.match, found.isSummary);
    if (isModel(at)) group.push(at);
    else group = [];
  }

  for (const at of all.length > 2 ? named : []) {
    const isSuspect = SUSPECT.test(labels[at]) || (isLoneBaseline && at === end);
    if (isSuspect && !findings.has(at))
      findings.set(at, {
        isSummary: false,
        reason: "it is named like a summary",
        isGrave: SUSPECT.test(labels[at]),
      });
  }
  return findings;
}

function statisticNamed(label: string): Statistic | undefined {
  return STATISTIC_NAMES.find(([pattern]) => pattern.test(label))?.[1];
}

/** A row that is named like a summary may be that of all models, or of some just above or below it. */
function matchByName(
  candidates: Candidates,
  row: number,
  named: Statistic | undefined,
  mayBeModel: (at: number) => boolean,
): SummaryMatch | undefined {
  const others = range(candidates.names.length).filter((at) => at !== row && mayBeModel(at));
  const groups = [others];
  for (const step of [-1, 1]) {
    const near: number[] = [];
    for (
      let at = row + step;
      at in candidates.names && mayBeModel(at) && near.length < LONGEST_GROUP;
      at += step
    ) {
      near.push(at);
      groups.push([...near]);
    }
  }
  const [isWholeName, statistic] = [named !== undefined, named ?? "mean or sum"];
  for (const members of groups) {
    const isAll = members === others;
    if (members.length < 2 && !MENTIONS_AVERAGE.test(words(candidates.names[row]))) continue;
    const match = matchOf(candidates, row, members, [statistic], isWholeName && isAll ? 0.34 : 0);
    // Among many groups, one may match by chance.
    const needed = (isWholeName ? 0 : 1) + (isAll ? 0 : Math.log10(members.length / 2));
    if (match && match.evidence >= needed && (isWholeName || members.length > 1)) return match;
  }
  return undefined;
}

/** Any other row may sum up all the `members`, if it stands at an edge, or the `group` above it. */
function matchByNumbers(
  candidates: Candidates,
  row: number,
  members: readonly number[],
  group: readonly number[],
  isLast: boolean,
): { match: SummaryMatch; isSummary: boolean } | undefined {
  // Of three invented rows, one is often midway between the others.
  const needed = ({ length }: readonly number[]): number => (length > 2 ? 1 : 3) * CONVINCING;
  const isGroup = group.length > 1 && group.length <= LONGEST_GROUP;
  const subtotal = isGroup ? matchOf(candidates, row, group, ["mean or sum"]) : undefined;
  if (subtotal && subtotal.evidence >= needed(group) + Math.log10(candidates.names.length))
    return { match: subtotal, isSummary: true };
  const match =
    members.length > 1 ? matchOf(candidates, row, members, UNNAMED_STATISTICS) : undefined;
  if (!match || isCopy(candidates, row, members)) return undefined;
  if (match.evidence >= needed(members) + (isLast || row === 0 ? 0 : 1))
    return { match, isSummary: true };
  const isLikely = match.evidence >= (match.statistic === "mean or sum" ? 1.5 : 0.9);
  return isLast && isLikely && match.columns > 1 && members.length > 2
    ? { match, isSummary: false }
    : undefined;
}

/** The scores of a table's models, each column read once and only if it is asked for. */
export function lazyScores<Column>(
  columns: readonly Column[],
  read: (column: Column) => ArrayLike<number>,
): Scores {
  const known: ArrayLike<number>[] = [];
  return { columns: columns.length, valuesOf: (at) => (known[at] ??= read(columns[at])) };
}
