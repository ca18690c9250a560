import { sum } from "d3-array";
import { quote } from "../../base/text";
import { allowing, remedy } from "../remedies";
import { isNines } from "../table/numbers";
import type { ResultProblem } from "../types";
import { allowsSetting } from "./input";
import { type ItemRun, sourceOfItem } from "./item-runs";

const PLACEHOLDER = "placeholder";
/** Losses, which are −1 beside wins of 1, are at least this share of the items. */
const FEWEST_LOSSES = 0.1;
const HIGHEST_RATING = 10;

/** A −1 or a 999 for "no result" would vanish into the mean. */
export function placeholderAmong(key: string, runs: readonly ItemRun[]): ResultProblem | undefined {
  const value = placeholderIn(runs);
  if (value === undefined) return undefined;
  const holder = runs.find(
    ({ input, items }) => !allowsSetting(input, PLACEHOLDER) && items.scores.includes(value),
  );
  if (!holder) return undefined;
  const { entry, options } = holder.input;
  return {
    code: "bad-results",
    severity: "error",
    message: `${quote(holder.model)} has ${value} for an item of ${quote(key)}, which would count in its mean. If it stands for no result, list it under \`missing_values\`. If it is real, write \`allow: ${PLACEHOLDER}\` on the entry.`,
    entry,
    at: sourceOfItem(holder, holder.items.scores.indexOf(value)),
    remedies: [
      remedy(
        { missing_values: [...(options.missing_values ?? []), value] },
        `${value} is no result`,
      ),
      allowing(options, [PLACEHOLDER], `${value} is a score`),
    ],
    keys: [key],
    isOfValues: true,
  };
}

function placeholderIn(runs: readonly ItemRun[]): number | undefined {
  const below = strayAmong(runs, (score) => score < 0);
  const isLoss = below?.value === -1 && below.share >= FEWEST_LOSSES;
  if (below && !isLoss && /^-(1|9+)$/.test(String(below.value))) return below.value;
  const above = strayAmong(runs, (score) => score > HIGHEST_RATING);
  return above && above.share < 1 && isNines(above.value) ? above.value : undefined;
}

/** The one value that lies outside, and its share of the items. Undefined if there are none or several. */
function strayAmong(
  runs: readonly ItemRun[],
  isOutside: (score: number) => boolean,
): { value: number; share: number } | undefined {
  let value: number | undefined;
  let count = 0;
  for (const { items } of runs) {
    for (const score of items.scores) {
      if (!isOutside(score)) continue;
      if (score !== (value ??= score)) return undefined;
      count++;
    }
  }
  return value === undefined
    ? undefined
    : { value, share: count / sum(runs, ({ items }) => items.scores.length) };
}
