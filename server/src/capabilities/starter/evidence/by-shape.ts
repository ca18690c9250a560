import { wordsOf } from "../../../base/direction";
import { quote } from "../../../base/text";
import { type ColumnFacts, coarseness, isBounded, isFewValued, isFlag } from "./facts";
import { asScore, attribute, type Judgement } from "./judgement";
import { isScoreKind, timeIn } from "./names";
import type { Peers } from "./peers";

/** What follows the thing that a name is of, as in `Size (B)`, `turns_avg` or `words_per_answer`. */
const UNIT_OR_STATISTIC = /(\s*\(.*\)|[ _]([kmb]|avg|mean|median|max|(in|per)[ _].*))$/i;

/** Constants, flags, settings and counts. Undefined for what may be a score. It `agrees` if it rises with the scores. */
export function byShape(facts: ColumnFacts, peers: Peers, agrees: boolean): Judgement | undefined {
  const { named, unnamed, shapes } = peers;
  const alike = shapes.counts.get(facts.magnitude) ?? 0;
  const isOneOfMany = alike > 4 && unnamed.length > named.length && !peers.areMeasures;
  if (isFlag(facts))
    return shapes.areFlagsTasks
      ? asScore("higher", "passed or failed, like the other columns", true)
      : attribute("a flag");
  if (facts.distinct === 1 && facts.count > 2 && !isOneOfMany)
    return attribute("the same for every model");
  // In "Step SR" the word only qualifies a measure, and in "Date Understanding" a task.
  const [first, ...rest] = wordsOf(facts.key.replace(UNIT_OR_STATISTIC, ""));
  const mayQualify =
    !facts.isWhole && isBounded(facts) && (rest.at(-1) ?? first) !== facts.cue?.word;
  if (facts.cue && !isScoreKind(facts.cue.kind) && !isOneOfMany && !(mayQualify && agrees)) {
    const reason = `named ${quote(facts.cue.word)}`;
    const isLikeTasks = alike > 2 && !peers.areMeasures && !isFewValued(facts);
    if (mayQualify && isLikeTasks && facts.cue.kind !== "count")
      return asScore(undefined, `${reason}, but its values are like those of the tasks`);
    return attribute(reason, {
      isDoubtful: true,
      mayBeScore: mayQualify && facts.magnitude === "fraction" && first !== facts.cue.word,
    });
  }
  const time = peers.areMeasures ? timeIn(facts.key) : undefined;
  if (time && !facts.sign) return attribute(`named ${quote(time)}`, { isDoubtful: true });
  const isCoarse = coarseness(facts) >= 50 * shapes.step;
  const isTiny = facts.most < 0.01 && facts.least >= 0;
  if (
    named.length > 0 &&
    !(peers.areNamesRare && facts.distinct > 2) &&
    !agrees &&
    !/(^|_)pct(_|$)/i.test(facts.key) &&
    (isTiny || (!facts.isWhole && (isCoarse || (isFewValued(facts) && !shapes.hasFewValued))))
  )
    return attribute("a setting, by its few round values", { isDoubtful: true });
  if (!facts.isWhole) return undefined;
  const [least, most] = shapes.percents ?? [0, 0];
  const liesAmong = facts.least >= least - 25 && facts.most <= most + 25;
  const isPercent =
    facts.magnitude === "percent" && (!shapes.hasScores || (liesAmong && !isFewValued(facts)));
  const isLikeTheRest = shapes.areWhole && alike > 2 && facts.magnitude !== "large";
  if (isPercent || isLikeTheRest || (agrees && shapes.percents && facts.most <= 100))
    return undefined;
  return {
    role: "count",
    reason: "whole numbers, unlike the scores",
    isDoubtful: facts.most <= 100,
  };
}
