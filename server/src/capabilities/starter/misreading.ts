import { countOf, listOf, namesOf, quote } from "../../base/text";
import type { Remedy } from "../../results";
import { oneOrList } from "../../results/options";
import { crossingOf } from "./evidence/crossed-names";
import type { Evidence } from "./evidence/evidence";
import { type HeaderModels, modelsInGrid, modelsInLabels } from "./evidence/header-models";
import { liesInList } from "./evidence/nested";
import {
  hidesModels,
  modelAmongScores,
  rowsOtherThanModels,
  scoredKeys,
  unlikeRows,
  listsItems,
} from "./evidence/rows";
import { unreadScore, unreadTotal } from "./evidence/unread";

export interface Misreading {
  readonly text: string;
  /** What to do if none of the remedies is right. */
  readonly advice?: string;
  readonly remedies?: readonly Remedy[];
}

const ALL_THE_SAME = "Rank them all the same";
const AS_ONE = asWide("It is one model");
const IN_ROWS = asWide("The rows are models");
const IN_COLUMNS: Remedy = { title: "The columns are models", options: { layout: "transposed" } };

/** What shows that the files, as they are read, give no leaderboard of their models. */
export function misreadingOf(evidence: Evidence, isNamed: boolean): Misreading | undefined {
  const { table, judged } = evidence;
  const first = quote(table.models[0]);
  const rows = rowsOtherThanModels(evidence);
  const numeric = [...evidence.facts.keys()];
  const beside =
    rows && listsItems(evidence) ? (modelsInLabels(numeric) ?? modelsInGrid(numeric)) : undefined;
  if (beside) {
    const models = namesOf([...beside.models], 2);
    const text = `The rows seem to be ${rows}, such as ${first}. ${models} may be the models.`;
    return { ...inHeader(beside, asWide("No, rank the rows")), text };
  }
  if (rows)
    return {
      text: `The rows seem to be ${rows}, such as ${first}, and not models.`,
      advice:
        "Say how to read them with `section`, `header_row`, `layout`, `model_column`, `item_column` or `path_names`.",
      remedies: [asWide(ALL_THE_SAME)],
    };
  const unlike = unlikeRows(evidence);
  if (unlike)
    return {
      text: `These files do not make one table: nothing was measured on both ${listOf(unlike.map(quote))}. Name only the files that hold the models' scores.`,
    };
  const [label] = isNamed ? [] : (crossingOf(evidence)?.labels ?? []);
  if (label !== undefined)
    return {
      text: `Names such as ${first} seem to join a model and a test, since each model has one with ${quote(label)}. Give the tests a column of their own.`,
      remedies: [{ ...(table.read[0].isTransposed ? IN_COLUMNS : IN_ROWS), title: ALL_THE_SAME }],
    };
  const keys = scoredKeys(judged);
  const column = modelAmongScores(evidence);
  const isOfOne = !column && hidesModels(evidence);
  const joined = (column || isOfOne) && !keys.some(liesInList) ? modelsInLabels(keys) : undefined;
  if (joined) return inHeader(joined, table.models.length > 1 ? IN_ROWS : AS_ONE);
  if (column)
    return {
      text: `The columns seem to be the models, such as ${quote(column)}, and not the rows, such as ${first}.`,
      remedies: [IN_COLUMNS, IN_ROWS],
    };
  if (isOfOne)
    return {
      text: `This reads as one model with ${countOf(keys.length, "score")}, but may hold several.`,
      advice:
        "If it does, set `section` to the path of their list or map, or `header_measures` for names such as `bert_f1`.",
      remedies: [AS_ONE],
    };
  if (keys.length > 0 && keys.every((key) => liesInList(key) && judged.get(key)?.isCost))
    return {
      text: `These files hold no score, only details of single entries, such as ${quote(keys[0])}.`,
      advice: "Name the files that hold the scores.",
      remedies: [asWide("Rank by them all the same")],
    };
  return undefined;
}

/** The column that should rank the models, if its cells cannot be read. */
export function unreadFigures(evidence: Evidence): Misreading | undefined {
  const total = unreadTotal(evidence);
  const [key, cell] = (total ?? unreadScore(evidence))?.map(quote) ?? [];
  if (!key) return undefined;
  const { isTransposed, valueColumn } = evidence.table.read[0];
  const layout = isTransposed ? "transposed" : valueColumn ? "long" : "wide";
  const [what, each] = total ? ["the table's total", "the total"] : ["the score", "each figure"];
  return {
    text: `${key} seems to be ${what}, but cells such as ${cell} are not numbers. Give ${each} a column of its own.`,
    remedies: [{ title: "Score the other columns", options: { layout } }],
  };
}

function inHeader({ models, measures }: HeaderModels, otherwise: Remedy): Misreading {
  const options = { header_measures: oneOrList([...measures]) };
  return {
    text: `${namesOf([...models], 2)} are read as tests, but may be the models.`,
    remedies: [{ title: "They are the models", options }, otherwise],
  };
}

function asWide(title: string): Remedy {
  return { title, options: { layout: "wide" } };
}
