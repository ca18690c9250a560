import { least, rollup } from "d3-array";
import { gridRowNumbers, type HeadedGrid } from "./grid";
import { distinct, isText, repeats } from "./layout";
import { isMissing, looksNumeric } from "./numbers";
import { holdsDates } from "./runs";
import {
  type FactorKind,
  factorKindOf,
  ITEM_NAME,
  NUMBERS_RUNS,
  roleOfName,
  words,
} from "./vocabulary";

// The factors of an experiment: the columns in which the rows of one model differ.

export interface DesignFactor {
  readonly column: number;
  /** Absent if neither its name nor its cells say. */
  readonly kind?: FactorKind;
  /** It dates or names each run, which leaves open whether the runs are of one system. */
  readonly isOfRun: boolean;
  readonly isDate: boolean;
  /** Every model has each of its levels equally often. */
  readonly isBalanced: boolean;
  readonly levels: number;
}

const ROWS_SAMPLED = 200;
const ROWS_COUNTED = 200_000;
const MOST_CANDIDATES = 40;
const MOST_PAIRED = 8;
const MOST_COLUMNS = 200;
/** Such as `en-de` or `English → German`. */
const LANGUAGES = /→|->|^[a-z]{2,3}[-_2][a-z]{2,3}$/i;
/** A few of these may as well be checkpoints or settings. */
export const MAY_NAME_ITEMS = /^(query|clip|audio|image|file)( ?name| file| path)?$/;
const FEWEST_ITEMS = 10;
/** More are rather items than tests or settings. */
const MOST_LEVELS = 100;
/** Four words that end as a sentence does, or twenty. */
const PROSE = /^(\S+\s+){3}.*[.?!:]$|^(\S+\s+){20}/s;
const NAMED_KINDS: FactorKind[] = ["system", "test", "item", "run"];

export interface Design {
  readonly factors: readonly DesignFactor[];
  /** Some rows agree in all of them. */
  readonly hasRepeats?: boolean;
}

/** What tells apart the rows that have the same model and key. Scores always do, and are left out. */
export function designOf(
  table: HeadedGrid,
  model: readonly number[],
  key: readonly number[],
): Design {
  const candidates = [...table.header.keys()]
    .slice(0, MOST_COLUMNS)
    .filter(
      (column) => !model.includes(column) && !key.includes(column) && mayBeFactor(table, column),
    )
    .slice(0, MOST_CANDIDATES)
    .map((column) => factorAt(table, column, model))
    .filter(({ column, isBalanced }) => isBalanced || isLabel(table, column));
  const design = designAmong(table, candidates, model, key);
  const planned = candidates.filter(({ isBalanced }) => isBalanced);
  if (planned.length === candidates.length || !leavesGaps(table, design, model, key)) return design;
  // Settings that were tuned anew for each test are results of a run, and no part of its plan.
  const plan = designAmong(table, planned, model, key);
  return plan.hasRepeats ? design : plan;
}

/** Whether the systems of this design would lack most of the tests. */
function leavesGaps(
  table: HeadedGrid,
  { factors }: Design,
  model: readonly number[],
  key: readonly number[],
): boolean {
  const systems = [
    ...model,
    ...factors.flatMap(({ column, kind }) => (kind === "system" ? column : [])),
  ];
  return (
    2 * distinct(table, [...systems, ...key]) <= distinct(table, systems) * distinct(table, key)
  );
}

function designAmong(
  table: HeadedGrid,
  candidates: readonly DesignFactor[],
  model: readonly number[],
  key: readonly number[],
): Design {
  const chosen = [...model, ...key];
  // One that has a level for each row, such as a run's id, would hide any setting that differs too.
  const shared = candidates.filter(({ column }) => repeats(table, [column]));
  const suffice = (some: DesignFactor[]): boolean =>
    !repeats(table, [...chosen, ...some.map(({ column }) => column)]);
  // A team's name tells its entries apart by itself, as a seed's own file of settings only seems to.
  const sole = soleSystemAmong(
    table,
    candidates.filter((factor) => factor.kind === "system" && suffice([factor])),
  );
  if (sole && !suffice(shared.filter(({ kind }) => kind === "run" || kind === "item")))
    return { factors: [sole] };

  const addThoseThatPart = (some: readonly DesignFactor[]): DesignFactor[] =>
    some.filter(({ column }) => {
      const parts = distinct(table, [...chosen, column]) > distinct(table, chosen);
      if (parts) chosen.push(column);
      return parts;
    });
  // An item's own `prompt` or `category` adds nothing to its id.
  const items = shared.filter(({ column }) => ITEM_NAME.test(words(table.header[column])));
  const named = addThoseThatPart([
    ...items,
    ...NAMED_KINDS.flatMap((kind) => shared.filter((each) => each.kind === kind)),
  ]);
  const others = shared.filter((factor) => !named.includes(factor));
  const pairs = others
    .slice(0, MOST_PAIRED)
    .flatMap((first, at, all) => all.slice(at + 1).map((second) => [first, second]));
  const unshared = candidates.filter((factor) => !shared.includes(factor));
  const isOfOneModel = distinct(table, model) === 1;
  const singles = [...others, ...(isOfOneModel ? unshared : unshared.map(withoutSharedKind))];
  const rest = [[], ...singles.map((factor) => [factor]), ...pairs].find(suffice);
  if (rest) return { factors: [...named, ...rest] };
  const labels = others.filter(
    ({ column, isOfRun, isBalanced }) =>
      !isOfRun && (isBalanced || isText(table, column)) && distinct(table, [column]) <= MOST_LEVELS,
  );
  const texts = labels.filter(({ column }) => isText(table, column));
  if (suffice(texts)) return { factors: [...named, ...addThoseThatPart(texts)] };
  // A few true repeats must not hide the backends or the tests that `runs` would average away.
  return { factors: [...named, ...addThoseThatPart(labels.slice(0, 2))], hasRepeats: true };
}

