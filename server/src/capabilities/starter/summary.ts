import { greatest } from "d3-array";
import type { Analysis } from "../../analysis/analysis";
import { firstPlaced, formatFor, rankedModels } from "../../analysis/standings";
import { amount, countOf, grouped, namesOf, quote } from "../../base/text";
import { asList } from "../../results/options";
import { meritsOf } from "../../scoring/standings";
import { UNDECIDED } from "../../spec/open-questions";
import { describeWeights } from "./plan/stated-weights";
import type { Sources } from "./sources";
import { type Plan, questionsOf } from "./plan/plan";
import type { Total } from "./evidence/totals";
import { rankedRows } from "./plan/standings";
import { totalFactor } from "./plan/tree";
import type { Question } from "./protocol";

const TABLE_OPTIONS = [
  ["section", ["the section", "the sections"]],
  ["sheet", ["the sheet", "the sheets"]],
  ["header_row", ["the table on line", "the tables on lines"]],
] as const;

function keysWith({ columns }: Plan, ...roles: string[]): string[] {
  return [...columns].flatMap(([key, { role }]) => (roles.includes(role) ? key : []));
}

/** What the table's own total is. The counts come from scoring the written spec. */
export function describeTotal(plan: Plan, { published }: Analysis): string | undefined {
  const { total, rule, evidence } = plan;
  if (!total) return undefined;
  const name = quote(total.key);
  if (!total.isIntact) return total.rule && `With your changes, this spec no longer gives ${name}.`;
  if (!rule) {
    const found = evidence.totals.rules.get(total.key);
    if (found && !evidence.totals.main?.lacksParts) return undefined;
    const { order } = evidence.totals.main ?? {};
    if (
      !plan.columns.get(total.key)?.direction &&
      evidence.facts.get(total.key)?.column.role === "rank"
    )
      return `${name} goes against the scores, and may only number the rows. To rank by it, answer \`lower\`. If not, score the others in its place.`;
    if (order === "sorted")
      return `The table is sorted by ${name}, so the models are ranked by it.`;
    if (order === "ranked")
      return `The table's ranks follow ${name}, so the models are ranked by it.`;
    const why = found
      ? `${name} follows from ${countOf(found.parts.length, "column")}, but ${countOf(found.lacking.length, "model lacks", "models lack")} some of those`
      : `No rule was found that gives ${name} from the other columns`;
    return `${why}, so the models are ranked by it as it stands.`;
  }
  const kind = `${describeRule(plan, rule)} ${countOf(keysWith(plan, "score").length, "column")}`;
  if (!published)
    return `${name} seems to be ${kind}. That can be checked once this spec has no errors.`;
  const { compared, largest, differing } = published;
  if (rule.isApproximate)
    return `${name} is approximately ${kind}. This spec gives it only to within ${amount(Number(largest?.toPrecision(2)))}, for ${countOf(compared, "model")}.`;
  return `${name} is ${kind}. This spec gives it for ${grouped(compared - differing.length)} of ${countOf(compared, "model")}.`;
}

function describeRule({ tree, expanded, total }: Plan, rule: Total): string {
  if (rule.mean === "rank") {
    if (rule.scale < 0)
      return rule.offset - 1 === -rule.scale ? "the mean rank over" : "the sum of ranks over";
    return rule.scale <= 1 || rule.scale === 100
      ? "the mean win rate over"
      : "the Borda count over";
  }
  const isEqual = ({ members }: typeof tree): boolean =>
    members.every(
      ({ node, weight }) =>
        weight === members[0].weight && (typeof node === "string" || isEqual(node)),
    );
  const isNested = tree.members.some(({ node }) => typeof node !== "string");
  const scale = totalFactor(expanded, total?.key ?? "");
  const mean = rule.mean === "arithmetic" ? "mean" : `${rule.mean} mean`;
  const noun = [0.01, 1, 100].includes(scale) ? mean : "sum";
  if (!isEqual(tree)) return `a weighted ${noun} of`;
  return isNested && noun === "mean" ? "a mean of group means over" : `the ${noun} of`;
}

