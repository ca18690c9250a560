import { checkLimit, DataError, NotResultsError } from "../errors";
import type { JsonContent, RecordsContent } from "../formats/content";
import type { DataNode } from "../formats/data-node";
import type { TableOptions } from "../options";
import { Pacer } from "../../base/pace";
import { quote } from "../../base/text";
import { OTHER_VALUE } from "./cells";
import { ABOUT_THE_FILE, fieldsOfFile } from "./file-fields";
import { cellsFrom, type Grid, isFilled } from "./grid";
import { declaredDirections, isLegend } from "./legend";
import { looksNumeric } from "./numbers";
import { chosenParts, isModelField } from "./record-parts";
import { holdsScores, isHeaderWord, namesModel } from "./vocabulary";

type Content = JsonContent | RecordsContent;

interface Field {
  readonly name: string;
  readonly text: string;
  readonly offset: number;
  readonly isNumber: boolean;
}

/** Members that only wrap the results, and add nothing to their keys. */
const WRAPPERS = /^(results?|metrics|scores|data|models|rows|records|items|values)$/i;
/** A longer list holds the results of single items, or a curve. */
const LONGEST_LIST = 100;
export const LIST = "[…]";

/** JSON, YAML or Parquet as a table: a list of records, a map of models, pandas' layouts, or a single record. */
export async function readRecords(content: Content, options: TableOptions): Promise<Grid> {
  const pacer = new Pacer();
  const { placeOf } = content;
  const values = chosenParts(content, options);
  const header = new Map<string, number>();
  const rows: string[][] = [[]];
  // For each cell, twice its offset, plus one if it is a number.
  const marks: number[][] = [[]];
  for (const fields of values.length === 1
    ? recordsIn(values[0], content)
    : eachFlattened(values)) {
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
    if (!fields.some(({ text }) => isFilled(text))) continue;
    for (const { name, offset } of fields) {
      if (header.has(name)) continue;
      header.set(name, rows[0].push(name) - 1);
      marks[0].push(2 * offset);
    }
    checkLimit("cells", rows.length * header.size);
    const row = new Array<string>(header.size).fill("");
    const rowMarks = new Array<number>(header.size).fill(2 * fields[0].offset);
    for (const { name, text, offset, isNumber } of fields) {
      const column = header.get(name) ?? 0;
      const differs = isFilled(row[column]) && row[column] !== text;
      if (differs && namesModel(name))
        throw new DataError(`This record has ${quote(name)} twice. Keep one.`, placeOf(offset));
      row[column] = differs ? row[column] + OTHER_VALUE + text : text;
      rowMarks[column] = 2 * offset + Number(isNumber && !differs);
    }
    rows.push(row);
    marks.push(rowMarks);
  }
  if (rows.length === 1) {
    throw new NotResultsError(
      'The file is no known harness\'s output, and has no records like {"model": "a", "accuracy": 0.8}.',
    );
  }
  return {
    ...cellsFrom(rows),
    headed: true,
    sparse: true,
    isRecords: true,
    listName: onlyListIn(values[0]),
    fields: content.values.length === 1 ? fieldsOfFile(content, values[0], options) : undefined,
    directions: content.values.length === 1 ? declaredDirections(content.values[0]) : undefined,
    isOneModel:
      content.kind === "records" &&
      values[0].kind === "object" &&
      rows.length === 2 &&
      !header.has(""),
    ...markReaders(marks, placeOf),
  };
}

function onlyListIn(node: DataNode): string | undefined {
  const lists = node.entries().filter(([, value]) => listsRecords(value));
  return lists.length === 1 ? lists[0][0] : undefined;
}

function listsRecords(node: DataNode): boolean {
  return node.items()[0]?.kind === "object";
}

function markReaders(
  marks: readonly number[][],
  placeOf: RecordsContent["placeOf"],
): Pick<Grid, "placeOf" | "isNumber"> {
  return {
    placeOf: (row, column) => placeOf((marks[row][column] ?? marks[row][0]) >>> 1),
    isNumber: (row, column) => marks[row][column] % 2 === 1,
  };
}

