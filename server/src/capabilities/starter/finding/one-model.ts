import { mode, rollup } from "d3-array";
import { directionSign } from "../../../base/direction";
import { dirname } from "../../../base/paths";
import type { ResultOptions } from "../../../results";
import { namesInPath, patternOver } from "../../../results/path-names";
import type { TextTable } from "../../../results/table/grid";
import { sectionsIn } from "../../../results/table/record-parts";
import { factorKindOf, words, roleOfName } from "../../../results/table/vocabulary";
import type { Evidence } from "../evidence/evidence";
import { type ColumnFacts, isMishap } from "../evidence/facts";
import { soundsLikeMethod, soundLikeMethods } from "../evidence/method-names";
import { areSections, isProse, scoredFacts } from "../evidence/rows";
import { rootOf } from "./outline";
import { isSound, tableAt, type TrialReader } from "./reader";

/** How a file that a team's own harness wrote for one model gives that model's scores. */
export interface OneModel {
  readonly options: ResultOptions;
  readonly reason: string;
  /** The keys that it gives, which the files of the other models share. */
  readonly keys: ReadonlySet<string>;
}

const SUMMARY = /^(summary|metrics|aggregated?|overall)([ _]?(metrics|scores|results|stats))?$/i;
const OF_A_JUDGE = /judge|grader|annotator|rater|evaluator/i;
const FEWEST_ROWS = 2;
const MOST_RUNS = 10;
const MOST_ITEM_COLUMNS = 2;

/** How each of some like files is read, going by a few. The first or the last may be a run that failed. */
export async function asOneModelEach(
  paths: readonly string[],
  reader: TrialReader,
  isFit = isSound,
): Promise<OneModel | undefined> {
  const path_names = patternOver(paths, () => "{model}");
  const names = paths.map((path) => namesInPath(path, { path_names })?.model ?? "");
  const areOfModels = soundLikeMethods(names) && !paths.some((path) => OF_A_JUDGE.test(path));
  for (const at of new Set([paths.length >> 1, paths.length - 1, 0])) {
    const how = await asOneModel(paths[at], areOfModels, reader, isFit);
    if (how) return how;
  }
  return undefined;
}

/** Undefined if the file holds several models, or no scores that are fit. */
async function asOneModel(
  path: string,
  isNamedLikeModel: boolean,
  reader: TrialReader,
  isFit: (evidence: Evidence) => boolean,
): Promise<OneModel | undefined> {
  const trial = async (options: ResultOptions, reason: string): Promise<OneModel | undefined> => {
    const own = await reader.read([{ path, ...options }]);
    const { models, read } = own.table;
    // Renaming the model of `{ "wer": { "law": 0.1 } }` would lose which way is better.
    const isMeasure =
      read.at(0)?.corner === "" &&
      read[0].namesModel &&
      directionSign({ names: models })?.better === "lower";
    // A summary may only say how the run went, and leave the scores to the rest.
    const isOfRun = options.section !== undefined && scoredFacts(own).every(isRateOfTrouble);
    return models.length === 1 && !isMeasure && !isOfRun && isFit(own)
      ? { options, reason, keys: new Set(own.facts.keys()) }
      : undefined;
  };
  const keysWith = async (options: ResultOptions): Promise<string> =>
    [...(await reader.load([{ path, ...options }])).columns.keys()].join();
  const hasLists = (await keysWith({})) !== (await keysWith({ lists: "ignore" }));
  const stated =
    (hasLists ? await trial({ lists: "ignore" }, "the scores stand beside them") : undefined) ??
    (await trial({}, ""));
  if (stated) return stated;
  const plain = await reader.read([{ path }]);
  const root = await rootOf(path, reader);
  const sections = root ? sectionsIn(root).map(([name]) => name) : [];
  const ofGroups =
    (areSections(plain) || (isNamedLikeModel && areTestsAndTotal(sections))) &&
    ![...plain.facts.keys()].some((key) => soundsLikeMethod(dirname(key))) &&
    (await trial({ layout: "long", key_column: "" }, "the rows are groups of one model's tests"));
  if (ofGroups) return ofGroups;
  for (const section of sections) {
    const summed = SUMMARY.test(section) && (await trial({ section }, "it sums up the rest"));
    if (summed) return summed;
  }
  const table = await tableAt(path, reader);
  if (!table || table.rows.length < FEWEST_ROWS) return undefined;
  for (const column of itemColumns(table)) {
    const ofItems = await trial({ item_column: column }, "each row scores one item");
    if (ofItems) return ofItems;
  }
  return table.header.length === 2 ? trial({ layout: "long" }, "each row is a measure") : undefined;
}

/** As in `{ law: { acc }, art: { acc }, overall: { acc } }`. */
function areTestsAndTotal(sections: readonly string[]): boolean {
  return sections.some((name) => roleOfName(name) === "total") && !sections.some(soundsLikeMethod);
}

function isRateOfTrouble(facts: ColumnFacts): boolean {
  return isMishap(facts) || /^(err|fail)/.test(facts.sign?.because ?? "");
}

/** Each item is run once or a few times, where a log has any number of rows for each. */
function areEvenlyRun(cells: readonly string[]): boolean {
  const runs = [
    ...rollup(
      cells,
      ({ length }) => length,
      (cell) => cell,
    ).values(),
  ];
  const usual = mode(runs);
  const even = runs.filter((count) => count === usual);
  return runs.length >= FEWEST_ROWS && usual <= MOST_RUNS && even.length >= 0.9 * runs.length;
}

/** The columns that would name test items: an id, or failing that the question itself. */
function itemColumns(table: TextTable): string[] {
  const columns = table.header
    .map((name, at) => ({ name, cells: table.rows.map((row) => row[at]) }))
    .filter(({ cells }) => areEvenlyRun(cells));
  const ids = columns.filter(
    ({ name }) => factorKindOf(name) === "item" || /^(?!run |model ).* id$/.test(words(name)),
  );
  const texts = columns.filter(({ cells }) => isProse(cells));
  return [...ids, ...texts].slice(0, MOST_ITEM_COLUMNS).map(({ name }) => name);
}
