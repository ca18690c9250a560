import { quote } from "../../base/text";
import type { Descriptor } from "../descriptors";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

type Stated = Pick<CountedReading, "input" | "at" | "descriptors">;

const ENDED = /^(finished|ok|completed?|done|success(ful)?|succeeded)$/i;
const UNFINISHED =
  /^(crashed|killed|aborted|cancell?ed|interrupted|running|in.progress|incomplete|partial|pruned|oom)$/i;
const FAILED = /^(fail(ed|ure)?|error(ed)?)$/i;
/** Beside other words, or with a score of 0, `failed` may be how the model did on a task, which is a result. */
const OF_RUNS = /^(finished|ok)$/i;

function statusOf({ descriptors, at }: Stated): Descriptor | undefined {
  return descriptors.find((each) => each.textOf(at) !== "");
}

/** The values whose `status` says that the run did not end, where others' did. */
export function unfinishedAmong<T extends Stated>(all: readonly T[]): T[] {
  const texts = all.map((each) => statusOf(each)?.textOf(each.at) ?? "");
  const distinct = [...new Set(texts)];
  const like = (pattern: RegExp): Set<string> =>
    new Set(distinct.filter((text) => pattern.test(text)));
  if (like(ENDED).size === 0) return [];
  const [unfinished, failed] = [
    like(UNFINISHED),
    like(OF_RUNS).size > 0 ? like(FAILED) : undefined,
  ];
  return all.filter(
    ({ input, at }, index) =>
      unfinished.has(texts[index]) || (failed?.has(texts[index]) && input.results.value[at] !== 0),
  );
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
  return { cause: "status", isGrave: true, readings: unfinishedAmong(all), describe };
}

function describe(reading: CountedReading): ReturnType<Shortfall["describe"]> {
  const { descriptor, text } = describeStatus(reading);
  return {
    descriptor,
    says: `is from a run whose ${text}, and would be ranked against finished runs`,
  };
}
