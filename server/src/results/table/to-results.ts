import { DataError, NotResultsError } from "../errors";
import { namesOneModel, type ResultOptions } from "../options";
import { Pacer } from "../../base/pace";
import { type FileResults, Readings } from "../readings";
import type { Place } from "../types";
import { countOf, quote } from "../../base/text";
import { checkIsOneTable } from "./blocks";
import { findDescriptors } from "./describing-cells";
import { findRow, someInRow, type HeadedGrid } from "./grid";
import { describeHidden } from "./hidden";
import { findLayout, hasRowPerModel } from "./layout";
import { longSeries } from "./long";
import { rowIdInKey } from "./row-id";
import { unkeyedMeasure } from "./measure-column";
import { isMissing, looksNumeric } from "./numbers";
import { LIST } from "./records";
import { shortRowProblem } from "./rows";
import { describeSections, findSections } from "./sections";
import { addSeries, lacksOwnMark, type TableReading } from "./series";
import { TableMarks } from "./table-marks";
import { namesModel } from "./vocabulary";
import { transposedSeries, wideSeries } from "./wide";

const SERIES_OF = { wide: wideSeries, long: longSeries, transposed: transposedSeries };

export async function tableResults(
  table: HeadedGrid,
  options: ResultOptions,
): Promise<FileResults> {
  const pacer = new Pacer();
  checkHoldsNumbers(table, options);
  // The search for the header has just ended, and cannot pause.
  await pacer.yieldToEventLoop();
  const layout = findLayout(table, options);
  if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  const sections = await findSections(table);
  if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  checkIsOneTable(table, layout);
  const width = table.header.length;
  const valueColumns = width - layout.model.length - layout.key.length;
  const readings = new Readings(spotFinder(table.placeOf, width), table.height * valueColumns);
  const marks = new TableMarks(table, layout);
  const summaries = new Set<string>();
  const reading = { table, options, readings, sections, summaries, marksShown: marks.shown };
  for await (const series of SERIES_OF[layout.kind](reading, layout)) {
    if (lacksOwnMark(reading, series)) await marks.prepare();
    addSeries(reading, series);
    if (pacer.shouldYield()) await pacer.yieldToEventLoop();
  }
  readings.problems.push(...describeSections(table, sections));
  reportShortRows(reading);
  for (const doubt of table.doubts ?? []) {
    readings.problems.push({ code: "bad-results", ...doubt });
  }
  if (options.cluster_column !== undefined) {
    const message =
      "`cluster_column` groups items, but this table is not read as items. Set `item_column` too.";
    readings.problems.push({ code: "bad-results", severity: "warning", message });
  }
  for (const problem of [layout.problem, unkeyedMeasure(table, layout), rowIdInKey(table, layout)])
    if (problem) readings.problems.push(problem);
  const results = readings.finish();
  const problems = [...results.problems, ...structuredClone(describeHidden(table, results))];
  const labels = structuredClone({
    modelColumns: layout.model.map((column) => table.header[column]),
    valueColumn: layout.kind === "long" ? table.header[layout.value ?? -1] : undefined,
    isTransposed: layout.kind === "transposed",
    summaries: [...summaries],
    corner: table.header[0],
    caption: table.caption,
    listName: table.listName,
    hasRowPerModel: hasRowPerModel(table, layout),
  });
  const descriptors = findDescriptors(reading, layout, results);
  if (results.keys.length > 0 || problems.length > 0)
    return { ...results, problems, labels, descriptors };
  throw new NotResultsError(
    `Read as a ${layout.kind} table, this has no column of scores. Set \`layout\`, \`model_column\` or \`value_column\`.`,
    table.placeOf(-1, 0),
  );
}

function spotFinder(placeOf: HeadedGrid["placeOf"], width: number): (spot: number) => Place {
  return (spot) => placeOf(Math.floor(spot / width) - 1, spot % width);
}

function checkHoldsNumbers(table: HeadedGrid, options: ResultOptions): void {
  const { header, height, cellAt, placeOf } = table;
  if (height === 0) {
    throw new DataError("The table has a header but no rows. Export it again.", placeOf(-1, 0));
  }
  if (findRow(table, (row) => someInRow(table, row, looksNumeric)) >= 0) return;
  const hasEntry = (row: number): boolean =>
    someInRow(table, row, (cell, column) => column > 0 && !isMissing(cell));
  const awaitsResults = header.length > 1 && findRow(table, hasEntry) < 0;
  // Such a table may give the models' attributes.
  const isOfModels =
    options.model_column !== undefined ||
    namesOneModel(options) ||
    table.isOneModel ||
    header.some(namesModel);
  if (awaitsResults || isOfModels) return;
  const last = cellAt(0, header.length - 1);
  const message =
    last === LIST
      ? "The table holds no numbers, and the long lists within its records are not read. Give each score a field of its own, or each item a record."
      : `The table holds no numbers: its first row ends with ${quote(last)}. Check that this is the right file${table.isRecords ? "" : ", and its `separator`"}.`;
  throw new NotResultsError(message, placeOf(0, 0));
}

function reportShortRows({ table, options, readings, sections }: TableReading): void {
  const [first, ...others] = table.shortRows.filter((row) => !sections.has(row));
  const problem =
    first === undefined ? undefined : shortRowProblem(options, table.placeOf(first, 0));
  if (!problem) return;
  const more = others.length > 0 ? ` The same goes for ${countOf(others.length, "more row")}.` : "";
  readings.problems.push({ ...problem, message: problem.message + more });
}
