import {
  type ResultColumn,
  type ResultProblem,
  type ResultsTable,
  unnumbered,
} from "../../../results";
import { signAround, areCalledScores } from "./context";
import { type ColumnFacts, factsOf, textsOf } from "./facts";
import { askAboutRace } from "./gates";
import { keepHeadlines } from "./headlines";
import { hasPlainScore, type Judgement } from "./judgement";
import { askAboutMeasureCells } from "./measure-cells";
import { liesInList } from "./nested";
import { askAboutAllTests } from "./one-measure";
import { settleByChance } from "./order";
import { outcomesIn } from "./outcomes";
import { referenceRows } from "./reference-rows";
import { judgeColumns } from "./roles";
import { findTotals, type Totals } from "./totals";

/** All that the files show about their columns, before anyone is asked. */
export interface Evidence {
  readonly table: ResultsTable;
  /** The columns of numbers, by key. */
  readonly facts: ReadonlyMap<string, ColumnFacts>;
  /** For every column, in the table's order. Totals are not yet told from their parts. */
  readonly judged: ReadonlyMap<string, Judgement>;
  readonly totals: Totals;
  /** If it joins several tests: each as it reads alone. */
  readonly tests?: readonly TestEvidence[];
}

/** The evidence of one test, whose keys get `prefix`. */
export interface TestEvidence extends Evidence {
  readonly prefix: string;
}

const LONGEST_LABEL = 60;

export function examine(table: ResultsTable): Evidence {
  const all = [...table.columns.values()];
  let numeric = numbersIn(table);
  const around = signAround(table, numeric);
  const references = referenceRows(table.models);
  let roles = judgeColumns(numeric, references, areCalledScores(table), around);
  const outcomes = hasPlainScore(roles) ? [] : outcomesIn(table);
  // A single one may only say whether the run ended.
  if (outcomes.length > 1 && outcomes.some(({ distinct }) => distinct > 1)) {
    numeric = [...outcomes, ...numeric];
    roles = judgeColumns(numeric, references, areCalledScores(table), around);
  }
  askAboutMeasureCells(table, numeric, roles);
  settleByChance(table.models, numeric, roles);
  askAboutRace(table, numeric, roles);
  askAboutAllTests(table, numeric, roles);
  const ofNumbers = keepHeadlines(table, numeric, roles);
  let totals: Totals | undefined;
  return {
    table,
    facts: new Map(numeric.map((facts) => [facts.key, facts])),
    judged: new Map(
      all.map((column) => [column.key, ofNumbers.get(column.key) ?? judgeText(column)]),
    ),
    // Most trial readings are given up before this search is needed.
    get totals(): Totals {
      return (totals ??= findTotals(numeric, ofNumbers));
    },
  };
}

export function numbersIn({ columns }: ResultsTable): ColumnFacts[] {
  return [...columns.values()].filter(holdsNumbers).map(factsOf);
}

export function faultyKeys({ problems }: ResultsTable): Set<string> {
  return new Set(problems.flatMap(({ severity, keys }) => (severity === "error" && keys) || []));
}

/** The errors that concern a whole file, and not some of its keys. */
export function fileErrors({ problems }: ResultsTable): ResultProblem[] {
  return problems.filter(({ severity, keys }) => severity === "error" && !keys);
}

/** How many of those offer no way out. */
export function fileFailures(table: ResultsTable): number {
  return fileErrors(table).filter(({ remedies }) => !remedies).length;
}

/** How many models are named like `atlas #2`. */
export function numberedRepeats({ models }: ResultsTable): number {
  return models.filter((name) => name !== unnumbered(name)).length;
}

/** A column of names such as `7B` and `MoE` holds text, while one of scores may have a stray word. */
function holdsNumbers({ values, texts, role }: ResultColumn): boolean {
  const numbers = values.filter(Number.isFinite).length;
  const words = texts?.().cells.filter((cell, model) => cell && Number.isNaN(values[model])).length;
  return role !== "text" && numbers > 0 && numbers >= (words ?? 0);
}

function judgeText(column: ResultColumn): Judgement {
  if (liesInList(column.key)) return { role: "unused", reason: "an entry of a list" };
  const cells = textsOf(column);
  if (!cells.some((text) => /[\p{L}\p{N}]/u.test(text)))
    return { role: "unused", reason: "no values" };
  const isLabel = (text: string): boolean =>
    text.length <= LONGEST_LABEL && !/:\/\/|^[[{<]/.test(text);
  return cells.filter(isLabel).length >= 0.9 * cells.length
    ? { role: "attribute", reason: "text" }
    : { role: "unused", reason: "links or long text" };
}
