import { greatest, groups, intersection } from "d3-array";
import { countOf } from "../../base/text";
import { MOST_TABLES_OFFERED } from "../../results/remedies";
import { soundsLikeKey } from "../../results/table/orientation";
import { words } from "../../results/table/vocabulary";
import { type TableChoice, type TableInFile, titleAndLabel } from "./alike-tables";
import { hasPlainScore } from "./evidence/judgement";
import { soundsLikeMethod } from "./evidence/method-names";

// A file may have one leaderboard in parts: the same columns, about different models.

const KIND_OF_MODEL = /\b(models|m?llms|vlms|open|closed|proprietary|baselines)\b|モデル|模型/i;
/** Such tables were measured on something else than the rest. */
const OTHER_TEST =
  /\b(legacy|previous|deprecated|ablations?|dev|subset|(test|validation) (set|data))\b/i;
const NAMES_DATA = /\b(evaluat|test|results|scores|data ?set|benchmark|corpus)/i;
const NO_NAME = /^(on|in|for|with|leaderboard|results)$/;
const FEWEST_FAMILIES = 3;
/** In words. */
const LONGEST_FAMILY = 3;

/** The choice to read the most tables that fit together so. It is evident only if it leaves out none that scores a model. */
export function asSections(
  tables: readonly TableInFile[],
  scoring: readonly TableInFile[],
): TableChoice | undefined {
  const candidates = tables.filter((each) => scoring.includes(each) || hasOneModel(each));
  const byColumns = groups(
    candidates.filter(({ facts }) => facts.size > 0),
    ({ facts }) => [...facts.keys()].join("\n"),
  );
  const [, parts = []] = greatest(byColumns, ([, alike]) => alike.length) ?? [];
  const models = parts.flatMap(({ table }) => table.models);
  // There may be more tables than are offered.
  if (
    parts.length < 2 ||
    new Set(models).size < models.length ||
    tables.length >= MOST_TABLES_OFFERED
  )
    return undefined;
  const [first, ...others] = parts.map(({ remedy }) => remedy);
  const areKinds = parts.every((each) => KIND_OF_MODEL.test(titleAndLabel(each)));
  return {
    title: `Read the ${countOf(parts.length, "table")} with the same columns as one`,
    options: first.options,
    others,
    isEvident:
      candidates.length === parts.length &&
      !parts.some((each) => OTHER_TEST.test(titleAndLabel(each))) &&
      (areKinds || areFamilies(parts)),
  };
}

function hasOneModel({ table: { models, read }, judged }: TableInFile): boolean {
  return models.length === 1 && read[0].namesModel && hasPlainScore(judged);
}

/** Whether most of three or more are titled after their own models, as "Whisper" is, and no title says much else. */
function areFamilies(tables: readonly TableInFile[]): boolean {
  const named = tables.filter((each) => {
    const own = titleWords(each).filter(soundsLikeMethod);
    return each.table.models.some((model) => intersection(words(model).split(" "), own).size > 0);
  });
  const isName = (each: TableInFile): boolean =>
    titleWords(each).length <= LONGEST_FAMILY &&
    !NAMES_DATA.test(each.table.read[0].caption ?? "") &&
    !titleWords(each).some((word) => NO_NAME.test(word) || soundsLikeKey(word));
  return named.length >= Math.max(FEWEST_FAMILIES, tables.length / 2) && tables.every(isName);
}

function titleWords({ remedy }: TableInFile): string[] {
  return words(remedy.tableName ?? "").split(" ");
}
