import { countOf } from "../../base/text";
import { relevantProblems, type ResultEntry, type ResultProblem } from "../../results";
import { SPEC_LIMITS } from "../../spec/limits";
import { UNDECIDED } from "../../spec/open-questions";
import { crossingOf } from "./evidence/crossed-names";
import { modelAmongScores, rowsOtherThanModels, scoredKeys } from "./evidence/rows";
import { openFileQuestion } from "./file-questions";
import { misreadingOf, unreadFigures } from "./misreading";
import type { Question } from "./protocol";
import { areNamesTold, isTold, type Sources } from "./sources";
import { writeDraft } from "./write";

/** Why the results allow no spec. */
export interface NoStarter {
  readonly problems: ResultProblem[];
  /** A spec that has those errors, to settle them in. */
  readonly draft?: string;
  /** Each answer gives another way to read the files. */
  readonly question?: Question;
}

export function refusalOf(
  given: readonly ResultEntry[],
  { entries, evidence, notes, questions }: Sources,
): NoStarter | undefined {
  const { table, judged, facts } = evidence;
  const error = (message: string, code: ResultProblem["code"] = "bad-results"): ResultProblem => ({
    code,
    severity: "error",
    message,
    entry: 0,
  });
  const problems = relevantProblems(table, facts.size > 0 ? [] : table.columns.keys());
  if (problems.some(({ severity }) => severity === "error"))
    return { problems, draft: writeDraft(entries) };
  if (facts.size === 0)
    return { problems: [...problems, error("These files hold no scores to make a spec from.")] };
  // A layout that was only inferred, from names like models', does not vouch for all the rows.
  const isAssumed =
    notes.has("layout") && entries.every(({ layout }) => String(layout) !== UNDECIDED);
  const isBelied =
    isAssumed &&
    (modelAmongScores(evidence) ?? crossingOf(evidence) ?? rowsOtherThanModels(evidence));
  const isSettled = isTold(entries) && !isBelied;
  const asked = openFileQuestion(questions);
  // No answer about a model's rows would make their cells readable.
  const mayMendCells = asked?.choices.every(({ options }) => !options.runs);
  const misread = isSettled ? undefined : misreadingOf(evidence, areNamesTold(given, entries));
  const misreading =
    misread ??
    (mayMendCells || given.some(({ layout }) => layout) ? undefined : unreadFigures(evidence));
  if (misreading) {
    const { text, advice, remedies } = misreading;
    const open = misread && asked;
    const options = remedies?.map(({ title }) => ({ value: title, label: title }));
    // What seems misread may only be the answer that is assumed for an open question.
    const opening = open && `${open.text} The first choice gives no leaderboard.`;
    return {
      problems: [{ ...error([opening, text, advice].filter(Boolean).join(" ")), remedies }],
      draft: writeDraft(entries),
      question: open ?? (options && { id: `reading ${text}`, text, options }),
    };
  }
  const scores = scoredKeys(judged).length;
  if (scores <= SPEC_LIMITS.nodes / 2) return undefined;
  const message = `These files would make ${countOf(scores, "metric")}, too many to start from. Name fewer files, or write the spec by hand.`;
  return { problems: [error(message, "limit")] };
}
