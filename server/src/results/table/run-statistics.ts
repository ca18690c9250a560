import { countOf, quote } from "../../base/text";
import type { TableLayout } from "./layout";
import type { TableReading } from "./series";
import { OF_A_RUN, words } from "./vocabulary";

/** A row of means is left in, since it does not move their mean, and may be all that a model has. */
const STATISTIC = /^(sd|std|std[ _.]?(dev|err)|stdev|sem?|var(iance)?|min|max|median|count)$/i;

/** Under `runs: mean`, leaves out rows such as `Std` among the folds, which are no runs. */
export function withoutRunStatistics(
  { table, options, readings }: TableReading,
  { model, key }: TableLayout,
  rows: number[],
): number[] {
  const column = table.header.findIndex(
    (name, at) =>
      options.runs === "mean" &&
      OF_A_RUN.test(words(name)) &&
      !model.includes(at) &&
      !key.includes(at),
  );
  if (column < 0) return rows;
  const isStatistic = (row: number): boolean => STATISTIC.test(table.cellAt(row, column));
  const [first, runs] = [rows.find(isStatistic), rows.filter((row) => !isStatistic(row))];
  if (first === undefined || runs.length === 0) return rows;
  const others = rows.length - runs.length - 1;
  readings.problems.push({
    code: "bad-results",
    severity: "info",
    message: `${quote(table.cellAt(first, column))} under ${quote(table.header[column])} is taken for a statistic of the runs, and is not averaged with them.${others > 0 ? ` The same goes for ${countOf(others, "more row")}.` : ""} If it is a run, rename it.`,
    place: table.placeOf(first, column),
  });
  return runs;
}
