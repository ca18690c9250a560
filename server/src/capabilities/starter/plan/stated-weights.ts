import { sum } from "d3-array";
import { dirname } from "../../../base/paths";
import type { Evidence } from "../evidence/evidence";
import type { Branch } from "./tree";

export const STATED = "as the file states them";
const IN_NAME = /\((\d+(?:\.\d+)?) ?%\)$/;

/** The metrics under the weights that the file gives them: a `weight` beside each, a map of `weights`, or `(60%)` in each name. */
export function withStatedWeights(tree: Branch, { facts }: Evidence): Branch {
  const keys = tree.members.flatMap(({ node }) => (typeof node === "string" ? node : []));
  if (keys.length < 2 || keys.length < tree.members.length) return tree;
  const beside = keys.map((key) => {
    const names = [`${key}/weight`, `${dirname(key)}/weight`, `weights/${key}`];
    const stated = names.map((name) => facts.get(name)).find(Boolean);
    // One that differs among the models is not the test's.
    return stated?.distinct === 1 ? stated.most : NaN;
  });
  const shares = keys.map((key) => Number(IN_NAME.exec(key)?.[1]));
  const weights = [beside, sum(shares) === 100 ? shares : []].find(
    (all) => all.every((weight) => weight >= 0) && new Set(all).size > 1,
  );
  if (!weights) return tree;
  return {
    ...tree,
    members: keys.map((node, at) => ({ node, weight: weights[at] })),
    note: STATED,
  };
}
