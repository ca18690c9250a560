import { greatest, intersection } from "d3-array";
import { basename, dirname } from "../../../base/paths";
import { countOf } from "../../../base/text";
import type { ResultEntry, ResultOptions, ResultsTable } from "../../../results";
import { givenModel } from "../../../results/path-names";
import { namesRepeat } from "../../../results/stamped-names";
import { soundsLikeKey, soundsLikeModel } from "../../../results/table/orientation";
import { namesTest } from "../../../results/table/vocabulary";
import { fileFailures } from "../evidence/evidence";
import {
  areOfSeveralFamilies,
  soundsLikeMethod,
  soundsLikeVariant,
} from "../evidence/method-names";
import { listsSystems } from "../evidence/model-names";
import { onlyBoardIn } from "./boards";
import { familiesOf, type Family, missesModels, MOST_FILES } from "./families";
import { asOneModelEach, type OneModel } from "./one-model";
import { type FoundScores, hasKnownScore, isSound, pathWithin, type TrialReader } from "./reader";
import { addsModels, isStray, namesModels, newRows } from "./strays";

// A team's own harness writes a file for each model, beside logs, items and reports.

/** A family of files, read so that each is one model. */
interface Reading extends FoundScores {
  readonly models: readonly string[];
  /** False while the files of one model disagree, which is then asked about. */
  readonly isSettled: boolean;
}

const MOST_FAMILIES = 200;
const MOST_FAILURES = 8;
/** Two files that name no model are as likely two runs. */
const FEWEST_UNNAMED = 3;

/** For files that were listed one by one. None of them may be left out. */
export async function eachAModel(
  given: readonly ResultEntry[],
  paths: readonly string[],
  reader: TrialReader,
): Promise<FoundScores | undefined> {
  const how = await asOneModelEach(paths, reader);
  // Alone, a table's rows or columns may as well be systems.
  if (paths.length === 1 && !how?.options.lists) return undefined;
  const isByFolder = paths.length > 1 && new Set(paths.map((path) => basename(path))).size === 1;
  return how && asModels(given, paths.length, how, isByFolder, reader);
}

/** Among the files of a folder, those that give the models' scores. `paths` start at `base`. */
export async function modelFilesIn(
  base: string,
  paths: readonly string[],
  reader: TrialReader,
): Promise<FoundScores | undefined> {
  const found: (Reading & { family: Family })[] = [];
  let failures = 0;
  for (const family of familiesOf(paths).slice(0, MOST_FAMILIES)) {
    if (failures >= MOST_FAILURES) break;
    if (found.some((known) => intersection(known.family.paths, family.paths).size > 0)) continue;
    if (family.paths.length > MOST_FILES || missesModels(family, paths)) continue;
    const reading = await readFamily(base, family, paths.length, reader);
    const isOneFolder =
      !family.isByFolder && reading?.models.length === 1 && family.paths.length < paths.length;
    if (reading && !isOneFolder) found.push({ ...reading, family });
    else failures++;
  }
  // What a harness states counts, and not what could be worked out from its items.
  const stated = found.filter(({ entries }) => entries[0].item_column === undefined);
  const kept = stated.length > 0 ? stated : found;
  const largest = greatest(kept, ({ models }) => models.length);
  if (!largest?.isSettled) return (await onlyBoardIn(base, paths, reader)) ?? largest;
  if (kept.length === 1) return largest;
  const areTests = kept.every(
    ({ models, family }) =>
      family.label !== "" && 2 * intersection(models, largest.models).size > models.length,
  );
  const areVariants = kept.every(({ family }) => {
    const name = basename(family.label);
    return soundsLikeVariant(name) || soundsLikeMethod(name) || namesRepeat(name);
  });
  if (
    !areTests ||
    areVariants ||
    new Set(kept.map(({ family }) => family.label)).size < kept.length
  )
    return onlyBoardIn(base, paths, reader);
  const entries = kept.flatMap(({ entries: own, family }) =>
    own.map((entry) => ({ ...entry, prefix: `${family.label}/` })),
  );
  const notes = Object.assign({}, ...kept.map((each) => each.notes)) as FoundScores["notes"];
  return isSound(await reader.read(entries))
    ? {
        entries,
        notes: { ...notes, path: "a file for each model", prefix: "each is another test" },
      }
    : undefined;
}

