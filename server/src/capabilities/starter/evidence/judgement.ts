import type { Direction } from "../../../results";
import type { Role } from "../protocol";

/** What a column is taken for, and why. A score with no direction is an open question. */
export interface Judgement {
  readonly role: Role;
  readonly direction?: Direction;
  /** A few words, for a comment. Names stand in backticks. */
  readonly reason: string;
  /** The evidence is thin, so a reviewer should look at it first. */
  readonly isDoubtful?: boolean;
  /** For an attribute: it has the shape of a score, but nothing gives it a direction. */
  readonly mayBeScore?: boolean;
  /** A cost or a speed. It is scored only if the table measures nothing else. */
  readonly isCost?: boolean;
  /** For an attribute: it would be a score, if another column did not give the same. */
  readonly isRepeat?: boolean;
  /** For an attribute: it is 0 where the score that counts in its place has a gap. */
  readonly isZeroInGaps?: boolean;
  /** For an open score: if it is none, it may be the number of tries behind this count. */
  readonly mayBeTriesOf?: string;
  /** It is scored only because no column is plainly a score. */
  readonly isLastResort?: boolean;
}

export function hasPlainScore(judged: ReadonlyMap<string, Judgement>): boolean {
  return [...judged.values()].some(({ role, isLastResort }) => role === "score" && !isLastResort);
}

export function attribute(reason: string, more?: Partial<Judgement>): Judgement {
  return { role: "attribute", reason, ...more };
}

export function unknownMeasure(reason: string): Judgement {
  return attribute(reason, { isDoubtful: true, mayBeScore: true });
}

export function asScore(
  direction: Direction | undefined,
  reason: string,
  isDoubtful = false,
): Judgement {
  return { role: "score", direction, reason, isDoubtful };
}
