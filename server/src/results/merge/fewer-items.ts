import { groups, least, mean, median } from "d3-array";
import { grouped, quote } from "../../base/text";
import type { Descriptor, DescriptorKind } from "../descriptors";
import { NEARLY_ALL } from "../partial-runs";
import { roundingStep } from "../rounding";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

// A model that was tried on a few of the items may lead by luck, or because the hard ones were lost.

/** A reading, and how many items it may rest on. */
interface Sized {
  readonly of: CountedReading;
  readonly size: number;
  readonly descriptor?: Descriptor;
}

/** The plainest first. */
export const COUNTS: readonly DescriptorKind[] = ["items", "count", "amount"];
const FEWEST_ITEMS = 30;
/** Of the usual count. Between this and nearly all, a count only gets a warning. */
const TOO_FEW = 0.8;
/** That a score is a whole number of so many items by chance, at most. */
const UNLIKELY = 0.25;

/** The values over fewer items than most of the models share. */
export function fewerItems(all: readonly CountedReading[]): Shortfall[] {
  const sized = all.flatMap(sizeOf);
  // A model's folds need not be of one size.
  const models = groups(sized, ({ of }) => of.model).map(([, own]) => ({
    ...own[0],
    size: mean(own, ({ size }) => size) ?? 0,
  }));
  const usual = median(models, ({ size }) => size) ?? 0;
  const isShared = 2 * models.filter(({ size }) => size === usual).length > models.length;
  const short = models.filter(({ size }) => size < NEARLY_ALL * usual);
  if (usual < FEWEST_ITEMS || !isShared || short.length === 0) return [];
  const isProved = proofFrom(sized);
  return short.flatMap(({ of, size, descriptor }): Shortfall | [] => {
    const name = descriptor?.name ?? "n";
    const isOfItems = descriptor?.kind === "items" || isProved(size);
    if (!isOfItems && descriptor?.kind === "amount") return [];
    const [own, others] = [size, usual].map((count) => grouped(Math.round(count)));
    const says = isOfItems
      ? `rests on ${own} items (${quote(name)}), and that of most models on ${others}`
      : `may rest on fewer items: ${quote(name)} is ${own} for it, and ${others} for most models`;
    return { of, descriptor, says, cause: "items", isGrave: isOfItems && size < TOO_FEW * usual };
  });
}

/** By a count that is the value's own, or else the nearest. Harnesses and tables of items have checks of their own. */
function sizeOf(of: CountedReading): Sized | [] {
  const { input, at, descriptors } = of;
  if (input.format !== "table" || input.results.items) return [];
  const samples = input.results.samples?.[at] ?? NaN;
  const counts = descriptors
    .map((descriptor) => ({
      descriptor,
      size: Number(descriptor.textOf(at).replace(/[, ](?=\d{3}\b)/g, "")),
    }))
    .filter(
      ({ size }) =>
        Number.isInteger(size) && size > 0 && (Number.isNaN(samples) || size === samples),
    );
  const nearest = counts.filter(
    ({ descriptor }) => descriptor.folder === counts[0].descriptor.folder,
  );
  const count = least(nearest, ({ descriptor }) => COUNTS.indexOf(descriptor.kind));
  return count ? { of, ...count } : samples > 0 ? { of, size: samples } : [];
}

/** Whether the scores show that so many are items: 0.85 may be 17 of 20, and 0.86 may not. */
function proofFrom(sized: readonly Sized[]): (size: number) => boolean {
  const values = Float64Array.from(sized, ({ of }) => of.input.results.value[of.at]);
  const whole = [1, 100].find((top) => values.every((value) => value >= 0 && value <= top)) ?? NaN;
  const step = Math.max(roundingStep(values) / whole, 1e-5);
  const areShares = sized.every(({ size }, at) => {
    const right = (values[at] / whole) * size;
    return Math.abs(right - Math.round(right)) <= (0.5 + 1e-9) * step * size;
  });
  return (size) => areShares && step * size <= UNLIKELY;
}
