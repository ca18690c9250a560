import { difference, groups, intersection, median } from "d3-array";
import { directionSign } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { isStamp } from "../../../results/stamped-names";
import {
  familyIn,
  namesFamily,
  soundsLikeKey,
  soundsLikeModel,
} from "../../../results/table/orientation";
import { namesModel, namesTest, OPAQUE, words } from "../../../results/table/vocabulary";
import type { Evidence } from "./evidence";
import { type ColumnFacts, rowsWith, textsOf } from "./facts";
import { CLASSIC_MODEL, soundsLikeMethod } from "./method-names";
import { isScoreKind, nameCue, namesSplit } from "./names";
import { liesInList } from "./nested";

/** A table of systems seldom has so many whose names are sentences. */
const FEWEST_SENTENCES = 50;
const LONGEST_USUAL_NAME = 200;
const NAMES_SAMPLED = 200;
// Chinese and Japanese put no spaces between words.
const SENTENCE = /(?:(?:^| )[\p{L}',?]+(?= )){5}|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー、]{15}/u;

/** One model has few scores that lie so deep in a file. */
const MOST_NESTED = 50;
/** Scores in the records of a list, such as `direct/0/f1`, are rather those of its entrants. */
const MOST_LISTED = 5;

const MEDIA_FILE = /\.(wav|flac|mp3|opus|ogg|jpe?g|png|tiff?|mp4|avi|pdf)$/i;
const PAIR = /(?<!\bone) (vs|versus) /;
const OF_SEVERAL = /(leaderboard|comparison).*\.(json|ya?ml)$/i;

/** Whether a file was read as one model, although its name or its depth shows that it holds several. */
export function hidesModels(evidence: Evidence): boolean {
  const { table, facts, judged } = evidence;
  if (table.models.length > 1 || !isOfTables(table)) return false;
  if (table.read.some(({ path, namesModel }) => !namesModel && OF_SEVERAL.test(basename(path))))
    return true;
  const nested = [...facts.values()].filter(
    ({ key, cue }) => isScoreKind(cue?.kind) && key.split("/").length > 3,
  );
  if (mayNestModels(evidence)) return true;
  const inLists = scoredKeys(judged).filter(liesInList);
  const listed = inLists.filter((key) => isScoreKind(facts.get(key)?.cue?.kind));
  return Math.max(nested.length, inLists.length) > MOST_NESTED || listed.length > MOST_LISTED;
}

/** In `atlas/f1` and `birch/f1`, `atlas` and `birch` are one model's tests only if a header or a name says so. */
function mayNestModels({ table, judged, totals }: Evidence): boolean {
  if (table.models.some(namesFamily) || totals.main) return false;
  const cuts = scoredKeys(judged).flatMap((key) => {
    const parts = key.split("/");
    return parts.slice(0, -1).map((label, at) => ({ label, rest: parts.with(at, "").join("/") }));
  });
  const isSaid =
    table.read.length > 1 || hasModelColumn(table) || namesTest(table.read[0].corner ?? "");
  const isTest = (label: string): boolean => soundsLikeKey(label) || namesSplit(label);
  const siblings = groups(cuts, ({ rest }) => rest).map(([, kin]) => kin.map(({ label }) => label));
  return siblings.some((labels) => {
    const methods = labels.filter((label) => soundsLikeMethod(label) && !isTest(label));
    const areMethods = 2 * methods.length > labels.length;
    return labels.length > 1 && (areMethods || !(isSaid || labels.some(isTest)));
  });
}

/** A score whose name sounds like a model's, if most do and no row's does. */
export function modelAmongScores(evidence: Evidence): string | undefined {
  const { table, judged } = evidence;
  if (!isOfTables(table)) return undefined;
  const scored = scoredKeys(judged);
  // `baseline/` or `7b/` before a key is a model only beside a known one.
  const starts = scored.map((key) => key.split("/")[0]);
  const isOwner = starts.some(namesFamily) ? soundsLikeModel : namesFamily;
  const likeModels = scored.filter(
    (key) => soundsLikeModel(key) || isOwner(key.split("/")[0]) || CLASSIC_MODEL.test(key),
  );
  // Such as `gpt-4_accuracy` and `qwen_accuracy`. Beside a column of models, they are judges.
  const ofFamilies = hasModelColumn(table) ? [] : scored.filter(familyIn);
  const areFamilies =
    new Set(ofFamilies.map(familyIn)).size > 2 && 2 * ofFamilies.length > scored.length;
  const areTurned =
    areFamilies ||
    (scored.length > 1 &&
      2 * likeModels.length >= scored.length &&
      table.models.length > new Set(starts).size);
  // A stray row that has none of these scores says nothing of the rest.
  const suspects = new Set([...likeModels, ...ofFamilies]);
  const columns = scoredFacts(evidence).filter(({ key }) => suspects.has(key));
  const rows = areTurned ? rowsWith(columns).slice(0, NAMES_SAMPLED) : [];
  return areTurned && !rows.some((row) => soundsLikeModel(table.models[row]))
    ? (likeModels.at(0) ?? ofFamilies[0])
    : undefined;
}

/** What the rows are, if their names show that they are no models. */
export function rowsOtherThanModels(evidence: Evidence): string | undefined {
  const { table, judged } = evidence;
  if (!isOfTables(table)) return undefined;
  const names = table.models.slice(0, NAMES_SAMPLED);
  if (listsItems(evidence)) return "test items";
  if (names.length > 1 && names.every((name) => PAIR.test(words(name))))
    return "comparisons of two models";
  if (hasTwoSides(evidence)) return "comparisons of two models";
  const isUnheaded = table.read.every(
    (file) => file.namesModel && file.modelColumns?.join() === "",
  );
  if (isUnheaded && names.length > 1 && names.every(isStamp)) return "runs";
  const scored = scoredKeys(judged);
  const areListed =
    names.length > 1 &&
    !hasModelColumn(table) &&
    !names.some(soundsLikeModel) &&
    scored.length > MOST_LISTED &&
    scored.every(liesInList);
  if (areListed || areSections(evidence)) return "sections of the file";
  const measures = names.map((name) => {
    const [cue, sign] = [nameCue(name), directionSign({ names: [name] })];
    return sign?.better === "lower"
      ? sign.because
      : cue?.kind === "proportion" && !cue.isBenchmark && cue.word;
  });
  const areByPath = table.read.every((file) => !file.namesModel);
  if (areByPath && names.length > 1 && differByKey(names)) return "tests or metrics";
  const areMeasures = scored.length === 1 && measures.every(Boolean) && new Set(measures).size > 1;
  return areMeasures ? "metrics" : undefined;
}

/** The models are named under `model_a`, and each row's figures are as much those of its `model_b`. */
function hasTwoSides({ table: { read, columns }, facts }: Evidence): boolean {
  const [header = ""] = read.at(0)?.modelColumns ?? [];
  const side = (name: string): boolean => /^model[ _]?[ab]$/i.test(name);
  const other = [...columns.values()].find(({ key }) => side(key) && !facts.has(key));
  // Against one opponent, a lone win rate is each model's own.
  const isOneWay =
    new Set(textsOf(other)).size === 1 && ![...facts.keys()].some((key) => /[ _][ab]$/i.test(key));
  return side(header) && other !== undefined && !isOneWay;
}

/** `mmlu_acc` and `arc_acc` do, and `atlas_mmlu` and `birch_mmlu` do not. */
function differByKey(names: readonly string[]): boolean {
  const all = names.map((name) => words(name).split(" "));
  const shared = intersection(...all);
  const own = all.map((some) => some.filter((word) => !shared.has(word)));
  // `lstm_mse` and `lstm_mae` are two ways to train it.
  if ([...shared].some((word) => soundsLikeModel(word) || CLASSIC_MODEL.test(word))) return false;
  return own.every(([first = ""]) => soundsLikeKey(first));
}

/** Items are named by their text, their file or a database's key. */
export function listsItems({ table }: Evidence): boolean {
  const names = table.models.slice(0, NAMES_SAMPLED);
  const usual = median(names, ({ length }) => length) ?? 0;
  if (usual > (isProse(names) ? LONGEST_USUAL_NAME / 2 : LONGEST_USUAL_NAME)) return true;
  if (names.length > 1 && names.every((name) => MEDIA_FILE.test(name))) return true;
  const opaque = names.filter((name) => OPAQUE.test(name));
  return names.length >= FEWEST_SENTENCES && (isProse(names) || 2 * opaque.length > names.length);
}

/** Whether most of these texts are sentences. */
export function isProse(texts: readonly string[]): boolean {
  const sample = texts.slice(0, NAMES_SAMPLED).map((text) => text.slice(0, LONGEST_USUAL_NAME));
  return 2 * sample.filter((text) => SENTENCE.test(text)).length > sample.length;
}

/** Models are measured on the same things, and the sections of a report are not. */
export function areSections({ table: { read, models }, facts, judged }: Evidence): boolean {
  if (read.length > 1 || models.length < 2 || read[0].modelColumns?.join() !== "") return false;
  const scored = scoredKeys(judged);
  if (scored.length > 0 && scored.every((key) => facts.get(key)?.count === 1))
    return !models.every(soundsLikeModel);
  const shared = [...facts.values()].filter(({ count }) => count > 1);
  return (
    !models.some(soundsLikeModel) &&
    10 * shared.length < facts.size &&
    [...facts.keys()].some((key) => key.split("/").slice(0, -1).some(soundsLikeModel))
  );
}

/** Two rows with nothing measured on both, if half of the rows of several files are so apart from those with a score. */
export function unlikeRows(evidence: Evidence): [scored: string, other: string] | undefined {
  const { table, facts } = evidence;
  if (table.read.length < 2 || !isOfTables(table)) return undefined;
  const all = [...facts.values()];
  const scored = rowsWith(scoredFacts(evidence));
  const shared = all.filter(({ values }) => scored.some((row) => !Number.isNaN(values[row])));
  const apart = [...difference(rowsWith(all), rowsWith(shared))];
  return scored.length > 0 && apart.length >= scored.length
    ? [table.models[scored[0]], table.models[apart[0]]]
    : undefined;
}

export function hasModelColumn({ read }: Evidence["table"]): boolean {
  return read.some(({ modelColumns }) => modelColumns?.some(namesModel));
}

export function isOfTables({ read }: Evidence["table"]): boolean {
  return read.every(({ format }) => format === "table");
}

export function scoredKeys(judged: Evidence["judged"]): string[] {
  return [...judged].flatMap(([key, { role }]) => (role === "score" ? key : []));
}

export function scoredFacts({ judged, facts }: Evidence): ColumnFacts[] {
  return scoredKeys(judged).flatMap((key) => facts.get(key) ?? []);
}
