import { group } from "d3-array";
import { basename, dirname } from "../../base/paths";
import type { Remedy, ResultEntry } from "../../results";
import { namesOneModel } from "../../results/options";
import { namesInPath, patternOver } from "../../results/path-names";
import { remedy } from "../../results/remedies";
import { hasStamp, isStamp, withoutStamp } from "../../results/stamped-names";
import { isMissing, isNines, partsOf } from "../../results/table/numbers";
import { type Evidence, faultyKeys } from "./evidence/evidence";
import { type ColumnFacts, isBounded, textsOf } from "./evidence/facts";
import { rankColumnOf } from "./evidence/order";
import { detailsOfTests } from "./evidence/test-details";

// Options that the files show to be needed, although no reader asks for them.

/** An option, and the entries that get it. */
export interface EvidentOption {
  readonly remedy: Remedy;
  readonly entries: ReadonlySet<number>;
}

/** What scripts call their output, whichever model it is of. */
const GENERIC_NAME = /^((all|eval|test)[_-])?(results?|metrics|scores|summary|eval|output)\.\w+$/i;
const MOST_PLACEHOLDERS = 3;
const COUNT_AND_SHARE = /\/|[([]\s*[\d.,]+\s*%/;
/** A `run_2` may have other settings, and `Seed-2` is a product. */
const SEED = /(?:[-_/ ](?:seed[_=]?|fold[-_=]?)\d+(?=$|[_/]| \/)| \((?:seed|fold)[ =]\d+\)$)/;

/** In a folder of a harness's results, JSON Lines that the harness did not write hold single answers. */
export function sampleLogs(
  { table }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const ofHarness = new Set(
    table.read.flatMap(({ format, entry }) => (/^(table|unknown)$/.test(format) ? [] : entry)),
  );
  const logs = table.read.filter(
    ({ path, entry }) => path.endsWith(".jsonl") && ofHarness.has(entry) && !given[entry].exclude,
  );
  if (logs.length === 0) return undefined;
  return {
    remedy: remedy({ exclude: "*.jsonl" }, "these are no results of the harness"),
    entries: new Set(logs.map(({ entry }) => entry)),
  };
}

/** Files such as `a/metrics.json` and `b/metrics.json` that did not clash were read as one model. */
export function modelsByFolder(
  { table }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const isUnnamed = (entry: ResultEntry): boolean =>
    !namesOneModel(entry) && entry.runs === undefined;
  const generic = table.read.filter(
    ({ path, entry, namesModel }) =>
      !namesModel && isUnnamed(given[entry]) && GENERIC_NAME.test(basename(path)),
  );
  const folders = new Set(generic.map(({ path }) => basename(dirname(path))));
  if (folders.size < 2 || table.problems.some(({ code }) => code === "conflicting-results"))
    return undefined;
  return {
    remedy: remedy({ model_from: "folder" }, "each folder is a model"),
    entries: new Set(generic.map(({ entry }) => entry)),
  };
}

/** A leaderboard that names its one test or a kind of model in each row is no long table, and its ranks and total count. */
export function rowPerModel(
  { table: { read } }: Evidence,
  [entry, ...others]: readonly ResultEntry[],
): EvidentOption | undefined {
  const isUntold = others.length === 0 && (entry.layout ?? entry.key_column) === undefined;
  if (!isUntold || read.length !== 1 || !read[0].hasRowPerModel) return undefined;
  return { remedy: remedy({ layout: "wide" }, "each model has one row"), entries: new Set([0]) };
}

/** In `0.81 (0.02)` the bracket only qualifies the figure, and in `17/20` every model has the same 20. */
export function annotatedFigures(
  { table }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const problems = table.problems.filter(({ remedies }) => remedies?.[0]?.options.part);
  const isAnnotated = (key: string): boolean => {
    const column = table.columns.get(key);
    const texts = textsOf(column);
    const split = texts.filter((text) => partsOf(text).length > 1);
    // A plain 81 may be a count or a percentage, beside `17/20` or `17 (85%)`.
    if (column?.values.some(Number.isFinite) && split.some((text) => COUNT_AND_SHARE.test(text)))
      return false;
    const wholes = new Set(split.map((text) => /^[\d.]+ ?\/ ?(\d+)$/.exec(text)?.[1]));
    const isOutOfOne = split.length > 1 && wholes.size === 1 && !wholes.has(undefined);
    return isOutOfOne || (split.length > 0 && split.every((text) => /[)\]]\W*$/.test(text)));
  };
  if (problems.length === 0 || !problems.every(({ keys }) => keys?.every(isAnnotated)))
    return undefined;
  return {
    remedy: remedy({ part: "first" }, "the rest of a cell only qualifies its figure"),
    entries: new Set(problems.flatMap(({ entry }) => (given[entry].part ? [] : entry))),
  };
}

