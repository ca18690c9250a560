import { basename, parse } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { Remedy, ResultProblem } from "../../../results";
import { oneOrList } from "../../../results/options";
import { remedy } from "../../../results/remedies";
import { namesFamily, soundsLikeKey } from "../../../results/table/orientation";
import {
  factorKindOf,
  ITEM_NAME,
  namesModel,
  OPAQUE,
  words,
} from "../../../results/table/vocabulary";
import type { Evidence } from "./evidence";
import { modelsInGrid, modelsInLabels } from "./header-models";
import { areColumnsMeasures } from "./measure-names";
import { soundLikeMethods, soundsLikeMethod } from "./method-names";
import { isScoreKind, namesSplit } from "./names";
import { rankColumnOf } from "./order";
import { modelAmongScores, rowsOtherThanModels, scoredKeys } from "./rows";

// Rows are ranked as models only if something shows that they are. They may be classes, or stocks.

const HEADER =
  /(^| )(sys|baseline|llm|vlm|network|arch|estimator|solver|policy|experiment|exp|run(name)?|setting|setup|ablation|entry|entrant|competitor|player|user|detector|embedding|engine|library|runtime|implementation|service|product|vendor|skill|(synthesi|tokeni|summari)[sz]er)s?( |$)|model|method|algo|方法|算法|模型|метод|модель|método|méthode/;
const HEX_ID = /^[\da-f-]{16,}$/i;
/** Such as `tasks`, `domain_scores` or `results_by_topic`. */
const OTHER_SUBJECT =
  /^(tasks|tests|datasets|categories|classes|subjects|languages)$|(^|(per|by) )(task|domain|topic|category|class|subject)( (scores?|results?|metrics|accuracy))?$/;
const SECTION =
  /(^|by |per )(model|system|method|agent|llm|algorithm|baseline|submission)s?$|^leaderboard$/;
/** A `model_comparison` is not among these, since it may have the models side by side. */
const FILE = /leaderboard|ranking|ablation/i;
/** What is said of models, and of nothing else. */
const ATTRIBUTE =
  /^(n ?)?(params|parameters|provider|organi[sz]ation|license|g?flops|elo|win ?rate|vram)( |$)/;
/** Such as `M-0014`. */
const SERIAL = /^[a-z]{0,3}[-_]?0\d{2,}$/i;
const NAMES_SAMPLED = 200;

/** A question for a table whose rows are read as models only because they come first. */
export function doubtAboutRows(evidence: Evidence): ResultProblem | undefined {
  const { read, models, columns } = evidence.table;
  const headers = read.flatMap(({ modelColumns }) => modelColumns ?? []);
  const besideIds = headers.length === 1 ? modelsBesideIds(evidence) : undefined;
  if (besideIds) return besideIds;
  if (headers.length === 0) return doubtAboutGroups(evidence);
  const isByColumn = read.length > 0 && read.every(({ modelColumns }) => modelColumns?.length);
  if (!isByColumn || models.length < 2) return undefined;
  const isSaid = headers.some(namesSystem) && !isHeaderVague(evidence);
  const isContested = !isSaid && hasMethodsAsScores(evidence);
  const areShown = !areRecords(evidence.table) && (isSaid || areModels(evidence));
  if (areShown && !isContested) return undefined;
  const other = [...columns.values()].find(
    ({ key, texts }) => !evidence.facts.has(key) && texts && factorKindOf(key) === "system",
  );
  const labels = other?.texts?.().cells.map((cell) => cell?.text);
  if (new Set(labels).size === models.length) return undefined;
  // Where the names show what else the rows are, there is nothing to ask.
  if (!other && (rowsOtherThanModels(evidence) ?? modelAmongScores(evidence))) return undefined;
  const first = quote(models[0]);
  const turned: Remedy = {
    title: "The columns are the models",
    options: { layout: "transposed" },
    isEvident: !areShown && (areColumnsModels(evidence) || listsTests(evidence)),
  };
  const remedies: Remedy[] = [
    { title: `The rows are the models, such as ${first}`, options: { layout: "wide" } },
    ...(areColumnsMeasures(evidence) ? [] : [turned]),
    {
      title: "The rows are what one model was tested on",
      options: { layout: "long", key_column: headers[0] },
    },
  ];
  const inHeader = headerRemedy(evidence, !areShown);
  if (inHeader) remedies.splice(1, 0, inHeader);
  if (other)
    remedies.push({ ...remedy({ model_column: other.key }, "it names systems"), isEvident: true });
  const message = areShown
    ? `The rows, such as ${first}, may be the models, and so may the columns.`
    : `Nothing shows that the rows, such as ${first}, are models.`;
  return { code: "bad-results", severity: "warning", message, entry: read[0].entry, remedies };
}

/** A reader asks only which way round a table is, and the models may be neither its rows nor its columns. */
export function withHeaderChoice(problem: ResultProblem, evidence: Evidence): ResultProblem {
  const { remedies = [] } = problem;
  const isOfSides = remedies.length === 2 && remedies.every(({ options }) => options.layout);
  const inHeader = isOfSides && evidence.table.read.length === 1 && headerRemedy(evidence, false);
  return inHeader ? { ...problem, remedies: remedies.toSpliced(1, 0, inHeader) } : problem;
}

