import { namesOf, quote } from "../../../base/text";
import type { Evidence } from "../evidence/evidence";
import { rankColumnOf } from "../evidence/order";
import { referenceRows } from "../evidence/reference-rows";
import { untestedRows } from "../evidence/untested";
import type { Answers, Question } from "../protocol";

const REFERENCES_ID = "references";

/** Rows that are references, or hold no result. */
export interface References {
  readonly question: Question;
  /** Those that do not compete, by position. */
  readonly rows: readonly number[];
  /** By row, for a comment. */
  readonly reasons: ReadonlyMap<number, string>;
}

/** Undefined if there are none, or the table itself gives them a rank. */
export function planReferences(evidence: Evidence, answers: Answers): References | undefined {
  const { table, facts } = evidence;
  const ranks = rankColumnOf(facts.values())?.values;
  const isUnranked = (row: number): boolean => !(ranks && ranks[row] > 0);
  const references = referenceRows(table.models).filter(isUnranked);
  const untested = untestedRows(evidence);
  const empty = (untested?.rows ?? []).filter(
    (row) => isUnranked(row) && !references.includes(row),
  );
  const reasons = new Map([
    ...references.map((row) => [row, "a reference, not a model"] as const),
    ...empty.map((row) => [row, "it seems to have no results"] as const),
  ]);
  if (reasons.size === 0 || table.models.length - reasons.size < 2) return undefined;
  const say = (rows: readonly number[], one: string, several: string): string[] => {
    const names = rows.map((row) => table.models[row]);
    return rows.length > 0 ? [`${namesOf(names, 3)} ${rows.length > 1 ? several : one}.`] : [];
  };
  const zeros = `no results: the scores and ${quote(untested?.count ?? "")} are 0`;
  const chosen = answers[REFERENCES_ID] === "ranked" ? "ranked" : "apart";
  const question = {
    id: REFERENCES_ID,
    text: [
      ...say(
        references,
        "seems to be a reference, not a model",
        "seem to be references, not models",
      ),
      ...say(empty, `seems to have ${zeros}`, `seem to have ${zeros}`),
    ].join(" "),
    options: [
      { value: "apart", label: "Rank only the others" },
      { value: "ranked", label: "Rank every row" },
    ],
    chosen,
  };
  return { question, rows: chosen === "apart" ? [...reasons.keys()] : [], reasons };
}
