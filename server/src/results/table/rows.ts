import { Pacer } from "../../base/pace";
import { asList, type ResultOptions } from "../options";
import { allowing, remedy } from "../remedies";
import type { FileProblem, Place } from "../types";
import { countOf, quote } from "../../base/text";
import { isFilled, gridRow, someInRow, type HeadedGrid } from "./grid";
import { isPlaceholder, looksNumeric } from "./numbers";
import type { TableReading } from "./series";
import { namesModel } from "./vocabulary";

const ANNOTATION =
  /^(weights?|weighting|thresholds?|targets?|max score|metadata|config|settings)$/i;

/**
 * The rows that hold results: not a title, a row of units, a repeated header, or one that lacks a name.
 * Each of `labels` is a set of columns of which a row must fill one.
 */
export async function dataRows(
  { table, readings, sections }: TableReading,
  ...labels: (readonly number[])[]
): Promise<number[]> {
  const pacer = new Pacer();
  const needed = labels.filter((columns) => columns.length > 0);
  const nameless: { row: number; column: number }[] = [];
  const kept: number[] = [];
  for (let row = 0; row < table.height; row++) {
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
    if (sections.has(row)) continue;
    if (!someInRow(table, row, (cell, column) => !isSameWord(cell, table.header[column]))) continue;
    if (row === 0 && isUnitsRow(gridRow(table, row), needed.flat())) continue;
    const lacking = needed.find(
      (columns) => !columns.some((column) => isName(table.cellAt(row, column))),
    );
    if (!lacking) kept.push(row);
    else if (someInRow(table, row, looksNumeric)) nameless.push({ row, column: lacking[0] });
  }
  if (nameless.length > 0) {
    const [{ row, column }] = nameless;
    const others = nameless.length > 1 ? `, like ${countOf(nameless.length - 1, "more row")}` : "";
    const header = table.header[column];
    const where = isName(header) ? `under ${quote(header)}` : `in column ${column + 1}`;
    const rows = [...kept, ...nameless.map((each) => each.row)];
    const whole = namesModel(header) ? columnNamingAll(table, rows) : undefined;
    const advice = whole
      ? `Set \`model_column\` to ${quote(whole)}, which names every row, or fill it in.`
      : nameless.length > kept.length
        ? "Fill them in or, if another column names the rows, set `model_column` or `key_column`."
        : "Fill it in, or delete the row.";
    readings.problems.push({
      code: "bad-results",
      severity: "error",
      message: `This row has numbers but no name ${where}${others}. ${advice}`,
      place: table.placeOf(row, column),
      remedies: whole ? [remedy({ model_column: whole }, "it names every row")] : undefined,
    });
  }
  return kept;
}

/** Another column that is called a model or a name, and has one of its own for each of these rows. */
function columnNamingAll(table: HeadedGrid, rows: readonly number[]): string | undefined {
  return table.header.find((name, column) => {
    if (!namesModel(name) && !/model|name/i.test(name)) return false;
    const cells = rows.map((row) => table.cellAt(row, column));
    const areNames = cells.every((cell) => isName(cell) && !looksNumeric(cell));
    return areNames && new Set(cells).size === cells.length;
  });
}

function isSameWord(cell: string, name: string): boolean {
  return cell.length === name.length && cell.toLowerCase() === name.toLowerCase();
}

function isUnitsRow(row: readonly string[], names: readonly number[]): boolean {
  const isLabel = (cell: string): boolean => /^(|-|units?|\(.*\)|\[.*\])$/i.test(cell);
  return names.length > 0 && names.every((at) => isLabel(row[at])) && !row.some(looksNumeric);
}

/** A row such as `Weights` describes the columns, and would be ranked. */
export function reportAnnotation(
  { readings }: TableReading,
  names: readonly string[],
  placeOf: (at: number) => Place,
  summaries: ReadonlySet<number>,
): void {
  const isOpen = (name: string, at: number): boolean => ANNOTATION.test(name) && !summaries.has(at);
  const at = names.findIndex(isOpen);
  if (at < 0) return;
  const known = [...summaries].map((summary) => names[summary]);
  readings.problems.push({
    code: "bad-results",
    severity: "error",
    message: `${quote(names[at])} may describe the table, and would be ranked as a model. List the rows that are no models, or none, under \`summary_rows\`.`,
    remedies: [
      remedy({ summary_rows: [...known, ...names.filter(isOpen)] }, "it describes the table"),
      remedy({ summary_rows: known }, "it is a model"),
    ],
    place: placeOf(at),
  });
}

/** The word under `allow` for a writer that leaves off a row's trailing empty cells. */
const SHORT_ROWS = "short_rows";

/** A lost separator shifts the later values, and a file that is cut may end within a number. */
export function shortRowProblem(options: ResultOptions, place: Place): FileProblem | undefined {
  if (asList(options.allow).includes(SHORT_ROWS)) return undefined;
  return {
    code: "bad-results",
    severity: "error",
    message: `This row ends before the last column. Check that the file is whole, and that no cell or separator was left out. If only its last cells are missing, write \`allow: ${SHORT_ROWS}\` on the entry.`,
    remedies: [allowing(options, [SHORT_ROWS], "the cells at the end are missing")],
    place,
  };
}

/** Whether anything of it shows. */
export function isName(cell: string): boolean {
  return /[^\s\p{Cc}\p{Cf}]/u.test(cell);
}

const HTML_LINK = /<a [^<>]*>([^<>]*)<\/a>/g;
const MARKDOWN_LINK = /^\[`?([^[\]`]+)`?\]\(https?:[^\s()]+\)/;

/** A leaderboard's web page exports each name as the link that it shows, and icons as further links. */
function linkText(cell: string): string {
  if (cell.startsWith("[")) return cell.replace(MARKDOWN_LINK, "$1");
  if (!cell.startsWith("<a ")) return cell;
  return cell.replace(HTML_LINK, (_, text: string) => (/[\p{L}\p{N}]/u.test(text) ? text : ""));
}

export function modelName({ cellAt }: HeadedGrid, row: number, columns: readonly number[]): string {
  if (columns.length === 1) return cleanName(linkText(cellAt(row, columns[0])));
  return cleanName(
    columns
      .map((column) => linkText(cellAt(row, column)))
      .filter(isFilled)
      .join(" / "),
  );
}

/** A row with no variant is the model itself. */
export function variantName(
  { cellAt }: HeadedGrid,
  row: number,
  column?: number,
): string | undefined {
  const name = column === undefined ? "" : cleanName(cellAt(row, column));
  return isPlaceholder(name) ? undefined : name;
}

/** As people read it: without colour codes, invisible characters or odd spaces. */
export function cleanName(name: string): string {
  if (/^[!-~]+(?: [!-~]+)*$/.test(name)) return name;
  return name
    .replace(/\p{Cc}\[[\d;]*m|[\0\u200B\uFEFF\u00AD]/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .normalize("NFC")
    .trim();
}
