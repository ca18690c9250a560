import { countOf, fold, quote } from "../../base/text";
import { isConvertible, rescale, unitNamed } from "../../base/units";
import { DataError } from "../errors";
import type { ResultOptions } from "../options";
import type { Run } from "../readings";
import { remedy } from "../remedies";
import { withUnitsApplied } from "../table/cell-units";
import { type CellFault, type Dialect, dialectOf, lazyMarks, readCell } from "../table/cells";
import { isFilled, gridRowNumbers, type HeadedGrid } from "../table/grid";
import { firstSpellings, ONLY_KEY } from "../table/long";
import { isPlaceholder, looksNumeric } from "../table/numbers";
import { cleanName, shortRowProblem } from "../table/rows";
import { simpleValue } from "../table/simple-number";
import type { FileProblem } from "../types";
import { detached, ItemCollector, type ItemSet, type ScoreList } from "./collector";
import { holdsItemScores, type ItemLayout, passOrFail } from "./table-columns";
import { conditionColumns, noteCondition } from "./table-conditions";

/** One model's cells under one key. */
export interface ItemCells {
  readonly run: Run;
  readonly key: string;
  readonly column: string;
  readonly list: ScoreList;
  /** By column, the splits, versions or shots that its rows have. */
  readonly conditions: ReadonlyMap<string, ReadonlySet<string>>;
  /** That of its first cell. */
  unit?: string;
  /** The first cell that is no score. */
  fault?: FileProblem;
}

/** The rows with the same model and key. */
interface RowGroup {
  readonly run: Run;
  readonly key: string;
  readonly set: ItemSet;
  readonly conditions: Map<string, Set<string>>;
  readonly cells: (ItemCells | undefined)[];
}

interface ScoreColumn {
  readonly name: string;
  /** Its place among the scored columns of the whole file, and among all those of this piece. */
  readonly order: number;
  readonly column: number;
  readonly dialect: Dialect;
}

const SUMMARY = /^(total|overall|average|avg|mean|sum)$/i;
const PERCENT = 37;

/** Takes the rows of a table of items, a piece at a time. */
export class ItemRows {
  readonly collector = new ItemCollector();
  /** By the name of their series in the collector. */
  readonly cells = new Map<string, ItemCells>();
  readonly scored: string[] = [];
  private readonly unscored = new Set<string>();
  private readonly groups = new Map<string, RowGroup>();
  private readonly spellingOf = firstSpellings();
  private readonly notes = new Map<string, { problem: FileProblem; others: number }>();

  constructor(
    private readonly layout: ItemLayout,
    private readonly options: ResultOptions,
  ) {}

  /** One for each kind, at the first row that has it. */
  get problems(): FileProblem[] {
    return [...this.notes.values()].map(({ problem, others }) => {
      const more = others > 0 ? ` The same goes for ${countOf(others, "more row")}.` : "";
      return { ...problem, message: problem.message + more };
    });
  }

  take(table: HeadedGrid): void {
    const { item, cluster, model, variant, key } = this.layout;
    const idOf = cellJoiner(table, item, "/");
    const clusterOf = cellJoiner(table, cluster, "");
    const labelOf = cellJoiner(table, [...model, ...variant, ...key], "\0");
    const columns = this.scoreColumns(table);
    const conditions = conditionColumns(table, this.layout);
    const [heading, isSummary] = [item.join("/"), this.summaryTest()];
    let label: string | undefined;
    let group: RowGroup | undefined;
    for (let row = 0; row < table.height; row++) {
      const id = tidied(idOf(row));
      if (id === heading) continue;
      const own = labelOf(row);
      if (own !== label) group = this.groups.get((label = own)) ?? this.addGroup(table, row, own);
      if (group && id !== "" && !isSummary(id)) {
        const { line } = table.placeOf(row, 0);
        const at = group.set.add(id, line, tidied(clusterOf(row)));
        for (const column of conditions)
          noteCondition(group.conditions, table.header[column], table.cellAt(row, column));
        for (const column of columns) {
          const cells = (group.cells[column.order] ??= this.cellsOf(group, column.name));
          const score = this.scoreOf(table, row, column, cells);
          if (!Number.isNaN(score)) cells.list.add(at, score, line);
        }
      } else if (columns.some(({ column }) => isScoreCell(table.cellAt(row, column)))) {
        const name = id || (group?.run.model ?? "");
        const isTotal = isSummary(name);
        const message = isTotal
          ? `${quote(name)} is taken for a summary, not an item. If it is an item, set \`summary_rows: []\`.`
          : "This row has a score, but does not name its item, model or key. Fill that in, or delete the row.";
        const [severity, place] = [isTotal ? "info" : "error", table.placeOf(row, 0)] as const;
        this.note(severity, { code: "bad-results", severity, message, place });
      }
    }
    for (const row of table.shortRows)
      this.note("short", shortRowProblem(this.options, table.placeOf(row, 0)));
  }

  private note(kind: string, problem: FileProblem | undefined): void {
    const known = this.notes.get(kind);
    if (known) known.others++;
    else if (problem) this.notes.set(kind, { problem, others: 0 });
  }

  private summaryTest(): (id: string) => boolean {
    const listed = this.options.summary_rows?.map((name) => fold(String(name)));
    return listed ? (id) => listed.includes(fold(id)) : (id) => id.length < 8 && SUMMARY.test(id);
  }

