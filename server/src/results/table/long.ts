import { checkLimit } from "../errors";
import { Pacer } from "../../base/pace";
import { unknowns } from "../readings";
import type { Direction } from "../types";
import { findRow, isFilled, someInColumn, type HeadedGrid } from "./grid";
import { columnsLike, isText, type TableLayout } from "./layout";
import { looksNumeric } from "./numbers";
import { areMeasures } from "./orientation";
import { cleanName, dataRows, isName, modelName, variantName } from "./rows";
import { adviceOnRepeats } from "./repeat-advice";
import { withoutRunStatistics } from "./run-statistics";
import { timeReader } from "./runs";
import { type KeyCells, spotOf, type TableReading, valuesAt } from "./series";
import { findSummaries, lazyScores } from "./summaries";
import { directionInCell } from "./surroundings";
import {
  companionOf,
  DIRECTION_NAME,
  holdsScores,
  isModelSize,
  QUALIFIER_NAME,
  roleOfName,
  SAMPLES_NAME,
  STDERR_NAME,
  UNIT_NAME,
  words,
} from "./vocabulary";

/** The key of a table that has a column for each model, and names no other. */
export const ONLY_KEY = "score";

/** Finding what tells repeated rows apart takes several passes, which cannot pause. */
const MOST_ROWS_ADVISED = 20_000;

/** A row for each model and metric. Further numeric columns give keys like `mmlu/latency`. */
export async function* longSeries(
  reading: TableReading,
  layout: TableLayout,
): AsyncIterable<KeyCells> {
  const { table } = reading;
  const columns = valueColumns(table, layout);
  const samples = columnsLike(table, SAMPLES_NAME).at(0);
  const stderrs = stderrColumns(table, columns);
  const directionOf = directionReader(table);
  const byKey = await rowsByKey(reading, layout, columns.at(0));
  if (reading.options.runs === undefined && table.height <= MOST_ROWS_ADVISED && repeatsRun(byKey))
    reading.readings.repeatAdvice = adviceOnRepeats(table, layout);
  const unit = columnsLike(table, UNIT_NAME).at(0);
  const measured = layout.value ?? columns.findLast((column) => column < (unit ?? 0)) ?? columns[0];
  const spotsIn = (column: number | undefined, rows: number[]): number[] | undefined =>
    column === undefined ? undefined : rows.map((row) => spotOf(table, row, column));

  for (const [name, { rows, runs }] of byKey) {
    for (const [at, column] of columns.entries()) {
      const isMain = column === layout.value;
      // One model's tasks need not share their measures.
      const isAbsent =
        !isMain &&
        layout.model.length === 0 &&
        !rows.some((row) => isFilled(table.cellAt(row, column)));
      if (isAbsent) continue;
      const key = isMain ? name : `${name}/${cleanName(table.header[column])}`;
      yield {
        key,
        role: isMain || layout.value === undefined ? roleOfName(name) : "secondary",
        nameSpot: spotOf(table, rows[0], layout.key[0]),
        direction: at === 0 ? directionOf(rows[0]) : undefined,
        runs,
        spots: rows.map((row) => spotOf(table, row, column)),
        stderrSpots: spotsIn(stderrs[at], rows) ?? stderrRows(table, byKey, name, column),
        sampleSpots: spotsIn(samples, rows),
        unitSpots: column === measured ? spotsIn(unit, rows) : undefined,
      };
    }
  }
  yield* describingSeries(table, layout, byKey, columns);
}

/** A column that is the same in all the rows of each model, such as `license`, is a key too. */
function* describingSeries(
  table: HeadedGrid,
  layout: TableLayout,
  byKey: RowsByKey,
  measures: readonly number[],
): Iterable<KeyCells> {
  const taken = [...layout.model, ...layout.key, ...measures];
  for (const [column, name] of table.header.entries()) {
    if (taken.includes(column) || !isName(name) || byKey.has(name)) continue;
    if (!isText(table, column) && !isModelSize(name)) continue;
    if ([UNIT_NAME, DIRECTION_NAME, QUALIFIER_NAME].some((pattern) => pattern.test(words(name))))
      continue;
    const rows = rowOfEachRun(table, byKey, column);
    if (!rows) continue;
    const spots = Array.from(rows.values(), (row) => spotOf(table, row, column));
    const nameSpot = spotOf(table, -1, column);
    yield { key: cleanName(name), role: "detail", nameSpot, runs: [...rows.keys()], spots };
  }
}

