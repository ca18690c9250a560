import { countOf } from "../../base/text";
import { relevantProblems, type ResultEntry, type ResultProblem } from "../../results";
import { SPEC_LIMITS } from "../../spec/limits";
import { UNDECIDED } from "../../spec/open-questions";
import { entryWith, type TableChoice } from "./alike-tables";
import { crossingOf } from "./evidence/crossed-names";
import { modelAmongScores, rowsOtherThanModels, scoredKeys } from "./evidence/rows";
import { type FileQuestion, fileQuestion, openFileQuestion } from "./file-questions";
import type { TrialReader } from "./finding/reader";
import { type Misreading, misreadingOf, unreadFigures } from "./misreading";
import { areNamesTold, isTold, type Sources } from "./sources";
import { writeDraft } from "./write";

/** Why the results allow no spec. */
export interface NoStarter {
  readonly problems: ResultProblem[];
  /** A spec that has those errors, to settle them in. */
  readonly draft?: string;
  /** Each answer gives another way to read the files. */
  readonly question?: FileQuestion;
}

export async function refusalOf(
  given: readonly ResultEntry[],
  { entries, evidence, notes, questions }: Sources,
  reader: TrialReader,
): Promise<NoStarter | undefined> {
  const { table, judged, facts } = evidence;
  const asked = openFileQuestion(questions);
  const problems = relevantProblems(table, facts.size > 0 ? [] : table.columns.keys());
  const errors = problems.filter(({ severity }) => severity === "error");
  // The answers are those of one file, and would not suit the others.
  const question = errors.every(({ at }) => at?.file === errors[0].at?.file) ? asked : undefined;
  if (errors.length > 0) return { problems, draft: writeDraft(entries), question };
  if (facts.size === 0)
    return { problems: [...problems, error("These files hold no scores to make a spec from.")] };
  // A layout that was only inferred, from names like models', does not vouch for all the rows.
  const isAssumed =
    notes.has("layout") && entries.every(({ layout }) => String(layout) !== UNDECIDED);
  const isBelied =
    isAssumed &&
    (modelAmongScores(evidence) ?? crossingOf(evidence) ?? rowsOtherThanModels(evidence));
  const isSettled = isTold(entries) && !isBelied;
  // No answer about a model's rows would make their cells readable.
  const mayMendCells = asked?.choices.every(({ options }) => !options.runs);
  const misread = isSettled ? undefined : misreadingOf(evidence, areNamesTold(given, entries));
  const misreading =
    misread ??
    (mayMendCells || given.some(({ layout }) => layout) ? undefined : unreadFigures(evidence));
  if (misreading) {
    // What seems misread may only be the answer that is assumed for an open question.
    const isOpen = misread && asked && (await hasSoundAnswer(asked, given, reader));
    const refusal = isOpen
      ? { problems: [error(asked.text)], question: asked }
      : await refusalFor(misreading, entries, reader);
    return { ...refusal, draft: writeDraft(entries) };
  }
  const scores = scoredKeys(judged).length;
  if (scores <= SPEC_LIMITS.nodes / 2) return undefined;
  const message = `These files would make ${countOf(scores, "metric")}, too many to start from. Name fewer files, or write the spec by hand.`;
  return { problems: [error(message, "limit")] };
}

async function hasSoundAnswer(
  { choices }: FileQuestion,
  given: readonly ResultEntry[],
  reader: TrialReader,
): Promise<boolean> {
  for (const { entries } of choices) {
    const evidence = await reader.read(entries);
    if (evidence.facts.size > 0 && !misreadingOf(evidence, areNamesTold(given, entries)))
      return true;
  }
  return false;
}

async function refusalFor(
  { text, advice, remedies }: Misreading,
  entries: readonly ResultEntry[],
  reader: TrialReader,
): Promise<NoStarter> {
  const problem = error(advice ? `${text} ${advice}` : text);
  if (!remedies) return { problems: [problem] };
  const entriesOf = ({ options }: TableChoice): ResultEntry[] =>
    entries.map((entry) => entryWith(withoutUndecided(entry), options));
  const question = { id: `reading ${text}`, code: problem.code, text, options: remedies };
  return { problems: [problem], question: await fileQuestion(question, entriesOf, reader) };
}

function withoutUndecided(entry: ResultEntry): ResultEntry {
  const decided = Object.entries(entry).filter(([, value]) => value !== UNDECIDED);
  return { path: entry.path, ...Object.fromEntries(decided) };
}

function error(message: string, code: ResultProblem["code"] = "bad-results"): ResultProblem {
  return { code, severity: "error", message, entry: 0 };
}
