import { DataError, NotResultsError } from "../errors";
import { asList, namesOneModel, type ResultOptions } from "../options";
import { MOST_TABLES_OFFERED } from "../remedies";
import { countOf, fold, quote } from "../../base/text";
import type { Remedy } from "../types";
import { offsetFinder } from "./delimited";
import { cellsFrom, type Doubt, type Grid, isFilled, labelLineIn } from "./grid";
import { doubtAboutLowerHeader, lowerHeaderLine, withBothHeaders } from "./markdown-header";
import { findMarkdownTables, type MarkdownTable } from "./markdown-tables";
import { isMissing, looksNumeric } from "./numbers";
import { namesModel } from "./vocabulary";

/** A few words in bold, or as a list item, tell apart the tables under one heading. */
const LABEL = /^(?:\S{1,40} ){0,3}\S{1,40}$/;

/** Unless the table `isOfResults`, as one of metrics or of answers is not, it needs no numbers. */
export async function readMarkdown(
  text: string,
  options: ResultOptions,
  isOfResults: boolean,
): Promise<Grid> {
  const tables = await findMarkdownTables(text);
  const table = chooseTable(tables, options, isOfResults);
  const lower = lowerHeaderLine(table);
  const hasGroups = lower !== undefined && lower === options.header_row;
  const { rows, offsets, caption, directions, isHtml } = hasGroups ? withBothHeaders(table) : table;
  const placeOf = offsetFinder(text, offsets);
  const width = rows[0].length;
  const long = isHtml ? rows.findIndex((row) => row.slice(width).some(isFilled)) : -1;
  if (long >= 0) {
    const message = `This row has ${countOf(rows[long].length, "cell")}, but the header has ${width}. Check each \`colspan\` and \`rowspan\`.`;
    throw new NotResultsError(message, placeOf(long, width));
  }
  return {
    ...cellsFrom(rows),
    placeOf,
    headed: true,
    caption,
    directions,
    isHtml,
    doubts: [
      ...(options.header_row === undefined ? doubtsAboutHtml(table, tables) : []),
      ...doubtsAboutStray(table),
      ...(lower === undefined || hasGroups ? [] : [doubtAboutLowerHeader(lower)]),
    ],
  };
}

function chooseTable(
  tables: readonly MarkdownTable[],
  options: ResultOptions,
  isOfResults: boolean,
): MarkdownTable {
  const line = options.header_row;
  if (tables.length === 0) {
    throw new NotResultsError(
      "The file has no Markdown table. One needs a line like |---|---| under its header.",
    );
  }
  const own = tables.filter(({ isHtml }) => !isHtml);
  const hasOwn = own.some((table) => !isOfResults || mayHoldResults(table, options));
  const isInHtml = !hasOwn && (own.length === 0 || tables.some(holdsNumbers));
  const chosen =
    line === undefined
      ? likelyAmong(isInHtml ? tables : own)
      : likelyAmong(tables.filter((table) => [table.line, lowerHeaderLine(table)].includes(line)));
  if (chosen.length === 1) return chosen[0];
  if (chosen.length > 1 && chosen.every((table) => table.line === chosen[0].line)) {
    throw new NotResultsError(
      "Several tables start on this line. Start each `<table>` on a line of its own, so that `header_row` can choose one.",
      { line: chosen[0].line, column: 1 },
    );
  }
  const offered = likelyAmong(tables).slice(0, MOST_TABLES_OFFERED);
  const lines = offered.map((table) => table.line);
  const fault =
    line === undefined ? "has several tables" : `has no table that starts on line ${line}`;
  throw new (isInHtml ? NotResultsError : DataError)(
    `The file ${fault}. Set \`header_row\` to the line of the one to read: ${lines.join(", ")}.`,
    { line: lines[0], column: 1 },
    "bad-results",
    remediesFor(offered),
  );
}

/** Without numbers, a table may still give the models' attributes, or await their results. */
function mayHoldResults(table: MarkdownTable, options: ResultOptions): boolean {
  const [header, ...rows] = table.rows;
  const isModelColumn = (name: string): boolean =>
    namesModel(name) || asList(options.model_column).map(fold).includes(fold(name));
  return (
    holdsNumbers(table) ||
    namesOneModel(options) ||
    header.some(isModelColumn) ||
    (header.length > 1 && rows.length > 0 && rows.every((row) => row.slice(1).every(isMissing)))
  );
}

function holdsNumbers({ rows }: MarkdownTable): boolean {
  return rows.slice(1).some((row) => row.some(looksNumeric));
}

function likelyAmong(tables: readonly MarkdownTable[]): readonly MarkdownTable[] {
  const numeric = tables.filter(holdsNumbers);
  // lm-evaluation-harness prints the rows of its groups again, in a table of their own.
  const repeatsGroups = numeric.map(({ rows }) => rows[0][0]).join() === "Tasks,Groups";
  return numeric.length > 0 ? numeric.slice(0, repeatsGroups ? 1 : undefined) : tables;
}

function doubtsAboutStray({ strayLine: line }: MarkdownTable): Doubt[] {
  const message =
    "An empty line ends the table, so the rows from here on are not read. Remove it, or put them in a comment.";
  return line ? [{ severity: "warning", message, place: { line, column: 1 } }] : [];
}

/** HTML also lays out a page, so it gives way to Markdown's own table, but not unnoticed. */
function doubtsAboutHtml(read: MarkdownTable, tables: readonly MarkdownTable[]): Doubt[] {
  const rivals = tables.filter((table) => table === read || (table.isHtml && holdsNumbers(table)));
  const other = rivals.find((table) => table !== read);
  if (!other) return [];
  const offered = rivals.slice(0, MOST_TABLES_OFFERED);
  return [
    {
      severity: "warning",
      message: `The table on line ${read.line} is read, but this one in HTML has numbers too. Set \`header_row\` to the line of the one to read: ${offered.map(({ line }) => line).join(", ")}.`,
      place: { line: other.line, column: 1 },
      remedies: remediesFor(offered),
    },
  ];
}

function remediesFor(tables: readonly MarkdownTable[]): Remedy[] {
  const titles = tables.map(({ headings }) => titleAmong(headings, tables));
  const labels = tables.map(({ caption }) => LABEL.exec(labelLineIn(caption))?.[0]);
  return tables.map(({ line: header_row, headings }, at) => {
    const title = titles[at];
    const alike = labels.filter((_, other) => titles[other] === title);
    const label = alike.length > 1 && alike.every(Boolean) ? labels[at] : undefined;
    const under = [title, label].flatMap((name) => (name ? quote(name) : [])).join(" and ");
    return {
      title: `Read the table on line ${header_row}${under && `, under ${under}`}`,
      options: { header_row },
      tableName: label ?? title,
      outerTitles: headings.filter(
        (heading) => heading !== title && !tables.every((each) => each.headings.includes(heading)),
      ),
    };
  });
}

/** The nearest heading, unless it recurs in other parts of the file, as "Results" may. */
function titleAmong(
  headings: readonly string[],
  tables: readonly MarkdownTable[],
): string | undefined {
  const recurs = (heading: string, at: number): boolean =>
    tables.some(
      (other) => other.headings[at] === heading && other.headings[at - 1] !== headings[at - 1],
    );
  return headings.findLast((heading, at) => !recurs(heading, at));
}
