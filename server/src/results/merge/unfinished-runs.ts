import { quote } from "../../base/text";
import { words } from "../table/vocabulary";
import type { CountedReading } from "./described";
import type { Shortfall } from "./shortfall";

const FINISHED = /^(finished|completed?|done|ok)$/;
const SUCCEEDED = /^(success(ful)?|succeeded)$/;
const UNFINISHED =
  /^(crashed|killed|aborted|cancell?ed|interrupted|running|in progress|incomplete|partial|pruned|oom)$/;
/** Beside `success`, these may be how the model did on a task, which is a result. */
const FAILED = /^(fail(ed|ure)?|error(ed)?|time ?out|timed out)$/;

/** The values whose `status` says that the run did not end, where others' did. */
export function unfinishedRuns(all: readonly CountedReading[]): Shortfall[] {
  const stated = all.flatMap((of) => {
    const descriptor = of.descriptors.find(({ textOf }) => textOf(of.at) !== "");
    return descriptor ? { of, descriptor, text: descriptor.textOf(of.at) } : [];
  });
  const texts = [...new Set(stated.map(({ text }) => text))];
  const like = (pattern: RegExp): string[] => texts.filter((text) => pattern.test(words(text)));
  const [finished] = like(FINISHED);
  if (finished === undefined && like(SUCCEEDED).length === 0) return [];
  const faulty = new Set([...like(UNFINISHED), ...(finished === undefined ? [] : like(FAILED))]);
  return stated
    .filter(({ text }) => faulty.has(text))
    .map(({ of, descriptor, text }) => ({
      of,
      descriptor,
      isGrave: true,
      cause: "status",
      says: `is from a run whose ${quote(descriptor.name)} is ${quote(text)}, and would be ranked against finished runs`,
    }));
}
