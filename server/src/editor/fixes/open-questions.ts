import { countOf, namesOf, quote } from "../../base/text";
import { areLinked } from "../../scoring/aggregates/balanced/partition";
import type { Replacement } from "../../spec/diagnostics";
import { MOST_DECIDERS } from "../../spec/open-questions";
import { entriesOf, entryOf, findAt, itemsOf, type Path } from "../../syntax/tree";
import type { Fix } from "../annotations";
import {
  type Assignment,
  inOrder,
  removeAt,
  replacement,
  setValues,
  valueAt,
  insertion,
  lineEndOf,
} from "../edits";
import { flowText } from "../edits/render";
import { occurrencesOf } from "../navigation/occurrences";
import { type Fixer, type FixContext, setting, underlined } from "./fixer";

/** The answers to each option of a metric that `init` may leave undecided, with their YAML. */
const ANSWERS: Record<string, [string, string][]> = {
  direction: [
    ["Higher is better", "higher"],
    ["Lower is better", "lower"],
  ],
  range: [1, 5, 10, 100].map((top) => [`Out of ${top}`, `[0, ${top}]`]),
};

/** The same for a `results` entry: each value, and what its title adds. */
const FILE_ANSWERS: Record<string, [string, string][] | undefined> = {
  runs: [
    ["mean", ""],
    ["latest", ""],
  ],
  layout: [
    ["wide", " (the metrics below are the table's columns)"],
    ["transposed", " (the metrics below are its rows)"],
  ],
};

const KEPT_BY_ATTRIBUTES = ["from", "formula", "unit", "description"];

/** Each answer for this line, and for all the lines that ask the same. */
export const answerQuestion: Fixer = (problem) => {
  const { path } = underlined(problem);
  if (path.length === 1)
    return path[0] === "aggregate" ? chooseAggregate(problem) : treatGaps(problem);
  if (path[0] === "results") return answersAboutFiles(problem, path);
  const option = String(path[2]);
  const alike = problem.analysis.diagnostics
    .filter(({ code }) => code === "open-question")
    .map(({ span }) => findAt(problem.root, span.start).path)
    .filter((other) => other[2] === option);
  const answers = (paths: Path[], scope: string): Fix[] => [
    ...ANSWERS[option]
      .filter(([, yaml]) => paths.every(([, name]) => canHold(problem, String(name), yaml)))
      .map(([title, yaml]) =>
        setting(problem, `${title}${scope}`, ...paths.map((each): Assignment => [each, yaml])),
      ),
    ...demoting(
      problem,
      `Show it as an attribute, not a score${scope}`,
      paths.map(([, name]) => String(name)),
    ),
  ];
  return [
    ...answers([path], ""),
    ...(alike.length > 1 ? answers(alike, `, for all ${alike.length} such questions`) : []),
  ];
};

/** The other answers give other metrics, so only `init` can write their specs. */
function answersAboutFiles(problem: FixContext, path: Path): Fix[] {
  const [, , option] = path;
  const edits = option === "allow" ? removeAt(problem.text, problem.root, path) : undefined;
  if (edits)
    return [{ title: "Compare the rows, with a warning that says how they differ", edits }];
  return (FILE_ANSWERS[String(option)] ?? []).map(([value, effect]) => ({
    ...setting(problem, `Set \`${option}: ${value}\`${effect}`, [path, value]),
    mayLoseKeys: option === "layout",
  }));
}

/** False for a range that the metric's values exceed. */
function canHold({ analysis: { spec, values } }: FixContext, name: string, yaml: string): boolean {
  const top = Number(/(\d+)\]$/.exec(yaml)?.[1] ?? Infinity);
  const column = values.columns[spec.metrics.findIndex((metric) => metric.name.text === name)];
  return !column?.values.some((value) => value > top);
}

function chooseAggregate(problem: FixContext): Fix[] {
  const aggregates = [
    ["mean", "a wide lead counts for more"],
    ["copeland", "rank by who is better on more metrics"],
  ].map(([name, effect]) =>
    setting(problem, `Set \`aggregate: ${name}\` (${effect})`, [["aggregate"], name]),
  );
  const names = problem.analysis.spec.metrics.map(({ name }) => name.text);
  const line = removeAt(problem.text, problem.root, ["aggregate"]);
  if (!line || names.length > MOST_DECIDERS) return aggregates;
  const alone = names.flatMap((name) =>
    demoting(
      problem,
      `Rank by ${quote(name)} alone, and show the others`,
      names.filter((other) => other !== name),
    ),
  );
  return [...aggregates, ...alone.map((fix) => ({ ...fix, edits: [...fix.edits, ...line] }))];
}

