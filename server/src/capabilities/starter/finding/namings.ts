import type { ResultOptions } from "../../../results";
import { patternOver, SEPARATORS, stepsOf } from "../../../results/path-names";

/** A way to take each file's model from its path. */
export interface Naming {
  readonly options: ResultOptions;
  /** Follows "each". */
  readonly meaning: string;
}

const GRIDS = [
  ["model", "test"],
  ["test", "model"],
];

/** What the steps of these paths, which are of one depth, may name. */
export function namingsOf(paths: readonly string[]): Naming[] {
  const steps = paths.map((path) => stepsOf(path).reverse());
  const areDistinct = (fromEnd: number): boolean =>
    new Set(steps.map((own) => own[fromEnd])).size === paths.length;
  // As in `law/law_atlas.csv`.
  const glue = SEPARATORS.find((each) =>
    steps.every(([name, folder]) => name.includes(folder + each)),
  );
  const shape = patternOver(paths, (fromEnd) => (fromEnd === 0 && glue ? `*${glue}?` : "?"));
  const differInTwo = shape.split("?").length === 3;
  // In `atlas/atlas_scores.csv` both name the model.
  const isGrid = differInTwo && (shape.endsWith("*") || !areDistinct(1));
  const grids = (isGrid ? GRIDS : []).map(([outer, inner]) => ({
    options: { path_names: shape.replace("?", `{${outer}}`).replace("?", `{${inner}}`) },
    meaning: `path names a ${outer} and then a ${inner}`,
  }));
  const options: ResultOptions = areDistinct(0)
    ? { model_from: "file" }
    : areDistinct(1)
      ? { model_from: "folder" }
      : { path_names: patternOver(paths, () => "{model}") };
  return [...grids, { options, meaning: "file is of one model" }];
}
