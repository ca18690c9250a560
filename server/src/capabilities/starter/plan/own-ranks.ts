import { min } from "d3-array";
import type { Analysis } from "../../../analysis/analysis";
import { isOverallRank, rankColumnOf } from "../evidence/order";
import { unexplainedRanks } from "../evidence/totals";
import type { Answers } from "../protocol";
import { isSaidToBeNoScore } from "./columns";
import { type Plan, planSpec } from "./plan";
import { rankedRows } from "./standings";

/** The plan with a question about the table's own ranks, if they put another model first. */
export function withOwnRanks(plan: Plan, analysis: Analysis, answers: Answers): Plan | undefined {
  const { evidence } = plan;
  const rank = rankColumnOf([...evidence.facts.values()].filter(isOverallRank));
  if (!rank || evidence.totals.main || isSaidToBeNoScore(rank.key, answers)) return undefined;
  const { leaders = [], ranked = [] } = rankedRows(evidence, analysis) ?? {};
  const bestAmong = (rows: readonly number[]): number | undefined =>
    min(rows, (row) => rank.values[row]);
  if (leaders.length === 0 || bestAmong(leaders) === bestAmong(ranked)) return undefined;
  const totals = { ...evidence.totals, main: unexplainedRanks(rank) };
  return planSpec({ ...evidence, totals }, answers);
}
