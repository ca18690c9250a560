import { rollup, sum } from "d3-array";
import { dirname } from "../../../base/paths";
import type { Evidence } from "../evidence/evidence";
import type { Branch } from "./tree";

const STATED = "as the file states them";
const IN_NAME = /\((\d+(?:\.\d+)?) ?%\)$/;
const WEIGHTED = /weighted|points|contribution/i;

/** The metrics under the weights that the file gives them, unless their figures have those weights in them already. */
export function withStatedWeights(tree: Branch, { facts }: Evidence): Branch {
  const keys = tree.members.flatMap(({ node }) => (typeof node === "string" ? node : []));
  if (keys.length < tree.members.length || keys.some((key) => WEIGHTED.test(key))) return tree;
  const weights = [weightsBeside(keys, facts), sharesInNames(keys, facts)].find(
    (all) => all.every((weight) => weight >= 0) && new Set(all).size > 1,
  );
  if (!weights) return tree;
  return {
    ...tree,
    members: keys.map((node, at) => ({ node, weight: weights[at] })),
    note: STATED,
  };
}

export function describeWeights({ note }: Branch): string[] {
  return note === STATED ? [`The weights are ${STATED}.`] : [];
}

/** The measures of one test share its weight. One that differs among the models is not the test's. */
function weightsBeside(keys: readonly string[], facts: Evidence["facts"]): number[] {
  const stated = keys.map((key) =>
    [`${key}/weight`, `${dirname(key)}/weight`, `weights/${key}`]
      .map((name) => facts.get(name))
      .find(Boolean),
  );
  const uses = rollup(
    stated,
    ({ length }) => length,
    (own) => own,
  );
  return stated.map((own) => (own?.distinct === 1 ? own.most / (uses.get(own) ?? 1) : NaN));
}

/** As in `mmlu (60%)` and `arc (40%)`, but not `Acc (10%)` to `Acc (40%)`, or points out of each share. */
function sharesInNames(keys: readonly string[], facts: Evidence["facts"]): number[] {
  const shares = keys.map((key) => Number(IN_NAME.exec(key)?.[1]));
  const areNamed = new Set(keys.map((key) => key.replace(IN_NAME, ""))).size === keys.length;
  const arePoints = keys.every((key, at) => {
    const { most = NaN } = facts.get(key) ?? {};
    return most > 1 && most <= shares[at];
  });
  return sum(shares) === 100 && areNamed && !arePoints ? shares : [];
}
