import { portablePath } from "../../../base/paths";
import { oneOrList } from "../../../results/options";
import { looksNumeric } from "../../../results/table/numbers";
import { factorKindOf, holdsScores, namesTest } from "../../../results/table/vocabulary";
import { crossingOf } from "../evidence/crossed-names";
import type { Evidence } from "../evidence/evidence";
import { rowsWith } from "../evidence/facts";
import { modelsInLabels } from "../evidence/header-models";
import { soundLikeMethods, soundsLikeMethod } from "../evidence/method-names";
import { namesSystem } from "../evidence/model-names";
import { nameCue } from "../evidence/names";
import { listsItems } from "../evidence/rows";
import { type FoundScores, tableAt, type TrialReader } from "./reader";

const ROWS_SAMPLED = 200;

/** For a table whose rows are tests or items, and whose scores are all named like `bert_acc`. */
export async function modelsInHeader(
  evidence: Evidence,
  reader: TrialReader,
): Promise<FoundScores | undefined> {
  const { read } = evidence.table;
  if (read.length !== 1 || read[0].modelColumns?.some(namesSystem)) return undefined;
  const table = await tableAt(read[0].path, reader);
  if (!table) return undefined;
  const [corner] = table.header;
  const areItems = factorKindOf(corner) === "item" || listsItems(evidence);
  if (!namesTest(corner) && !areItems) return undefined;
  const rows = table.rows.slice(0, ROWS_SAMPLED);
  const numeric = table.header.filter(
    (_, at) => at > 0 && rows.some((row) => looksNumeric(row[at])),
  );
  const joined = modelsInLabels(numeric);
  if (!joined) return undefined;
  const isShown =
    2 * joined.models.filter(soundsLikeMethod).length >= joined.models.length &&
    numeric.every(
      (name) => joined.labels.has(name) || !holdsScores(name) || nameCue(name)?.kind === "count",
    ) &&
    (areItems || !rows.some(([label]) => soundsLikeMethod(label)));
  const path = portablePath(reader.folder, read[0].path);
  const entries = [{ path, header_measures: oneOrList([...joined.measures]) }];
  const notes = { header_measures: "the rest of each name is a model" };
  return isShown ? { entries, notes } : undefined;
}

/** For `{ group: { test: { model: score } } }`, whose columns are named like `xnli/atlas`. */
export async function modelsBelowTests(
  evidence: Evidence,
  reader: TrialReader,
): Promise<FoundScores | undefined> {
  const { read, models } = evidence.table;
  const isNested = read.length === 1 && read[0].isTransposed && read[0].corner === "";
  const crossing = isNested ? crossingOf(evidence) : undefined;
  if (!crossing || crossing.isAtEnd) return undefined;
  const tests = [...crossing.labels];
  const testOf = (row: number): string | undefined =>
    tests.find((test) => models[row].startsWith(`${test}/`));
  // Variants of a model would be measured on the same things.
  const areApart = [...evidence.facts.values()].every(
    (facts) => new Set(rowsWith([facts]).map(testOf)).size < tests.length,
  );
  const path = portablePath(reader.folder, read[0].path);
  const entries = [{ path, header_measures: tests, key_column: "" }];
  const notes = { header_measures: "the rest of each name is a model" };
  const isShown =
    (areApart || crossing.areTests) && soundLikeMethods((await reader.load(entries)).models);
  return isShown ? { entries, notes } : undefined;
}