async function readFamily(
  base: string,
  { pattern, paths, isByFolder }: Family,
  filesInAll: number,
  reader: TrialReader,
): Promise<Reading | undefined> {
  const full = paths.map((path) => pathWithin(base, path, reader));
  const how = await asOneModelEach(full, reader);
  if (!how) return undefined;
  const tables: ResultsTable[] = [];
  for (const path of full) tables.push(await reader.load([{ path, ...how.options }]));
  const ofOne = tables.filter((table) => !isStray(table, how));
  const strays = paths.filter(
    (_, at) => !ofOne.includes(tables[at]) && !addsModels(tables[at], ofOne),
  );
  if (2 * strays.length >= paths.length || strays.some(soundsLikeModel)) return undefined;
  // One of them may be the best.
  const losesModels = (path: string): boolean => newRows(tables[paths.indexOf(path)], ofOne) > 0;
  if (strays.some(losesModels)) return undefined;
  const isAll = paths.length === filesInAll;
  const entry = {
    path: pathWithin(base, isAll ? "" : pattern, reader),
    ...(strays.length > 0 && {
      exclude: isByFolder ? strays : strays.map((path) => basename(path)),
    }),
  };
  const reading = await asModels([entry], paths.length - strays.length, how, isByFolder, reader);
  const others = countOf(filesInAll - paths.length, "other file");
  const notes = {
    ...(!isAll && { path: `a file for each model, leaving ${others} unread` }),
    ...(strays.length > 0 && { exclude: "unlike the others, these are not of one model" }),
  };
  return reading && { ...reading, notes: { ...reading.notes, ...notes } };
}

async function asModels(
  given: readonly ResultEntry[],
  files: number,
  { options, reason }: OneModel,
  isByFolder: boolean,
  reader: TrialReader,
): Promise<Reading | undefined> {
  const source = isByFolder ? "folder" : "file";
  const asGiven = await reader.load(given.map((entry) => ({ ...entry, ...options })));
  // Two versions of a model may call themselves the same.
  const folders = asGiven.read.map(({ path }) => basename(dirname(path)));
  const sharesNames =
    isByFolder &&
    asGiven.models.length < files &&
    2 * folders.filter(namesRepeat).length < files &&
    (folders.some(soundsLikeMethod) ||
      asGiven.read.every(({ path }) => listsSystems(dirname(dirname(path)))));
  // `{ "test": { "f1": 0.8 } }` and pandas' row `0` call every file's model the same, and so do one model's folds.
  const isUnheaded = asGiven.read.every(({ modelColumns }) => modelColumns?.join() === "");
  const names = asGiven.read.map(({ path }) => givenModel(path, { model_from: source }) ?? "");
  const sharesLabel =
    isUnheaded &&
    asGiven.models.length === 1 &&
    !soundsLikeMethod(asGiven.models[0]) &&
    areOfSeveralFamilies(names);
  // Beside files that name their models, a folder's other files are passed over.
  const areNamed =
    namesModels(asGiven) && asGiven.read.length === files && !sharesNames && !sharesLabel;
  const naming: ResultOptions = areNamed ? {} : { model_from: source };
  const entries = given.map((entry) => ({ ...entry, ...naming, ...options }));
  const evidence = await reader.read(entries);
  const { models, columns } = evidence.table;
  const notes = Object.fromEntries(Object.keys(options).map((option) => [option, reason]));
  if (naming.model_from) notes.model_from = `each ${source} is a model`;
  const reading = { entries, notes, models, isSettled: isSound(evidence) };
  if (!areNamed && files > 1) {
    const tests = models.filter(soundsLikeKey).length;
    const areModels =
      models.some(soundsLikeMethod) || (files >= FEWEST_UNNAMED && 2 * tests < files);
    return areModels && models.length === files && reading.isSettled ? reading : undefined;
  }
  if (reading.isSettled) return reading;
  // A model with several files was tested on several things, or run several times.
  for (const column of [...columns.keys()].filter(namesTest)) {
    const byTest = entries.map((entry) => ({ ...entry, key_column: column }));
    if (!isSound(await reader.read(byTest))) continue;
    notes.key_column = "each file is of one test";
    return { ...reading, entries: byTest, isSettled: true };
  }
  const suitsAll = fileFailures(evidence.table) === 0;
  return suitsAll && models.length < files && hasKnownScore(evidence) ? reading : undefined;
}
