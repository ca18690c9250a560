import { looksLikeDate } from "../dates";
import { DataError } from "../errors";
import { asList, namesOneModel, type ResultOptions } from "../options";
import type { FileProblem } from "../types";
import { namesOf, quote } from "../../base/text";
import { findRow, type HeadedGrid, isFilled } from "./grid";
import { tupleOf } from "./header-levels";
import { isMissing, looksNumeric } from "./numbers";
import { areMeasures, doubtAboutOneRow, doubtAboutPivot, listsModels, orient } from "./orientation";
import { findColumn } from "./read-table";
import {
  factorKindOf,
  KEY_NAMES,
  METRIC_NAME,
  MODEL_NAMES,
  namesModel,
  OPAQUE,
  QUALIFIER_NAME,
  roleOfName,
  VALUE_NAME,
  words,
} from "./vocabulary";

/** Which columns say whose result a row is, and of what. */
export interface TableLayout {
  readonly kind: "wide" | "long" | "transposed";
  /** Empty if the table is transposed, or describes one model that it does not name. */
  readonly model: readonly number[];
  readonly key: readonly number[];
  readonly value?: number;
  /** The `variant_column`. */
  readonly variant?: number;
  /** What was made of the labels, where no header settles which way round the table is. */
  readonly problem?: FileProblem;
}

const RECORD_KEY = /^(record |row )?(id|uuid|hash)$/;
const MENTIONS_MODEL =
  /^((target|tested|evaluated) )?model( (name|id|version|label|title|alias))?$/;
const LONGEST_NAME = 200;
const ROWS_SAMPLED = 200;
/** Repeats that first show further down are still reported, as conflicts. */
const ROWS_COMPARED = 200_000;

export function findLayout(table: HeadedGrid, options: ResultOptions): TableLayout {
  const layout = layoutByHeader(table, options);
  const { kind, model, key } = layout;
  const { header, levels } = table;
  if (options.layout === undefined) checkHasNoTuples(table);
  const chosen = [options.layout, options.model_column, options.key_column, options.variant_column];
  if (kind === "long" || chosen.some((option) => option !== undefined)) return layout;
  const labels = [...model, ...key];
  const others = header.filter((name, column) => !labels.includes(column) && name !== "");
  if (kind === "transposed") {
    const namesMetric = key.some((column) => METRIC_NAME.test(words(header[column])));
    const names = levels.flatMap((each, column) => (labels.includes(column) ? [] : each));
    const ofNumbers = levels.flatMap((each, column) =>
      labels.includes(column) || isText(table, column) ? [] : each,
    );
    // Under two header rows, pandas' corner names the lower one, and not the rows.
    const namesLevel = levels.every((each, column) => labels.includes(column) || each.length === 2);
    if ((!namesMetric || namesLevel) && key.length === 1 && listsModels(table, key[0], names))
      return { kind: "wide", model: key, key: [] };
    if (!namesMetric && areMeasures(ofNumbers)) return { ...layout, kind: "long" };
    return table.columnsAreModels ? { ...layout, problem: doubtAboutPivot(table) } : layout;
  }
  if (labels.length === 0)
    return namesOneModel(options) ? layout : { ...layout, problem: doubtAboutOneRow(table) };
  if (labels.join() !== "0" || others.length === 0 || !isText(table, 0)) return layout;
  const isNamed = namesOneModel(options);
  if (!(isNamed && header[0] === "") && textColumns(table, labels).length > 0) return layout;
  const { orientation, problem } = orient(table, isNamed);
  if (orientation === "wide") return { ...layout, problem };
  const value = others.length === 1 ? columnsLike(table, VALUE_NAME).at(0) : undefined;
  return {
    kind: orientation === "transposed" ? orientation : "long",
    model: [],
    key: [0],
    value,
    problem,
  };
}

/** pandas writes the model and the task of a row as `('atlas', 'mmlu')`, and not which is which. */
function checkHasNoTuples({
  header,
  levels,
  height,
  isRecords,
  cellAt,
  placeOf,
}: HeadedGrid): void {
  const isSeries =
    isRecords && height === 1 && !header.some(namesModel) && levels[levels.length - 1].length > 1;
  if (!isSeries && !tupleOf(cellAt(0, 0))) return;
  const label = isSeries ? header[header.length - 1] : cellAt(0, 0);
  const message = `${quote(label)} joins several labels, and does not say which is the model. In pandas, write the table with \`to_csv()\`.`;
  throw new DataError(message, placeOf(0, 0));
}

