import type { Host } from "../../analysis/host";
import { resolve } from "../../base/paths";
import { portablePath } from "../../files";
import { describeSource, type ResultEntry } from "../../results";
import { openFileQuestion, withOffers } from "./file-questions";
import { missedModels } from "./finding/missed-models";
import { isBare, trialReader } from "./finding/reader";
import { findWayOutOnce } from "./finding/way-out";
import type { Answers } from "./protocol";
import { type NoStarter, refusalOf } from "./refusal";
import { readSources, type Sources } from "./sources";
import { writeDraft } from "./write";

/** The sources of a spec for these results, whose paths are absolute, or why there are none. */
export async function usableSources(
  given: readonly ResultEntry[],
  folder: string,
  host: Host,
  answers: Answers,
): Promise<Sources | NoStarter> {
  const entries = given.map((entry) => ({
    ...entry,
    path: portablePath(folder, entry.path) || ".",
  }));
  const sources = await readSources(entries, folder, host, answers);
  const refusal = await refusalOf(entries, sources, trialReader(folder, host));
  const open = refusal ? refusal.question : openFileQuestion(sources.questions);
  const isStuck =
    entries.length === 1 &&
    isBare(entries[0]) &&
    (refusal !== undefined || (open !== undefined && !open.isOfValues));
  const { offers = [], ungraded } = isStuck
    ? await findWayOutOnce(entries[0], sources.evidence.table, folder, host)
    : {};
  if (ungraded) return { problems: [ungraded], draft: writeDraft(entries) };
  const fault = refusal?.problems.find(({ severity }) => severity === "error");
  const place = fault?.at ? `${describeSource(fault.at, folder)}: ` : "";
  const question = withOffers(offers, open, place + (fault?.message ?? ""));

  const { [question?.id ?? ""]: answer, ...others } = answers;
  const chosen = question?.choices.find(({ title }) => title === answer);
  if (chosen) {
    // What was found so far, such as the table to read, is not found again once an option is given.
    const told = chosen.entries.map((entry) => ({ ...entry, path: resolve(folder, entry.path) }));
    return usableSources(told, folder, host, others);
  }
  if (refusal) return { ...refusal, question };
  const missed = await missedModels(entries, sources, host.files, folder);
  if (missed) return { problems: [missed], draft: writeDraft(sources.entries) };
  const questions = sources.questions.map((each) => (each === open && question) || each);
  return { ...sources, questions };
}