/** What is scored, what is only shown, and who leads. */
export function describeSpec(plan: Plan, analysis: Analysis, sources: Sources): string[] {
  const [scored, shown] = [keysWith(plan, "score"), keysWith(plan, "attribute", "count")];
  const lower = scored.filter((key) => plan.columns.get(key)?.direction === "lower");
  const which = lower.length < scored.length ? ` for ${namesOf(lower, 3)}` : "";
  const isText = (key: string): number => Number(!plan.evidence.facts.has(key));
  return [
    ...describeFiles(sources),
    scored.length > 0
      ? `Scored: ${namesOf(scored, 4)}.${lower.length > 0 ? ` Lower is better${which}.` : ""}`
      : "No column is scored.",
    ...(shown.length > 0
      ? [
          `Shown, not scored: ${namesOf(
            shown.sort((a, b) => isText(a) - isText(b)),
            4,
          )}.`,
        ]
      : []),
    ...describeWeights(plan.tree),
    ...questionsOf(plan).map(describeChoice),
    ...(plan.references?.rows.length
      ? [`${plan.references.question.text} Only the others are ranked, by \`where\`.`]
      : []),
    ...(plan.shortRuns.length > 0
      ? [`Ranked although unfinished or tested on fewer items: ${namesOf(plan.shortRuns, 3)}.`]
      : []),
    ...(isOfNoModel(plan)
      ? ["No column was taken for the models. If one names them, set `model_column`."]
      : []),
    ...describeLeader(analysis),
    ...describePublishedLeader(plan, analysis),
  ];
}

function describeChoice({ text, options, chosen }: Question): string {
  const label = options.find(({ value }) => value === chosen)?.label;
  return label
    ? `${text} Chosen: ${label.replace(/^./, (first) => first.toLowerCase())}. A comment in the spec lists the other choices.`
    : `${text} A comment in the spec lists the choices.`;
}

/** Said only if not all that was given is read, or not as one table. */
export function describeFiles({ entries, notes, evidence }: Sources): string[] {
  const paths = namesOf(
    entries.map(({ path }) => path),
    2,
  );
  const excluded = entries.flatMap(({ exclude }) => asList(exclude));
  return [
    ...(notes.has("path") ? [`Read ${paths}: ${notes.get("path")}.`] : []),
    ...TABLE_OPTIONS.flatMap(([option, noun]) => {
      const tables = entries.flatMap((entry) => entry[option]?.toString() ?? []);
      const isChosen = notes.has(option) && tables.length > 0 && !tables.includes(UNDECIDED);
      return isChosen
        ? `Read ${noun[Number(tables.length > 1)]} ${namesOf([...new Set(tables)], 3)}: ${notes.get(option)}.`
        : [];
    }),
    ...(notes.has("exclude") ? [`Left out ${namesOf(excluded, 3)}: ${notes.get("exclude")}.`] : []),
    ...(notes.has("summary_rows")
      ? [
          `Left out ${namesOf(
            entries.flatMap(({ summary_rows = [] }) => summary_rows.map(String)),
            3,
          )}: ${notes.get("summary_rows")}.`,
        ]
      : []),
    ...(notes.has("aliases")
      ? [
          `Joined the runs of ${namesOf(Object.keys(entries[0].aliases ?? {}), 2)}: ${notes.get("aliases")}.`,
        ]
      : []),
    ...evidence.table.problems
      .filter(({ severity, isUnread }) => isUnread && severity === "info")
      .slice(0, 1)
      .map(({ message }) => message),
  ];
}

function isOfNoModel({ evidence: { table } }: Plan): boolean {
  return (
    table.models.length === 1 &&
    table.read.every(({ format, namesModel }) => format === "table" && !namesModel)
  );
}

/** Said only if the rule, for a stale total or by being approximate, gives the lead to another model. */
function describePublishedLeader({ evidence, total, rule }: Plan, analysis: Analysis): string[] {
  const facts = total && rule && evidence.facts.get(total.key);
  const rows = facts && rankedRows(evidence, analysis);
  if (!facts || !rows) return [];
  const { direction } = analysis.standings ?? {};
  const merits = meritsOf({ scores: facts.values, direction });
  const first = greatest(rows.ranked, (row) => merits[row]);
  if (first === undefined || !rows.leaders.every((row) => merits[row] < merits[first])) return [];
  return [`The table's own ${quote(facts.key)} puts ${quote(evidence.table.models[first])} first.`];
}

function describeLeader({ standings, values: { models } }: Analysis): string[] {
  const leaders = standings ? firstPlaced(standings) : [];
  if (!standings || leaders.length === 0) return [];
  const names = namesOf(
    leaders.map((model) => models[model]),
    2,
  );
  const score = formatFor(standings)(standings.scores[leaders[0]]);
  const ranked = `${grouped(rankedModels(standings).length)} of ${countOf(models.length, "model")} ranked`;
  return [`${names} ${leaders.length > 1 ? "lead" : "leads"} with ${score} (${ranked}).`];
}
