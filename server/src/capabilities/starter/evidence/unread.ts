import { basename } from "../../../base/paths";
import type { Evidence } from "./evidence";
import { textsOf } from "./facts";
import { hasPlainScore } from "./judgement";
import { isScoreKind, nameCue, totalInName } from "./names";
import { isSuccess } from "./successes";

// Columns whose figures cannot be read, where scoring the rest in their place would mislead.

type Unread = [key: string, cell: string];

/** As in `{ R1: 0.56 }` or `1;0;1/3`, and unlike the precision `fp16` or `4.5 bpw`. */
const FIGURES = /[:=[(] ?-?\d+\.\d|^\d+(\.\d+)? ?[;/|] ?\d/;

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

/** One that is named like a score or is a long table's value, if no other column is plainly a score. */
export function unreadScore({ table, facts, judged }: Evidence): Unread | undefined {
  if (hasPlainScore(judged) || [...facts.values()].some(isSuccess)) return undefined;
  const { valueColumn } = table.read[0];
  for (const column of table.columns.values()) {
    const { key } = column;
    if (facts.has(key)) continue;
    const name = valueColumn && !key.includes("/") ? valueColumn : key;
    const cue = nameCue(basename(name));
    if (name === key && (!isScoreKind(cue?.kind) || cue?.isBenchmark)) continue;
    const isMeasure = cue?.kind === "proportion" && cue.word !== "precision";
    const hasFigure = (text: string): boolean =>
      FIGURES.test(text) || (isMeasure && /^\d/.test(text));
    const cells = textsOf(column);
    if (cells.length > 0 && cells.every(hasFigure)) return [name, cells[0]];
  }
  return undefined;
}
