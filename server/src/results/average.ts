import { max } from "d3-array";
import type { UnusableKey } from "./in-unit";
import { unknowns } from "./readings";
import { exactSum, withoutNoise } from "./rounding";
import type { ResultColumn, ResultsTable } from "./types";
import { quote } from "../base/text";

export type Average = "samples" | "equal";

export interface FoundKey {
  readonly kind: "found";
  readonly column: ResultColumn;
  /** The keys that it was made from. */
  readonly reads: readonly string[];
}

/**
 * The mean of several keys. A model that lacks one has no mean, since the rest may be the easy ones.
 * Tasks have separate samples, so their errors add in quadrature.
 */
export function averageOf(
  { models }: ResultsTable,
  key: string,
  members: readonly ResultColumn[],
  average: Average,
): FoundKey | UnusableKey {
  const [values, stderr, samples] = [0, 1, 2].map(() => unknowns(models.length));
  const countedFor = (model: number): ResultColumn[] =>
    members.filter((member) => average === "equal" || member.samples?.[model] !== 0);
  const weightOf = (member: ResultColumn, model: number, count: number): number =>
    average === "samples" ? (member.samples?.[model] ?? NaN) / samples[model] : 1 / count;
  for (let model = 0; model < models.length; model++) {
    const counted = countedFor(model);
    if (counted.length === 0 || counted.some((member) => Number.isNaN(member.values[model])))
      continue;
    const sizes = counted.map((member) => member.samples?.[model] ?? NaN);
    const unsized = average === "samples" ? sizes.findIndex(Number.isNaN) : -1;
    if (unsized >= 0) {
      const message = `The results give no sample count for ${quote(counted[unsized].key)} of ${quote(models[model])}. Use \`average: equal\`.`;
      return { kind: "unusable", message };
    }
    samples[model] = exactSum(sizes);
    const weights = counted.map((member) => weightOf(member, model, counted.length));
    values[model] = withoutNoise(
      exactSum(counted.map((member, at) => weights[at] * member.values[model])),
    );
    stderr[model] = Math.sqrt(
      exactSum(counted.map((member, at) => (weights[at] * (member.stderr?.[model] ?? NaN)) ** 2)),
    );
  }
  const stated = members.flatMap(({ direction }) => direction ?? []);
  const opposed = members.find(
    ({ direction }) => direction && direction.better !== stated[0].better,
  );
  if (opposed) {
    const message = `${quote(key)} mixes directions: ${opposed.direction?.better} is better for ${quote(opposed.key)}, but not for the others. Make them separate metrics.`;
    return { kind: "unusable", message };
  }
  const odd = members.find(({ unit }) => unit !== members[0].unit);
  if (odd) {
    const unitOf = ({ key, unit }: ResultColumn): string =>
      `${quote(key)} ${unit ? `is in ${quote(unit)}` : "has no unit"}`;
    const message = `${quote(key)} mixes units: ${unitOf(members[0])}, but ${unitOf(odd)}. Set the metric's \`unit\`, or make them separate metrics.`;
    return { kind: "unusable", message };
  }
  const column: ResultColumn = {
    unit: members[0].unit,
    resolution: max(members, ({ resolution }) => resolution),
    key,
    values,
    stderr: stderr.every(Number.isNaN) ? undefined : stderr,
    samples: samples.every(Number.isNaN) ? undefined : samples,
    direction: stated.at(0),
    hintOfLower: members.find(({ hintOfLower }) => hintOfLower)?.hintOfLower,
    role: "total",
    hasOnlyFigures: members.every(({ hasOnlyFigures }) => hasOnlyFigures),
    sourcesOf: (model) =>
      Number.isNaN(values[model]) ? [] : members.flatMap((member) => member.sourcesOf(model)),
    termsOf: (model) =>
      countedFor(model).map((member, _, { length }) => ({
        column: member,
        weight: weightOf(member, model, length),
      })),
  };
  return { kind: "found", column, reads: members.map((member) => member.key) };
}