function layoutByHeader(table: HeadedGrid, options: ResultOptions): TableLayout {
  const [value] = columnsNamed(table, options, "value_column") ?? columnsLike(table, VALUE_NAME);
  const givenKey = columnsNamed(table, options, "key_column");
  const variants = columnsNamed(table, options, "variant_column") ?? [];
  const model =
    columnsNamed(table, options, "model_column") ??
    modelByName(table, [...(givenKey ?? []), ...variants]);
  const whose = [...model, ...variants];
  const key = givenKey ?? keysByName(table).filter((column) => !whose.includes(column));
  const found = { model: whose, key, value: value as number | undefined, variant: variants.at(0) };
  const kind = options.layout ?? guessKind(table, found, options);

  if (kind === "wide") {
    const named = model.length > 0 ? model : modelByContent(table, options, variants);
    return { kind, key: [], model: named, variant: found.variant };
  }
  if (kind === "transposed" && variants.length > 0) {
    const message =
      "`variant_column` needs a row for each variant, but in a transposed table the models are columns. Remove it, or turn the table.";
    throw new DataError(message, table.placeOf(-1, variants[0]));
  }
  const owner = kind === "long" ? ownerInLong(table, model, [...key, ...variants]) : [];
  const keys = key.length > 0 ? key : textColumns(table, [...owner, ...variants]).slice(0, 1);
  const isSeries = kind === "transposed" && table.height === 1;
  if (keys.length === 0 && !isSeries) throw noColumn(table, "what was measured", "key_column");
  return {
    ...found,
    kind,
    model: owner,
    key: givenKey ?? withQualifiers(table, [...owner, ...variants], keys),
  };
}

/** Without a column called `model`, keys that repeat mean that some other column names the models. */
function ownerInLong(table: HeadedGrid, model: number[], key: readonly number[]): number[] {
  if (model.length > 0) return model;
  const described = [...key, ...columnsLike(table, QUALIFIER_NAME)];
  if (key.length > 0 && !repeats(table, described)) return [];
  const others = textColumns(table, [...described, ...columnsLike(table, VALUE_NAME)]).filter(
    (column) => roleOfName(table.header[column]) !== "detail",
  );
  return others.filter((column) => table.header[column] !== "" || column === 0).slice(0, 1);
}

function guessKind(
  table: HeadedGrid,
  { model, key, value }: Omit<TableLayout, "kind">,
  options: ResultOptions,
): TableLayout["kind"] {
  if (options.value_column !== undefined) return "long";
  if (table.columnsAreModels && model.length === 0) return "transposed";
  if (key.length === 0) return "wide";
  if (value !== undefined) {
    const isWide =
      options.key_column === undefined && describesModels(table, { model, key, value });
    return isWide ? "wide" : "long";
  }
  if (model.length === 0) return ownerInLong(table, [], key).length > 0 ? "long" : "transposed";
  const isLong = options.key_column !== undefined || (repeats(table, model) && varies(table, key));
  return isLong ? "long" : "wide";
}

/** In `model,group,score,mmlu`, with a row for each model, `group` says what kind of model it is. */
function describesModels(
  table: HeadedGrid,
  { model, key, value }: Omit<TableLayout, "kind">,
): boolean {
  if (model.length === 0 || table.height < 2 || repeats(table, model)) return false;
  const names = key.map((column) => words(table.header[column]));
  if (names.every((name) => /^groups?\b/.test(name))) return true;
  if (names.some((name) => METRIC_NAME.test(name)) || !varies(table, key)) return false;
  return table.header.some(
    (name, column) =>
      column !== value &&
      !model.includes(column) &&
      roleOfName(name) === "score" &&
      !isText(table, column),
  );
}

/** With a value column, the key may be what names the measure. */
export function hasRowPerModel(table: HeadedGrid, { kind, model, value }: TableLayout): boolean {
  const isOfSeveral =
    kind === "long" && value === undefined && model.length > 0 && table.height > 1;
  return isOfSeveral && !repeats(table, model);
}

/** Adds a filter or a split to the key where rows would otherwise collide. */
function withQualifiers(
  table: HeadedGrid,
  model: readonly number[],
  keys: readonly number[],
): number[] {
  const key = [...keys];
  for (const column of columnsLike(table, QUALIFIER_NAME)) {
    const known = [...model, ...key];
    if (distinct(table, [...known, column]) > distinct(table, known)) key.push(column);
  }
  return key;
}

export function modelByName(table: HeadedGrid, taken: readonly number[]): number[] {
  const named = MODEL_NAMES.flatMap((pattern, rank) =>
    // "Agent" or "System" may just as well be the name of a score.
    columnsLike(table, pattern).filter(
      (column) => rank === 0 || column === 0 || isText(table, column),
    ),
  );
  return named.filter((column) => !taken.includes(column)).slice(0, 1);
}

