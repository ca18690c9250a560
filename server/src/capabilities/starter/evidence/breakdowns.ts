import { sum } from "d3-array";
import { namesOf } from "../../../base/text";
import { type ColumnFacts, isBounded } from "./facts";
import { attribute, type Judgement } from "./judgement";

// Shares that add up to the whole cannot all be better when higher, and their mean is the same for every model.

const FEWEST_ROWS = 3;
const SHARE = /%|(?<![a-z])(pct|percent(age)?|share|frac(tion)?|rate|ratio)(?![a-z])/i;

export function withoutBreakdown(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const own = columns.filter(
    ({ column, least, most }) => !column.parts && least >= 0 && most <= 100,
  );
  const scores = own.filter((facts) => isBounded(facts) && judged.get(facts.key)?.role === "score");
  const shares = [own.filter(({ key }) => SHARE.test(key)), scores].find(addUpToWhole) ?? [];
  const names = shares.map(({ key }) => key);
  for (const { key, cue, sign } of shares) {
    const { role, direction } = judged.get(key) ?? {};
    // Any one of them may be what counts, so only a question is left if nothing else does.
    if (!cue && !sign && role === "score" && direction !== "lower")
      judged.set(key, attribute(`${namesOf(names, 2)} add up to the whole`, { isDoubtful: true }));
  }
}

function addUpToWhole(shares: readonly ColumnFacts[]): boolean {
  if (shares.length < 2 || !shares.some(({ distinct }) => distinct >= FEWEST_ROWS)) return false;
  const slack = sum(shares, ({ step }) => step) / 2;
  const totals = shares[0].values.map((_, row) => sum(shares, ({ values }) => values[row]));
  return [1, 100].some(
    (whole) => 20 * slack < whole && totals.every((total) => Math.abs(total - whole) <= slack),
  );
}