/** Words such as `OOM` among scores, and a −1 or a 999 among scores that cannot be so, mean "no result". */
export function placeholders(
  { table, facts, judged }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const faulty = faultyKeys(table);
  const scores = [...facts.values()].filter(
    // Among true and false, `timeout` may as well mean false.
    ({ key, column, isBoolean }) =>
      !column.parts && !isBoolean && judged.get(key)?.role === "score",
  );
  const words = new Set(
    scores.flatMap(({ key, column, values }) =>
      faulty.has(key)
        ? (column.texts?.().cells ?? []).flatMap((cell, model) =>
            cell && Number.isNaN(values[model]) ? cell.text : [],
          )
        : [],
    ),
  );
  const isWord = (text: string): boolean => !/\d/.test(text) && !isMissing(text);
  const negatives = [...facts.values()].flatMap(({ values }) => [
    ...values.filter((value) => value < 0),
  ]);
  const hasMinusOne =
    negatives.every((value) => value === -1) &&
    scores.some(
      (each) =>
        each.least === -1 && !each.isWhole && (isBounded(each) || each.sign?.better === "lower"),
    );
  const missing = [
    ...[...words].filter(isWord),
    ...(hasMinusOne ? [-1] : []),
    ...ninesIn(
      scores.filter(({ key, isWhole }) => judged.get(key)?.direction === "higher" && !isWhole),
      [...facts.values()],
    ),
  ];
  if (missing.length === 0 || missing.length > MOST_PLACEHOLDERS) return undefined;
  return {
    remedy: remedy({ missing_values: missing }, "these stand where there is no result"),
    entries: new Set(
      [...given.keys()].filter((entry) => given[entry].missing_values === undefined),
    ),
  };
}

/** A 999 far above a score's scale, unless it may be real in some other column. */
function ninesIn(scores: readonly ColumnFacts[], all: readonly ColumnFacts[]): number[] {
  const isStray = ({ values, most, least, cue }: ColumnFacts): boolean => {
    const top = cue?.kind === "proportion" ? 100 : 1;
    return isNines(most) && least <= top && !values.some((each) => each > top && each < most);
  };
  return [...new Set(scores.filter(isStray).map(({ most }) => most))].filter((nines) =>
    all.every((facts) => isStray(facts) || !facts.values.includes(nines)),
  );
}

/** Drops the stamps from the names that paths give. Runs that then disagree raise their own question. */
export function stampedRuns(
  { table: { read, models } }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const isByPath = read.length > 1 && read.every(({ namesModel }) => !namesModel);
  // Files that are all called `metrics` give one model.
  const areUnnamed = models.length === 1 || models.every(hasStamp);
  if (!isByPath || !areUnnamed || given.some(({ path_names }) => path_names)) return undefined;
  const paths = read.map(({ path }) => path);
  const path_names = patternOver(paths, (fromEnd) => withoutStamp(paths, fromEnd));
  if (path_names === patternOver(paths, () => "{model}")) return undefined;
  const names = new Set(paths.map((path) => namesInPath(path, { path_names })?.model));
  if (names.has(undefined) || (names.size === models.length && !models.every(isStamp)))
    return undefined;
  return {
    remedy: remedy({ path_names }, "the time, number or hash in a path only marks the run"),
    entries: new Set(given.keys()),
  };
}

/** `atlas_seed1` and `atlas_seed2` are one model, whose luckiest run must not lead. */
export function seededRuns(
  { table: { models, problems }, facts }: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  // `runs` would also average away whatever else tells a model's rows apart.
  if (problems.some(({ code, remedies }) => remedies && code !== "bad-results")) return undefined;
  const byModel = group(models, (name) => name.replace(SEED, ""));
  // The first seed often goes unnamed. Beside its folds, a bare name is rather their mean, or trained on them all.
  const repeated = [...byModel].filter(
    ([model, names]) =>
      names.length > 1 && !(names.includes(model) && names.some((name) => name.includes("fold"))),
  );
  // A single pair may be two versions of a product, as `doubao-seed1` and `doubao-seed2` are.
  const runs = repeated.flatMap(([, names]) => names);
  const areRuns = runs.length > 2 || runs.some((name) => /[^-]seed/.test(name));
  if (byModel.size < 2 || !areRuns || byModel.has("")) return undefined;
  // A table that ranks its rows has made each an entrant.
  if (given.some(({ aliases }) => aliases) || rankColumnOf(facts.values())) return undefined;
  const aliases = Object.fromEntries(
    repeated.map(([model, names]) => [model, names.filter((name) => name !== model)]),
  );
  return {
    remedy: {
      title: "Join the runs (their names differ only in a seed or a fold)",
      options: { aliases, runs: given[0].runs ?? "mean" },
    },
    entries: new Set(given.keys()),
  };
}

/** `num_classes` is no model, although it has a value on each test. */
export function testDetails(
  evidence: Evidence,
  given: readonly ResultEntry[],
): EvidentOption | undefined {
  const details = given.some(({ summary_rows }) => summary_rows) ? [] : detailsOfTests(evidence);
  if (details.length === 0) return undefined;
  const [{ summaries = [], entry }] = evidence.table.read;
  return {
    remedy: {
      title: "Leave out some columns (only the other columns are models)",
      options: { summary_rows: [...details, ...summaries] },
    },
    entries: new Set([entry]),
  };
}