/** The first row of each run that fills the column. Undefined if some run has two different cells. */
function rowOfEachRun(
  { cellAt }: HeadedGrid,
  byKey: RowsByKey,
  column: number,
): Map<number, number> | undefined {
  const first = new Map<number, number>();
  for (const { rows, runs } of byKey.values()) {
    for (const [at, row] of rows.entries()) {
      const [cell, known] = [cellAt(row, column), first.get(runs[at])];
      if (!isFilled(cell)) continue;
      if (known === undefined) first.set(runs[at], row);
      else if (cellAt(known, column) !== cell) return undefined;
    }
  }
  return first;
}

type RowsByKey = Map<string, { rows: number[]; runs: number[] }>;

function repeatsRun(byKey: RowsByKey): boolean {
  const lastKeyOf: string[] = [];
  for (const [key, { runs }] of byKey) {
    for (const run of runs) {
      if (lastKeyOf[run] === key) return true;
      lastKeyOf[run] = key;
    }
  }
  return false;
}

async function rowsByKey(
  reading: TableReading,
  layout: TableLayout,
  value: number | undefined,
): Promise<RowsByKey> {
  const pacer = new Pacer();
  const { table, readings } = reading;
  const { model, key, variant } = layout;
  const keyOf = keyReader(table, key);
  const timeOf = timeReader(reading, [...model, ...key]);
  const spellingOf = firstSpellings();

  // `runs` holds each row's model at first, since a summary must not become a run.
  const byKey: RowsByKey = new Map();
  const [models, firstRows] = [new Map<string, number>(), [] as number[]];
  const all = await dataRows(reading, model, headsGroups(table, layout) ? [] : key);
  for (const row of withoutRunStatistics(reading, layout, all)) {
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
    const name = modelName(table, row, model);
    if (!models.has(name)) checkLimit("models", firstRows.push(row));
    if (!models.has(name)) models.set(name, models.size);
    const measured = spellingOf(keyOf(row));
    const group = byKey.get(measured) ?? { rows: [], runs: [] };
    if (group.rows.length === 0) checkLimit("keys", byKey.set(measured, group).size);
    group.rows.push(row);
    group.runs.push(models.get(name) ?? 0);
  }
  const names = [...models.keys()];
  const summaries = findSummaries(reading, {
    names,
    placeOf: (at) => table.placeOf(firstRows[at], model[0] ?? 0),
    ...lazyScores(
      value === undefined ? [] : [...byKey].filter(([name]) => holdsScores(name)),
      ([name, { rows, runs }]) => {
        const values = unknowns(names.length);
        const spots = rows.map((row) => spotOf(table, row, value ?? 0));
        valuesAt(reading, name, spots).forEach((each, at) => (values[runs[at]] = each));
        return values;
      },
    ),
  });

  const runOf = (row: number, at: number): number =>
    readings.addRun({
      model: names[at],
      offer: variantName(table, row, variant),
      time: timeOf(row),
    });
  firstRows.forEach((row, at) => summaries.has(at) || runOf(row, at));
  for (const [name, group] of byKey) {
    const kept = [...group.rows.keys()].filter((at) => !summaries.has(group.runs[at]));
    const rows = kept.map((at) => group.rows[at]);
    if (rows.length === 0) byKey.delete(name);
    else byKey.set(name, { rows, runs: kept.map((at) => runOf(group.rows[at], group.runs[at])) });
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }
  return byKey;
}

