import { wordsOf } from "../../../base/direction";
import { quote } from "../../../base/text";
import { declaredUnit } from "../../../base/units";
import { type ColumnFacts, isBounded } from "./facts";
import { attribute, type Judgement, asScore } from "./judgement";
import { harmIn, isScoreKind, isTrackedSetting } from "./names";
import { isPercentOfSuccesses } from "./successes";

const OUTCOME = /(^|\/)(is_?)?(correct|passed|solved|success)$/i;
const AT_AN_AMOUNT = /\([\d /]+([a-z]+)\)/;
/** These only sound like a benchmark of accuracy, or like a recall. */
const SOUNDS_GOOD = /(harm|adv|jailbreak)_?bench([_ ]asr)?$|(bias|gini|hole)@\d+$/i;
const KIND_NOUNS = { size: "a size", setting: "a setting", count: "a count" };

/** What the file, the unit and the name say. Undefined leaves it to the values. */
export function byName(facts: ColumnFacts): Judgement | undefined {
  const { column, cue, sign, ownSign, isWhole } = facts;
  const isFirm = isWhole || facts.magnitude === "large" || (!cue?.isWeak && cue?.kind !== "count");
  const isStated = sign?.from === "file";
  if (facts.isBoolean) return asScore("higher", "true counts as 1");
  if (column.role === "rank") return { role: "unused", reason: "a rank or a row number" };
  if (column.role === "error" || (cue?.kind === "spread" && !isStated))
    return { role: "error", reason: "a spread or a standard error" };
  if (isStated && sign.better === "higher" && ownSign?.better === "lower")
    return asScore(
      undefined,
      `the file says higher is better, but ${quote(ownSign.because)} suggests lower`,
    );
  if (cue?.kind === "difference" && !cue.isWeak && !isStated)
    return attribute(`a difference (${quote(cue.word)})`, { isDoubtful: true });
  if (
    cue?.kind === "speed" &&
    sign?.kind !== "error" &&
    !(sign?.kind === "cost" && cue.word.startsWith("per "))
  )
    return attribute(`a speed or an efficiency (${quote(cue.word)})`, {
      direction: "higher",
      isCost: true,
    });
  if (sign?.kind === "cost")
    return attribute(`a cost (${quote(sign.because || facts.key)})`, {
      direction: "lower",
      isCost: true,
    });
  if (declaredUnit(column.unit)?.kind === "bytes" && !isStated)
    return attribute(`a size (${quote(column.unit ?? "")})`);
  // The mean of a column of true and false, or that in percent.
  if (isBounded(facts) && (isPercentOfSuccesses(facts) || (!isWhole && OUTCOME.test(facts.key))))
    return asScore("higher", "the share of successes");
  if (cue?.kind === "size" || cue?.kind === "setting" || cue?.kind === "count") {
    // In `RMSE (3 days)` the brackets only say where it was measured.
    const isMeasure =
      sign?.kind === "error" &&
      !isTrackedSetting(facts.key) &&
      (!isWhole || (cue.isWeak && AT_AN_AMOUNT.exec(facts.key)?.[1] === cue.word));
    const role = cue.kind === "count" ? "count" : "attribute";
    if (isFirm && !isMeasure && !column.parts)
      return { role, reason: `${KIND_NOUNS[cue.kind]} (${quote(cue.word)})` };
  }
  if (isStated && sign.better !== "unclear") return asScore(sign.better, "the file says so");
  if (column.role === "detail" && !cue?.isWeak) return attribute("a count or a setting");
  if (sign?.better === "lower") {
    const isCount = isWhole && /[^s]s$/i.test(facts.key);
    return isCount
      ? {
          role: "count",
          direction: "lower",
          reason: `a count (${quote(sign.because)})`,
          isCost: true,
        }
      : asScore("lower", `named ${quote(sign.because)}`);
  }
  if (sign?.better === "unclear")
    return cue?.kind === "proportion" ? asScore("higher", `named ${quote(cue.word)}`) : undefined;
  const namesNoMeasure = (cue?.kind ?? "score") === "score" || SOUNDS_GOOD.test(facts.key);
  const isVague = namesNoMeasure && (sign?.because ?? "score") === "score";
  if (isVague && harmIn(facts.key)) return undefined;
  // A competition's "Score" is often an error, whose worst values lie far above the rest.
  if (
    cue?.kind === "score" &&
    !isWhole &&
    facts.least >= 0 &&
    facts.most > 100 &&
    facts.most > 50 * facts.middle
  )
    return asScore(undefined, "a few of its values lie far above the rest, as errors do");
  // In `AUC/scale`, a size of 35 million is no AUC.
  if (cue?.kind === "proportion" && isWhole && facts.least > 1000) return undefined;
  if (cue?.kind === "proportion" && facts.middle > 100 && wordsOf(facts.key).includes("per"))
    return attribute(`${quote(cue.word)} for something spent`, {
      direction: "higher",
      isCost: true,
    });
  if (cue && isScoreKind(cue.kind)) return asScore("higher", `named ${quote(cue.word)}`);
  // In "Python (reduced)" the word only says which test it is.
  const isAside = facts.key.toLowerCase().includes(`(${sign?.because})`);
  if (sign && isBounded(facts) && !isWhole && !isAside)
    return asScore("higher", `named ${quote(sign.because)}`);
  return undefined;
}
