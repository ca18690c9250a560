import { basename, dirname } from "../../../base/paths";
import type { Evidence } from "./evidence";
import { type ColumnFacts, textsOf } from "./facts";
import { hasPlainScore } from "./judgement";
import { isScoreKind, nameCue, totalInName } from "./names";
import { isSuccess } from "./successes";

// Columns whose figures cannot be read, where scoring the rest in their place would mislead.

type Unread = [key: string, cell: string];

/** As in `{ R1: 0.56 }` or `1;0;1/3`, and unlike the precision `fp16` or `4.5 bpw`. */
const FIGURES = /[:=[(] ?-?\d+\.\d|^\d+(\.\d+)? ?[;/|] ?\d/;

/** As in `29.4 ± 1.6 @ 5`, which is a result under any name. */
const MEASURED = /^-?\d+\.\d+%? ?[±@(]/;

/** One that is called a total, if most of its cells start with a figure. */
export function unreadTotal({ table, facts, totals }: Evidence): Unread | undefined {
  for (const column of totals.main ? [] : table.columns.values()) {
    const { key } = column;
    if (facts.has(key) || totalInName(key.replace(/\s*[|/(].*/, "")) !== "whole") continue;
    const figures = textsOf(column).filter((text) => /^\d+\.\d+%? ?[|/(]/.test(text));
    if (2 * figures.length > table.models.length) return [key, figures[0]];
  }
  return undefined;
}

/** One that is named like a score, if no other column is plainly one. A long table's value, unless another is named like one. */
export function unreadScore({ table, facts, judged }: Evidence): Unread | undefined {
  const isKnown = (each: ColumnFacts): boolean => {
    const { role, isLastResort } = judged.get(each.key) ?? {};
    return isSuccess(each) || (role === "score" && !isLastResort && !!(each.cue ?? each.sign));
  };
  if ([...facts.values()].some(isKnown)) return undefined;
  const isScored = hasPlainScore(judged);
  const { valueColumn } = table.read[0];
  const readsValues = [...facts.values()].some(({ column }) => column.role !== "secondary");
  const tests = new Set([...facts.keys()].map(dirname));
  for (const column of table.columns.values()) {
    const { key } = column;
    if (facts.has(key)) continue;
    const name = valueColumn && (!key.includes("/") || tests.has(key)) ? valueColumn : key;
    if (isScored && (name === key || readsValues)) continue;
    const cue = nameCue(basename(name));
    const cells = textsOf(column);
    const measured = cells.filter((text) => MEASURED.test(text));
    if (2 * measured.length > table.models.length) return [name, measured[0]];
    if (name === key && (!isScoreKind(cue?.kind) || cue?.isBenchmark)) continue;
    const isMeasure = cue?.kind === "proportion" && cue.word !== "precision";
    const hasFigure = (text: string): boolean =>
      FIGURES.test(text) || (isMeasure && /^\d/.test(text));
    if (cells.length > 0 && cells.every(hasFigure)) return [name, cells[0]];
  }
  return undefined;
}
