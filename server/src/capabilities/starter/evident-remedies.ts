import { least } from "d3-array";
import { quote } from "../../base/text";
import { type Remedy, type ResultEntry, type ResultProblem, unnumbered } from "../../results";
import { looksLikeDate } from "../../results/dates";
import { asList } from "../../results/options";
import { reasonIn } from "../../results/remedies";
import { REPEATED_NAMES } from "../../results/table/runs";
import { words, namesTest } from "../../results/table/vocabulary";
import type { TableChoice, TableInFile } from "./alike-tables";
import { type Evidence, fileErrors, fileFailures, numberedRepeats } from "./evidence/evidence";
import { type ColumnFacts, isSorted } from "./evidence/facts";
import { areColumnsMeasures, areModelsMeasures, areRowsMeasures } from "./evidence/measure-names";
import { soundLikeMethods, namesKnownModel } from "./evidence/method-names";
import { hasMethodsAsScores, namesSystem, areColumnsModels } from "./evidence/model-names";
import { rankColumnOf } from "./evidence/order";
import { hasModelColumn } from "./evidence/rows";
import { areAllTests, mainTable, type Settled } from "./main-table";

// Which of the answers that a reader offers the files show to be right. Without one, `init` asks.

type ReadWith = (remedy: Remedy) => Promise<Evidence>;

/** A longer cell is a note or a dump of settings, and would make a poor part of a name. */
const LONGEST_LABEL = 100;
const LOADING = /^(use_accelerate|attn_implementation|use_flash_attention(_2)?)$/;
const NO_NAME = /^(n\/a|[-–—])$/i;
const DURATION = /^\d+:\d\d/;

/** What is evident, or else the answers to choose from. */
export async function evidentRemedy(
  problem: ResultProblem,
  evidence: Evidence,
  read: ReadWith,
): Promise<Settled | readonly TableChoice[]> {
  const { remedies = [], code } = problem;
  const offered = remedies.find(({ isEvident }) => isEvident);
  // In a folder, what one file shows may leave the others unreadable.
  const evident =
    offered && fileFailures((await read(offered)).table) <= fileFailures(evidence.table)
      ? offered
      : undefined;
  const ofRows = code === "duplicate-model" ? whatRowsAre(remedies, evidence) : undefined;
  // Whatever tells them apart, rows that each have a rank are entrants.
  const isOverruled =
    ofRows && evident && !namesEntrants(evident) && rankColumnOf(evidence.facts.values());
  if (evident && !isOverruled) return { remedy: evident, reason: reasonIn(evident) };
  if (ofRows) return ofRows;
  const asOne = code === "duplicate-model" ? remedies.find(allowsOnlyLoading) : undefined;
  if (asOne) return { remedy: asOne, reason: "this only says how the model was loaded" };
  const wide = remedies.find(({ options }) => options.layout === "wide");
  if (
    wide &&
    problem.isGuess &&
    evidence.table.models.length > 1 &&
    soundLikeMethods(evidence.table.models) &&
    !hasMethodsAsScores(evidence)
  )
    return { remedy: wide, reason: "the rows are named like models" };
  if (wide && problem.isGuess && evidence.table.models.length > 1 && areColumnsMeasures(evidence))
    return { remedy: wide, reason: "the columns are named like measures" };
  const turned = remedies.find(({ options }) => options.layout === "transposed");
  if (
    turned &&
    problem.isGuess &&
    areColumnsModels(evidence) &&
    !soundLikeMethods(evidence.table.models)
  )
    return { remedy: turned, reason: "the columns are named like models" };
  if (turned && code === "bad-results" && areRowsMeasures(evidence))
    return { remedy: turned, reason: "the rows are named like measures" };
  const balanced = remedies.find(({ isBalanced }) => isBalanced);
  if (balanced && namesTests(balanced, evidence))
    return { remedy: balanced, reason: "every model has the same rows under it" };
  const byPath =
    code === "conflicting-results"
      ? remedies.find(({ options }) => /^(\{test\}|[*/])+$/.test(options.path_names ?? ""))
      : undefined;
  if (byPath && areTests(await read(byPath))) return { remedy: byPath, reason: reasonIn(byPath) };
  const byFile = remedies.find(({ options }) => options.path_names && options.layout === "long");
  if (byFile && listsOnlyTests(evidence) && soundLikeMethods((await read(byFile)).table.models))
    return { remedy: byFile, reason: "the files are named like models, and their rows are tests" };
  const turnedByFile = byFile && areModelsMeasures(evidence) && (await read(byFile));
  if (
    turnedByFile &&
    !areModelsMeasures(turnedByFile) &&
    fileErrors(turnedByFile.table).length === 0
  )
    return { remedy: byFile, reason: "each file is a model, and its fields are measures" };
  if (code === "duplicate-model" || code === "conflicting-results") return remedies;
  if (!choosesTable(remedies)) return (await provedByTotal(problem, read)) ?? remedies;
  const tables: TableInFile[] = [];
  for (const remedy of remedies) tables.push({ ...(await read(remedy)), remedy });
  // The line of a table in one file says nothing of the other files of its folder.
  const isOfSeveral = tables.some(({ table }) =>
    fileErrors(table).some(({ at }) => at && at.file !== problem.at?.file),
  );
  return isOfSeveral ? remedies : mainTable(tables);
}

/** Two of `strategy` may as well have been tried with every classifier. */
function namesTests({ options }: Remedy, evidence: Evidence): boolean {
  const { models } = evidence.table;
  const levels = [...new Set(labelsOf(String(asList(options.key_column).at(-1)), evidence))];
  const areModelsPlain =
    hasModelColumn(evidence.table) ||
    soundLikeMethods(models) ||
    new Set(models.map(unnumbered)).size >= levels.length;
  return areModelsPlain && 2 * levels.filter(namesKnownModel).length <= levels.length;
}

