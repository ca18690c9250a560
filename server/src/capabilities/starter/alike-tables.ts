import { greatest, intersection } from "d3-array";
import { countOf } from "../../base/text";
import type { Remedy, ResultEntry } from "../../results";
import { labelLineIn } from "../../results/table/grid";
import { distinctParts } from "./evidence/distinct-parts";
import type { Evidence } from "./evidence/evidence";
import { areEvidentlyTests } from "./evidence/tests";

// A file may have a table for each test: the same columns, about the same models.

/** One of a file's sheets, tables or sections, as it reads alone. */
export interface TableInFile extends Evidence {
  readonly remedy: Remedy;
}

/** An answer, and the further tables that it reads, each by an entry of its own. */
export interface TableChoice extends Remedy {
  readonly others?: readonly Remedy[];
}

/** The choice to read all these tables, if they are alike. */
export function asTests(tables: readonly TableInFile[]): TableChoice | undefined {
  const names = distinctParts(
    tables.flatMap(({ remedy }) => remedy.tableName ?? []),
    "/",
  );
  if (tables.length < 2 || new Set(names).size < tables.length || !areAlike(tables))
    return undefined;
  const [first, ...others] = tables.map(({ remedy }, at) => ({
    ...remedy,
    options: { ...remedy.options, prefix: `${names[at]}/` },
  }));
  return {
    title: `Read the ${countOf(tables.length, "table")} as different tests`,
    options: first.options,
    others,
    isEvident: areEvidentlyTests(tables, names),
  };
}

/** The entries that read what is chosen, in place of `entry`. */
export function entriesOfChoice(entry: ResultEntry, choice: TableChoice): ResultEntry[] {
  return [choice, ...(choice.others ?? [])].map(({ options }) => entryWith(entry, options));
}

/** `path_names` takes the place of the other ways to name a model after its path. */
export function entryWith(entry: ResultEntry, options: object): ResultEntry {
  const kept = "path_names" in options ? withoutOptions(entry, /^model_(from|folder)$/) : entry;
  return { ...kept, ...options };
}

export function withoutOptions(entry: ResultEntry, names: RegExp): ResultEntry {
  const kept = Object.entries(entry).filter(([name]) => !names.test(name));
  return { path: entry.path, ...Object.fromEntries(kept) };
}

export function areAlike(tables: readonly TableInFile[]): boolean {
  const sharesMost = (listsOf: (table: TableInFile) => readonly string[]): boolean => {
    const lists = tables.map(listsOf);
    const longest = greatest(lists, ({ length }) => length) ?? [];
    return lists.every((own) => 2 * intersection(own, longest).size > own.length);
  };
  return sharesMost(({ facts }) => [...facts.keys()]) && sharesMost(({ table }) => table.models);
}

export function titleAndLabel({ remedy, table: { read } }: TableInFile): string {
  return `${remedy.title} ${labelLineIn(read.at(0)?.caption)}`;
}
