import { group } from "d3-array";
import { countOf, quote } from "../../base/text";
import { PARTIAL_RUN } from "../partial-runs";
import { aboutKeys } from "../problems";
import { allowing } from "../remedies";
import type { ResultProblem } from "../types";
import { DescribedReadings, sourceOfSaying } from "./described";
import { COUNTS, fewerItems } from "./fewer-items";
import { allowsSetting } from "./input";
import type { KeyReadings } from "./keys";
import type { ReadingPool } from "./pool";
import type { Shortfall } from "./shortfall";
import { unfinishedRuns } from "./unfinished-runs";

/** Finds the tables' values that rest on part of a test. Keys with one cause share a problem. */
export class ShortRuns {
  private readonly causes = new Map<string, Map<string, Shortfall[]>>();
  private readonly counts: DescribedReadings;
  private readonly statuses: DescribedReadings;

  constructor(pool: ReadingPool, ofKey: readonly Uint32Array[], models: readonly string[]) {
    this.counts = new DescribedReadings(pool, ofKey, models, COUNTS);
    this.statuses = new DescribedReadings(pool, ofKey, models, ["status"]);
  }

  check(column: number, { key, last, samples }: KeyReadings): void {
    const { counts, statuses } = this;
    const usual = samples?.find((size) => size > 0) ?? 0;
    const haveCounts =
      counts.varying.has(column) || samples?.some((size) => size > 0 && size !== usual);
    const found = [
      ...(statuses.varying.has(column) ? unfinishedRuns(statuses.counted(last)) : []),
      ...(haveCounts ? fewerItems(counts.counted(last)) : []),
    ].filter(({ of }) => !allowsSetting(of.input, PARTIAL_RUN));
    for (const [id, some] of group(
      found,
      ({ of, cause, isGrave }) => `${of.input.entry} ${cause} ${isGrave}`,
    ))
      this.causes.set(id, (this.causes.get(id) ?? new Map<string, Shortfall[]>()).set(key, some));
  }

  problems(): ResultProblem[] {
    return [...this.causes.values()].map((byKey) => aboutKeys(byKey, describeShortfalls));
  }
}

function describeShortfalls(key: string, all: readonly Shortfall[], keys: number): ResultProblem {
  const [{ of, descriptor, isGrave, says, cause }] = all;
  const models = [...new Set(all.map((each) => each.of.model))];
  const others = [
    models.length > 1 && countOf(models.length - 1, "more model"),
    keys > 0 && countOf(keys, "more key"),
  ].filter(Boolean);
  const more = others.length > 0 ? ` The same goes for ${others.join(" and ")}.` : "";
  return {
    code: "partial-run",
    severity: isGrave ? "error" : "warning",
    message: `${quote(key)} of ${quote(of.model)} ${says}.${more} Run it in full, keep the model out with \`where\`, or add ${quote(`allow: [${PARTIAL_RUN}]`)}.`,
    entry: of.input.entry,
    at: sourceOfSaying(of, descriptor),
    isOfValues: true,
    short: { cause, column: descriptor?.name ?? "n", models },
    remedies: [allowing(of.input.options, [PARTIAL_RUN], "rank these runs all the same")],
  };
}