/** Files are held to the same signs as the tables within one file. None may be left out. */
function areTests({ tests = [] }: Evidence): boolean {
  const tables = tests.map((test) => {
    const title = test.prefix.slice(0, -1);
    return { ...test, remedy: { title, tableName: title, options: {} } };
  });
  // Under a bare `name`, the rows may as well be the tests, and the files the models.
  const listsModels = ({ table: { read, models } }: Evidence): boolean =>
    soundLikeMethods(models) ||
    read.every(({ modelColumns = [] }) =>
      modelColumns.some((name) => namesSystem(name) && words(name) !== "name"),
    );
  return tables.length > 1 && tables.every(listsModels) && areAllTests(tables);
}

function listsOnlyTests({ table: { read, models } }: Evidence): boolean {
  return (
    !soundLikeMethods(models) &&
    read.every(({ modelColumns = [] }) => modelColumns.length === 1 && namesTest(modelColumns[0]))
  );
}

export function choosesTable(remedies: readonly Remedy[]): boolean {
  return remedies.every(({ options }) => options.sheet ?? options.header_row);
}

/** Whether the rows of one name are runs, different systems or different tests, where no header says. */
function whatRowsAre(remedies: readonly Remedy[], evidence: Evidence): Settled | undefined {
  const { table, facts, judged } = evidence;
  const asModels = remedies.find(namesEntrants);
  const asRuns = plainestWith("mean", remedies);
  const asNumbered = remedies.find(({ options }) => asList(options.allow).includes(REPEATED_NAMES));
  const rowOf = new Map(table.models.map((name, row) => [name, row]));
  const isCopy = (name: string, row: number): boolean => {
    const first = rowOf.get(unnumbered(name)) ?? -1;
    return [...facts.values()].every(
      ({ key, values }) =>
        judged.get(key)?.role !== "score" || Object.is(values[row], values[first]),
    );
  };
  if (asRuns && !asModels && table.models.every(isCopy))
    return { remedy: asRuns, reason: "the rows of a model have the same scores" };

  const name = String(asList(asModels?.options.model_column).at(-1));
  const labels = labelsOf(name, evidence);
  if (asModels && !asRuns && labelsEachRow(labels, evidence))
    return { remedy: asModels, reason: `each row has its own ${quote(name)}` };
  if (asModels && !asRuns && table.models.some((model) => NO_NAME.test(unnumbered(model))))
    return { remedy: asModels, reason: `some rows are named only by their ${quote(name)}` };
  const isFit = (label: string): boolean => label.length <= LONGEST_LABEL && !DURATION.test(label);
  const named = labels.every(isFit) ? asModels : undefined;
  const asEntrants = named ?? asNumbered;
  // The luckiest run must not lead, unless the table itself gives each a rank, or only a few names recur with nothing to tell why.
  const areFew = 4 * numberedRepeats(table) < table.models.length;
  const areEntrants =
    asRuns && (asModels || !areFew) ? rankColumnOf(facts.values()) : ranksRows(evidence);
  return asEntrants && areEntrants
    ? { remedy: asEntrants, reason: "the table ranks its rows against each other" }
    : undefined;
}

/** The answer that joins the runs in this way, and does the least besides. */
export function plainestWith<Answer extends Remedy>(
  runs: ResultEntry["runs"],
  remedies: readonly Answer[],
): Answer | undefined {
  const joining = remedies.filter(({ options }) => runs && options.runs === runs);
  return least(joining, ({ options }) => Object.keys(options).length);
}

function allowsOnlyLoading({ options }: Remedy): boolean {
  const names = asList(options.allow);
  return names.length > 0 && names.every((name) => LOADING.test(name));
}

function namesEntrants({ options }: Remedy): boolean {
  return Object.keys(options).join() === "model_column";
}

function labelsOf(key: string, { table }: Evidence): string[] {
  return (table.columns.get(key)?.texts?.().cells ?? []).map((cell) => cell?.text ?? "");
}

/** Tests and repeats are shared among models, so a label that each row has to itself names the row. One such as `rater_7` only numbers it. */
function labelsEachRow(labels: readonly string[], { table }: Evidence): boolean {
  const isOwnName = (label: string): boolean =>
    /\p{L}{2}/u.test(label) && label.length <= LONGEST_LABEL && !looksLikeDate(label);
  const areModelsSeveral = new Set(table.models.map(unnumbered)).size > 1;
  const areSerial = new Set(labels.map((label) => label.replace(/\d+$/, ""))).size === 1;
  const areOwn = labels.every(isOwnName) && new Set(labels).size > 0.8 * labels.length;
  return areModelsSeveral && areOwn && !areSerial;
}

function ranksRows({ facts, judged }: Evidence): boolean {
  const sorts = (each: ColumnFacts): boolean =>
    judged.get(each.key)?.role === "score" && (isSorted(each, 1) || isSorted(each, -1));
  return rankColumnOf(facts.values()) !== undefined || [...facts.values()].some(sorts);
}

/** The one remedy under which the table's total follows from the cells in question, as for `a/b`. */
async function provedByTotal(
  { remedies = [], keys }: ResultProblem,
  read: ReadWith,
): Promise<Settled | undefined> {
  let best: { remedy: Remedy; support: number } | undefined;
  for (const remedy of keys ? remedies : []) {
    if (remedy.options.part === undefined && remedy.options.plain_numbers === undefined) continue;
    const { rules, main } = (await read(remedy)).totals;
    const rule = main && rules.get(main.key);
    if (rule && !rule.isApproximate && rule.support > (best?.support ?? 0))
      best = { remedy, support: rule.support };
  }
  return best && { remedy: best.remedy, reason: "this gives the table's own total" };
}
