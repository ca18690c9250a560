import { cross } from "d3-array";
import { namesInPath, patternOver, SEPARATORS, stepsOf } from "../path-names";
import { remedy } from "../remedies";
import { soundsLikeKey, soundsLikeModel } from "../table/orientation";
import { namesModel, words } from "../table/vocabulary";
import type { Remedy } from "../types";
import type { Input } from "./input";

// Tables that disagree may be of different tests, or models, which only their paths name.

const ROWS_SAMPLED = 200;

/** For the files that have one value each of a model's key. */
export function pathRemedies(inputs: readonly Input[]): Remedy[] {
  const paths = [...new Set(inputs.map(({ path }) => path))];
  const { path_names: written, model_from } = inputs[0].options;
  if (written?.includes("{model}")) return withMoreOfPath(written, paths);
  if (inputs.some(({ format, options }) => format !== "table" || options.path_names)) return [];
  if (model_from === "folder" && patternOver(paths, () => "?") === "?")
    return [
      remedy({ path_names: "{model}/{test}" }, "the files are different tests"),
      asDifferentModels("{model}/{model}"),
    ];
  const rows = inputs.map(
    ({ results }) => new Set(results.runs.slice(0, ROWS_SAMPLED).map(({ model }) => model)),
  );
  if (rows.some((own) => own.has(""))) return [];
  // `{ "wer": { "law": 0.1 } }` has one row, and that is no model.
  const isTable = (own: Set<string>): boolean => own.size > 1 || [...own].every(soundsLikeKey);
  if (!rows.some(isTable)) return byPartOfName(paths);
  const path_names = rows.every(isTable) && patternOver(paths, () => "{test}");
  if (!path_names) return [];
  const asTests = remedy({ path_names }, "the tables are different tests");
  const [column = ""] = inputs[0].results.labels?.modelColumns ?? [];
  if (inputs.some(({ results }) => results.labels?.modelColumns?.some(namesModel))) {
    const mayBeItems = words(column) === "name" && ![...rows[0]].some(soundsLikeModel);
    return mayBeItems ? [asTests, asItemsOfModels(paths, column)] : [asTests];
  }

  const options = {
    path_names: patternOver(paths, () => "{model}"),
    layout: "long",
    ...(inputs[0].results.labels?.corner === "" && { key_column: "" }),
  } as const;
  const isEvident =
    paths.every((path) => soundsLikeModel(namesInPath(path, options)?.model ?? "")) &&
    ![...rows[0]].some(soundsLikeModel);
  const asModels = { ...remedy(options, "each table is of one model"), isEvident };
  return isEvident ? [asModels, asTests] : [asTests, asModels];
}

/** As in `atlas/dice.csv`, which has a row for each case under a bare `name`. */
function asItemsOfModels(paths: readonly string[], item_column: string): Remedy {
  const hasFolders = patternOver(paths, () => "?").startsWith("?/");
  const path_names = patternOver(paths, (fromEnd) =>
    fromEnd === 0 && hasFolders ? "{test}" : "{model}",
  );
  return remedy({ path_names, item_column }, "the paths name the models, and the rows are items");
}

/** What the pattern skips, and these paths differ in, becomes part of the model's name. */
function withMoreOfPath(pattern: string, paths: readonly string[]): Remedy[] {
  const steps = pattern.split("/").map((step, at, all) => {
    const differs = new Set(paths.map((path) => stepsOf(path).at(at - all.length))).size > 1;
    return differs && !step.includes("{test") ? "{model}" : step;
  });
  const path_names = steps.join("/");
  return path_names === pattern ? [] : [asDifferentModels(path_names)];
}

function asDifferentModels(path_names: string): Remedy {
  return { ...remedy({ path_names }, "they are different models"), partsModels: true };
}

/** As in `mmlu_atlas.json` and `arc_atlas.json`, which both name their model within. */
function byPartOfName(paths: readonly string[]): Remedy[] {
  const patterns = cross(SEPARATORS, ["{test}?*", "*?{test}"], (glue, shape) =>
    shape.replace("?", glue),
  );
  const labelsBy = (path_names: string): string[] =>
    paths.flatMap((path) => namesInPath(path, { path_names })?.test ?? []);
  const partsAll = (pattern: string): boolean =>
    new Set(labelsBy(pattern).filter((label) => /^\p{L}{2}/u.test(label))).size === paths.length;
  const areNamedAlike = new Set(paths.map((path) => stepsOf(path).at(-2))).size === 1;
  const path_names = areNamedAlike ? patterns.find(partsAll) : undefined;
  if (!path_names) return [];
  const isEvident = labelsBy(path_names).every((label) => soundsLikeKey(label));
  return [{ ...remedy({ path_names }, "the files are different tests"), isEvident }];
}
