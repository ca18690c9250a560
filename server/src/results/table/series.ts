import { statedDirection } from "../../base/direction";
import type { CellPart, ResultOptions } from "../options";
import type { Readings } from "../readings";
import { withoutNoise } from "../rounding";
import type { Direction, FileProblem, KeyRole } from "../types";
import { fold, quote } from "../../base/text";
import { isConvertible, rescale, unitNamed } from "../../base/units";
import { describeFaults, type FaultyCells } from "./cell-faults";
import { withStatedUnits, withUnitsApplied } from "./cell-units";
import {
  type CellFault,
  type ParsedCell,
  type Dialect,
  dialectOf,
  isDeclaredMissing,
  lazyMarks,
  readCell,
} from "./cells";
import type { HeadedGrid } from "./grid";
import { type DecimalMark, isPlaceholder, partsOf, READS_TWO_WAYS } from "./numbers";
import { resolutionOf } from "./resolution";
import { confirmedRole } from "./roles";
import { simpleValue } from "./simple-number";

/** The cells that hold one key, whichever way the table is laid out. A spot numbers a cell. */
export interface KeyCells {
  readonly key: string;
  readonly role: KeyRole;
  /** Where the key is named. */
  readonly nameSpot: number;
  readonly direction?: Direction;
  readonly runs: readonly number[];
  readonly spots: readonly number[];
  readonly stderrSpots?: readonly number[];
  readonly sampleSpots?: readonly number[];
  /** Cells that name the unit of each value. */
  readonly unitSpots?: readonly number[];
  /** Which number of a cell to take, whatever the options say. */
  readonly part?: CellPart;
  /** A warning for whoever reads this key. */
  readonly doubt?: FileProblem;
}

export interface TableReading {
  readonly table: HeadedGrid;
  readonly options: ResultOptions;
  readonly readings: Readings;
  /** The rows that are titles or notes. */
  readonly sections: ReadonlySet<number>;
  /** The columns of a transposed table that are left out as summaries, as they are found. */
  readonly summaries: Set<string>;
  /** The decimal marks that the whole table's numbers show. */
  readonly marksShown: () => ReadonlySet<DecimalMark>;
}

type Cell = ParsedCell | CellFault;

const PARTS = ["first", "second", "last"] as const;

export function spotOf(
  { header }: Pick<HeadedGrid, "header">,
  row: number,
  column: number,
): number {
  return (row + 1) * header.length + column;
}

export function addSeries(reading: TableReading, series: KeyCells): void {
  const values = bareValues(reading, series);
  const key = values ? addBare(reading, series, values) : addCells(reading, series);
  if (series.doubt) reading.readings.problems.push({ ...series.doubt, keys: [key] });
}

interface BareValues {
  readonly values: Float64Array;
  /** `%` or nothing. */
  readonly unit: string;
}

/** The usual case, at a fraction of the cost: plain scores or percentages, with no companion or ornament. */
function bareValues(reading: TableReading, series: KeyCells): BareValues | undefined {
  const { table, options } = reading;
  const { role, spots, stderrSpots, sampleSpots, unitSpots } = series;
  if (role !== "score" || stderrSpots || sampleSpots || unitSpots || options.missing_values)
    return undefined;
  const dialect = dialectAt(reading, series.key, spots);
  const values = new Float64Array(spots.length);
  let unit: string | undefined;
  for (let at = 0; at < spots.length; at++) {
    const text = textOfSpot(table, spots[at]);
    values[at] = isStored(table, spots[at]) ? Number(text) : simpleValue(text, dialect);
    const own = text[text.length - 1] === "%" ? "%" : "";
    if (Number.isFinite(values[at]) ? own !== (unit ??= own) : !isPlaceholder(text))
      return undefined;
  }
  return { values, unit: unit ?? "" };
}

function addBare(
  { table, readings }: TableReading,
  series: KeyCells,
  { values, unit }: BareValues,
): number {
  const { role, runs, spots } = series;
  const direction = directionOf(table, series, () => values.some((value) => value > 0));
  const key = readings.addKey({ metric: series.key, role, direction }, series.nameSpot);
  for (let at = 0; at < values.length; at++) {
    if (!Number.isFinite(values[at])) continue;
    if (unit) readings.add(runs[at], key, { value: values[at], spot: spots[at], unit });
    else readings.addValue(runs[at], key, values[at], spots[at]);
  }
  readings.resolutions[key] = resolutionOf(values, (at) => textOfSpot(table, spots[at]));
  return key;
}

