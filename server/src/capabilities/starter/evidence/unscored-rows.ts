import { difference } from "d3-array";
import { type ColumnFacts, rowsWith } from "./facts";
import { asScore, type Judgement } from "./judgement";

/** A leaderboard must not pass over many models because only they have the measure that went unrecognised. */
export function withScoresOfTheRest(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const scored = rowsWith(columns.filter(({ key }) => judged.get(key)?.role === "score"));
  for (const facts of columns) {
    const { role, isDoubtful, isCost } = judged.get(facts.key) ?? {};
    if (role !== "attribute" || !isDoubtful || isCost || facts.isWhole) continue;
    if (facts.count <= scored.length) continue;
    const rest = difference(rowsWith([facts]), scored).size;
    if (rest > scored.length)
      judged.set(
        facts.key,
        asScore(undefined, "more models have only this than have a known score"),
      );
  }
}
