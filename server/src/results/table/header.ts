import { checkLimit, DataError } from "../errors";
import type { TableOptions } from "../options";
import { countOf } from "../../base/text";
import { findHeader, isComment, isLabel, isSeveral } from "./find-header";
import {
  type Doubt,
  findRow,
  type Grid,
  isFilled,
  LONGEST_CAPTION,
  type GridRow,
  gridRowNumbers,
  gridRow,
  type HeadedGrid,
} from "./grid";
import { groupRows, headerLevels } from "./header-levels";
import { looksNumeric } from "./numbers";
import { areMeasures, soundsLikeKey, soundsLikeModel } from "./orientation";
import { isHeaderWord, namesModel } from "./vocabulary";

const CAPTION_ROWS = 5;
const ROW_NAMES =
  "The header is one cell short, so the first column is taken for row names, as R writes them. If the missing name is another column's, add it.";
export const SECOND_TABLE_BELOW =
  "A second table starts here, with other columns. Give each table a file or sheet of its own, or join them under one header.";

/** Finds the header, and drops the titles above it. `withGroups` puts every group into its columns' names. */
export function toTable(given: Grid, options: TableOptions, withGroups: boolean): HeadedGrid {
  if (given.height === 0) throw new DataError("The table is empty. Export it again.");
  const grid = withRowNamesHeader(given);
  const rowAt = (row: number): GridRow | undefined =>
    row >= 0 && row < grid.height ? gridRow(grid, row) : undefined;
  const at = grid.headed ? 0 : (headerOnLine(grid, options.header_row) ?? findHeader(grid));
  const groups = groupRows(grid, at, withGroups);
  const names = gridRow(grid, at).map((name, column) =>
    isFilled(name) ||
    at === 0 ||
    !rowAt(at - 1)
      ?.slice(1)
      .some(isFilled)
      ? name
      : grid.cellAt(at - 1, column),
  );
  const columnsAreModels = groups.length > 0 && isPivotByModel(grid, at);
  const namesIndex = columnsAreModels || (groups.length > 0 && isIndexName(rowAt(at + 1), names));
  if (namesIndex) names[0] = grid.cellAt(at + 1, 0);
  const levels = headerLevels(names, groups);
  const header = levels.map((labels) => labels.join("/"));
  const start = at + (namesIndex ? 2 : 1);
  const height = grid.height - start;
  checkLimit("keys", header.length);
  checkLimit("cells", header.length * height);
  const placeOf = shifted(grid.placeOf, at, start);
  const shortRows = checkWidths(grid, start, header);
  const doubts =
    options.header_row === undefined ? doubtsAbove(grid, at, header, groups.length) : [];
  if (grid !== given) doubts.push({ severity: "info", message: ROW_NAMES, place: placeOf(-1, 0) });
  return {
    header,
    levels,
    columnsAreModels,
    hidden: grid.hidden,
    height,
    widthOf: () => header.length,
    cellAt: (row, column) => grid.cellAt(row + start, column),
    placeOf,
    isNumber: grid.isNumber && shifted(grid.isNumber, at, start),
    separator: grid.separator,
    isRecords: grid.isRecords,
    isOneModel: grid.isOneModel,
    listName: grid.listName,
    fields: grid.fields,
    directions: grid.directions,
    caption: grid.caption ?? captionAbove(grid, at - groups.length),
    shortRows,
    isHtml: grid.isHtml,
    doubts: [...(grid.doubts ?? []), ...doubts],
  };
}

function captionAbove(grid: Grid, header: number): string {
  const rows = gridRowNumbers(grid, header).slice(-CAPTION_ROWS);
  return rows
    .flatMap((row) => gridRow(grid, row))
    .join(" ")
    .slice(-LONGEST_CAPTION);
}

/** Refuses a row with cells past the header's. Gives those that end early, counted from `start`. */
function checkWidths(grid: Grid, start: number, header: GridRow): number[] {
  const shortRows: number[] = [];
  const named = header.findLastIndex(isFilled) + 1;
  for (let row = start; row < grid.height; row++) {
    const width = grid.widthOf(row);
    if (width < named && !grid.sparse) shortRows.push(row - start);
    for (let column = header.length; column < width; column++) {
      if (isFilled(grid.cellAt(row, column)))
        throw new DataError(tooLong(gridRow(grid, row), header, grid), grid.placeOf(row, column));
    }
  }
  return shortRows;
}

