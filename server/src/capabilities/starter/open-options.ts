import type { Remedy, ResultProblem } from "../../results";
import { remedy } from "../../results/remedies";
import { type Evidence, fileErrors, fileFailures } from "./evidence/evidence";
import { hasPlainScore } from "./evidence/judgement";
import { choosesTable } from "./evident-remedies";

// How a reader's problem is put as a question, and what is assumed until it is answered.

/** The option under which a warning is written out as a question. */
export function openOption({ code, remedies = [] }: ResultProblem): string {
  const own = ["layout", "header_row", "path_names"].find(
    (option) => option in remedies[0].options,
  );
  return own ?? (comparesUnlikeRows(code, remedies) ? "allow" : "runs");
}

export function comparesUnlikeRows(
  code: ResultProblem["code"],
  remedies: readonly Remedy[],
): boolean {
  return (
    code === "bad-results" &&
    remedies.some(({ options }) => options.key_column) &&
    remedies.some(({ options }) => options.allow)
  );
}

/** The answers take the place of a message's advice on which option to set. */
export function withoutAdvice(message: string): string {
  return message.replace(/(?<=\.) (?:Set|Run|Choose|Keep|Rename|Say|If)\b[^]*/, "");
}

/** The evidence to write a spec from, while the error that asks the question stands. */
export async function whileUnanswered(
  problem: ResultProblem,
  evidence: Evidence,
  read: (remedy: Remedy) => Promise<Evidence>,
): Promise<Evidence> {
  const assumed = await assumingAnswer(problem, read);
  // An answer for one file may not suit the others, whose errors would blame an option that nobody set.
  const known = new Set(fileErrors(evidence.table).map(({ message }) => message));
  const suitsAll =
    fileFailures(assumed.table) <= fileFailures(evidence.table) &&
    (!choosesTable(problem.remedies ?? []) ||
      fileErrors(assumed.table).every(({ message }) => known.has(message)));
  // Metrics for keys that only the answer makes would hide the question behind other errors.
  const isOfRepeats = problem.code === "conflicting-results";
  const addsKeys =
    (evidence.facts.size > 0 || (isOfRepeats && assumed.tests !== undefined)) &&
    [...assumed.facts.keys()].some((key) => !evidence.table.columns.has(key));
  if (suitsAll && !addsKeys) return withKnownTexts(assumed, evidence);
  // Values that disagree are no values, and the settings beside them would be scored in their place.
  return isOfRepeats || problem.code === "duplicate-model"
    ? read(remedy({ runs: "mean" }, ""))
    : evidence;
}

/** The evidence under the first answer that does not lead to another error of the same kind, or to a table with no score. */
async function assumingAnswer(
  { remedies = [], code }: ResultProblem,
  read: (remedy: Remedy) => Promise<Evidence>,
): Promise<Evidence> {
  let fallback: Evidence | undefined;
  for (const each of remedies) {
    const evidence = await read(each);
    const isAgain = evidence.table.problems.some(
      (other) => other.code === code && other.severity === "error" && other.remedies,
    );
    if (isAgain) continue;
    if (!choosesTable(remedies) || hasPlainScore(evidence.judged)) return evidence;
    fallback ??= evidence;
  }
  return fallback ?? read(remedies[0]);
}

/** Leaves out the texts that only the assumed answer gives, which the spec could not read. */
function withKnownTexts(assumed: Evidence, { facts, table }: Evidence): Evidence {
  if (facts.size === 0) return assumed;
  const known = [...assumed.judged].filter(
    ([key]) => assumed.facts.has(key) || table.columns.has(key),
  );
  return { ...assumed, judged: new Map(known) };
}
