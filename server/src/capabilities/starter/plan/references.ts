import { groups } from "d3-array";
import { namesOf, quote } from "../../../base/text";
import type { ShortCause } from "../../../results/types";
import type { Evidence } from "../evidence/evidence";
import { rankColumnOf } from "../evidence/order";
import { humanRows, referenceRows } from "../evidence/reference-rows";
import { shortModels } from "../evidence/short-rows";
import { rowsOfOtherSplits } from "../evidence/split-rows";
import { summaryFiles } from "../evidence/summary-files";
import { untestedRows } from "../evidence/untested";
import type { Answers, Question } from "../protocol";

const REFERENCES_ID = "references";
/** A comment, and what follows the name of one model and those of several. */
const SHORT: Record<ShortCause, readonly [string, string, string]> = {
  status: [
    "its run did not finish",
    "is from a run that did not finish",
    "are from runs that did not finish",
  ],
  items: [
    "it was tested on only part of the items",
    "was tested on only part of the items",
    "were tested on only part of the items",
  ],
};

/** Rows that are references, or hold no result that compares with the rest. */
export interface References {
  readonly question: Question;
  /** Those that do not compete, by position. */
  readonly rows: readonly number[];
  /** By row, for a comment. */
  readonly reasons: ReadonlyMap<number, string>;
}

/** Some rows that are kept out for one reason. */
interface Apart {
  readonly rows: readonly number[];
  readonly comment: string;
  /** What follows the name of one, and those of several. */
  readonly says: readonly [string, string];
}

/** Undefined if there are none, or the table itself gives them a rank. */
export function planReferences(evidence: Evidence, answers: Answers): References | undefined {
  const { table, facts } = evidence;
  const ranks = rankColumnOf(facts.values())?.values;
  const reasons = new Map<number, string>();
  const sentences = rowsApart(evidence).flatMap(({ rows, comment, says }) => {
    const own = [...new Set(rows)].filter((row) => !(ranks && ranks[row] > 0) && !reasons.has(row));
    for (const row of own) reasons.set(row, comment);
    const names = own.map((row) => table.models[row]);
    return own.length > 0 ? `${namesOf(names, 3)} ${says[Number(own.length > 1)]}.` : [];
  });
  if (reasons.size === 0 || table.models.length - reasons.size < 2) return undefined;
  const chosen = answers[REFERENCES_ID] === "ranked" ? "ranked" : "apart";
  const question = {
    id: REFERENCES_ID,
    text: sentences.join(" "),
    options: [
      { value: "apart", label: "Rank only the others" },
      { value: "ranked", label: "Rank every row" },
    ],
    chosen,
  };
  return { question, rows: chosen === "apart" ? [...reasons.keys()] : [], reasons };
}

export function shortRunsRanked(evidence: Evidence, references?: References): string[] {
  const apart = new Set(references?.rows.map((row) => evidence.table.models[row]));
  return shortModels(evidence).flatMap(({ model }) => (apart.has(model) ? [] : model));
}

function rowsApart(evidence: Evidence): Apart[] {
  const { table } = evidence;
  const untested = untestedRows(evidence);
  const zeros = `no results: the scores and ${quote(untested?.count ?? "")} are 0`;
  return [
    {
      rows: [...referenceRows(table.models), ...humanRows(table)],
      comment: "a reference, not a model",
      says: ["seems to be a reference, not a model", "seem to be references, not models"],
    },
    {
      rows: rowsOfOtherSplits(table.models),
      comment: "a score on data that the models were tuned on",
      says: [
        "is a score on data that the models were tuned on",
        "are scores on data that the models were tuned on",
      ],
    },
    {
      rows: summaryFiles(evidence),
      comment: "it sums up the other files",
      says: ["only sums up the other files", "only sum up the other files"],
    },
    {
      rows: untested?.rows ?? [],
      comment: "it seems to have no results",
      says: [`seems to have ${zeros}`, `seem to have ${zeros}`],
    },
    ...groups(shortModels(evidence), ({ cause }) => cause).map(([cause, runs]): Apart => {
      const short = new Set(runs.map(({ model }) => model));
      const [comment, ...says] = SHORT[cause];
      const [one, several] = says.map((text) => `${text} (${quote(runs[0].column)})`);
      const rows = [...table.models.keys()].filter((row) => short.has(table.models[row]));
      return { rows, comment, says: [one, several] };
    }),
  ];
}
