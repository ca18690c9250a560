import {
  describeSource,
  relevantProblems,
  repeatsEveryModel,
  type ResultProblem,
  type ValueSource,
} from "../results";
import { diagnostic, type Diagnostic, type FilePlace, type Related } from "../spec/diagnostics";
import type { ValueInputs } from "./inputs";

export function filePlace({ file, line, column }: ValueSource): FilePlace {
  return { file, line, column };
}

function isRepeat({ code, severity }: ResultProblem): boolean {
  return code === "duplicate-model" && severity === "warning";
}

function doubtsLayout({ isGuess, remedies = [] }: ResultProblem): boolean {
  return isGuess === true || remedies.some(({ options }) => options.layout !== undefined);
}

/** The faults of the result files that matter to the keys read, each on its `results` entry. */
export function resultFaults(inputs: ValueInputs, keysRead: readonly string[]): Diagnostic[] {
  const { spec, results } = inputs;
  // `each: "*"` would as gladly make metrics of the models.
  const takesAnyKey = spec.groups.some(({ each }) =>
    each?.patterns.some(({ text }) => text === "*"),
  );
  const guesses = takesAnyKey ? results.problems.filter(({ isGuess }) => isGuess) : [];
  // Ranking each run as a model would let the luckiest one lead.
  const ranksRuns = results.problems.some(isRepeat) && repeatsEveryModel(results);
  const isGrave = (problem: ResultProblem): boolean =>
    (ranksRuns && isRepeat(problem)) || (takesAnyKey && doubtsLayout(problem));
  const problems = results.problems.filter(({ isOfValues }) => !isOfValues);
  return [...guesses, ...relevantProblems({ problems }, keysRead)].map((problem) =>
    resultFault(inputs, isGrave(problem) ? { ...problem, severity: "error" } : problem),
  );
}

/** A fault in a result file, shown at `span` in the spec and at its own cell. */
export function resultFault(
  inputs: ValueInputs,
  { code, severity, message, entry, at, related, remedies, suggestions }: ResultProblem,
  span = inputs.spec.results[entry].span,
): Diagnostic {
  const { spec } = inputs;
  const data = remedies
    ? { entry: { span: spec.results[entry].span, remedies } }
    : suggestions && { paths: suggestions };
  if (!at) return diagnostic(code, span, message, { severity, data });
  const { located, ...details } = atCell(inputs, at, message);
  if (related) details.related.push({ place: filePlace(related), message: "The other value." });
  return diagnostic(code, span, located, { ...details, severity, data });
}

/** What shows a diagnostic at a cell of a result file, and its message with that place in front. */
export function atCell(
  { source }: ValueInputs,
  at: ValueSource,
  message: string,
): Pick<Diagnostic, "origin"> & { related: Related[]; located: string } {
  return {
    located: `${describeSource(at, source.folder ?? "")}: ${message}`,
    related: [{ place: filePlace(at), message: "In the result file." }],
    origin: { ...filePlace(at), message: at.within ? `${at.within}: ${message}` : message },
  };
}