/** Papers write a test once, before the first of its models, and leave the cell empty for the others. */
function headsGroups(table: HeadedGrid, { model, key }: TableLayout): boolean {
  if (key.length > 1 || !(key[0] < model[0]) || !isName(table.cellAt(0, key[0]))) return false;
  const names = new Set<string>();
  const breaksPattern = (row: number): boolean => {
    const name = modelName(table, row, model);
    if (isName(table.cellAt(row, key[0]))) {
      if (names.size === 1) return true;
      names.clear();
    }
    return !isName(name) || names.size === names.add(name).size;
  };
  return findRow(table, breaksPattern) < 0;
}

/** Rows typed by different hands write one key as `MMLU` and `mmlu`. */
export function firstSpellings(): (key: string) => string {
  const spellings = new Map<string, string>();
  return (key) => {
    const known = spellings.get(key);
    if (known !== undefined) return known;
    const folded = key.normalize("NFKC").toLowerCase();
    const first = spellings.get(folded) ?? key;
    spellings.set(folded, first).set(key, first);
    return first;
  };
}

/** A melted table has `acc_stderr` as rows of their own. */
function stderrRows(
  table: HeadedGrid,
  byKey: RowsByKey,
  key: string,
  column: number,
): number[] | undefined {
  const [values, errors] = [byKey.get(key), byKey.get(`${key}_stderr`)];
  if (!values || !errors || values.runs.join() !== errors.runs.join()) return undefined;
  return errors.rows.map((row) => spotOf(table, row, column));
}

function valueColumns(table: HeadedGrid, { model, key, value, variant }: TableLayout): number[] {
  const names = new Set(table.header);
  const others = [...table.header.keys()].filter((column) => {
    const name = table.header[column];
    if (column === value || column === variant || model.includes(column) || key.includes(column))
      return false;
    if (QUALIFIER_NAME.test(words(name)) || DIRECTION_NAME.test(words(name))) return false;
    const companion = companionOf(name);
    if (companion && names.has(companion.of)) return false;
    // Half of a short column is soon faulty, and its faults must show.
    const holdsNumbers = isText(table, column)
      ? areMeasures([name]) && someInColumn(table, column, looksNumeric)
      : someInColumn(table, column, isFilled);
    return ["score", "total"].includes(roleOfName(name)) && holdsNumbers;
  });
  return value === undefined ? others : [value, ...others];
}

/** The first of `columns` is the main one, which a bare `stderr` describes. */
function stderrColumns(table: HeadedGrid, columns: readonly number[]): (number | undefined)[] {
  const errorsOf = new Map<string, number>();
  table.header.forEach((name, column) => {
    const companion = companionOf(name);
    if (companion?.holds === "stderr" && !errorsOf.has(companion.of))
      errorsOf.set(companion.of, column);
  });
  return columns.map(
    (column, at) =>
      errorsOf.get(table.header[column]) ??
      (at === 0 ? columnsLike(table, STDERR_NAME).at(0) : undefined),
  );
}

/** Joins a row's key cells. Call it in row order: an empty first cell repeats the one above. */
export function keyReader(
  { cellAt }: HeadedGrid,
  columns: readonly number[],
): (row: number) => string {
  if (columns.length === 0) return () => ONLY_KEY;
  const [first, ...rest] = columns;
  let above = "";
  return (row) => {
    const lead = cellAt(row, first);
    above = (lead.startsWith("- ") ? lead.slice(2) : lead) || above;
    const added = rest.map((column) => cellAt(row, column));
    return cleanName(
      added.reduce((key, cell) => (isFilled(cell) && cell !== "-" ? `${key}/${cell}` : key), above),
    );
  };
}

/** Reads a `direction` or `higher_is_better` column, or an unnamed one of arrows. */
export function directionReader(table: HeadedGrid): (row: number) => Direction | undefined {
  const column =
    columnsLike(table, DIRECTION_NAME).at(0) ??
    table.header.findIndex((name, at) => name === "" && /^[↑↓]$/.test(table.cellAt(0, at)));
  if (column < 0) return () => undefined;
  return (row) => directionInCell(table.header[column], table.cellAt(row, column));
}
