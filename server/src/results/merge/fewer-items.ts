import { median } from "d3-array";
import { grouped, quote } from "../../base/text";
import { COUNTS, type Descriptor } from "../descriptors";
import { NEARLY_ALL } from "../partial-runs";
import { roundingStep } from "../rounding";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

// A model that was tried on a few of the items may lead by luck, or because the hard ones were lost.

/** How many items a reading may rest on. */
interface Sized {
  readonly reading: CountedReading;
  readonly size: number;
  readonly descriptor?: Descriptor;
}

const FEWEST_ITEMS = 30;
/** Of the usual count. Between this and nearly all, a count only gets a warning. */
const TOO_FEW = 0.8;
/** That a score is a whole number of so many items by chance, at most. */
const UNLIKELY = 0.25;

/** The values over fewer items than most of the models share. */
export function fewerItems(all: readonly CountedReading[]): Shortfall[] {
  const sized = all.map(sizeOf).filter((each) => each !== undefined);
  const models = meanByModel(sized);
  const usual = median(models, ({ size }) => size) ?? 0;
  const isShared = 2 * models.filter(({ size }) => size === usual).length > models.length;
  const short =
    isShared && usual >= FEWEST_ITEMS ? models.filter(({ size }) => size < NEARLY_ALL * usual) : [];
  if (short.length === 0) return [];
  const isProved = proofFrom(sized);
  const isOfItems = ({ descriptor, size }: Sized): boolean =>
    descriptor?.kind === "items" || isProved(size);
  const byReading = new Map(short.map((each) => [each.reading, each]));
  const describe: Shortfall["describe"] = (reading) => {
    const own = byReading.get(reading) ?? short[0];
    const name = quote(own.descriptor?.name ?? "n");
    const [size, others] = [own.size, usual].map((count) => grouped(Math.round(count)));
    const says = isOfItems(own)
      ? `rests on ${size} items (${name}), and that of most models on ${others}`
      : `may rest on fewer items: ${name} is ${size} for it, and ${others} for most models`;
    return { descriptor: own.descriptor, says };
  };
  const suspect = short.filter((each) => isOfItems(each) || each.descriptor?.kind !== "amount");
  return [true, false].map((isGrave) => ({
    cause: "items",
    isGrave,
    readings: suspect
      .filter((each) => isGrave === (isOfItems(each) && each.size < TOO_FEW * usual))
      .map(({ reading }) => reading),
    describe,
  }));
}

/** A model's folds need not be of one size. */
function meanByModel(sized: readonly Sized[]): Sized[] {
  const models: Sized[] = [];
  for (let [from, to] = [0, 0]; from < sized.length; from = to) {
    let total = 0;
    while (sized.at(to)?.reading.model === sized[from].reading.model) total += sized[to++].size;
    models.push(to - from > 1 ? { ...sized[from], size: total / (to - from) } : sized[from]);
  }
  return models;
}

/** By a count that is the value's own, or else the nearest. Harnesses and tables of items have checks of their own. */
function sizeOf(reading: CountedReading): Sized | undefined {
  const { input, at, descriptors } = reading;
  if (input.format !== "table" || input.results.items) return undefined;
  const samples = input.results.samples?.[at] ?? NaN;
  let best: Required<Sized> | undefined;
  for (const descriptor of descriptors) {
    if (best && descriptor.folder !== best.descriptor.folder) break;
    const size = Number(descriptor.textOf(at));
    if (!Number.isInteger(size) || size <= 0 || (samples > 0 && size !== samples)) continue;
    if (!best || COUNTS.indexOf(descriptor.kind) < COUNTS.indexOf(best.descriptor.kind))
      best = { reading, descriptor, size };
  }
  return best ?? (samples > 0 ? { reading, size: samples } : undefined);
}

/** Whether the scores show that so many are items: 0.85 may be 17 of 20, and 0.86 may not. */
function proofFrom(sized: readonly Sized[]): (size: number) => boolean {
  const values = new Float64Array(
    sized.map(({ reading: { input, at } }) => input.results.value[at]),
  );
  const whole = [1, 100].find((top) => values.every((value) => value >= 0 && value <= top)) ?? NaN;
  const step = Math.max(roundingStep(values) / whole, 1e-5);
  const areShares = sized.every(({ size }, at) => {
    const right = (values[at] / whole) * size;
    return Math.abs(right - Math.round(right)) <= (0.5 + 1e-9) * step * size;
  });
  return (size) => areShares && step * size <= UNLIKELY;
}