function addCells(reading: TableReading, series: KeyCells): number {
  const { table, readings } = reading;
  const textOf = (at: number): string => textOfSpot(table, series.spots[at]);
  const written = withUnitsApplied(readCells(reading, series.key, series.spots, series.part));
  const stated = series.unitSpots?.map((spot) => textOfSpot(table, spot));
  const cells = stated ? withStatedUnits(written, stated, textOf) : written;
  const hasValue = cells.some(isValue);
  const texts = cells.filter((cell) => "fault" in cell && cell.fault === "text").length;
  // Some commit hashes look like numbers.
  const isText = texts > 2 * cells.filter(isValue).length;
  const direction = directionOf(table, series, () => cells.some((cell) => valueIn(cell) > 0));
  const role = isText ? "text" : confirmedRole(series, cells.filter(isValue));
  const key = readings.addKey({ metric: series.key, role, direction }, series.nameSpot);
  const stderrs = readStderrs(reading, series, cells, key);
  const samples = series.sampleSpots && readCells(reading, series.key, series.sampleSpots);
  cells.forEach((cell, at) => {
    if (!isValue(cell)) return;
    const size = finiteIn(samples?.[at]);
    const stderr = cell.stderr >= 0 ? cell.stderr : finiteIn(stderrs?.[at]);
    const value = size === 0 ? NaN : cell.value;
    readings.add(series.runs[at], key, {
      value,
      spot: series.spots[at],
      stderr,
      samples: size,
      unit: cell.unit,
    });
  });
  readings.resolutions[key] = resolutionOf(cells.map(valueIn), textOf);
  const isSplit = (cell: (typeof cells)[number]): boolean =>
    "fault" in cell && cell.fault === "parts";
  // A version such as `3.10` is text to whoever asks for text.
  const keepsAll = !hasValue || role !== "score" || texts > 0;
  const hasParts = cells.some(isSplit);
  if (keepsAll || hasParts) keepTexts(reading, series, key, (at) => keepsAll || isSplit(cells[at]));
  if (hasParts) addParts(reading, series);
  for (const problem of describeFaults(
    { ...whereAre(reading, series.spots), name: quote(series.key), cells, isText },
    reading.options,
  )) {
    readings.problems.push({ ...problem, keys: [key] });
  }
  return key;
}

function keepTexts(
  { table, options, readings }: TableReading,
  series: KeyCells,
  key: number,
  isKept: (at: number) => boolean,
): void {
  const { missing } = dialectOf(table, options, []);
  const texts = series.spots
    .map((spot, at) => ({ run: series.runs[at], text: textOfSpot(table, spot), spot }))
    .filter(({ text }, at) => isKept(at) && text !== "" && !isDeclaredMissing(text, missing));
  if (texts.length > 0) readings.texts.set(key, texts);
}

/** Until `part` chooses among the numbers of `94.2/92.3`, each is a key of its own. */
function addParts(
  reading: TableReading,
  { key, nameSpot, direction, runs, spots }: KeyCells,
): void {
  const hasThree = spots.some((spot) => partsOf(textOfSpot(reading.table, spot)).length > 2);
  for (const part of hasThree ? PARTS : PARTS.slice(0, 2))
    addCells(reading, {
      key: `${key}/${part}`,
      role: "secondary",
      nameSpot,
      direction,
      runs,
      spots,
      part,
    });
}

/** Whether all its numbers with a mark are like `52.341`, so that the table has to settle them. */
export function lacksOwnMark({ table, options }: TableReading, { spots }: KeyCells): boolean {
  if (options.decimal !== undefined) return false;
  let isAmbiguous = false;
  for (const spot of spots) {
    const text = isStored(table, spot) ? "" : textOfSpot(table, spot);
    if (READS_TWO_WAYS.test(text)) isAmbiguous = true;
    else if (/[.,]/.test(text)) return false;
  }
  return isAmbiguous;
}

/** NaN where a cell gives no number. */
export function valuesAt(reading: TableReading, key: string, spots: readonly number[]): number[] {
  return readCells(reading, key, spots).map(valueIn);
}

