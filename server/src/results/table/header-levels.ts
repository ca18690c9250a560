import { directionSign, statedDirection } from "../../base/direction";
import { type Grid, isFilled, type GridRow, gridRow } from "./grid";
import { looksNumeric } from "./numbers";
import { isHeaderWord, namesModel, words } from "./vocabulary";

// A header may have several levels: groups of columns in the rows above it, or pandas' tuples.

const MOST_LEVELS = 4;
/** How pandas writes a label of several levels in JSON, Markdown and Parquet: `('acc', 'mmlu')`. */
const TUPLE = /^\((?:'[^']*'|[\d.]+)(?:, (?:'[^']*'|[\d.]+))+\)$/;

export function tupleOf(label: string): string[] | undefined {
  if (!TUPLE.test(label)) return undefined;
  return Array.from(label.matchAll(/'([^']*)'|[\d.]+/g), ([whole, quoted]) => quoted ?? whole);
}

/**
 * The rows of groups above the header, top first, with each group's name over all its columns.
 * Unless `always`, only those that the names need to be told apart.
 */
export function groupRows(grid: Grid, at: number, always: boolean): GridRow[] {
  const rows: GridRow[] = [];
  let names = gridRow(grid, at);
  for (let row = at - 1; row >= 0 && rows.length < MOST_LEVELS; row--) {
    const above = gridRow(grid, row);
    if (!above.slice(1).some(isFilled)) break;
    const filled = names.filter(isFilled);
    const isNeeded = new Set(filled).size < filled.length;
    if (!isNeeded && !(always && holdsGroups(grid, row))) break;
    const groups = spread(grid, row, names.length);
    rows.unshift(groups);
    names = names.map((name, column) => name && `${groups[column]}/${name}`);
  }
  return rows;
}

/** A title starts in the first column, or stands alone. Some group covers several columns. */
function holdsGroups(grid: Grid, row: number): boolean {
  const [first, ...cells] = gridRow(grid, row);
  const isAdjacent = grid.placeOf(row + 1, 0).line === grid.placeOf(row, 0).line + 1;
  if (!isAdjacent || cells.some(looksNumeric)) return false;
  if (cells.some((cell, at) => isFilled(cell) && (grid.spanOf?.(row, at + 1) ?? 1) > 1))
    return true;
  const labels = cells.filter(isFilled);
  const start = cells.findIndex(isFilled);
  const coversSeveral = new Set(labels).size < grid.widthOf(row + 1) - 1 - start;
  return (!isFilled(first) || isHeaderWord(first)) && labels.length > 1 && coversSeveral;
}

/** A merged cell covers its own columns. Where none is merged, a name reaches to the next. */
function spread(grid: Grid, row: number, width: number): GridRow {
  const spans = Array.from({ length: width }, (_, column) => grid.spanOf?.(row, column) ?? 1);
  const hasMerges = spans.some((span) => span > 1);
  let [group, end] = ["", 0];
  return spans.map((span, column) => {
    const cell = grid.cellAt(row, column);
    if (isFilled(cell)) [group, end] = [cell, hasMerges ? column + span : width];
    return column < end ? group : "";
  });
}

/** The labels of each column, top first. The name of the models' or the keys' column stands alone. */
export function headerLevels(header: GridRow, groups: readonly GridRow[]): GridRow[] {
  const levels = header.map((name, column) => {
    const namesRows = namesModel(name) || (isHeaderWord(name) && words(name) !== "test");
    if (namesRows || (column === 0 && groups.length > 0 && isFilled(name))) return [name];
    const labels = [...groups.map((row) => row[column]), ...(tupleOf(name) ?? [name])];
    return labels.filter((label, at) => isFilled(label) && label !== labels[at - 1]);
  });
  // One label over all the columns, such as pandas' `score`, matters only if it says that lower is better.
  const measured = levels.filter(
    (labels, column) =>
      column > 0 && (labels.length > 1 || (labels.length === 1 && !isHeaderWord(labels[0]))),
  );
  const [top] = measured[0] ?? [];
  const isIdle =
    measured.every((labels) => labels.length > 1 && labels[0] === top) &&
    directionSign({ names: [top ?? ""], stated: statedDirection(top ?? "") })?.better !== "lower";
  return isIdle ? levels.map((labels) => labels.slice(labels.length > 1 ? 1 : 0)) : levels;
}
