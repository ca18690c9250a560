import { quote } from "../../base/text";
import type { Direction, ResultProblem, ValueSource } from "../types";
import type { Input } from "./input";
import type { Draft } from "./keys";
import { lowerSignsOf } from "./lower-signs";

/** Gives each column the direction that its files state, or that they all hint at. */
export class Directions {
  private readonly seen = new Set<Draft>();

  constructor(private readonly problems: ResultProblem[]) {}

  take(input: Input, columns: readonly Draft[]): void {
    const { keys, placeOf, directionSpot } = input.results;
    const signs = lowerSignsOf(input);
    keys.forEach(({ direction }, key) => {
      const [draft, sign] = [columns[key], signs.get(key)];
      // One file among several may be named after its model's loss.
      if (!this.seen.has(draft) || !sign) draft.hintOfLower = sign;
      this.seen.add(draft);
      if (direction && draft.direction?.better !== direction)
        this.state(input, draft, direction, { file: input.path, ...placeOf(directionSpot[key]) });
    });
  }

  private state({ entry }: Input, draft: Draft, better: Direction, source: ValueSource): void {
    const known = draft.direction;
    // A file's `lower` makes a metric state its own direction, which is what settles a clash.
    if (!known || better === "lower") draft.direction = { better, source };
    if (!known) return;
    this.problems.push({
      code: "bad-results",
      severity: "warning",
      message: `This file says that ${better} is better for ${quote(draft.key)}, and an earlier one says ${known.better}. Check that they measure the same thing.`,
      entry,
      at: source,
      related: known.source,
      keys: [draft.key],
    });
  }
}