function recordsIn(node: DataNode, content: Content): Iterable<Field[]> {
  const { placeOf } = content;
  const isYaml = content.kind === "records";
  if (node.kind === "list") {
    const items = node.items();
    if (items[0]?.kind !== "list") return eachFlattened(items);
    const names = items[0].items();
    if (names.some(({ kind }) => kind === "number") && !isHeaderWord(names[0].text)) {
      throw new DataError(
        'The table starts with numbers, not with column names. Put a list like ["model", "accuracy"] first or, in pandas, use `orient="split"`.',
        placeOf(items[0].offset),
      );
    }
    return underHeader(items[0], items.slice(1));
  }
  const entries = node.entries();
  const [columns, data, index] = ["columns", "data", "index"].map((name) =>
    memberOf(entries, name),
  );
  if (columns?.kind === "list" && data?.kind === "list")
    return underHeader(columns, data.items(), index?.items());
  // A pandas Series under `orient="split"`.
  if (index?.kind === "list" && data?.kind === "list" && entries.length <= 3) {
    const name = memberOf(entries, "name");
    return fromColumns([
      ["", index],
      [name?.kind === "text" ? name.text : "0", data],
    ]);
  }
  const model = entries.find(([name]) => namesModel(name))?.[1];
  if (isColumnar(entries)) return fromColumns(entries);
  const wrapper =
    entries.find(
      (entry) => WRAPPERS.test(entry[0]) && entry[1].kind === "object" && !isLegend(entry),
    ) ??
    entries.find(
      ([, value]) => entries.some(([, { kind }]) => kind !== "object") && holdsModels(value),
    );
  const lists = entries.filter((entry) => listsRecords(entry[1]) && !isLegend(entry));
  // A leaderboard in sections, such as `open` and `closed`.
  if (
    lists.length > 1 &&
    !lists.some(([name]) => WRAPPERS.test(name)) &&
    lists.every(([, value]) => value.items().every(hasModel))
  )
    return eachFlattened(lists.flatMap(([, value]) => value.items()));
  const list =
    scoredList(lists) ??
    lists.find(([, value]) => lists.length === 1 && !wrapper && value.items().some(holdsNumber));
  if (list) return withModel(eachFlattened(list[1].items()), entries);
  const isNamed =
    model?.kind === "text" || memberOf(model?.entries() ?? [], "name")?.kind === "text";
  if (isNamed && !memberOf(entries, "models")) return [flatten(node)];
  const [only, ...others] = entries.filter(([name]) => !ABOUT_THE_FILE.test(name));
  if (!wrapper && only && others.length === 0 && entries.length > 1 && holdsRecords(only[1]))
    return byName(only[1].entries());
  if (!wrapper)
    return entries.every(([, { kind }]) => kind === "object") ? byName(entries) : [flatten(node)];
  const holdsScores = wrapper[1].entries().some(([, { kind }]) => kind === "number");
  // Beside the scores in a model's own YAML file stand its attributes.
  return isYaml && holdsScores ? [flatten(node)] : recordsIn(wrapper[1], content);
}

/** A list of `models` may only describe those that a longer list scores. */
function scoredList(lists: readonly [string, DataNode][]): [string, DataNode] | undefined {
  const wrapped = lists.find(([name]) => WRAPPERS.test(name));
  const isScore = ({ name, text }: Field): boolean =>
    looksNumeric(text) && holdsScores(name) && !/date$/i.test(name);
  if (
    wrapped?.[0] !== "models" ||
    wrapped[1].items().some((record) => flatten(record).some(isScore))
  )
    return wrapped;
  const isOfScores = (records: DataNode[]): boolean =>
    records.length > wrapped[1].items().length && hasModel(records[0]) && holdsNumber(records[0]);
  return lists.find(([, list]) => isOfScores(list.items())) ?? wrapped;
}

function holdsRecords(node: DataNode): boolean {
  const members = node.entries();
  return members.length > 1 && members.every(([, { kind }]) => kind === "object");
}

function memberOf(entries: readonly [string, DataNode][], name: string): DataNode | undefined {
  return entries.find(([key]) => key === name)?.[1];
}

/** A map of records, each of which names its model. */
function holdsModels(node: DataNode): boolean {
  const records = node.entries();
  return records.length > 1 && records.every(([, record]) => hasModel(record));
}

function hasModel(record: DataNode): boolean {
  return record.entries().some(([name]) => isModelField(name));
}

function holdsNumber(record: DataNode): boolean {
  return flatten(record).some(({ text }) => looksNumeric(text));
}

function* eachFlattened(records: readonly DataNode[]): Iterable<Field[]> {
  for (const record of records) {
    const entries = record.entries();
    const list = entries.find(([name, { kind }]) => kind === "list" && WRAPPERS.test(name));
    const results = list?.[1].items() ?? [];
    if (results.length === 0 || results.some(({ kind }) => kind !== "object")) {
      yield flattenMembers(entries);
      continue;
    }
    // A model with a list of results is a row for each.
    const shared = flattenMembers(entries.filter((entry) => entry !== list));
    for (const result of results) yield flattenMembers(result.entries(), "", [...shared]);
  }
}

