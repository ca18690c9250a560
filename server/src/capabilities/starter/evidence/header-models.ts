import { greatest, group, rollup } from "d3-array";
import { directionSign, wordsOf } from "../../../base/direction";
import { dirname } from "../../../base/paths";
import { cutsOf, type JoinedLabel } from "../../../results/table/joined-labels";
import { soundsLikeMethod, soundsLikeVariant } from "./method-names";
import { nameCue, timeIn } from "./names";

/** Names such as `bert_acc`, `bert_f1`, `t5_acc` and `t5_f1`, taken apart. */
export interface HeaderModels {
  readonly models: readonly string[];
  readonly measures: readonly string[];
  /** The names that are of these models. */
  readonly labels: ReadonlySet<string>;
}

const MOST_LABELS = 400;
/** Any other word beside a measure's, such as `large`, is part of the model's name. */
const QUALIFIER =
  /^(norm|test|val|dev|cv|train|macro|micro|weighted|mean|avg|top|at|exact|rate|l|\d+)$/;

/** The models for which the most names give the same measures, if over half of all the names are theirs. */
export function modelsInLabels(labels: readonly string[]): HeaderModels | undefined {
  if (labels.length > MOST_LABELS) return undefined;
  const allCuts = labels.map(cutsOf);
  const cuts = labels.flatMap((label, at) => {
    const isNested = /^[^/]+\/[^/]+$/.test(label) && !mentionsMeasure(dirname(label));
    const fitting = allCuts[at].filter(
      ({ model, measure }) =>
        // Nested keys have said where the name ends.
        (isNested
          ? label === `${model}/${measure}` && mentionsMeasure(measure)
          : namesMeasure(measure)) && !mentionsMeasure(model),
    );
    const cut = greatest(fitting, ({ measure }) => measure.length);
    return cut ? { ...cut, label } : [];
  });
  const best = greatest(
    gridsOf(cuts).filter(({ models }) => models.length > 1),
    (cross) => cross.labels.size,
  );
  if (!best) return undefined;
  const isOwn = ({ model }: JoinedLabel): boolean => best.models.includes(model);
  // A measure that only some models have, as in `bert_cv_f1`, would otherwise make a model `bert_cv`.
  const measures = [...new Set(cuts.filter(isOwn).map(({ measure }) => measure))];
  // `bert_large` is rather another model.
  const isOwnMeasure = (cut: JoinedLabel): boolean =>
    isOwn(cut) &&
    !wordsOf(cut.measure).some((word) => word.length > 2 && soundsLikeVariant(word)) &&
    (mentionsMeasure(cut.measure) || !!timeIn(cut.measure));
  const own = new Set(labels.filter((_, at) => allCuts[at].some(isOwnMeasure)));
  return 2 * own.size > labels.length ? { models: best.models, measures, labels: own } : undefined;
}

/** The same by form alone, for a question: most names are made of one of a few starts, and one of a few endings. */
export function modelsInGrid(labels: readonly string[]): HeaderModels | undefined {
  if (labels.length > MOST_LABELS) return undefined;
  const cuts = labels.flatMap((label) => cutsOf(label).map((cut) => ({ ...cut, label })));
  const full = gridsOf(cuts).filter(
    (grid) =>
      grid.models.length > 1 && grid.measures.length > 1 && 2 * grid.labels.size > labels.length,
  );
  const likeness = (names: readonly string[]): number =>
    names.filter(soundsLikeMethod).length / names.length;
  const best = greatest(full, ({ models, measures }) => likeness(models) - likeness(measures));
  return best && likeness(best.models) > likeness(best.measures) ? best : undefined;
}

/** For each set of models, the measures that just those have. */
function gridsOf(cuts: readonly (JoinedLabel & { label: string })[]): HeaderModels[] {
  const grids = rollup(
    group(cuts, ({ measure }) => measure).values(),
    (byMeasure) => ({
      models: byMeasure[0].map(({ model }) => model),
      measures: byMeasure.map(([{ measure }]) => measure),
      labels: new Set(byMeasure.flat().map(({ label }) => label)),
    }),
    (own) => JSON.stringify(own.map(({ model }) => model).sort()),
  );
  return [...grids.values()];
}

function namesMeasure(part: string): boolean {
  return (
    // The 4 of `gpt-4_acc` is the model's.
    /^\p{L}/u.test(part) &&
    mentionsMeasure(part) &&
    wordsOf(part).every((word) => QUALIFIER.test(word) || mentionsMeasure(word))
  );
}

function mentionsMeasure(part: string): boolean {
  const cue = nameCue(part);
  const isCounted = cue?.kind === "count" || cue?.kind === "size";
  return (
    (cue !== undefined && cue.kind !== "setting" && (!cue.isWeak || isCounted)) ||
    directionSign({ names: [part] }) !== undefined
  );
}
