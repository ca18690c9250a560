import { greatest, group, least } from "d3-array";
import { basename } from "../../base/paths";
import type { OpenFile } from "../../files";
import { DataError, NotResultsError } from "../errors";
import type { ResultOptions } from "../options";
import type { Run } from "../readings";
import { withoutNoise } from "../rounding";
import type { HeadedGrid } from "../table/grid";
import { tablePieces } from "../table/pieces";
import { roleOfName } from "../table/vocabulary";
import type { FileProblem, KeyRole } from "../types";
import type { ItemSeries } from "./series";
import { doubtAboutColumns, type ItemLayout, itemLayout } from "./table-columns";
import { conditionsFrom, type ItemConditions } from "./table-conditions";
import { doubtAboutRepeats } from "./table-repeats";
import { type ItemCells, ItemRows } from "./table-rows";

/** One model's mean over the items of one key. NaN if a cell is faulty. */
export interface ItemMean {
  readonly run: Run;
  readonly key: string;
  readonly role: KeyRole;
  readonly unit?: string;
  readonly value: number;
  readonly stderr: number;
  readonly items: ItemSeries;
  readonly conditions: ItemConditions;
}

/** A problem, with the key that it concerns if it concerns only one. */
type KeyProblem = FileProblem & { readonly key?: string };

/** What a table with `item_column` holds. It can be sent from one thread to another. */
export interface ItemTable {
  readonly means: readonly ItemMean[];
  readonly problems: readonly KeyProblem[];
  /** Present if the file could not be read. */
  readonly failure?: Pick<DataError, "message" | "place" | "code" | "remedies"> & {
    readonly holdsNoResults: boolean;
  };
}

export async function readItemTable(
  path: string,
  file: OpenFile,
  options: ResultOptions,
  onProgress?: (message: string) => void,
): Promise<ItemTable> {
  try {
    return await meansIn(path, file, options, onProgress);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    const { message, place, code, remedies } = error;
    const holdsNoResults = error instanceof NotResultsError;
    return { means: [], problems: [], failure: { message, place, code, remedies, holdsNoResults } };
  }
}

async function meansIn(
  path: string,
  file: OpenFile,
  options: ResultOptions,
  onProgress?: (message: string) => void,
): Promise<ItemTable> {
  let reading:
    | ({ rows: ItemRows; layout: ItemLayout; rowLabel?: string } & Pick<
        HeadedGrid,
        "doubts" | "fields"
      >)
    | undefined;
  for await (const { table, progress } of tablePieces(path, file, options)) {
    if (table.height === 0) continue;
    if (!reading) {
      const layout = itemLayout(table, options);
      const rowLabel = table.placeOf(0, 0).within?.replace(/\d+$/, "");
      const { doubts, fields } = table;
      reading = {
        rows: new ItemRows(layout, options),
        layout,
        doubts,
        fields,
        rowLabel,
      };
    }
    reading.rows.take(table);
    onProgress?.(`${basename(path)}, ${Math.floor(100 * progress)}%`);
  }
  if (!reading) throw new DataError("The table has a header but no rows. Export it again.");
  const { rows, layout, doubts = [], fields, rowLabel } = reading;
  const ofColumns = doubtAboutColumns(rows.scored, layout, options);
  const means = [...rows.collector.finish({ rowLabel })].flatMap(([name, items]) => {
    const cells = rows.cells.get(name);
    return cells
      ? [{ ...meanOf(cells, items, layout), conditions: conditionsFrom(cells.conditions, fields) }]
      : [];
  });
  const repeat = least(
    means.flatMap(({ items }) => (items.repeat ? [items.repeat] : [])),
    ([, line]) => line,
  );
  const ofRepeats =
    repeat && (await doubtAboutRepeats(tablePieces(path, file, options), repeat, layout, options));
  const faults = [...rows.cells.values()].flatMap(({ key, fault }) =>
    fault ? [{ ...fault, key }] : [],
  );
  const problems = [
    ...rows.problems,
    ...doubts.map((doubt) => ({ code: "bad-results" as const, ...doubt })),
    ...[ofColumns, ofRepeats].flatMap((problem) => problem ?? []),
    ...new Map(faults.reverse().map((fault) => [fault.key, fault])).values(),
    ...[...group(means, ({ key }) => key).values()].flatMap(faultAmong),
  ];
  return { means, problems };
}

function meanOf(
  { run, key, column, unit, fault }: ItemCells,
  items: ItemSeries,
  layout: ItemLayout,
): Omit<ItemMean, "conditions"> {
  const value = fault ? NaN : withoutNoise(items.mean);
  const isMain =
    layout.isTransposed ||
    layout.value === undefined ||
    layout.key.length === 0 ||
    column === layout.value;
  const role =
    !layout.isTransposed && roleOfName(column) === "detail"
      ? "detail"
      : isMain
        ? "score"
        : "secondary";
  return { run, key, role, unit, value, stderr: standardError(items, value), items };
}

/** Clustered, as in Evan Miller, "Adding Error Bars to Evals" (arXiv 2411.00640). NaN for one cluster. */
function standardError({ scores, list: { clusters } }: ItemSeries, mean: number): number {
  const sums = new Map<string, number>();
  clusters?.forEach((cluster, at) =>
    sums.set(cluster, (sums.get(cluster) ?? 0) + scores[at] - mean),
  );
  const deviations = clusters
    ? Float64Array.from(sums.values())
    : scores.map((score) => score - mean);
  const { length } = deviations;
  const squares = deviations.reduce((sum, deviation) => sum + deviation ** 2, 0);
  return length > 1 ? Math.sqrt((length / (length - 1)) * squares) / scores.length : NaN;
}

function faultAmong(all: readonly ItemMean[]): KeyProblem[] {
  const means = all.filter(({ value }) => !Number.isNaN(value));
  const fullest = greatest(means, ({ items }) => items.scores.length);
  if (!fullest?.items.fault) return [];
  const { reason, line = 1 } = fullest.items.fault;
  const message = `The table ${reason}, so its items cannot be paired. Correct the row or, if ids repeat from one cluster to the next, list both columns under \`item_column\`.`;
  const place = { line, column: 1 };
  return [{ code: "bad-results", severity: "error", message, place, key: fullest.key }];
}
