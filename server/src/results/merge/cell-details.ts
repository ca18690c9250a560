import { min, sort } from "d3-array";
import { unitNamed } from "../../base/units";
import type { ColumnTexts, ResultColumn } from "../types";
import type { ReadingPool } from "./pool";
import { mergeTexts, textSources } from "./texts";
import type { AlignedUnits } from "./units";

interface MergedFiles {
  readonly pool: ReadingPool;
  readonly aligned: AlignedUnits;
  /** For each input, the column of each key, and the model of each run. */
  readonly ofKey: readonly Uint32Array[];
  readonly ofRun: readonly (readonly number[])[];
  readonly models: readonly string[];
  readonly bases: ReadonlyMap<number, number>;
  readonly folder: string;
}

const FEWEST_MODELS = 3;

type CellDetails = Pick<ResultColumn, "unit" | "written" | "resolution" | "texts">;

/** What the cells of each column say besides their values: their unit, their rounding and their text. */
export function cellDetails(
  files: MergedFiles,
): (column: number, draft: { key: string; last: Int32Array }) => CellDetails {
  const { pool, aligned, ofKey, ofRun, models, bases, folder } = files;
  const sources = textSources(pool.inputs, ofKey, ofRun);
  const resolutions = resolutionsOf(files);
  const unitOf = (reading: number): string => {
    const { input, at } = pool.find(reading);
    const { units } = input.results;
    return units?.symbols[units.ofReading[at]] ?? "";
  };
  return (column, { key, last }) => {
    const [unit, cells] = [aligned.units.get(column), sources.get(column)];
    let texts: ColumnTexts | undefined;
    return {
      unit: unit && unitNamed(unit.symbol)?.kind !== "multiplier" ? unit.symbol : undefined,
      written: unit && { ...unit, unitsOf: (model) => pool.chain(last[model]).map(unitOf) },
      resolution: resolutions.get(column),
      texts: cells && (() => (texts ??= mergeTexts(key, cells, { models, bases, folder }))),
    };
  };
}

/**
 * That of the coarsest table. In a file of a few models, a figure may only have lost its final zeros.
 * So it counts as far as all that file's figures are coarse, or those of most such files.
 */
function resolutionsOf({ pool, ofKey }: MergedFiles): Map<number, number> {
  const coarsest = new Map<number, number>();
  const ofSmallFiles = new Map<number, number[]>();
  const take = (column: number, step: number): unknown =>
    coarsest.set(column, Math.max(step, coarsest.get(column) ?? 0));
  pool.inputs.forEach(({ results: { resolutions = [], runs } }, input) => {
    const finest = runs.length < FEWEST_MODELS ? finestOf(resolutions) : undefined;
    resolutions.forEach((step, key) => {
      if (step === undefined) return;
      const column = ofKey[input][key];
      take(column, finest ?? step);
      if (finest === undefined) return;
      const steps = ofSmallFiles.get(column) ?? [];
      if (steps.push(step) === 1) ofSmallFiles.set(column, steps);
    });
  });
  for (const [column, steps] of ofSmallFiles) take(column, sort(steps)[(steps.length - 1) >> 1]);
  return coarsest;
}

/** A lone figure shows nothing of how its file rounds. */
function finestOf(resolutions: readonly (number | undefined)[]): number {
  const steps = resolutions.filter((step) => step !== undefined);
  return steps.length > 1 ? (min(steps) ?? 0) : 0;
}