  private scoreColumns(table: HeadedGrid): ScoreColumn[] {
    const { scored, unscored, layout, options } = this;
    const cellsIn = (columns: number[]): string[] =>
      gridRowNumbers(table).flatMap((row) => columns.map((column) => table.cellAt(row, column)));
    const columns = [...table.header.keys()].filter((column) => {
      const name = table.header[column];
      if (scored.includes(name) || unscored.has(name)) return !unscored.has(name);
      const isScored = holdsItemScores(table, column, layout, options);
      if (isScored) scored.push(detached(name));
      else if (isScored === false) unscored.add(detached(name));
      return isScored;
    });
    const allMarks = lazyMarks(() => cellsIn(columns));
    return columns.map((column) => {
      const name = table.header[column];
      if (table.header.indexOf(name) < column)
        throw new DataError(
          `Two columns are called ${quote(name)}. Rename one.`,
          table.placeOf(-1, column),
        );
      const dialect = dialectOf(table, options, [lazyMarks(() => cellsIn([column])), allMarks]);
      return { name, order: scored.indexOf(name), column, dialect };
    });
  }

  /** Undefined if the row lacks its model or its key. */
  private addGroup(table: HeadedGrid, row: number, label: string): RowGroup | undefined {
    const { layout } = this;
    const nameIn = (columns: readonly string[], joint: string): string => {
      const cells = columns.map((name) => table.cellAt(row, table.header.indexOf(name)) || "");
      return detached(cleanName(cells.filter(isFilled).join(joint)));
    };
    const [model, variant] = [nameIn(layout.model, " / "), nameIn(layout.variant, "")];
    const key = this.spellingOf(nameIn(layout.key, "/"));
    if ((layout.model.length > 0 && model === "") || (layout.key.length > 0 && key === ""))
      return undefined;
    const group = {
      run: { model, offer: isPlaceholder(variant) ? undefined : variant },
      key,
      set: this.collector.set(this.spellingOf(nameIn(layout.task, "/"))),
      conditions: new Map(),
      cells: [],
    };
    this.groups.set(detached(label), group);
    return group;
  }

  private cellsOf(group: RowGroup, column: string): ItemCells {
    const { isTransposed, value } = this.layout;
    const run = isTransposed ? { model: cleanName(column) } : group.run;
    const measure = isTransposed || (column === value && group.key !== "") ? "" : cleanName(column);
    const key = [group.key, measure].filter(isFilled).join("/") || ONLY_KEY;
    const name = JSON.stringify([run.model, run.offer, key]);
    const cells = this.cells.get(name) ?? {
      run,
      key,
      column,
      conditions: group.conditions,
      list: this.collector.series(name, group.set),
    };
    this.cells.set(name, cells);
    return cells;
  }

  /** NaN if the item has no score, or a faulty one. */
  private scoreOf(
    table: HeadedGrid,
    row: number,
    { column, dialect }: ScoreColumn,
    cells: ItemCells,
  ): number {
    const text = table.cellAt(row, column);
    const isStored = table.isNumber?.(row, column) ?? false;
    const isPlain =
      cells.unit === "" &&
      !isStored &&
      dialect.missing.size === 0 &&
      text.charCodeAt(text.length - 1) !== PERCENT;
    const plain = isPlain ? simpleValue(text, dialect) : NaN;
    if (!Number.isNaN(plain)) return plain;
    const score = carefulScore(text, dialect, isStored, cells);
    if (typeof score === "number") return score;
    const missing = [...(this.options.missing_values ?? []), text];
    cells.fault ??= {
      code: "bad-results",
      severity: "error",
      message: `${quote(text)} in ${quote(cells.key)} ${score.reason}`,
      place: table.placeOf(row, column),
      remedies:
        score.fault === "text"
          ? [remedy({ missing_values: missing }, `${text} is no result`)]
          : undefined,
    };
    return NaN;
  }
}

/** In the unit of the first of `cells`. */
function carefulScore(
  text: string,
  dialect: Dialect,
  isStored: boolean,
  cells: ItemCells,
): number | CellFault {
  const outcome = dialect.missing.has(text.toLowerCase()) ? undefined : passOrFail(text);
  const read =
    outcome === undefined
      ? readCell(text, dialect, isStored)
      : { value: outcome, unit: "", stderr: NaN };
  const cell = "unit" in read && read.unit !== "" ? withUnitsApplied([read])[0] : read;
  if ("fault" in cell) return cell;
  if (Number.isNaN(cell.value)) return NaN;
  if (!Number.isFinite(cell.value))
    return { fault: "text", reason: "has no mean. Correct it, or list it under `missing_values`." };
  if (cell.unit === (cells.unit ??= cell.unit)) return cell.value;
  const [from, to] = [unitNamed(cell.unit), unitNamed(cells.unit)];
  if (from && to && isConvertible(from, to))
    return from.kind === "multiplier" ? cell.value : rescale(cell.value, from.size, to.size);
  const first = cells.unit === "" ? "no unit" : `the unit ${quote(cells.unit)}`;
  return { fault: "unit", reason: `follows cells with ${first}. Use one unit throughout.` };
}

/** An accent typed another way, or an invisible character, makes no other item. */
function tidied(name: string): string {
  return /[^ -~]/.test(name) ? cleanName(name) : name;
}

function isScoreCell(cell: string): boolean {
  return looksNumeric(cell) || passOrFail(cell) !== undefined;
}

/** A row's cells in these columns, as one text. A record may lack some of them. */
function cellJoiner(
  { header, cellAt }: HeadedGrid,
  names: readonly string[],
  joint: string,
): (row: number) => string {
  const readers = names.map((name) => {
    const column = header.indexOf(name);
    return column < 0 ? () => "" : (row: number) => cellAt(row, column);
  });
  if (readers.length === 0) return () => "";
  return readers.reduce((before, next) => (row) => before(row) + joint + next(row));
}
