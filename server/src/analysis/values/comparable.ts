import { groups } from "d3-array";
import { relevantProblems, type ResultProblem, type ResultsTable } from "../../results";
import type { Diagnostic } from "../../spec/diagnostics";
import { type Formula, formulasOf } from "../../spec/spec";
import { findModel } from "../../syntax/expression/evaluate";
import { namesUsed, subexpressions } from "../../syntax/expression/expression";
import type { ValueInputs } from "../inputs";
import { resultFault } from "../result-faults";
import type { Cells } from "./cells";
import type { Exclusion } from "./types";

const STILL_COUNTS =
  "Although `where` keeps it out, its scores count as long as `where` reads a metric or a formula, or `of` names it.";

/** The models that these name after `of`, as written. */
export function modelsReferredTo(formulas: readonly Pick<Formula, "expression">[]): string[] {
  return formulas
    .flatMap(({ expression }) => subexpressions(expression))
    .flatMap((part) => (part.kind === "of" ? part.model.text : []));
}

/** What keeps the models' values from being compared. A model is spared if nothing rests on its scores. */
export function faultsOfValues(
  inputs: ValueInputs,
  { plan, models, keysRead, keysScored }: Cells,
  excluded: readonly Exclusion[],
  inGates: readonly string[],
): Diagnostic[] {
  const { spec, results } = inputs;
  const all = results.problems.filter(({ isOfValues }) => isOfValues);
  if (all.length === 0) return [];
  const referred = [...inGates, ...modelsReferredTo(formulasOf(spec))].map((name) =>
    findModel(models, name),
  );
  const readsScores = spec.where.some(({ expression }) =>
    namesUsed(expression).some(({ text }) => {
      const measure = plan.named(text);
      return measure?.kind === "metric" || measure?.formula !== undefined;
    }),
  );
  const spared = excluded.flatMap(({ row, name }) =>
    readsScores || referred.includes(row) ? [] : name,
  );
  const problems =
    (spared.length > 0 && results.faultsWithout?.(withBases(spared, results))) || all;
  const out = new Set(excluded.map(({ name }) => name));
  const scored = new Set(keysScored);
  return relevantProblems(
    { problems: problems.map((problem) => byUse(problem, scored)) },
    keysRead,
  ).map((problem) => {
    const isOut = problem.short?.models.every((model) => out.has(model));
    const message = isOut ? `${problem.message} ${STILL_COUNTS}` : problem.message;
    return resultFault(inputs, { ...problem, message });
  });
}

/** A short run's latency may be shown, as long as it is not ranked. */
function byUse(problem: ResultProblem, scored: ReadonlySet<string>): ResultProblem {
  const { short, keys = [], narrowedTo } = problem;
  if (!short || !narrowedTo) return problem;
  const own = keys.filter((key) => scored.has(key));
  if (own.length > 0) return narrowedTo(own);
  return { ...problem, narrowedTo: (some) => ({ ...narrowedTo(some), severity: "warning" }) };
}

/** A model competes only through its variants, which take its values. */
function withBases(spared: readonly string[], { variantOf }: ResultsTable): string[] {
  const out = new Set(spared);
  const bases = groups(variantOf, ([, base]) => base).filter(([, own]) =>
    own.every(([name]) => out.has(name)),
  );
  return [...spared, ...bases.map(([base]) => base)];
}