function headerRemedy(
  { table, facts, judged }: Evidence,
  mayBeEvident: boolean,
): Remedy | undefined {
  const keys = [...facts.keys()];
  const named = modelsInLabels(keys) ?? modelsInLabels(scoredKeys(judged));
  const joined = named ?? modelsInGrid(keys);
  // The keys of a map have no header to say that they are tests.
  const isMap = table.read[0].modelColumns?.[0] === "";
  return (
    joined && {
      title: `The columns' names hold the models, such as ${quote(joined.models[0])}`,
      options: {
        header_measures: oneOrList([...joined.measures]),
        ...(isMap && { key_column: "" }),
      },
      isEvident:
        mayBeEvident &&
        joined === named &&
        isMap &&
        2 * joined.models.filter(soundsLikeMethod).length > joined.models.length &&
        !joined.models.some(soundsLikeKey),
    }
  );
}

/** `group` heads one model's tests in some tables, and the groups of an experiment in others. */
function doubtAboutGroups({ table: { read, models }, facts }: Evidence): ResultProblem | undefined {
  if (read.length !== 1 || models.length !== 1 || words(read[0].corner ?? "") !== "group")
    return undefined;
  const labels = [...new Set([...facts.keys()].map((key) => key.split("/")[0]))];
  if (labels.length < 2 || labels.some(soundsLikeKey)) return undefined;
  const remedies: Remedy[] = [
    {
      title: `The rows are the models, such as ${quote(labels[0])}`,
      options: { layout: "wide", model_column: read[0].corner },
    },
    { title: "The rows are what one model was tested on", options: { layout: "long" } },
  ];
  const message = `Groups such as ${quote(labels[0])} may be models, or one model's tests.`;
  return { code: "bad-results", severity: "warning", message, entry: read[0].entry, remedies };
}

/** Rows that are named by an item's id or a hash are in doubt, whatever the rest of the table shows. */
function areRecords({ read, models }: Evidence["table"]): boolean {
  const headers = read.flatMap(({ modelColumns = [] }) => modelColumns.map(words));
  const areIds = models.slice(0, NAMES_SAMPLED).every((name) => HEX_ID.test(name));
  return (
    headers.every((header) => ITEM_NAME.test(header) || (areIds && !namesModel(header))) &&
    !models.slice(0, NAMES_SAMPLED).some(namesFamily)
  );
}

/** A `feature` may be a model's input and a `mode` a split. A bare `name` says little if the list or the file speaks of other things. */
function isHeaderVague({ table: { read, models } }: Evidence): boolean {
  return read.every(({ modelColumns = [], listName = "", path }) => {
    const subjects = [listName, parse(path).name].map(words);
    const header = words(modelColumns.join());
    if (/^feature( name)?$/.test(header)) return true;
    if (header === "mode") return models.some(namesSplit);
    return header === "name" && subjects.some((subject) => OTHER_SUBJECT.test(subject));
  });
}

export function areColumnsModels({ facts }: Evidence): boolean {
  const keys = [...facts.keys()];
  const alike = keys.filter(
    (key) => soundsLikeMethod(key) && !soundsLikeKey(key) && !key.includes("/"),
  );
  return alike.length > 1 && 2 * alike.length > keys.length;
}

/** Under a header such as `data` or `file`, a few methods among the columns are enough. */
function listsTests({ table: { read }, facts }: Evidence): boolean {
  const keys = [...facts.keys()];
  const isOfTests = ({ modelColumns = [] }: (typeof read)[number]): boolean =>
    modelColumns.every(
      (name) => /^(test|item)$/.test(factorKindOf(name) ?? "") && words(name) !== "id",
    );
  return (
    read.every(isOfTests) &&
    keys.filter(soundsLikeMethod).length > 1 &&
    soundLikeMethods(keys) &&
    !keys.some((key) => key.includes("/")) &&
    ![...facts.values()].some(({ cue, sign }) => isScoreKind(cue?.kind) || sign)
  );
}

/** Detectors against recognisers, say: either may be what is compared. */
export function hasMethodsAsScores({ judged }: Evidence): boolean {
  const names = [...new Set(scoredKeys(judged).map((key) => basename(key)))];
  const methods = names.filter(soundsLikeMethod);
  return methods.length > 2 && soundLikeMethods(names) && !names.some(soundsLikeKey);
}

/** A run's id names no model, if another column does. */
function modelsBesideIds({
  table: { read, models, columns },
  facts,
}: Evidence): ResultProblem | undefined {
  const key = [...columns.keys()].find(
    (each) => !facts.has(each) && /^model |run ?name$/.test(words(each)),
  );
  const areIds =
    models.every((name) => OPAQUE.test(name)) || models.every((name) => SERIAL.test(name));
  if (key === undefined || !areIds) return undefined;
  const remedies = [
    { ...remedy({ model_column: key }, "the first text is only an id"), isEvident: true },
  ];
  const message = `The rows are named by ids, such as ${quote(models[0])}.`;
  return { code: "bad-results", severity: "warning", message, entry: read[0].entry, remedies };
}

/** A JSON section or a folder, such as `systems` or `by_model`. */
export function listsSystems(section: string): boolean {
  return SECTION.test(words(basename(section)));
}

export function namesSystem(header: string): boolean {
  return namesModel(header) || factorKindOf(header) === "system" || HEADER.test(words(header));
}

function areModels({ table: { models, read, columns }, facts }: Evidence): boolean {
  const families = [...facts.keys()].filter((key) => namesFamily(basename(key)));
  if (3 * families.length > facts.size && families.length > 1 && !models.some(namesFamily))
    return false;
  return (
    soundLikeMethods(models) ||
    read.some(({ path }) => FILE.test(basename(path))) ||
    [...columns.keys()].some((key) => ATTRIBUTE.test(words(key))) ||
    rankColumnOf(facts.values()) !== undefined
  );
}
