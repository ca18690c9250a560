import { isCopy, matchOf } from "../../../results/table/summary-arithmetic";
import { words } from "../../../results/table/vocabulary";
import type { Evidence } from "./evidence";
import { scoredFacts } from "./rows";

const SUMMARY_FILE = /^(best|max|average|avg|mean|overall)( (results?|scores?|metrics))?$/;

/** A file such as `best.json` that only sums up those beside it. Within a table, its reader finds such a row. */
export function summaryFiles(evidence: Evidence): number[] {
  const { models, read } = evidence.table;
  const scores = scoredFacts(evidence);
  const named = [...models.keys()].filter((row) => SUMMARY_FILE.test(words(models[row])));
  const others = [...models.keys()].filter((row) => !named.includes(row));
  const table = { columns: scores.length, valuesOf: (at: number) => scores[at].values };
  // One figure may match by chance, and a copy is rather the same model again.
  const sumsUp = (row: number): boolean =>
    (matchOf(table, row, others, ["mean or sum", "maximum or minimum"])?.columns ?? 0) > 1 &&
    !isCopy(table, row, others);
  return read.length > 1 && others.length > 1 ? named.filter(sumsUp) : [];
}