/** The `epoch` at which each run stopped tells the rows apart by chance, and has more levels than what was varied. */
function soleSystemAmong(
  table: HeadedGrid,
  factors: readonly DesignFactor[],
): DesignFactor | undefined {
  const [first] = factors;
  return !first || isText(table, first.column)
    ? first
    : least(factors, ({ column }) => distinct(table, [column]));
}

/** An `id` or a `category` that no two models share is no test or item. */
function withoutSharedKind(factor: DesignFactor): DesignFactor {
  return factor.kind === "run" || factor.kind === "system"
    ? factor
    : { ...factor, kind: undefined };
}

function factorAt(table: HeadedGrid, column: number, model: readonly number[]): DesignFactor {
  const counts = rollup(
    gridRowNumbers(table, ROWS_COUNTED),
    (rows) => rows.length,
    (row) => model.map((each) => table.cellAt(row, each)).join("\n"),
    (row) => table.cellAt(row, column),
  );
  const [first, ...rest] = counts.values();
  const isAsFirst = (own: Map<string, number>): boolean =>
    own.size === first.size && [...own].every(([level, count]) => first.get(level) === count);
  const isBalanced = rest.length > 0 && rest.every(isAsFirst);
  const name = table.header[column];
  const isDate = holdsDates(table, column);
  const isOfRun = isDate || (NUMBERS_RUNS.test(words(name)) && !factorKindOf(name));
  // Runs that every model has alike are repeats by design.
  const isRepeat = isBalanced || countsRuns(table, column);
  const isOfTranslation =
    words(name) === "direction" && cellsOf(table, column).every((cell) => LANGUAGES.test(cell));
  const areItems = isBalanced && first.size >= FEWEST_ITEMS && MAY_NAME_ITEMS.test(words(name));
  const named = isOfTranslation ? "test" : (factorKindOf(name) ?? (areItems ? "item" : undefined));
  // A `prompt` may be a way of prompting. Written out, it is as likely the question of one item.
  const isWrittenOut =
    named === "system" && cellsOf(table, column).every((cell) => PROSE.test(cell));
  const kind =
    isDate || isWrittenOut ? undefined : isOfRun ? (isRepeat ? "run" : undefined) : named;
  return { column, kind, isOfRun, isDate, isBalanced, levels: first.size };
}

/** A `run` of 1, 2, 3 counts repeats, where an id or a name may stand for other settings. */
function countsRuns(table: HeadedGrid, column: number): boolean {
  return (
    /(^| )run$/.test(words(table.header[column])) &&
    repeats(table, [column]) &&
    cellsOf(table, column).every((cell) => /^(run[_ -]?)?\d\d?$/i.test(cell))
  );
}

function cellsOf(table: HeadedGrid, column: number): string[] {
  return gridRowNumbers(table, ROWS_SAMPLED)
    .map((row) => table.cellAt(row, column))
    .filter((cell) => !isMissing(cell));
}

/** Text, or numbers that each stand in several rows. */
function mayBeFactor(table: HeadedGrid, column: number): boolean {
  if (table.header[column] === "") return false;
  if (/^(score|result)$/.test(words(table.header[column])) && isText(table, column)) return false;
  if (words(table.header[column]) === "precision" && !isText(table, column)) return false;
  return isLabel(table, column) || 2 * distinct(table, [column]) <= table.height;
}

/** It is no score, whether or not the models share its values. */
function isLabel(table: HeadedGrid, column: number): boolean {
  const name = table.header[column];
  const cells = cellsOf(table, column);
  // As in 128, 256 and "256 with overlap". pandas writes 128.0.
  const areWhole = cells.every((cell) => /^\d+(\.0)?$/.test(cell) || !looksNumeric(cell));
  const kind = factorKindOf(name);
  const isFlag = cells.every((cell) => /^[01](\.0)?$/.test(cell));
  return (
    roleOfName(name.slice(name.lastIndexOf("/") + 1)) === "detail" ||
    (ITEM_NAME.test(words(name)) && /id$/i.test(name)) ||
    (areWhole && (kind === "run" || kind === "item" || NUMBERS_RUNS.test(words(name)))) ||
    (areWhole && !isFlag && 2 * new Set(cells).size <= cells.length) ||
    isText(table, column) ||
    holdsDates(table, column)
  );
}
