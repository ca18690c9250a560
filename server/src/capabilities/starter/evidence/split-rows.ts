import { groups, min } from "d3-array";

/** The later a split, the less its scores say of unseen data. */
const SPLITS = [/^test$/i, /^(val|valid|validation|dev)$/i, /^train$/i];
const ENDING = /^(.+?)[\s_./(-]+([a-z]+)\)?$/i;

/** Rows such as `atlas_val` beside `atlas_test`, which are the same model on data that it was tuned on. */
export function rowsOfOtherSplits(models: readonly string[]): number[] {
  const named = models.flatMap((name, row) => {
    const [, model, ending = ""] = ENDING.exec(name.slice(0, 200)) ?? [];
    const split = SPLITS.findIndex((pattern) => pattern.test(ending));
    return split < 0 ? [] : { row, model, split };
  });
  const paired = groups(named, ({ model }) => model).filter(([, own]) => own.length > 1);
  // One pair may be two releases, such as `flux-dev` and `flux-test`.
  if (paired.length < 2) return [];
  return paired.flatMap(([, own]) => {
    const best = min(own, ({ split }) => split);
    return own.flatMap(({ row, split }) => (split === best ? [] : row));
  });
}
