import { group } from "d3-array";
import {
  type Descriptor,
  type DescriptorName,
  descriptorNamed,
  type Descriptors,
  type FileField,
} from "../descriptors";
import type { FileResults } from "../readings";
import { CellDescriptor } from "./cell-descriptor";
import { gridRowNumbers, type HeadedGrid, someInColumn } from "./grid";
import { isText, type TableLayout } from "./layout";
import { spotOf, type TableReading, textOfSpot } from "./series";
import { words } from "./vocabulary";

// Finds a table's descriptors, whichever way it is laid out. What is returned keeps no hold on its cells.

type Read = Pick<FileResults, "keys" | "key" | "run" | "runs" | "spot" | "texts" | "placeOf">;

const TASK_NAME = /^(benchmark|dataset|data set|task)( name| id)?$/;

export function findDescriptors(
  reading: TableReading,
  layout: TableLayout,
  read: Read,
): Descriptors {
  const within = [
    ...(layout.kind === "transposed" ? [] : amongColumns(reading, layout, read)),
    ...(layout.kind === "wide" ? [] : amongKeys(reading, read)),
  ];
  return group([...within, ...amongFields(reading.table, within)], ({ folder }) => folder);
}

/** A field that is a column too is described already. */
function amongFields({ fields = [] }: HeadedGrid, within: readonly Descriptor[]): Descriptor[] {
  const known = new Set(within.map(({ folder, name }) => folder + name));
  return fields
    .filter((field) => !known.has(field.name) && isSound(field, [field.only]))
    .map(uniform);
}

function uniform(field: FileField): Descriptor {
  return { ...field, textOf: () => field.only, placeOf: () => field.place };
}

/** Outside a column, a number under `split` or `attempts` is a ratio or a count. */
function isSound({ kind, name }: DescriptorName, texts: readonly string[]): boolean {
  return kind !== "variation" && !(words(name) === "split" && texts.some(isNumeral));
}

function isNumeral(text: string): boolean {
  return text !== "" && Number.isFinite(Number(text));
}

function amongColumns(reading: TableReading, layout: TableLayout, read: Read): Descriptor[] {
  const { table } = reading;
  const { header } = table;
  const rowOf = rowFinder(read.spot, header.length);
  return header.flatMap((heading, column) => {
    const named =
      layout.model.includes(column) || layout.key.includes(column)
        ? undefined
        : columnNamed(table, layout, column);
    if (!named) return [];
    const keyColumns = named.folder
      ? undefined
      : [...layout.key.map((each) => header[each]), heading];
    const spots = gridRowNumbers(table).map((row) => spotOf(table, row, column));
    return new CellDescriptor({ ...named, keyColumns }, reading, spots, rowOf, read.placeOf);
  });
}

function columnNamed(
  table: HeadedGrid,
  { kind }: TableLayout,
  column: number,
): DescriptorName | undefined {
  const name = table.header[column];
  const named = descriptorNamed(name);
  if (!named)
    return kind === "wide" && TASK_NAME.test(words(name)) && isText(table, column)
      ? { name, kind: "variation", folder: "" }
      : undefined;
  const isNumbered = words(named.name) === "split" && someInColumn(table, column, isNumeral);
  if (named.kind !== "variation" && !isNumbered) return named;
  return named.name === name ? { ...named, kind: "variation" } : undefined;
}

function rowFinder(spots: Uint32Array, width: number): (reading: number) => number {
  return (reading) => Math.floor(spots[reading] / width) - 1;
}

function runFinder(runs: Uint16Array): (reading: number) => number {
  return (reading) => runs[reading];
}

/** A row called `split` or `n`, in a table whose rows are keys. */
function amongKeys(reading: TableReading, read: Read): Descriptor[] {
  const found = new Map(
    read.keys.flatMap(({ metric }, key) => {
      const named = descriptorNamed(metric);
      return named ? [[key, { named, spots: read.runs.map(() => 0) }] as const] : [];
    }),
  );
  if (found.size === 0) return [];
  read.key.forEach((key, at) => found.get(key)?.spots.splice(read.run[at], 1, read.spot[at]));
  const runOf = runFinder(read.run);
  return [...found].flatMap(([key, { named, spots }]) => {
    for (const { run, spot } of read.texts?.get(key) ?? []) spots[run] = spot;
    const texts = spots.map((spot) => (spot > 0 ? textOfSpot(reading.table, spot) : ""));
    return isSound(named, texts)
      ? new CellDescriptor(named, reading, spots, runOf, read.placeOf)
      : [];
  });
}
