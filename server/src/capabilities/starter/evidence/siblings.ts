import { groups } from "d3-array";
import { quote } from "../../../base/text";
import { FEWEST_COMPARED, correlationOf, OPPOSED } from "./agreement";
import type { ColumnFacts } from "./facts";
import { asScore, type Judgement } from "./judgement";

/**
 * `T1` to `T5`, or `by_topic/law` and `by_topic/art`, are slices of one measure. One with few
 * distinct values, as an easy task has, is then no setting.
 */
export function withSiblings(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const own = columns.filter(({ column }) => !column.parts);
  for (const [, siblings] of groups(own, ({ key }) => stemOf(key))) {
    if (siblings.some(({ cue, sign }) => cue ?? sign)) continue;
    const scores = siblings.filter(({ key }) => judged.get(key)?.role === "score");
    const directions = new Set(scores.map(({ key }) => judged.get(key)?.direction));
    const [direction] = directions;
    if (directions.size !== 1 || !direction) continue;
    for (const { key, count, magnitude, isWhole, values } of siblings) {
      const { role, isDoubtful, mayBeScore } = judged.get(key) ?? {};
      const like = scores.find((each) => each.magnitude === magnitude);
      if (!like || role !== "attribute" || !isDoubtful || isWhole) continue;
      // Its name cannot outweigh rows that show it not to rise with the scores.
      const isApart = mayBeScore === true || correlationOf(values, like.values).r < OPPOSED;
      if (!isApart || count < FEWEST_COMPARED)
        judged.set(key, asScore(direction, `it is named and scaled like ${quote(like.key)}`, true));
    }
  }
}

function stemOf(key: string): string {
  const slash = key.lastIndexOf("/");
  return slash > 0 ? key.slice(0, slash + 1) : key.replace(/\d+/g, "#");
}
