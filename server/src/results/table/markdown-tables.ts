import type { Direction } from "../../base/text";
import { checkLimit } from "../errors";
import { Pacer } from "../../base/pace";
import { isFilled, LONGEST_CAPTION } from "./grid";
import { noteRaisedArrow, renderedText } from "./markdown-cell";

export interface MarkdownTable {
  /** Of the header, or of the `<table>`. */
  readonly line: number;
  /** The headings that it stands under, the nearest last. */
  readonly headings: readonly string[];
  readonly caption: string;
  readonly rows: string[][];
  readonly offsets: number[][];
  readonly directions: Map<string, Direction>;
  readonly isHtml?: boolean;
  /** Of a row that an empty line cuts off. It may be a model, or a note. */
  strayLine?: number;
}

const RULE = /^[\s|:+]*-[\s|:+-]*$/;
const FENCE_OR_COMMENT = /^ {0,3}(?:(```|~~~)[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?-->)/gm;
const HEADING = /^ {0,3}(#{1,6}) (.{1,80})/;

export async function findMarkdownTables(text: string): Promise<MarkdownTable[]> {
  const tables: MarkdownTable[] = [];
  const inHtml = /<table/i.test(text)
    ? (await (await import("./html-tables")).findHtmlTables(text)).reverse()
    : [];
  const pacer = new Pacer();
  let open: MarkdownTable | undefined;
  /** The table from which only empty lines and comments part this line. */
  let paused: MarkdownTable | undefined;
  let isParted = false;
  let byLevel: string[] = [];
  let prose = "";
  let above = { 0: "", index: 0 };
  let [line, cells] = [0, 0];
  const isInComment = commentFinder(text);
  for (const match of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    checkLimit("markdownLines", ++line);
    const end = match.index + match[0].length;
    for (let html = inHtml.at(-1); html && html.offset < end; html = inHtml.at(-1)) {
      const caption = `${prose.replace(/^[^]*<\/table>/i, "")} ${html.caption}`;
      tables.push({ ...html, line, headings: byLevel.filter(isFilled), caption, isHtml: true });
      inHtml.pop();
    }
    const isComment = isInComment(match.index, end);
    const isRow = !isComment && match[0].includes("|");
    if (isRow && paused && isLoneRow(match[0], text, end)) {
      if (isParted) paused.strayLine = line;
      else open = paused;
    }
    const isEmpty = !isComment && match[0].trim() === "";
    paused = isComment || isEmpty ? (open ?? paused) : undefined;
    isParted = paused !== undefined && (isParted || isEmpty);
    if (!isRow) {
      const heading = HEADING.exec(match[0]);
      prose =
        ((open ?? heading) ? "" : prose.slice(-LONGEST_CAPTION)) +
        match[0].slice(0, LONGEST_CAPTION);
      open = undefined;
      if (heading) byLevel = underHeading(byLevel, heading[1].length, heading[2].trim());
    } else if (open) cells += addRow(open, match[0], match.index);
    else if (above[0].includes("|") && RULE.test(match[0])) {
      const headings = byLevel.filter(isFilled);
      const empty = { rows: [], offsets: [], directions: new Map() };
      tables.push((open = { line: line - 1, headings, caption: prose, ...empty }));
      addRow(open, above[0], above.index);
    }
    checkLimit("cells", cells);
    above = isComment ? { 0: "", index: end } : match;
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }
  return tables.filter((table) => table.rows.length > 0);
}

/** Tells of each line, in their order, whether it lies in a comment. */
function commentFinder(text: string): (start: number, end: number) => boolean {
  const blocks = text.slice(0, text.lastIndexOf("-->") + 3).matchAll(FENCE_OR_COMMENT);
  const spans = [...blocks]
    .filter(([, fence]) => !fence)
    .map(({ 0: comment, index }) => [index, index + comment.length])
    .reverse();
  return (start, end) => {
    while ((spans.at(-1)?.[1] ?? Infinity) <= start) spans.pop();
    const [from = Infinity, to = 0] = spans.at(-1) ?? [];
    return from <= start && text.slice(to, end).trim() === "";
  };
}

/** Whether this line is written as a row, and is no header of a table. */
function isLoneRow(line: string, text: string, end: number): boolean {
  const next = text.slice(end, text.indexOf("\n", end) + 1 || undefined);
  return line.startsWith("|") && !RULE.test(next);
}

function underHeading(byLevel: readonly string[], level: number, heading: string): string[] {
  return Array.from({ length: level }, (_, at) =>
    at === level - 1 ? heading : (byLevel[at] ?? ""),
  );
}

function addRow(table: MarkdownTable, line: string, offset: number): number {
  if (table.rows.length > 0 && RULE.test(line) && line.includes("---")) return 0;
  const cells = cellsIn(line);
  const row = cells.map(({ raw }) => renderedText(raw.trim()));
  if (!row.some(isFilled)) return 0;
  for (const [at, { raw }] of cells.entries())
    if (table.rows.length < 2 || at === 0) noteRaisedArrow(table.directions, raw, row[at]);
  table.rows.push(row);
  table.offsets.push(cells.map(({ start, raw }) => offset + start + Math.max(0, raw.search(/\S/))));
  return row.length;
}

function cellsIn(line: string): { start: number; raw: string }[] {
  const bars = [-1];
  for (let at = line.indexOf("|"); at >= 0; at = line.indexOf("|", at + 1)) {
    if (line[at - 1] !== "\\") checkLimit("keys", bars.push(at));
  }
  const cells = bars.map((bar, i) => ({ start: bar + 1, raw: line.slice(bar + 1, bars[i + 1]) }));
  if (cells.at(-1)?.raw.trim() === "") cells.pop();
  if (cells[0]?.raw.trim() === "") cells.shift();
  return cells;
}