function* byName(entries: readonly [string, DataNode][]): Iterable<Field[]> {
  for (const [text, record] of entries) {
    yield [{ name: "", text, offset: record.offset, isNumber: false }, ...flatten(record)];
  }
}

/** A model named once, beside a list of its results. */
function* withModel(records: Iterable<Field[]>, outer: [string, DataNode][]): Iterable<Field[]> {
  const model = outer.find(([name, value]) => isModelField(name) && value.text);
  for (const fields of records) {
    const isNamed = fields.some(({ name }) => isModelField(name));
    yield model && !isNamed ? [fieldOf(...model), ...fields] : fields;
  }
}

function* underHeader(
  header: DataNode,
  rows: readonly DataNode[],
  index: DataNode[] = [],
): Iterable<Field[]> {
  const names = header.items().map(labelOf);
  for (const [at, row] of rows.entries()) {
    const fields = row.items().map((value, column) => fieldOf(names[column] ?? "", value));
    yield at < index.length
      ? [{ ...fieldOf("", index[at]), text: labelOf(index[at]) }, ...fields]
      : fields;
  }
}

/** Each member is a column, as a list or by row number, and one of them names the models or the keys. */
function isColumnar(entries: readonly [string, DataNode][]): boolean {
  const labels = entries.find(([name]) => isHeaderWord(name))?.[1];
  const names = labels ? membersOf(labels) : [];
  return (
    (names.length > 0 &&
      names.every(([key, name]) => /^\d+$/.test(key) && name.text !== "") &&
      entries.every(([, column]) => column.kind === labels?.kind)) ||
    (entries.length > 0 &&
      entries.every(([, column]) => isByRowNumber(column)) &&
      entries.some(([, column]) => column.entries()[0][1].kind === "text"))
  );
}

function isByRowNumber(column: DataNode): boolean {
  const cells = column.entries();
  return (
    cells.length > 0 && cells.every(([key, { kind }]) => /^\d+$/.test(key) && kind !== "object")
  );
}

function fromColumns(columns: readonly [string, DataNode][]): Iterable<Field[]> {
  const records = new Map<string, Field[]>();
  for (const [name, column] of columns) {
    for (const [key, value] of membersOf(column)) {
      const fields = records.get(key) ?? [];
      records.set(key, fields);
      fields.push(fieldOf(name, value));
    }
  }
  return records.values();
}

function membersOf(node: DataNode): [string, DataNode][] {
  return node.kind === "list" ? node.items().map((item, at) => [`${at}`, item]) : node.entries();
}

function flatten(record: DataNode): Field[] {
  return flattenMembers(record.entries());
}

/** Nested members get keys like `mmlu/acc`, and the numbers of a list `runs/0` and `runs/1`. */
function flattenMembers(
  members: readonly [string, DataNode][],
  prefix = "",
  fields: Field[] = [],
): Field[] {
  for (const [key, value] of members) {
    const name = prefix + key.trim();
    const items = value.items();
    if (value.kind === "object")
      flattenMembers(value.entries(), WRAPPERS.test(name) ? "" : `${name}/`, fields);
    else if (
      items.length <= LONGEST_LIST &&
      items.some(({ kind, text }) => kind !== "text" || looksNumeric(text))
    )
      flattenMembers(membersOf(value), `${name}/`, fields);
    else checkLimit("keys", fields.push(fieldOf(name, value)));
  }
  return fields;
}

/** A list of texts, such as tags, is one text. */
function fieldOf(name: string, value: DataNode): Field {
  const { kind, offset } = value;
  if (kind !== "list")
    return { name, text: value.text.trim(), offset, isNumber: kind === "number" };
  const items = value.items();
  const isTexts = items.length <= LONGEST_LIST && items.every((item) => item.kind === "text");
  const text = isTexts ? items.map((item) => item.text).join(", ") : LIST;
  return { name, text, offset, isNumber: false };
}

/** pandas gives a label of several levels as a list here, and elsewhere as a tuple. */
function labelOf(label: DataNode): string {
  const levels = label.items().map(({ text }) => `'${text}'`);
  return levels.length > 1 ? `(${levels.join(", ")})` : label.text;
}
