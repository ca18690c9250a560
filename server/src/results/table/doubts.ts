import { asList, oneOrList } from "../options";
import { allowing, remedy } from "../remedies";
import type { Setting } from "../settings";
import type { FileProblem } from "../types";
import { fold, quote } from "../../base/text";
import { findRow, type HeadedGrid, oddOneOut } from "./grid";
import { columnsLike, isText, type TableLayout } from "./layout";
import { isMissing } from "./numbers";
import type { TableReading } from "./series";
import { CONDITION_NAME, words } from "./vocabulary";

const TASK_NAME = /^(benchmark|dataset|data set|task)( name| id)?$/;
/** Rows that differ in one of these are of different tests. */
const EDITION_NAME = /^(split|(benchmark|dataset|task) version)$/;
/** A file's `attempts` may be a count, and its `filter` a setting of the model. */
const PROMPTING = /shot|chat template/;
const OF_THE_RUN = /^(config|settings|meta(data)?)\//i;

/** Says, for rows that are to be compared, whether they differ in their split or shots. */
export function conditionChecker(
  { table, options }: TableReading,
  { kind, model, key }: TableLayout,
): (rows: readonly number[]) => FileProblem | undefined {
  const columns = [
    ...columnsLike(table, EDITION_NAME),
    ...columnsLike(table, CONDITION_NAME),
    ...(kind === "wide"
      ? columnsLike(table, TASK_NAME).filter((column) => isText(table, column))
      : []),
  ].filter(
    (column) =>
      !model.includes(column) &&
      !key.includes(column) &&
      !asList(options.allow).includes(table.header[column]),
  );
  return (rows) => {
    for (const column of columns) {
      const cellOf = (row: number): string => table.cellAt(row, column);
      const stated = rows.filter((row) => !isMissing(cellOf(row)));
      const [usual, row] = oddOneOut(stated, (each) => fold(cellOf(each)));
      if (row === undefined) continue;
      const name = table.header[column];
      const keys = [...key.map((each) => table.header[each]), name];
      const message = `${quote(name)} is ${quote(cellOf(row))} here but ${quote(cellOf(usual))} on line ${table.placeOf(usual, column).line}, yet the scores of these rows are compared. Keep them apart with ${quote(`key_column: [${keys.join(", ")}]`)} or, to compare them all the same, add ${quote(`allow: [${name}]`)}.`;
      return {
        code: "bad-results",
        severity: EDITION_NAME.test(words(name)) ? "error" : "warning",
        message,
        place: table.placeOf(row, column),
        remedies: [
          allowing(options, [name], "compare these rows all the same"),
          remedy({ key_column: oneOrList(keys) }, "they are different tests"),
        ],
      };
    }
    return undefined;
  };
}

/** Those that hold for the whole table, so that only another file can differ in them. */
export function conditionsOf(table: HeadedGrid, { model, key }: TableLayout): Setting[] {
  return table.header.flatMap((header, column) => {
    const name = header.replace(OF_THE_RUN, "");
    const plain = words(name);
    const isStrict = EDITION_NAME.test(plain);
    const isCondition = isStrict || (CONDITION_NAME.test(plain) && PROMPTING.test(plain));
    if (!isCondition || model.includes(column) || key.includes(column)) return [];
    const cell = table.cellAt(0, column);
    const isNumber = Number.isFinite(Number(cell));
    // A number under `split` is a ratio, a fold or a score.
    if (isMissing(cell) || (isNumber && plain === "split")) return [];
    if (findRow(table, (row) => table.cellAt(row, column) !== cell) >= 0) return [];
    return { name, value: fold(cell).replace(/\.0$/, ""), isStrict, isOptional: true };
  });
}
