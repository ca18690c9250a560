import type { Analysis } from "../../analysis/analysis";
import { analyze } from "../../analysis/analyze";
import type { Host } from "../../analysis/host";
import type { ResultEntry } from "../../results";
import type { Total } from "./evidence/totals";
import { withContest } from "./plan/contest";
import { withDecisiveGuesses } from "./plan/guesses";
import { withOwnRanks } from "./plan/own-ranks";
import { type Plan, planSpec } from "./plan/plan";
import type { Answers } from "./protocol";
import { STALE_SHARE } from "./recover/rule";
import type { NoStarter } from "./refusal";
import { areRepeatsUsual, type Sources } from "./sources";
import { describeTotal } from "./summary";
import { usableSources } from "./usable-sources";
import { writeDraft, writeSpec } from "./write";

export interface Starter {
  readonly text: string;
  readonly sources: Sources;
  readonly plan: Plan;
  /** Of `text`. All that is said about the spec is taken from here. */
  readonly analysis: Analysis;
  /** What was found about the table's own total. */
  readonly heading?: string;
}

/** A first spec for these results, whose paths are absolute, to be saved in `folder`. */
export async function createStarter(
  given: readonly ResultEntry[],
  folder: string,
  host: Host,
  answers: Answers = {},
): Promise<Starter | NoStarter> {
  const sources = await usableSources(given, folder, host, answers);
  if ("problems" in sources) return sources;

  const { evidence } = sources;
  const score = (text: string): Promise<Analysis> => analyze({ text, folder }, host);
  let plan = planSpec(evidence, answers);
  let tolerance: number | undefined;
  let analysis = await score(writeSpec(sources, plan));
  if (
    plan.rule &&
    analysis.published &&
    (plan.rule.isApproximate || !mostlyAgrees(analysis) || differsByRounding(analysis, plan.rule))
  ) {
    // Unrounded totals differ from ours in their last digits, and ranks by ties that rounding made.
    tolerance = roundedUp(
      plan.rule.isApproximate ? (analysis.published.largest ?? 0) : plan.rule.tolerance,
    );
    analysis = await score(writeSpec(sources, plan, { tolerance }));
  }
  if (plan.rule && analysis.published && !mostlyAgrees(analysis)) {
    plan = planSpec({ ...evidence, totals: { ...evidence.totals, rules: new Map() } }, answers);
    analysis = await score(writeSpec(sources, plan));
  }
  const scorePlan = (other: Plan): Promise<Analysis> => score(writeSpec(sources, other));
  for (const withQuestions of [withDecisiveGuesses, withOwnRanks, withContest]) {
    const doubted = await withQuestions(plan, analysis, answers, scorePlan);
    if (doubted) [plan, analysis] = [doubted, await scorePlan(doubted)];
  }
  const { results } = analysis.inputs;
  // Another error may have kept `readSources` from asking, and be of a column that is not read.
  const repeat = results.problems.find(
    ({ code, severity }) => code === "duplicate-model" && severity === "warning",
  );
  if (repeat && analysis.standings && areRepeatsUsual(results))
    return { problems: [{ ...repeat, severity: "error" }], draft: writeDraft(sources.entries) };
  const heading = describeTotal(plan, analysis);
  const text = writeSpec(sources, plan, { heading, tolerance });
  return { text, sources, plan, heading, analysis: heading ? await score(text) : analysis };
}

function differsByRounding({ published }: Analysis, { tolerance }: Total): boolean {
  const { differing = [] } = published ?? {};
  return (
    differing.length > 0 &&
    differing.every(({ published: total, score }) => Math.abs(total - score) <= tolerance)
  );
}

function mostlyAgrees({ published }: Analysis): boolean {
  return !!published?.compared && published.differing.length <= STALE_SHARE * published.compared;
}

/** To two significant digits. */
function roundedUp(value: number): number | undefined {
  if (!(value > 0)) return undefined;
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number(((Math.floor(value / step) + 1) * step).toPrecision(2));
}
