import { rollup } from "d3-array";
import { quote } from "../../base/text";
import type { Descriptor } from "../descriptors";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

type Stated = Pick<CountedReading, "input" | "at" | "descriptors">;

/** Experiment trackers write this. Beside it, the other words are about the run, and not about how the model did. */
const FINISHED = /^finished$/i;
const STOPPED = /^(crashed|killed|cancell?ed|interrupted|running|in.progress|pruned|oom)$/i;
const CUT_SHORT = /^(aborted|incomplete|partial)$/i;
const FAILED = /^(fail(ed|ure)?|error(ed)?)$/i;
/** What a whole run is called, and what an unfinished one may then be. An agent's `partial` beside `success` is a result. */
const VOCABULARIES: readonly (readonly [whole: RegExp, unfinished: readonly RegExp[]])[] = [
  [/^(finished|ok)$/i, [STOPPED, CUT_SHORT, FAILED]],
  [/^(completed?|done)$/i, [STOPPED, CUT_SHORT]],
  [/^(success(ful)?|succeeded)$/i, [STOPPED]],
];

function statusOf({ descriptors, at }: Stated): Descriptor | undefined {
  return descriptors.find((each) => each.textOf(at) !== "");
}

/** The values whose `status` says that the run did not end, where others' did, and whether a tracker says so. */
export function unfinishedAmong<T extends Stated>(
  all: readonly T[],
): { unfinished: T[]; isTracked: boolean } {
  const texts = all.map((each) => statusOf(each)?.textOf(each.at) ?? "");
  const distinct = [...new Set(texts)];
  const has = (pattern: RegExp): boolean => distinct.some((text) => pattern.test(text));
  const patterns = VOCABULARIES.find(([whole]) => has(whole))?.[1] ?? [];
  const faulty = new Set(distinct.filter((text) => patterns.some((pattern) => pattern.test(text))));
  return { unfinished: all.filter((_, at) => faulty.has(texts[at])), isTracked: has(FINISHED) };
}

/** Such as "`status` is `crashed`". */
export function describeStatus(reading: Stated): { descriptor?: Descriptor; text: string } {
  const descriptor = statusOf(reading);
  return {
    descriptor,
    text: `${quote(descriptor?.name ?? "")} is ${quote(descriptor?.textOf(reading.at) ?? "")}`,
  };
}

export function unfinishedRuns(all: readonly CountedReading[]): Shortfall {
  const { unfinished, isTracked } = unfinishedAmong(all);
  const runs = rollup(
    isTracked ? [] : all,
    ({ length }) => length,
    ({ model }) => model,
  );
  // A failure that scores 0, or is one of a model's many tries, is counted as it should be.
  const isResult = ({ model, input, at }: CountedReading): boolean =>
    !isTracked && (input.results.value[at] === 0 || runs.get(model) !== 1);
  return {
    cause: "status",
    isGrave: true,
    readings: unfinished.filter((each) => !isResult(each)),
    describe,
  };
}

function describe(reading: CountedReading): ReturnType<Shortfall["describe"]> {
  const { descriptor, text } = describeStatus(reading);
  return {
    descriptor,
    says: `is from a run whose ${text}, while others finished`,
  };
}