export function keysByName(table: HeadedGrid): number[] {
  return KEY_NAMES.flatMap((pattern) => columnsLike(table, pattern)).filter(
    (column) =>
      isText(table, column) ||
      (column === 0 && /^(metric|benchmark|task|dataset)/i.test(table.header[0])),
  );
}

function modelByContent(
  table: HeadedGrid,
  options: ResultOptions,
  taken: readonly number[],
): number[] {
  if (table.isOneModel || (table.height === 1 && namesOneModel(options))) return [];
  const texts = textColumns(table, taken).filter(
    (column) => roleOfName(table.header[column]) !== "detail",
  );
  const names = texts.filter((column) => {
    const row = findRow(table, (each) => isFilled(table.cellAt(each, column)));
    return !looksLikeDate(table.cellAt(Math.max(0, row), column));
  });
  const unique = names.find((column) => !repeats(table, [column]));
  // A database's key, or the text of an item, names each row and no model.
  const isOfRow = (column: number): boolean =>
    (RECORD_KEY.test(words(table.header[column])) && OPAQUE.test(table.cellAt(0, column))) ||
    table.cellAt(0, column).length > LONGEST_NAME;
  const described =
    unique !== undefined && isOfRow(unique)
      ? names.find((column) => MENTIONS_MODEL.test(words(table.header[column])))
      : undefined;
  const first = described ?? unique ?? names.at(0) ?? texts.at(0);
  const isList = table.height === 1 && first !== undefined && /, .*, /.test(table.cellAt(0, first));
  if (first !== undefined && !isList) return [first];
  if (table.header[0] === "") return [0];
  if (table.height === 1 || namesOneModel(options)) return [];
  const setting = textColumns(table, taken).find(
    (column) => factorKindOf(table.header[column]) === "system",
  );
  if (setting !== undefined) return [setting];
  throw noColumn(table, "the models", "model_column");
}

function textColumns(table: HeadedGrid, taken: readonly number[]): number[] {
  return [...table.header.keys()].filter(
    (column) => !taken.includes(column) && isText(table, column),
  );
}

export function isText(table: HeadedGrid, column: number): boolean {
  const rows = Math.min(table.height, ROWS_SAMPLED);
  let [present, numeric] = [0, 0];
  for (let row = 0; row < rows && 2 * numeric <= rows; row++) {
    const cell = table.cellAt(row, column);
    if (isMissing(cell)) continue;
    present++;
    if (looksNumeric(cell)) numeric++;
  }
  return present > 0 && 2 * numeric <= present;
}

export function columnsLike({ header }: HeadedGrid, pattern: RegExp): number[] {
  return [...header.keys()].filter((column) => pattern.test(words(header[column])));
}

/** What each row has in these columns, as one text. */
function* combinations(table: HeadedGrid, columns: readonly number[]): Iterable<string> {
  for (let row = 0; row < Math.min(table.height, ROWS_COMPARED); row++)
    yield columns.map((column) => table.cellAt(row, column)).join("\n");
}

export function distinct(table: HeadedGrid, columns: readonly number[]): number {
  return new Set(combinations(table, columns)).size;
}

export function repeats(table: HeadedGrid, columns: readonly number[]): boolean {
  const seen = new Set<string>();
  for (const combination of combinations(table, columns)) {
    if (seen.has(combination)) return true;
    seen.add(combination);
  }
  return false;
}

function varies(table: HeadedGrid, columns: readonly number[]): boolean {
  const [first] = combinations(table, columns);
  for (const combination of combinations(table, columns)) if (combination !== first) return true;
  return false;
}

export function columnsNamed(
  table: HeadedGrid,
  options: ResultOptions,
  option: `${"model" | "key" | "value" | "variant" | "item" | "cluster"}_column`,
): number[] | undefined {
  if (options[option] === undefined) return undefined;
  return asList(options[option]).map((name) => {
    const column = findColumn(table, String(name));
    if (column >= 0) return column;
    throw new DataError(
      `\`${option}\` is ${quote(String(name))}, but the columns are ${namesOf(table.header, 12)}.`,
      table.placeOf(-1, 0),
    );
  });
}

function noColumn(table: HeadedGrid, what: string, option: string): DataError {
  return new DataError(
    `No column seems to name ${what}. Add one, or set \`${option}\` to one of ${namesOf(table.header, 8)}.`,
    table.placeOf(-1, 0),
  );
}
