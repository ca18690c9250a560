import { disjoint, union } from "d3-array";
import { directionSign } from "../../base/direction";
import { countOf } from "../../base/text";
import { MOST_TABLES_OFFERED } from "../../results/remedies";
import { areMeasures } from "../../results/table/orientation";
import { namesTest, words } from "../../results/table/vocabulary";
import { asTests, type TableChoice, type TableInFile, titleAndLabel } from "./alike-tables";
import { fileErrors } from "./evidence/evidence";
import { hasPlainScore } from "./evidence/judgement";
import { soundLikeMethods } from "./evidence/method-names";
import { namesSystem } from "./evidence/model-names";
import { isScoreKind, nameCue } from "./evidence/names";
import { rankColumnOf } from "./evidence/order";
import { rowsOtherThanModels } from "./evidence/rows";
import { asSections } from "./sectioned-tables";

/** An answer that needs no asking, and why. */
export interface Settled {
  readonly remedy: TableChoice;
  readonly reason: string;
}

type Sign = [reason: string, holds: (table: TableInFile, all: readonly TableInFile[]) => boolean];

/** In words. A longer title is a sentence, which only mentions a score. */
const LONGEST_NAME = 6;

const ABOUT_DATA =
  /\b(statistics|composition|hyper-?\s?parameters?|settings|setup|config(uration)?)\b/i;

const OVERALL = /\b(overall|combined?|aggregated?)\b|`(full|all)`/i;
const MAIN =
  /leaderboard|\b(rankings?|standings|summary|comparison|comparative results|main|headline)\b/i;

/** These single out a table even among its like. The strongest first. */
const FIRM_SIGNS: Sign[] = [
  ["no other table scores several models", mayScoreModels],
  [
    "its title says that it has all the results",
    ({ remedy }) => /^all results$/i.test(remedy.tableName ?? ""),
  ],
  ["its title says that it is the overall result", titled(OVERALL)],
  ["its title says that it is the main result", titled(MAIN)],
  [
    "its title says that it covers all the tests",
    titled(/\bsummary (on|over|across) all (?!seeds|runs|folds)/i),
  ],
  [
    "its name says that it lists the models",
    ({ remedy }) => /(^|\/)((by|per)_?model|models)$/i.test(remedy.options.section ?? ""),
  ],
  [
    "the other tables repeat its numbers",
    (table, all) => table === all[0] && all.every((other) => repeats(other, table)),
  ],
];

const WEAK_SIGNS: Sign[] = [
  [
    "no other table has its models, or plainly scores others",
    (table, all) =>
      all.every((other) =>
        other === table
          ? hasPlainScore(table.judged)
          : other.facts.size > 0 &&
            !hasPlainScore(other.judged) &&
            disjoint(other.table.models, table.table.models) &&
            !soundLikeMethods(other.table.models),
      ),
  ],
  [
    "its title names a score, and no other's does",
    (table, all) =>
      namesScore(table) &&
      (table.remedy.tableName?.split(" ").length ?? 0) <= LONGEST_NAME &&
      all.every((other) => other === table || !(namesScore(other) || namesError(other))),
  ],
  [
    "it comes first, and no other table has ranks or a total",
    (table, all) =>
      table === all[0] && all.every((other) => isRanking(other) === (other === table)),
  ],
  [
    "its title speaks of results, and the others describe the data",
    (table, all) =>
      all.every((other) => titled(other === table ? /\bresults?\b/i : ABOUT_DATA)(other, all)),
  ],
  [
    "it comes first, and has many models, twice as many as any other",
    ({ table: { models, read } }, [first, ...others]) =>
      models === first.table.models &&
      models.length >= 10 &&
      // The columns beside `Dataset` may be its languages.
      (soundLikeMethods(models) || !read[0].isTransposed) &&
      others.every(
        ({ table }) => table.models.length > 0 && 2 * table.models.length <= models.length,
      ),
  ],
  [
    "it ranks the models, and no other table does",
    (table, all) =>
      rankColumnOf(table.facts.values()) !== undefined &&
      !titled(/lora/i)(table, all) &&
      all.every((other) => other === table || !isRanking(other)),
  ],
];

/** Of a file's sheets or tables, those to read: the one that the others only explain, or all. Failing that, the choices. */
export function mainTable(tables: readonly TableInFile[]): Settled | TableChoice[] {
  const remedies = tables.map(({ remedy }) => remedy);
  const scoring = tables.filter(mayScoreModels);
  const asOne = asSections(tables, scoring);
  if (asOne?.isEvident)
    return { remedy: asOne, reason: "the tables list different kinds of model" };
  const left = narrow(tables, FIRM_SIGNS);
  if ("reason" in left) return left;
  const together = asTests(scoring) ?? asTests(left);
  // There may be more tables than are offered.
  if (together && tables.length >= MOST_TABLES_OFFERED) return remedies;
  if (together?.isEvident && !hidesTest(tables, scoring)) {
    const unread = tables.length - 1 - (together.others?.length ?? 0);
    const rest = unread > 0 ? `, leaving ${countOf(unread, "other table")} unread` : "";
    return { remedy: together, reason: `each table is another test${rest}` };
  }
  const likeliest = narrow(left, WEAK_SIGNS);
  if ("reason" in likeliest) return likeliest;
  const likelyFirst = [...union(scoring, tables)].map(({ remedy }) => remedy);
  return [...likelyFirst, asOne, together].filter((choice) => choice !== undefined);
}

