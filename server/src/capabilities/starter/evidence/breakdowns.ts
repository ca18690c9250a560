import { sum } from "d3-array";
import { namesOf } from "../../../base/text";
import { type ColumnFacts, isBounded } from "./facts";
import { asScore, attribute, type Judgement } from "./judgement";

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
  const reason = `${namesOf(
    shares.map(({ key }) => key),
    2,
  )} add up to the whole`;
  const isUnknown = ({ cue, sign }: ColumnFacts): boolean => !cue && !sign;
  const isScore = ({ key }: ColumnFacts): boolean => judged.get(key)?.role === "score";
  // Beside `win_rate` the rest only make up the whole. Otherwise any of them may be what counts.
  const hasKnown = shares.some((facts) => isScore(facts) && !isUnknown(facts));
  for (const { key } of shares.filter((facts) => isScore(facts) && isUnknown(facts)))
    judged.set(key, hasKnown ? attribute(reason) : asScore(undefined, reason));
}

function addUpToWhole(shares: readonly ColumnFacts[]): boolean {
  if (shares.length < 2 || !shares.some(({ distinct }) => distinct >= FEWEST_ROWS)) return false;
  const slack = sum(shares, ({ step }) => step) / 2;
  const totals = shares[0].values.map((_, row) => sum(shares, ({ values }) => values[row]));
  return [1, 100].some(
    (whole) => 20 * slack < whole && totals.every((total) => Math.abs(total - whole) <= slack),
  );
}