function readCells(
  reading: TableReading,
  key: string,
  spots: readonly number[],
  part?: CellPart,
): Cell[] {
  const { table } = reading;
  const dialect = { ...dialectAt(reading, key, spots), ...(part && { part }) };
  return spots.map((spot) => readCell(textOfSpot(table, spot), dialect, isStored(table, spot)));
}

function dialectAt(reading: TableReading, key: string, spots: readonly number[]): Dialect {
  const { table, options, marksShown } = reading;
  const own = lazyMarks(() =>
    spots.filter((spot) => !isStored(table, spot)).map((spot) => textOfSpot(table, spot)),
  );
  return { ...dialectOf(table, options, [own, marksShown]), part: partFor(options, key) };
}

function besidePercentages(cell: ParsedCell, options: ResultOptions, example: string): Cell {
  if (options.plain_numbers === "fractions") return cell;
  if (options.plain_numbers === "percentages") {
    const [value, stderr] = [cell.value, cell.stderr].map((n) => withoutNoise(n / 100));
    return { value, stderr, unit: "%" };
  }
  const reason = `has no % sign, unlike ${quote(example)}. Set \`plain_numbers: fractions\` if 0.85 means 85%, or \`plain_numbers: percentages\` if 85 does.`;
  return { fault: "unit", reason };
}

function readStderrs(
  reading: TableReading,
  series: KeyCells,
  values: readonly Cell[],
  key: number,
): Cell[] | undefined {
  const { stderrSpots } = series;
  if (!stderrSpots) return undefined;
  const cells = withUnitsApplied(readCells(reading, series.key, stderrSpots)).map((cell, at) => {
    const value = values[at];
    if (isValue(cell) && isValue(value) && cell.unit !== "") return inUnitOf(value, cell);
    const lacksSign = isValue(cell) && cell.unit === "" && isValue(value) && value.unit === "%";
    if (!lacksSign || cell.value === 0) return cell;
    return besidePercentages(cell, reading.options, textOfSpot(reading.table, series.spots[at]));
  });
  const name = `the standard error of ${quote(series.key)}`;
  for (const problem of describeFaults(
    { ...whereAre(reading, stderrSpots), name, cells },
    reading.options,
  )) {
    reading.readings.problems.push({ ...problem, severity: "warning", keys: [key] });
  }
  return cells;
}

/** An error of `50 ms` on `1.2 s` is 0.05. */
function inUnitOf(value: ParsedCell, error: ParsedCell): Cell {
  const [from, to] = [unitNamed(error.unit), unitNamed(value.unit)];
  if (!from || !to || from.kind === "multiplier" || !isConvertible(from, to)) return error;
  return { ...error, value: rescale(error.value, from.size, to.size) };
}

function whereAre(
  { table, readings }: TableReading,
  spots: readonly number[],
): Pick<FaultyCells, "textAt" | "placeAt"> {
  return {
    textAt: (at) => textOfSpot(table, spots[at]),
    placeAt: (at) => readings.placeOf(spots[at]),
  };
}

/** A column marked ↓ with nothing above zero has been negated already, to make higher better. */
function directionOf(
  { directions }: HeadedGrid,
  { key, direction }: KeyCells,
  hasPositive: () => boolean,
): Direction | undefined {
  if (direction) return direction;
  const stated = directions?.get(fold(key)) ?? statedDirection(key);
  return stated === "lower" && !hasPositive() ? undefined : stated;
}

function partFor({ part }: ResultOptions, key: string): CellPart | undefined {
  if (typeof part !== "object") return part;
  return Object.entries(part).find(([name]) => fold(name) === fold(key))?.[1];
}

function isValue(cell: Cell): cell is ParsedCell {
  return "value" in cell && !Number.isNaN(cell.value);
}

function valueIn(cell: Cell | undefined): number {
  return cell && "value" in cell ? cell.value : NaN;
}

/** A value may be infinite, but not its error or its count. */
function finiteIn(cell: Cell | undefined): number {
  return Number.isFinite(valueIn(cell)) ? valueIn(cell) : NaN;
}

export function textOfSpot({ header, cellAt }: HeadedGrid, spot: number): string {
  const row = Math.floor(spot / header.length);
  return cellAt(row - 1, spot - row * header.length);
}

function isStored({ header, isNumber }: HeadedGrid, spot: number): boolean {
  return isNumber?.(Math.floor(spot / header.length) - 1, spot % header.length) ?? false;
}
