import { basename } from "../../../base/paths";
import type { ResultsTable } from "../../../results";
import { namesFamily } from "../../../results/table/orientation";
import { words } from "../../../results/table/vocabulary";
import { distinctParts } from "./distinct-parts";
import { areOfSeveralFamilies } from "./method-names";

const QUALIFIERS =
  "(?: (?:humans?|experts?|performance|baselines?|annotators?|raters?|evaluation|eval|level|average|avg|mean|best|medium|worst|upper bound))*";
const REFERENCE = new RegExp(
  `^(?:humans? (?:oracle|\\p{L}+ book)|humans?|人类|人类专家|upper bound|ceiling|topline|ground truth|(?:gold|reference) (?:standard|answers?|solutions?|labels?))${QUALIFIERS}$`,
  "u",
);
/** As in `human_scores`. */
const OF_A_FILE = /(^|_)(results?|scores?|metrics|summary)(_|$)/i;
const ORACLE_RUN = "upper bound";
/** These also name a database, a tier or a model for one field. */
const MAY_BE_REFERENCE = new RegExp(`^(?:oracle|experts?|gold|reference)${QUALIFIERS}$`);
/** A column's name, and what its cells say of a person. */
const HUMAN_MARKS = [
  [/^(model )?(type|kind)$/, /^humans?( experts?| baseline)?$/],
  [/^(is ?)?human$/, /^(true|yes)$/],
];

/** The rows that show what can be reached, and are no model that anyone could choose. */
export function referenceRows(given: readonly string[]): number[] {
  const own = given.every((name) => OF_A_FILE.test(name)) ? distinctParts(given, "_") : given;
  // In `t5_human_scores`, what all the names share is the model.
  const models = areOfSeveralFamilies(own) ? own : given;
  const names = models.map(withoutDetails);
  const hasPlainOne = names.some((name) => REFERENCE.test(name));
  const isReference = (name: string, row: number): boolean => {
    const whole = models[row];
    // `Human / GPT-4o` is a team.
    if (REFERENCE.test(name)) return name === ORACLE_RUN || !namesFamily(whole);
    if (!MAY_BE_REFERENCE.test(name)) return false;
    const isBare = words(whole) === name;
    return hasPlainOne || (isBare && models.some(namesFamily));
  };
  return [...names.keys()].filter((row) => isReference(names[row], row));
}

/** What follows in brackets, or comes from another column, only qualifies it. */
function withoutDetails(name: string): string {
  // `Oracle: BM25` is BM25 with the answers at hand.
  if (/^oracle: /i.test(name)) return ORACLE_RUN;
  return words(name.replace(/ ?\(.*| \/ .*/, "").replace(/^\P{L}*system\//iu, ""));
}

/** The few rows that a column such as `type` or `is_human` shows to be people. */
export function humanRows({ columns, models }: ResultsTable): number[] {
  const marked = [...columns.values()].flatMap(({ key, texts }) => {
    const mark = HUMAN_MARKS.find(([name]) => name.test(words(basename(key))))?.[1];
    const cells = (mark && texts?.().cells) ?? [];
    return [...cells.keys()].filter((row) => mark?.test(words(cells[row]?.text ?? "")));
  });
  const rows = [...new Set(marked)];
  return 2 * rows.length < models.length ? rows : [];
}
