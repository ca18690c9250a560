import { group } from "d3-array";
import { listOf, namesOf } from "../../base/text";
import {
  cellTypeOf,
  lookupKey,
  type ResultColumn,
  type ResultEntry,
  typedColumn,
} from "../../results";
import { PARTIAL_RUN } from "../../results/partial-runs";
import { allowing } from "../../results/remedies";
import { UNDECIDED } from "../../spec/open-questions";
import { ROOT_NAME } from "../../spec/spec";
import { nameInExpression, textInExpression } from "../../syntax/expression/tokens";
import { yamlText, yamlValue } from "../../syntax/yaml-text";
import type { Judgement } from "./evidence/judgement";
import { derivedValue } from "./plan/formulas";
import { type Plan, questionsOf } from "./plan/plan";
import type { Branch } from "./plan/tree";
import type { Question } from "./protocol";
import type { Sources } from "./sources";

type Names = ReadonlyMap<string | Branch, string>;

/** What scoring the spec showed, to be written into it. */
export interface Findings {
  /** The comment at its head. */
  readonly heading?: string;
  /** For `published`, where the table's rounding does not explain the differences. */
  readonly tolerance?: number;
}

const WIDTH = 100;
const LONGEST_NAME = 200;
const KEYS_LISTED = 8;

export function writeSpec(
  sources: Sources,
  plan: Plan,
  { heading, tolerance }: Findings = {},
): string {
  const withRole = (...roles: string[]): [string, Judgement][] =>
    [...plan.columns].filter(([, { role }]) => roles.includes(role));
  const [metrics, attributes] = [withRole("score"), withRole("attribute", "count")];
  const components = [...branchesBelow(plan.tree, new Set())];
  const names = namesFor([
    ...metrics.map(([key]) => key),
    ...attributes.map(([key]) => key),
    ...components,
  ]);
  const published = plan.rule && plan.total && yamlText(plan.total.key);
  const settings = {
    ...plan.settings,
    published:
      published && (tolerance ? `{ from: ${published}, tolerance: ${tolerance} }` : published),
  };
  const sections = [
    [...comment(heading), "hbench: 1", ...resultsLines(allowingShortRuns(sources, plan))],
    [
      ...questionsOf(plan).flatMap(choiceLines),
      ...Object.entries(settings).flatMap(([key, yaml]) => (yaml ? `${key}: ${yaml}` : [])),
    ],
    whereLines(plan),
    under(
      "metrics",
      metrics.map(([key, judgement]) => columnLine(key, judgement, plan, names)),
    ),
    under(
      "components",
      components.flatMap((each) =>
        under(yamlText(names.get(each) ?? ""), weightLines(each, names)),
      ),
    ),
    isEqual(plan.tree) && !sharesMembers(plan.tree, components)
      ? []
      : weightLines(plan.tree, names),
    under(
      "attributes",
      attributes.map(([key, judgement]) => columnLine(key, judgement, plan, names)),
    ),
    [...group(withRole("unused", "error"), ([, { reason }]) => reason)].flatMap(
      ([reason, columns]) =>
        comment(
          `Left out (${reason}): ${listKeys(
            plan,
            columns.map(([key]) => key),
          )}.`,
        ),
    ),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** For results that cannot be read without an option: a place to write it. */
export function writeDraft(entries: readonly ResultEntry[]): string {
  const hint = "    # Options such as `decimal`, `layout` and `sheet` go here.";
  const results = entries.flatMap((entry) => entryLines(entry));
  return [
    "hbench: 1",
    "results:",
    ...results,
    hint,
    "",
    "metrics:",
    "  score: # replace with your own",
    "",
  ].join("\n");
}

function under(key: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${key}:`, ...lines.map((line) => `  ${line}`)] : [];
}

function allowingShortRuns(sources: Sources, { shortRuns }: Plan): Sources {
  if (shortRuns.length === 0) return sources;
  const note = `ranked although their runs fell short: ${namesOf(shortRuns, 3)}`;
  return {
    ...sources,
    entries: sources.entries.map((entry) => ({
      ...entry,
      ...allowing(entry, [PARTIAL_RUN], "").options,
    })),
    notes: new Map(sources.notes).set("allow", note),
  };
}

function resultsLines({ entries, notes }: Sources): string[] {
  const isBare = (entry: ResultEntry): boolean =>
    Object.keys(entry).length === 1 && !notes.has("path");
  if (entries.length === 1 && isBare(entries[0])) return [`results: ${yamlText(entries[0].path)}`];
  return [
    "results:",
    ...entries.flatMap((entry) =>
      isBare(entry) ? `  - ${yamlText(entry.path)}` : entryLines(entry, notes),
    ),
  ];
}

function entryLines({ path, ...options }: ResultEntry, notes?: Sources["notes"]): string[] {
  const lines = Object.entries(options).map(([name, value]) =>
    noted(`    ${name}: ${yamlValue(value)}`, notes?.get(name)),
  );
  return [noted(`  - path: ${yamlText(path)}`, notes?.get("path")), ...lines];
}

function choiceLines(question: Question): string[] {
  const choices = question.options.map(
    ({ value, label }) => `# - ${label}${value === question.chosen ? ". This spec does so." : "."}`,
  );
  const how = question.chosen ? "" : " In a terminal, `init` asks this and writes the answer.";
  return [...comment(`${question.text}${how} The choices:`), ...choices];
}

function whereLines({ references, evidence }: Plan): string[] {
  const lines = (references?.rows ?? []).map((row) => {
    const condition = `model != ${textInExpression(evidence.table.models[row])}`;
    return noted(`- ${yamlText(condition)}`, references?.reasons.get(row));
  });
  return under("where", lines);
}

function columnLine(
  key: string,
  { role, direction, reason }: Judgement,
  plan: Plan,
  names: Names,
): string {
  const name = names.get(key) ?? key;
  const facts = plan.evidence.facts.get(key);
  const goalposts = plan.goalposts.get(key);
  const found = facts && lookupKey(plan.evidence.table, key);
  const isScore = role === "score";
  const countsGapAsZero = isScore && plan.rule?.gaps === "zero" && facts?.values.includes(NaN);
  const needsDirection =
    direction === "lower" ||
    (isScore
      ? facts?.column.hintOfLower !== undefined ||
        facts?.ownSign?.better === "lower" ||
        facts?.sign?.better === "lower" ||
        facts?.sign?.better === "unclear"
      : facts?.cue?.kind === "speed");
  const value = isScore && facts ? derivedValue(facts) : undefined;
  const formula = countsGapAsZero ? `coalesce(${value ?? nameInExpression(key)}, 0)` : value;
  const options = {
    from: name === key || formula ? undefined : yamlText(key),
    formula: formula && yamlText(formula),
    type: !facts && isOnlyText(plan.evidence.table.columns.get(key)) ? "text" : undefined,
    unit: found?.kind === "unusable" && found.unit ? yamlText(found.unit) : undefined,
    direction: isScore && !direction ? UNDECIDED : needsDirection ? direction : undefined,
    range: goalposts && (goalposts.range ? `[${goalposts.range.join(", ")}]` : UNDECIDED),
    log: goalposts?.isLog ? "true" : undefined,
    allow: goalposts?.isFloorless ? "out-of-range" : undefined,
  };
  const written = Object.entries(options).flatMap(([option, yaml]) =>
    yaml ? `${option}: ${yaml}` : [],
  );
  return noted(
    `${yamlText(name)}:${written.length > 0 ? ` { ${written.join(", ")} }` : ""}`,
    reason,
  );
}

/** Whether, left to its cells, the column would be read as something that some of them are not. */
function isOnlyText(column?: ResultColumn): boolean {
  if (!column) return false;
  const type = cellTypeOf(column);
  return (
    column.values.some(Number.isFinite) ||
    (type !== "number" && typedColumn(column, type).problems.length > 0)
  );
}

function* branchesBelow({ members }: Branch, seen: Set<Branch>): Generator<Branch> {
  for (const { node } of members) {
    if (typeof node === "string" || seen.has(node)) continue;
    seen.add(node);
    yield node;
    yield* branchesBelow(node, seen);
  }
}

function isEqual({ members }: Branch): boolean {
  return members.every(({ weight }) => weight === members[0].weight);
}

/** The default weights pass over whatever is inside a component. */
function sharesMembers(root: Branch, components: Branch[]): boolean {
  const inner = new Set(components.flatMap(({ members }) => members.map(({ node }) => node)));
  return root.members.some(({ node }) => inner.has(node));
}

function weightLines(branch: Branch, names: Names): string[] {
  const isList = isEqual(branch);
  const lines = branch.members.map(({ node, weight }) => {
    const name = yamlText(names.get(node) ?? "");
    return isList ? `  - ${name}` : `  ${name}: ${Number(weight.toPrecision(10))}`;
  });
  return [noted("weights:", isList ? undefined : branch.note), ...lines];
}

/** Each node's own name, unless that is reserved, taken or unwieldy. */
function namesFor(nodes: (string | Branch)[]): Names {
  const taken = new Set([ROOT_NAME]);
  return new Map(
    nodes.map((node) => {
      const wanted =
        (typeof node === "string" ? node : node.name).slice(0, LONGEST_NAME).trim() || "unnamed";
      let name = wanted;
      for (let use = 2; taken.has(name); use++) name = `${wanted} ${use}`;
      taken.add(name);
      return [node, name];
    }),
  );
}

/** Many keys of a harness are listed by their measures, which are few. */
function listKeys({ evidence }: Plan, keys: string[]): string {
  const names = keys.map((key) => {
    const parts = evidence.table.columns.get(key)?.parts;
    return (keys.length > KEYS_LISTED && parts ? `*/${parts.metric}` : key).slice(0, LONGEST_NAME);
  });
  return listOf([...new Set(names)], KEYS_LISTED);
}

/** Names come from the files, so a line break in one must not end the comment. */
const BREAKS = /[\s\p{C}]+/gu;

function noted(line: string, note?: string): string {
  return note ? `${line} # ${note.replace(BREAKS, " ")}` : line;
}

function comment(text?: string): string[] {
  const lines = text ? ["#"] : [];
  for (const word of text?.split(BREAKS) ?? []) {
    if (`${lines.at(-1)} ${word}`.length > WIDTH) lines.push("#");
    lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}
