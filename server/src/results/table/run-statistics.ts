import { countOf, quote } from "../../base/text";
import { columnsLike, type TableLayout } from "./layout";
import { modelName } from "./rows";
import type { TableReading } from "./series";
import { OF_A_RUN, words } from "./vocabulary";

/** A row of means is left in, since it does not move their mean. */
const STATISTIC =
  /^(sd|std|std ?(dev|err)|standard (deviation|error)|sem?|var(iance)?|min|max|median|count)$/;

/** Under `runs: mean`, leaves out rows such as `Std` among a model's numbered folds, which are no runs. */
export function withoutRunStatistics(
  { table, options, readings }: TableReading,
  { model, key }: TableLayout,
  all: number[],
): number[] {
  const labels = [...model, ...key];
  const columns = options.runs === "mean" ? columnsLike(table, OF_A_RUN) : [];
  let rows = all;
  for (const column of columns.filter((each) => !labels.includes(each))) {
    const isNumbered = (row: number): boolean => /\d/.test(table.cellAt(row, column));
    const named = rows.filter(
      (row) => !isNumbered(row) && STATISTIC.test(words(table.cellAt(row, column))),
    );
    const ownerOf = (row: number): string => modelName(table, row, labels);
    const withRuns = new Set(named.length > 0 ? rows.filter(isNumbered).map(ownerOf) : []);
    const statistics = new Set(named.filter((row) => withRuns.has(ownerOf(row))));
    const [first] = statistics;
    if (statistics.size === 0) continue;
    const more =
      statistics.size > 1 ? ` The same goes for ${countOf(statistics.size - 1, "more row")}.` : "";
    readings.problems.push({
      code: "bad-results",
      severity: "info",
      message: `${quote(table.cellAt(first, column))} under ${quote(table.header[column])} is taken for a statistic of the runs, and is not averaged with them.${more} If it is a run, rename it.`,
      place: table.placeOf(first, column),
    });
    rows = rows.filter((row) => !statistics.has(row));
  }
  return rows;
}
