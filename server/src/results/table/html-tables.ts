import { max, range } from "d3-array";
import type { Direction } from "../../base/text";
import { isFilled } from "./grid";
import { headerLevels } from "./header-levels";
import { type HtmlCells, htmlCellsIn, type HtmlRow } from "./html-cells";
import { noteRaisedArrow, withoutFootnotes } from "./markdown-cell";
import { looksNumeric } from "./numbers";
import { isHeaderWord } from "./vocabulary";

/** A `<table>` within Markdown, as a grid under one row of names. */
export interface HtmlTable {
  readonly offset: number;
  readonly caption: string;
  readonly rows: string[][];
  readonly offsets: number[][];
  readonly directions: Map<string, Direction>;
}

/** In code and in comments, tags are only text. */
const TABLE_TAG = /```[^]*?```|`[^`\n]{1,200}`|<!--[^]*?(?:-->|$)|<(\/?)table(?=[\s>])/gi;
const MOST_HEADER_ROWS = 5;

export async function findHtmlTables(markdown: string): Promise<HtmlTable[]> {
  const tables = await htmlCellsIn(markdown, tableSpans(markdown));
  return tables.flatMap((table) => flattened(table) ?? []);
}

/** The prose around them is no HTML, and may have a `<` of its own. */
function* tableSpans(markdown: string): Iterable<[start: number, end: number]> {
  let [start, depth] = [0, 0];
  for (const match of markdown.matchAll(TABLE_TAG)) {
    const closes = match.at(1);
    if (closes === "" && depth++ === 0) start = match.index;
    if (closes && depth > 0 && --depth === 0) yield [start, match.index];
  }
  if (depth > 0) yield [start, markdown.length];
}

function flattened({ offset, caption, rows: all }: HtmlCells): HtmlTable | undefined {
  const directions = new Map<string, Direction>();
  for (const cell of new Set([caption, ...all.flat()])) {
    if (!cell) continue;
    const written = cell.text;
    cell.text = shown(written);
    noteRaisedArrow(directions, written, cell.text);
  }
  const filled = all.filter((row) => row.some((cell) => isFilled(cell?.text ?? "")));
  const first = filled.findIndex((row) => !isTitle(row));
  const rows = first < 0 ? [] : filled.slice(first);
  if (rows.length < 2) return undefined;
  let last = 0;
  const deepest = Math.min(rows.length - 1, MOST_HEADER_ROWS) - 1;
  while (last < deepest && goesOn(rows[last], rows[last + 1])) last++;
  // A value that spans columns is the first one's, and is not made up for the others.
  const body = rows
    .slice(last + 1)
    .map((row) => Array.from(row, (cell, at) => (cell === row[at - 1] ? "" : (cell?.text ?? ""))));
  return {
    offset,
    directions,
    caption: [caption, ...filled.slice(0, first).map(([cell]) => cell)]
      .map((cell) => cell?.text)
      .join(" "),
    rows: [headerOf(rows.slice(0, last + 1)), ...body],
    offsets: rows.slice(last).map((row) => Array.from(row, (cell) => cell?.offset ?? offset)),
  };
}

function shown(text: string): string {
  const closed = text.replace(/<(su[pb])>[^<]*$/, "$&</$1>");
  const withArrows = closed.replace(/<sup>\s*([↑↓])\s*<\/sup>/g, "$1");
  return withoutFootnotes(withArrows.replace(/\s+/g, " ").trim())
    .replace(/<\/?su[pb]>/g, "")
    .trim();
}

/** A name that spans columns, with no names below it, is numbered from the second. */
function headerOf(rows: readonly HtmlRow[]): string[] {
  const columns = range(max(rows, ({ length }) => length) ?? 0);
  const groups = rows.slice(0, -1).map((row) => columns.map((at) => row[at]?.text ?? ""));
  const lowest = rows[rows.length - 1];
  let place = 0;
  const names = columns.map((at) => {
    const text = lowest[at]?.text ?? "";
    place = lowest[at] === lowest[at - 1] ? place + 1 : 1;
    return place > 1 && isFilled(text) ? `${text} ${place}` : text;
  });
  return headerLevels(names, groups).map((labels) => labels.join("/"));
}

function isTitle(row: HtmlRow): boolean {
  return row.length > 1 && row[0] === row[row.length - 1];
}

/** Whether the header goes on in the row below. Numbers there may be names, such as 1 and 5 under `pass@`. */
function goesOn(row: HtmlRow, below: HtmlRow): boolean {
  const hasGroups = row.some((cell) => cell && cell.width > 1);
  const reachesDown = below.some((cell, column) => cell && cell === row[column]);
  if (isTitle(below)) return false;
  const [top, corner] = [row, below].map(([cell]) => cell?.text ?? "");
  if (!below.some((cell) => looksNumeric(cell?.text ?? ""))) {
    // A model that has no results yet, or only words such as `OOM`, names no columns.
    const names = below.filter((cell, at) => row[at] && row[at].width > 1 && cell !== row[at]);
    const labels = new Set(names.flatMap((cell) => (cell && isFilled(cell.text) ? cell.text : [])));
    const isOfModel =
      !below.every((cell) => cell?.isHeading) &&
      isFilled(top) &&
      isFilled(corner) &&
      top !== corner &&
      labels.size < 2;
    return reachesDown || (hasGroups && (!isOfModel || isHeaderWord(corner)));
  }
  const areNames =
    below.every((cell) => cell?.isHeading) &&
    (!isFilled(top) ||
      !isFilled(corner) ||
      !below.slice(1).some((cell) => /\d[.,]\d/.test(cell?.text ?? "")));
  return hasGroups && (reachesDown || areNames || isHeaderWord(corner));
}
