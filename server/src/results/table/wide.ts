import { checkLimit } from "../errors";
import { isOpencompass } from "../harness/opencompass";
import { Pacer } from "../../base/pace";
import type { Place } from "../types";
import { countOf, quote } from "../../base/text";
import { isBareStderr, withCompanions } from "./companions";
import { gridRowNumbers, someInColumn, type HeadedGrid } from "./grid";
import { columnsLike, isText, type TableLayout } from "./layout";
import { isMissing, looksNumeric } from "./numbers";
import { directionReader, keyReader } from "./long";
import { cleanName, dataRows, isName, modelName, variantName, reportAnnotation } from "./rows";
import { adviceOnRepeats } from "./repeat-advice";
import { withoutRunStatistics } from "./run-statistics";
import { addRuns, timeReader } from "./runs";
import { type KeyCells, spotOf, type TableReading, valuesAt } from "./series";
import { findSummaries, lazyScores } from "./summaries";
import { COLUMNS_COMPARED } from "./summary-arithmetic";
import { areMeasures } from "./orientation";
import {
  companionOf,
  holdsScores,
  DIRECTION_NAME,
  SAMPLES_NAME,
  QUALIFIER_NAME,
  roleOfName,
  words,
} from "./vocabulary";

/** Columns of a transposed table that are no models. */
const DESCRIBES_ROW = [
  QUALIFIER_NAME,
  DIRECTION_NAME,
  /^(version|mode|units?|index|id|weight|unnamed \d+)$/,
];

/** No count looks like this. `1,000` and `1.000` may be one. */
const FRACTIONAL = /^-?(0?[.,]\d*[1-9]\d*|\d+[.,](?!\d{3}$)\d*[1-9]\d*)$|%$/;

/** A row for each model. */
export async function* wideSeries(
  reading: TableReading,
  layout: TableLayout,
): AsyncIterable<KeyCells> {
  const { table } = reading;
  const { model } = layout;
  if (reading.options.runs === undefined && model.length > 0) checkLimit("models", table.height);
  const all = withoutRunStatistics(reading, layout, await dataRows(reading, model));
  const rows = withoutSummaries(reading, all, model);
  const timeOf = timeReader(reading, model);
  const runs = addRuns(
    reading,
    rows.map((row) => ({
      model: modelName(table, row, model),
      offer: variantName(table, row, layout.variant),
      time: timeOf(row),
      spot: spotOf(table, row, model[0] ?? 0),
    })),
    () => adviceOnRepeats(table, layout),
  );
  const lines = namedColumns(reading, model).map((column) => ({
    key: cleanName(table.header[column]),
    nameSpot: spotOf(table, -1, column),
    spots: () => rows.map((row) => spotOf(table, row, column)),
  }));
  yield* withCompanions(reading, lines, runs);
}

function withoutSummaries(
  reading: TableReading,
  rows: number[],
  model: readonly number[],
): number[] {
  const { table, sections } = reading;
  if (model.length === 0) return rows;
  const names = rows.map((row) => modelName(table, row, model));
  const placeOf = (at: number): Place => table.placeOf(rows[at], model[0]);
  const scored = [...table.header.keys()]
    .filter((column) => !model.includes(column) && holdsScores(table.header[column]))
    .slice(0, COLUMNS_COMPARED);
  const summaries = findSummaries(reading, {
    names,
    placeOf,
    startsSection: (at) => sections.has(rows[at] - 1),
    ...lazyScores(scored, (column) =>
      valuesAt(
        reading,
        table.header[column],
        rows.map((row) => spotOf(table, row, column)),
      ),
    ),
  });
  if (reading.options.summary_rows === undefined)
    reportAnnotation(reading, names, placeOf, summaries);
  return rows.filter((_, at) => !summaries.has(at));
}

