import type { Pacer } from "../base/pace";
import { findModel } from "../syntax/expression/evaluate";
import { normalizeAll } from "./columns";
import { scorerOf, type SpecScorer } from "./scorer";
import type { Measured } from "./stages/measure";
import type { Weighing } from "./stages/weigh";
import { modelsReferredTo, readCells, valuesOfPool, type RawValues } from "./values";

/** Models that do not compete, scored among themselves, so that they move nobody else's score. */
export interface Baselines {
  values: RawValues;
  scorer: SpecScorer;
}

/** For gates such as `coding >= coding of 'atlas'`, where `atlas` is kept out by `where`. */
export async function scoreBaselines(
  weighed: Measured & Weighing,
  pacer: Pacer,
): Promise<Baselines | undefined> {
  const { spec, values, suspects, cache } = weighed;
  const named = modelsReferredTo(spec.gates).flatMap(
    (name) => findModel(values.listed.models, name) ?? [],
  );
  const rows = [...new Set(named)]
    .filter((row) => !values.rows.includes(row))
    .sort((a, b) => a - b);
  if (rows.length === 0) return undefined;
  const pool = { rows, excluded: [], diagnostics: [], sound: true };
  const own = await pacer.run(valuesOfPool(spec, readCells(weighed), pool, cache));
  const { columns } = await pacer.run(normalizeAll(spec, own, suspects.unscorable, cache));
  return { values: own, scorer: await scorerOf({ ...weighed, values: own, columns }, cache) };
}