function treatGaps(problem: FixContext): Fix[] {
  const entry = entryOf(problem.root, "missing");
  if (!entry) return [];
  const line = replacement(entry.key.span.start, entry.value.span.end, "aggregate: balanced");
  const { columns, models } = problem.analysis.values;
  const complete = models.filter((_, at) =>
    columns.every(({ values }) => !Number.isNaN(values[at])),
  );
  const removal = removeAt(problem.text, problem.root, ["missing"]);
  return [
    ...(entryOf(problem.root, "aggregate") || !areLinked(columns)
      ? []
      : [{ title: BALANCED, edits: [line] }]),
    setting(problem, "Set `missing: worst` (a gap counts as the worst value)", [
      ["missing"],
      "worst",
    ]),
    setting(problem, "Set `missing: renormalize` (score each model on the metrics that it has)", [
      ["missing"],
      "renormalize",
    ]),
    ...(complete.length > 0
      ? [
          setting(
            problem,
            `Set \`missing: exclude\` (rank only the ${countOf(complete.length, "model")} with every metric)`,
            [["missing"], "exclude"],
          ),
        ]
      : []),
    ...(removal
      ? onlyCommon(problem).map((fix) => ({ ...fix, edits: [...fix.edits, ...removal] }))
      : []),
  ];
}

const BALANCED = "Set `aggregate: balanced` (compare the models on what they share)";

/** For models that gaps leave unranked: the two ways to rank them that reward no gap. */
export const compareOnShared: Fixer = (problem) => {
  const { spec, values } = problem.analysis;
  if (problem.diagnostic.data?.nodes || entryOf(problem.root, "aggregate")) return [];
  const isPlain = ["score", "published", "constraints", "adaptation"].every(
    (key) => !entryOf(problem.root, key),
  );
  return [
    ...(entryOf(problem.root, "published") ? [] : onlyCommon(problem)),
    ...(isPlain && spec.metrics.length > 2 && areLinked(values.columns)
      ? [setting(problem, BALANCED, [["aggregate"], "balanced"])]
      : []),
  ];
};

function onlyCommon(problem: FixContext): Fix[] {
  const { spec, values } = problem.analysis;
  const gappy = spec.metrics
    .filter((_, at) => values.columns[at].values.includes(NaN))
    .map(({ name }) => name.text);
  const common = countOf(spec.metrics.length - gappy.length, "common metric");
  if (gappy.length === 0) return [];
  return demoting(problem, `Score only the ${common}, and show ${namesOf(gappy, 2)}`, gappy);
}

/** Moves metrics to `attributes`. Nothing if that would leave a map empty, or a name unknown. */
function demoting(problem: FixContext, title: string, names: string[]): Fix[] {
  const { text, root, analysis } = problem;
  const moved = new Set(names);
  const uses = occurrencesOf(analysis.spec).filter(({ name }) => moved.has(name));
  const paths = uses.map(({ span }) => findAt(root, span.start).path);
  const isRemovable = (path: Path): boolean => {
    const holder = valueAt(root, path.slice(0, -1));
    const members = [...entriesOf(holder).map(({ key }) => key), ...itemsOf(holder)];
    const hasOthers = members.some((member) => member.kind !== "scalar" || !moved.has(member.text));
    return hasOthers && (path.at(-2) === "weights" || (path.length === 2 && path[0] === "metrics"));
  };
  if (paths.length < names.length || !paths.every(isRemovable)) return [];
  const removals = paths.map((path) => removeAt(text, root, path));
  const edits = inOrder(removals.flatMap((each) => each ?? []));
  const overlaps = edits.some((edit, at) => at > 0 && edit.span.start < edits[at - 1].span.end);
  if (removals.includes(undefined) || overlaps) return [];
  const attributes = names.map((name): Assignment => {
    const kept = entriesOf(valueAt(root, ["metrics", name])).filter(({ key }) =>
      KEPT_BY_ATTRIBUTES.includes(key.text),
    );
    const options = kept.map(({ key, value }) => `${key.text}: ${flowText(value)}`);
    return [["attributes", name], options.length > 0 ? `{ ${options.join(", ")} }` : ""];
  });
  const additions = setValues(text, root, attributes).map((each) => clearOf(edits, each, text));
  return [{ title, edits: [...additions, ...edits] }];
}

/** What would be added at the end of a line that is removed goes to the end of the last one kept. */
function clearOf(
  removals: readonly Replacement[],
  addition: Replacement,
  text: string,
): Replacement {
  let at = addition.span.start;
  for (const { span } of removals.toReversed())
    if (span.start < at && at < span.end) at = span.start - lineEndOf(text).length;
  return at === addition.span.start ? addition : insertion(at, addition.text);
}