function shifted<T>(
  of: (row: number, column: number) => T,
  header: number,
  start: number,
): typeof of {
  return (row, column) => of(row < 0 ? header : row + start, column);
}

/** R's write.table gives the column of row names no cell in the header. */
function withRowNamesHeader(grid: Grid): Grid {
  const { height, widthOf, cellAt, separator, placeOf } = grid;
  if (height < 2 || (separator !== "\t" && separator !== " ")) return grid;
  const [header, first] = [gridRow(grid, 0), gridRow(grid, 1)];
  const isOneLonger = (row: number): boolean =>
    widthOf(row) === header.length + 1 && isFilled(cellAt(row, header.length));
  if (!header.every(isLabel) || !first.some(looksNumeric)) return grid;
  if (findRow(grid, (row) => row > 0 && !isOneLonger(row)) >= 0) return grid;
  const isNumbered = /^\d+$/.test(first[0]) && isLabel(first[1]);
  const isNamed = separator === "\t" && header.length > 1 && !isHeaderWord(header[0]);
  if (!isNumbered && !isNamed) return grid;
  return {
    ...grid,
    widthOf: () => header.length + 1,
    cellAt: (row, column) => (row === 0 ? (header[column - 1] ?? "") : cellAt(row, column)),
    placeOf: afterEmptyCorner(placeOf),
    headed: true,
  };
}

function afterEmptyCorner(placeOf: Grid["placeOf"]): Grid["placeOf"] {
  return (row, column) => placeOf(row, row === 0 ? Math.max(0, column - 1) : column);
}

/** Under two header rows, pandas gives the name of the index a row of its own. */
function isIndexName(row: GridRow | undefined, header: GridRow): boolean {
  if (!row || row.length < header.length || row.slice(1).some(isFilled)) return false;
  return (
    isHeaderWord(row[0]) && (!isFilled(header[0]) || namesModel(row[0]) !== namesModel(header[0]))
  );
}

/** Its index may have any name. A section's title has the same shape, but seldom comes alone. */
function isPivotByModel(grid: Grid, at: number): boolean {
  const [corner, ...labels] = gridRow(grid, at);
  const isBare = (row: number): boolean => !gridRow(grid, row).slice(1).some(isFilled);
  return (
    namesModel(corner) &&
    at + 2 < grid.height &&
    isBare(at + 1) &&
    areMeasures(gridRow(grid, at - 1).slice(1)) &&
    !labels.some(soundsLikeKey) &&
    !soundsLikeModel(grid.cellAt(at + 1, 0)) &&
    findRow(grid, (row) => row > at + 1 && isBare(row)) < 0
  );
}

/** A title seldom spans the table and holds numbers. A row of results does, or has its own header. */
function doubtsAbove(grid: Grid, at: number, header: GridRow, groups: number): Doubt[] {
  const above = gridRowNumbers(grid, at - groups).map((row) => gridRow(grid, row));
  const alike = above.findIndex((row) => row[0] === header[0] && isSeveral(row));
  const spans = (row: GridRow): boolean =>
    row.length >= header.length && 2 * row.filter(isFilled).length > header.length;
  const skipped = above.findIndex(
    (row, index) =>
      (spans(row) || (alike >= 0 && index > alike)) &&
      !isComment(row) &&
      row.slice(1).some(looksNumeric),
  );
  if (skipped < 0) return [];
  const { line } = grid.placeOf(at, 0);
  const message = `This row holds numbers, but is not read: line ${line} is taken for the header. Set \`header_row\` to the line of the column names.`;
  return [{ severity: "warning", message, place: grid.placeOf(skipped, 0) }];
}

function tooLong(row: GridRow, header: GridRow, { separator }: Grid): string {
  if (row[0] === header[0] && row.slice(1).every(isLabel)) return SECOND_TABLE_BELOW;
  const advice =
    separator === undefined
      ? "Write a | inside a cell as \\|."
      : `Put quotes around any cell with ${JSON.stringify(separator)} in it, or set \`separator\` or \`header_row\`. If columns were added later, name them in the header.`;
  return `This row has ${countOf(row.length, "cell")}, but the header has ${header.length}. ${advice}`;
}

function headerOnLine(grid: Grid, line: number | undefined): number | undefined {
  if (line === undefined) return undefined;
  const at = findRow(grid, (row) => grid.placeOf(row, 0).line >= line);
  if (at >= 0 && grid.placeOf(at, 0).line === line) return at;
  throw new DataError(`\`header_row\` is ${line}, but no row starts on that line.`);
}
