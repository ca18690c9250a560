import { wordsOf } from "../../../base/direction";
import { quote } from "../../../base/text";
import { correlationOf, FEWEST_COMPARED, OPPOSED } from "./agreement";
import { byShape } from "./by-shape";
import { type ColumnFacts, isBounded, isMishap, isSorted } from "./facts";
import { attribute, type Judgement, asScore, unknownMeasure } from "./judgement";
import { harmIn, namesStatistic } from "./names";
import { FEWEST_LISTED, MOST_MEASURES } from "./order";
import type { Peers } from "./peers";

/** So low a chance is taken as evidence that a column is a score. */
const UNLIKELY = 0.01;
/** A correlation with the other scores, in a long table. */
const UNRELATED = 0.2;
const FEWEST_FOR_ONE = 5;

/** The shape of the values, and how they agree with the other columns. */
export function byValues(facts: ColumnFacts, peers: Peers): Judgement {
  const { named, unnamed, magnitudes, around } = peers;
  const { r, chance } = peers.consensus.agreementWith(facts);
  const agrees = r > 0 && chance < UNLIKELY;
  const isOpposed = r < 0 && chance * unnamed.length < 0.1;
  const shape = facts.column.parts ? undefined : byShape(facts, peers, agrees);
  if (shape) return shape;

  if (facts.sign?.better === "unclear") {
    return r > 0.5 && chance < 0.1 && isBounded(facts)
      ? asScore("higher", "it rises with the other scores", true)
      : asScore(
          undefined,
          `${quote(facts.sign.because)} suggests that lower is better, but the rest of the name does not`,
        );
  }
  const harm = facts.column.parts ? undefined : harmIn(facts.key);
  if (harm && facts.least < 0 && facts.most > 0 && named.length > 0)
    return attribute(`a ${quote(harm)} with either sign may be best at 0`, { isDoubtful: true });
  // Harms agree with each other.
  const isAmongHarms = (): boolean =>
    named.length === 0 && unnamed.slice(0, MOST_MEASURES).every(({ key }) => harmIn(key));
  if (harm && (!agrees || isAmongHarms())) {
    if (r < 0 && chance < 0.05 && named.length > 0)
      return asScore("lower", `named ${quote(harm)}, and it falls as the other scores rise`, true);
    const reason = `${quote(harm)} may be an amount, or a mark for avoiding it`;
    if (!facts.isWhole || facts.magnitude === "percent")
      return named.length > 0 && facts.cue?.kind !== "score"
        ? unknownMeasure(reason)
        : asScore(undefined, reason);
  }
  // A hard task's percentages may all be below 10.
  const isLowPercent =
    facts.magnitude === "small" && magnitudes.has("percent") && (agrees || unnamed.length > 3);
  const isAlike = magnitudes.has(facts.magnitude) || isLowPercent || facts.column.unit === "%";
  const isOpen = peers.rising.size === 0 && facts.magnitude !== "fraction" && peers.areUnbounded;
  // With no score to compare it with, a measured column is not ruled out by its size.
  const mayBeAny =
    named.length === 0 &&
    !facts.isWhole &&
    !magnitudes.has("fraction") &&
    (peers.doubt !== undefined || isOpen || magnitudes.has("small"));
  if (!isAlike && !mayBeAny && !facts.column.parts && !(agrees && isBounded(facts)))
    return attribute("nothing shows that it is a score", { isDoubtful: true });

  // `focal_loss.csv` may hold accuracies.
  const isHigh = isBounded(facts) && facts.middle > (facts.magnitude === "fraction" ? 0.5 : 50);
  if (around?.better === "lower" && peers.rising.size === 0 && (around.isStated || !isHigh))
    return asScore("lower", around.reason, true);
  if (!peers.areNamesRare && peers.rising.size === 0 && r < -0.9 && chance < UNLIKELY / 10)
    return asScore("lower", `it rises with the errors (r = ${(-r).toFixed(2)})`, true);
  const falling = asScore(undefined, `it falls as the other scores rise (r = ${r.toFixed(2)})`);
  if (isOpposed && (facts.count >= FEWEST_COMPARED || !peers.areMeasures)) return falling;
  if (peers.doubt && around?.better !== "higher") return asScore(undefined, peers.doubt);
  if (peers.areMeasures && !agrees && r < 0.99 && !facts.column.parts) {
    const reason = "nothing shows which way is better";
    return named.every(isMishap) && named.length > 0
      ? asScore(undefined, reason)
      : // One that seems to rise with the scores would hardly change who leads.
        attribute(reason, { isDoubtful: true, mayBeScore: r < -OPPOSED });
  }
  const { parts } = facts.column;
  if (
    (parts ? !facts.cue : !agrees && named.length > 0) &&
    /rate( pct)?$/.test(wordsOf(parts?.metric ?? facts.key).join(" "))
  )
    return asScore(undefined, "it is a rate, and nothing shows which way is better");
  const liesNear = ({ magnitude, middle }: ColumnFacts): boolean =>
    magnitude === facts.magnitude && middle < 4 * facts.middle && facts.middle < 4 * middle;
  if (!peers.rising.has(facts.magnitude) && named.some(liesNear))
    return asScore(undefined, "it looks like the columns in which lower is better");
  if (
    named.length === 0 &&
    !facts.column.parts &&
    peers.areStatistics &&
    namesStatistic(facts.key) &&
    !isSorted(facts, -1)
  )
    return asScore(undefined, "it is a statistic, and nothing shows which way is better");
  // Tasks rise together. Beside a measure, a column that does not may be any other measure.
  const isBesideMeasure = named.length > 0 && !peers.hasBenchmark;
  const isApart = r < (facts.count >= FEWEST_LISTED ? UNRELATED : OPPOSED);
  if (isBesideMeasure && !facts.column.parts && isApart)
    return unknownMeasure("it does not rise with the scores");
  // A few rows cannot prove that lower is better, but nor does anything show that higher is.
  if (!parts && facts.count >= FEWEST_COMPARED && goesAgainst(r, facts, peers)) return falling;
  // Many unnamed error rates agree with each other, and would outvote the named scores.
  const error = facts.column.parts
    ? undefined
    : peers.errors.find((each) => risesWith(facts, each));
  if (error)
    return asScore(undefined, `it rises with ${quote(error.key)}, in which lower is better`);
  if (agrees && named.length > 0)
    return asScore("higher", `it rises with the other scores (r = ${r.toFixed(2)})`);
  if (!isOpen && (isAlike || !mayBeAny) && (isBounded(facts) || isLowPercent)) {
    const top = facts.magnitude === "fraction" && facts.column.unit !== "%" ? "1" : "100";
    return asScore("higher", `a score out of ${top}, by its values`, r < 0);
  }
  if (peers.ratingTop && facts.magnitude === "small")
    return asScore("higher", `a rating out of ${peers.ratingTop}, by its values`, true);
  if (around?.better === "higher") return asScore("higher", around.reason, true);
  if (peers.rising.has(facts.magnitude) && r > 0)
    return asScore("higher", "it looks like the other scores", true);
  return peers.rising.size > 0 && !facts.column.parts && unnamed.length === 1
    ? attribute("nothing shows that it is a score", { isDoubtful: true })
    : asScore(undefined, "neither its name nor its values say which way is better");
}

/** Among many tasks and a few rows, one falls by chance. Three or more seldom all do, however gently. */
function goesAgainst(r: number, { count }: ColumnFacts, { named, contrary }: Peers): boolean {
  if (named.length === 0) return false;
  if (contrary.share === 1 && contrary.count > 2) return true;
  return r < OPPOSED && (count >= FEWEST_FOR_ONE || contrary.share >= 0.5);
}

function risesWith(facts: ColumnFacts, other: ColumnFacts): boolean {
  const { r, chance } = correlationOf(facts.values, other.values);
  return r > 0.8 && chance < 0.1;
}