/** A column for each model, as OpenCompass and most papers have it. */
export async function* transposedSeries(
  reading: TableReading,
  { key }: TableLayout,
): AsyncIterable<KeyCells> {
  const pacer = new Pacer();
  const { table } = reading;
  const named = namedColumns(reading, key);
  const candidates: number[] = [];
  for (const column of named) {
    if (holdsModel(reading, column)) candidates.push(column);
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }
  const rows = await dataRows(reading, key);
  const version = isOpencompass(table) ? columnsLike(table, /^version$/)[0] : undefined;
  const directionOf = directionReader(table);
  for (const [measure, all] of byMeasure(table, candidates)) {
    const keyOf = keyReader(table, key);
    const keys = rows.map((row) => keyOf(row) + measure);
    const spotsOf = (row: number, some: ModelColumn[]): number[] =>
      some.map(({ column }) => spotOf(table, row, column));
    const scored = [...rows.keys()]
      .slice(0, COLUMNS_COMPARED)
      .filter((at) => holdsScores(keys[at]));
    const summaries = findSummaries(reading, {
      names: all.map(({ model }) => model),
      placeOf: (at) => table.placeOf(-1, all[at].column),
      ...lazyScores(scored, (at) => valuesAt(reading, keys[at], spotsOf(rows[at], all))),
    });
    for (const at of summaries) reading.summaries.add(all[at].model);
    const models = all.filter((_, at) => !summaries.has(at));
    const columns = models.map(({ column }) => column);
    const errors = companionColumns(table, named, columns);
    const runs = addRuns(
      reading,
      models.map(({ model, column }) => ({ model, spot: spotOf(table, -1, column) })),
    );
    const lines = rows.map((row, at) => ({
      key: keys[at],
      nameSpot: spotOf(table, row, key[0] ?? 0),
      direction: directionOf(row),
      // OpenCompass gives a version to every data set, and none to the averages over them.
      role:
        version !== undefined && isMissing(table.cellAt(row, version))
          ? ("total" as const)
          : undefined,
      spots: () => spotsOf(row, models),
    }));
    for (const series of withCompanions(reading, lines, runs)) {
      const stderrSpots = errors && series.spots.map((spot, at) => spot + errors[at] - columns[at]);
      yield { ...series, stderrSpots: series.stderrSpots ?? stderrSpots };
    }
  }
}

interface ModelColumn {
  readonly model: string;
  readonly column: number;
}

/** Under a header of two levels, one names the model. The other is a measure, such as `/f1`, or a mere group. */
function byMeasure(
  { header, levels }: HeadedGrid,
  columns: readonly number[],
): Map<string, ModelColumn[]> {
  const labelsAt = (level: number): string[] =>
    columns.map((column) => levels[column].at(level) ?? "");
  const hasTwo = columns.every((column) => levels[column].length === 2);
  const measures = [0, 1].find((level) => hasTwo && areMeasures(labelsAt(level)));
  const isUnique = new Set(labelsAt(-1)).size === columns.length;
  const groups = new Map<string, ModelColumn[]>();
  for (const column of columns) {
    const labels = levels[column];
    const measure = measures === undefined ? "" : `/${cleanName(labels[measures])}`;
    const alone = isUnique ? labels[labels.length - 1] : header[column];
    const members = groups.get(measure) ?? [];
    groups.set(measure, members);
    members.push({
      model: cleanName(measures === undefined ? alone : labels[1 - measures]),
      column,
    });
  }
  return groups;
}

function holdsModel(
  { table, options, readings, summaries }: TableReading,
  column: number,
): boolean {
  const name = table.header[column];
  if (DESCRIBES_ROW.some((pattern) => pattern.test(words(name))) || name === "#") return false;
  const isTotal = options.summary_rows === undefined && roleOfName(name) === "total";
  const isCount =
    SAMPLES_NAME.test(words(name)) && !someInColumn(table, column, (cell) => FRACTIONAL.test(cell));
  if (isTotal) summaries.add(name);
  if (isTotal || isCount || isBareStderr(name)) {
    readings.problems.push({
      code: "bad-results",
      severity: "info",
      message: `The column ${quote(name)} is taken for ${isCount ? "the number of items" : "a summary"}, not a model. If it is a model, rename it.`,
      place: table.placeOf(-1, column),
    });
    return false;
  }
  const companion = companionOf(name);
  if (companion && table.header.includes(companion.of)) return false;
  return !isText(table, column) || someInColumn(table, column, looksNumeric);
}

/** The column of each model's standard errors, if every model has one. */
function companionColumns(
  table: HeadedGrid,
  named: number[],
  models: number[],
): number[] | undefined {
  const errors = new Map<string, number>();
  for (const column of named) {
    const companion = companionOf(table.header[column]);
    if (companion?.holds === "stderr") errors.set(companion.of, column);
  }
  const found = models.flatMap((column) => errors.get(table.header[column]) ?? []);
  return found.length === models.length ? found : undefined;
}

/** The other columns that have a name. One without is an index, or is reported. */
function namedColumns({ table, readings }: TableReading, taken: readonly number[]): number[] {
  const others = [...table.header.keys()].filter((column) => !taken.includes(column));
  for (const column of others.filter((other) => other > 0 && !isName(table.header[other]))) {
    const filled = gridRowNumbers(table).filter((row) => looksNumeric(table.cellAt(row, column)));
    if (filled.length === 0) continue;
    readings.problems.push({
      code: "bad-results",
      severity: "warning",
      message: `Column ${column + 1} has ${countOf(filled.length, "number")} but no name, so it is not read. Give it a header, and check that its rows line up.`,
      place: table.placeOf(filled[0], column),
    });
  }
  return others.filter((column) => isName(table.header[column]));
}