export function namesMainResult(title: string): boolean {
  return [OVERALL, MAIN].some((pattern) => pattern.test(title.replaceAll("_", " ")));
}

/** Whether each table is another test, and none sums up the others. */
export function areAllTests(tables: readonly TableInFile[]): boolean {
  const left = narrow(tables, FIRM_SIGNS);
  return !("reason" in left) && left.length === tables.length && !!asTests(tables)?.isEvident;
}

/** The one table that these signs single out, or else those that they leave. */
function narrow(
  tables: readonly TableInFile[],
  signs: readonly Sign[],
): Settled | readonly TableInFile[] {
  let left = tables;
  for (const [reason, holds] of signs) {
    const some = left.filter((table, _, all) => holds(table, all));
    // An ablation compares the variants of one model, whatever else its title says.
    const isAside = (table: TableInFile): boolean =>
      isAblation(table) && left.some((other) => !isAblation(other) && mayScoreModels(other));
    if (some.every(isAside)) continue;
    if (some.length === 1) return { remedy: some[0].remedy, reason };
    if (some.length > 0) left = some;
  }
  return left;
}

function isAblation(table: TableInFile): boolean {
  return /ablation/i.test(titleAndLabel(table));
}

/** `{ atlas: 0.8, birch: 0.7 }` reads as one model, and is a test too. */
function hidesTest(tables: readonly TableInFile[], scoring: readonly TableInFile[]): boolean {
  const models = new Set(scoring.flatMap(({ table }) => table.models));
  return tables.some(
    (each) => !scoring.includes(each) && [...each.facts.keys()].some((key) => models.has(key)),
  );
}

/** One that cannot be read as it stands is not ruled out. */
function mayScoreModels(candidate: TableInFile): boolean {
  const { table, judged, facts } = candidate;
  if (fileErrors(table).length > 0) return true;
  const scoresSeveral = [...judged].some(
    ([key, { role, isCost }]) => role === "score" && !isCost && (facts.get(key)?.count ?? 0) > 1,
  );
  return scoresSeveral && !rowsOtherThanModels(candidate) && !listsNoModels(candidate);
}

/** Such as one model's results by language, a list of settings, or the totals of another table. */
function listsNoModels({ table, facts }: TableInFile): boolean {
  const keys = [...facts.keys()];
  const areTotals = keys.length > 1 && keys.every((key) => /^(total|sum|average|mean)$/i.test(key));
  if (areTotals && table.read[0].isTransposed) return true;
  const [header, ...more] = table.read.at(0)?.modelColumns ?? [];
  if (!header || more.length > 0 || namesSystem(header) || soundLikeMethods(table.models))
    return false;
  // Columns of unknown name may be the models.
  return namesTest(header) ? areMeasures(keys) : words(keys.join()) === "value";
}

/** An outer heading singles out no table, but keeps those below it in the running, unless it has one of its own. */
function titled(pattern: RegExp): Sign[1] {
  const fits = (title: string): boolean => pattern.test(title.replaceAll("_", " "));
  return ({ remedy: { title, outerTitles = [] } }, all) =>
    fits(title) ||
    (all.some(({ remedy }) => fits(remedy.title)) &&
      outerTitles.some(
        (outer) => fits(outer) && all.every(({ remedy }) => remedy.tableName !== outer),
      ));
}

function namesScore({ remedy }: TableInFile): boolean {
  const cue = nameCue(remedy.title);
  // `fluency` is one aspect among those that the other titles may name.
  const isAspect = cue?.kind === "score" && !/score|quality/.test(cue.word);
  return isScoreKind(cue?.kind) && !cue?.isBenchmark && !isAspect;
}

function namesError({ remedy }: TableInFile): boolean {
  return directionSign({ names: [remedy.title] })?.kind === "error";
}

function isRanking({ totals, facts }: TableInFile): boolean {
  return !!totals.main || [...facts.values()].some(({ column }) => column.role === "rank");
}

/** A translation or an extract, which may add a mean of its own. */
function repeats(table: TableInFile, whole: TableInFile): boolean {
  const numbersOf = ({ facts }: TableInFile): Set<number> =>
    new Set([...facts.values()].flatMap(({ values }) => [...values.filter(Number.isFinite)]));
  const [own, known] = [[...numbersOf(table)], numbersOf(whole)];
  return own.length > 0 && own.filter((value) => known.has(value)).length >= 0.8 * own.length;
}
