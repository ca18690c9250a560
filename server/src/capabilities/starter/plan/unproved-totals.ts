import { max } from "d3-array";
import { quote } from "../../../base/text";
import type { Evidence } from "../evidence/evidence";
import type { Judgement } from "../evidence/judgement";
import { unprovedParts } from "../evidence/subtotals";
import type { Total } from "../evidence/totals";

/** Of a total with no rule and its likely parts, only one side counts. What a rule has `placed` stays. */
export function withoutUnprovedParts(
  { judged, facts }: Evidence,
  columns: Map<string, Judgement>,
  expanded: ReadonlyMap<string, Total>,
  placed: ReadonlySet<string>,
): void {
  const isScored = (key: string): boolean => columns.get(key)?.role === "score";
  const show = (keys: readonly string[], reason: string): void => {
    for (const key of keys)
      columns.set(key, { ...judged.get(key), role: "attribute", reason, isDoubtful: true });
  };
  const numeric = [...facts.keys()].filter((key) => !facts.get(key)?.column.parts);
  for (const key of numeric) {
    if (!isScored(key) && !expanded.has(key)) continue;
    const scores = numeric.filter(isScored);
    const parts = unprovedParts(key, scores, facts).filter((part) => !placed.has(part));
    // The total has its authors' weights, so it stands for its parts unless many models lack it.
    const fullest = max(parts, (part) => facts.get(part)?.count) ?? 0;
    const isKept = expanded.has(key) || (facts.get(key)?.count ?? 0) >= 0.75 * fullest;
    if (isKept) show(parts, `it seems to be part of ${quote(key)}`);
    else show([key], "it seems to be a total of other scores");
  }
}
