import { quote } from "../../base/text";
import type { Descriptor } from "../descriptors";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

type Stated = Pick<CountedReading, "input" | "at" | "descriptors">;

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

function statusText(reading: Stated): string {
  return statusOf(reading)?.textOf(reading.at) ?? "";
}

/** Of one model's runs, those that a tracker shows to have stopped, if another has `finished`. Other words may be how an agent did. */
export function stoppedAmong<T extends Stated>(runs: readonly T[]): T[] {
  const isTracked = runs.some((run) => /^finished$/i.test(statusText(run)));
  return isTracked ? runs.filter((run) => STOPPED.test(statusText(run))) : [];
}

/** Such as "`status` is `crashed`". */
export function describeStatus(reading: Stated): { descriptor?: Descriptor; text: string } {
  const descriptor = statusOf(reading);
  return {
    descriptor,
    text: `${quote(descriptor?.name ?? "")} is ${quote(statusText(reading))}`,
  };
}

/** The values whose `status` says that the run did not end, where others' did. */
export function unfinishedRuns(all: readonly CountedReading[]): Shortfall {
  const texts = all.map(statusText);
  const distinct = [...new Set(texts)];
  const patterns =
    VOCABULARIES.find(([whole]) => distinct.some((text) => whole.test(text)))?.[1] ?? [];
  const faulty = new Set(distinct.filter((text) => patterns.some((pattern) => pattern.test(text))));
  const readings = all.filter(({ model, input, at }, index) => {
    if (!faulty.has(texts[index])) return false;
    // A failure that scores 0, or is one of a model's many tries, is counted as it should be.
    const isAlone = all[index - 1]?.model !== model && all[index + 1]?.model !== model;
    return isAlone && (input.results.value[at] !== 0 || STOPPED.test(texts[index]));
  });
  return { cause: "status", isGrave: true, readings, describe };
}

function describe(reading: CountedReading): ReturnType<Shortfall["describe"]> {
  const { descriptor, text } = describeStatus(reading);
  return {
    descriptor,
    says: `is from a run whose ${text}, while others finished`,
  };
}
