import { greatest, groups } from "d3-array";
import { quote } from "../../../base/text";
import type { ColumnFacts } from "./facts";
import { attribute, type Judgement } from "./judgement";

/** A `step` may as well be how far ahead a forecast looks. */
const STAGE = /(?<![a-z])(?:epoch|checkpoint|ckpt)[ _=-]?(\d+)(?![\d.]*[a-z])/i;

/** Of a score at several stages of a training, as in `acc_epoch1` and `acc_epoch3`, the last counts, if no model stopped before it. */
export function withoutEarlierStages(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const staged = columns.flatMap((facts) => {
    const found =
      judged.get(facts.key)?.role === "score" && !facts.column.parts && STAGE.exec(facts.key);
    return found ? { facts, stage: Number(found[1]), rest: facts.key.replace(STAGE, "") } : [];
  });
  for (const [, kin] of groups(staged, ({ rest }) => rest)) {
    const last = greatest(kin, ({ stage }) => stage)?.facts;
    if (!last || kin.some(({ facts }) => facts.count > last.count)) continue;
    for (const { facts } of kin.filter((each) => each.facts !== last)) {
      const { direction } = judged.get(facts.key) ?? {};
      judged.set(
        facts.key,
        attribute(`the later ${quote(last.key)} counts in its place`, { direction }),
      );
    }
  }
}
