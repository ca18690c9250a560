import { statedDirection } from "../../base/direction";
import { DataError, NotResultsError } from "../errors";
import { type FileResults, Readings } from "../readings";
import type { Place } from "../types";
import type { ItemSeries } from "./series";
import type { ItemTable } from "./table";
import { type ItemConditions, itemDescriptors } from "./table-conditions";

/** Where a line of a series is. */
export function placeOfLine(
  { member, rowLabel }: Pick<ItemSeries, "member" | "rowLabel">,
  line: number,
): Place {
  const within = rowLabel === undefined ? member : rowLabel + line;
  return { line, column: 1, ...(within !== undefined && { within }) };
}

/** A table of items as any other file's results. A mean's place is that of its first item. */
export function resultsOfItems({ means, problems, failure }: ItemTable): FileResults {
  if (failure) {
    const Failure = failure.holdsNoResults ? NotResultsError : DataError;
    throw new Failure(failure.message, failure.place, failure.code, failure.remedies);
  }
  const rowLabel = means.at(0)?.items.rowLabel;
  const readings = new Readings((line) => placeOfLine({ rowLabel }, line));
  const keys = new Map<string, number>();
  const items: ItemSeries[] = [];
  const ofReadings: ItemConditions[] = [];
  const withProblems = new Set(problems.map(({ key }) => key));
  for (const { run, key, role, unit, value, stderr, items: series, conditions } of means) {
    const model = readings.addRun(run);
    if (series.scores.length === 0 && !withProblems.has(key)) continue;
    const column = readings.addKey({ metric: key, role, direction: statedDirection(key) }, 1);
    keys.set(key, column);
    if (Number.isNaN(value)) continue;
    const samples = series.scores.length;
    readings.add(model, column, { value, stderr, unit, samples, spot: series.lines[0] });
    items.push(series);
    ofReadings.push(conditions);
  }
  for (const { key, ...problem } of problems)
    readings.problems.push({
      ...problem,
      keys: key === undefined ? undefined : [keys.get(key) ?? 0],
    });
  const descriptors = itemDescriptors(ofReadings, (at) =>
    placeOfLine({ rowLabel }, items[at].lines[0]),
  );
  return { ...readings.finish(), items, descriptors };
}
