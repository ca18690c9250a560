import { greatest, group } from "d3-array";
import type { FileField } from "../descriptors";
import type { Direction, FileProblem, Place } from "../types";

/** Text by row and column. A large table makes each cell's text only when it is asked for. */
export interface CellGrid {
  readonly height: number;
  readonly widthOf: (row: number) => number;
  /** Trimmed, and empty past the end of the row. */
  readonly cellAt: (row: number, column: number) => string;
}

/** A file's cells, before anything is known of what they mean. No row is empty. */
export interface Grid extends CellGrid {
  /** Must keep no hold on the cells: it outlives them. */
  readonly placeOf: (row: number, column: number) => Place;
  /** The format itself says that the first row is the header. */
  readonly headed?: boolean;
  /** A row may leave out its last cells, as in a worksheet. */
  readonly sparse?: boolean;
  /** The rows are JSON records, among which nobody writes titles. */
  readonly isRecords?: boolean;
  /** The file is one model's YAML, whose texts are attributes unless they are called a name. */
  readonly isOneModel?: boolean;
  /** By folded column name, which way the file says is better. */
  readonly directions?: ReadonlyMap<string, Direction>;
  /** The title and the text just above the table. */
  readonly caption?: string;
  /** The member of a JSON or YAML file that lists the rows, if only one could. */
  readonly listName?: string;
  /** What a JSON or YAML file says of itself, beside its rows. */
  readonly fields?: readonly FileField[];
  /** It is written in HTML, within Markdown. */
  readonly isHtml?: boolean;
  /** What was assumed in finding the table or its header, and might be wrong. */
  readonly doubts?: readonly Doubt[];
  readonly separator?: string;
  /** Whether the format stored a cell as a number, so that no dialect applies to it. */
  readonly isNumber?: (row: number, column: number) => boolean;
  /** How many columns a worksheet's merged cell covers. */
  readonly spanOf?: (row: number, column: number) => number;
  /** What a worksheet hides: rows by their line, and columns by their index. */
  readonly hidden?: { readonly lines: ReadonlySet<number>; readonly columns: ReadonlySet<number> };
}

export const LONGEST_CAPTION = 600;

export type GridRow = readonly string[];

export interface Doubt extends Pick<FileProblem, "remedies"> {
  readonly severity: "warning" | "info";
  readonly message: string;
  readonly place: Place;
}

/** Rows under a header, each as wide as it is. None is empty. */
export interface HeadedGrid extends Omit<Grid, "headed" | "sparse" | "spanOf"> {
  readonly header: readonly string[];
  /** The labels that each name in the header is made of, top first. */
  readonly levels: readonly GridRow[];
  /** The header says so, as that of a pandas pivot by model does. */
  readonly columnsAreModels?: boolean;
  /** Row -1 is the header. */
  readonly placeOf: Grid["placeOf"];
  /** Rows that ended early and were filled with empty cells. */
  readonly shortRows: readonly number[];
}

export interface TextTable extends Omit<HeadedGrid, keyof CellGrid | "levels"> {
  /** Trimmed, and as long as the header. None is empty. */
  readonly rows: readonly GridRow[];
  readonly stamp: string;
}

export function isFilled(cell: string): boolean {
  return cell !== "";
}

export function cellsFrom(rows: readonly GridRow[]): CellGrid {
  return {
    height: rows.length,
    widthOf: (row) => rows[row].length,
    cellAt: (row, column) => rows[row][column] ?? "",
  };
}

export function gridRow({ widthOf, cellAt }: CellGrid, row: number): string[] {
  const cells = new Array<string>(widthOf(row));
  for (let column = 0; column < cells.length; column++) cells[column] = cellAt(row, column);
  return cells;
}

/** The numbers of the first rows, or of all. */
export function gridRowNumbers({ height }: CellGrid, most = height): number[] {
  return Array.from({ length: Math.min(height, most) }, (_, row) => row);
}

/** The first row that passes the test, or -1. */
export function findRow({ height }: CellGrid, test: (row: number) => boolean): number {
  for (let row = 0; row < height; row++) if (test(row)) return row;
  return -1;
}

export function someInRow(
  { widthOf, cellAt }: CellGrid,
  row: number,
  test: (cell: string, column: number) => boolean,
): boolean {
  const width = widthOf(row);
  for (let column = 0; column < width; column++) if (test(cellAt(row, column), column)) return true;
  return false;
}

export function someInColumn(
  cells: CellGrid,
  column: number,
  test: (cell: string) => boolean,
): boolean {
  return findRow(cells, (row) => test(cells.cellAt(row, column))) >= 0;
}

/** The first row of the commonest kind, and the first of any other, which is the one to blame. */
export function oddOneOut(
  rows: readonly number[],
  kindOf: (row: number) => string,
): [usual: number, odd: number | undefined] {
  const kinds = [...group(rows, kindOf).values()];
  const usual = greatest(kinds, ({ length }) => length);
  return [usual?.[0] ?? 0, kinds.find((kind) => kind !== usual)?.[0]];
}

/** The last line of the text above a table, if it is all in bold or is a list's only item. */
export function labelLineIn(caption = ""): string {
  const bold = /^\*\*([^*\n]+?):?\*\*:?\s*(?![^])/m.exec(caption)?.[1];
  const items = [...caption.matchAll(/^[-*+] (.*?):?$/gm)];
  const isLast = items.length === 1 && caption.trimEnd().endsWith(items[0][0].trimEnd());
  return bold ?? (isLast ? items[0][1].replaceAll("**", "").trim() : "");
}
