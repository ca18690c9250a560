import { relevantProblems } from "../../results";
import type { Diagnostic } from "../../spec/diagnostics";
import { type Formula, formulasOf } from "../../spec/spec";
import { findModel } from "../../syntax/expression/evaluate";
import { namesUsed, subexpressions } from "../../syntax/expression/expression";
import type { ValueInputs } from "../inputs";
import { resultFault } from "../result-faults";
import type { Cells } from "./cells";
import type { Exclusion } from "./types";

/** The models that these name after `of`, as written. */
export function modelsReferredTo(formulas: readonly Pick<Formula, "expression">[]): string[] {
  return formulas
    .flatMap(({ expression }) => subexpressions(expression))
    .flatMap((part) => (part.kind === "of" ? part.model.text : []));
}

/** What keeps the models' values from being compared. A model is spared if nothing rests on its scores. */
export function faultsOfValues(
  inputs: ValueInputs,
  { plan, models, keysRead }: Cells,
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
  const problems = (spared.length > 0 && results.faultsWithout?.(spared)) || all;
  return relevantProblems({ problems }, keysRead).map((problem) => resultFault(inputs, problem));
}
