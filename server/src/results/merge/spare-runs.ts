import { countOf, quote } from "../../base/text";
import { PARTIAL_RUN } from "../partial-runs";
import { aboutKeys } from "../problems";
import type { ResultProblem } from "../types";
import { type CountedReading, DescribedReadings, sourceOfSaying } from "./described";
import { allowsSetting } from "./input";
import type { ReadingPool } from "./pool";
import { describeStatus, stoppedAmong } from "./unfinished-runs";

/** Leaves out a tracker's unfinished run where the model has a finished one, as is done for a harness. */
export class SpareRuns {
  private readonly statuses: DescribedReadings;
  private readonly leftOut = new Map<string, { first: CountedReading; count: number }>();

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    models: readonly string[],
  ) {
    this.statuses = new DescribedReadings(pool, ofKey, models, ["status"]);
  }

  /** Those of a model's readings for one column that count. */
  without(readings: number[], model: string, column: number, key: string): number[] {
    const { pool, statuses, leftOut } = this;
    if (!statuses.varying.has(column)) return readings;
    const all = readings.map((reading) => {
      const { input, at } = pool.find(reading);
      return { model, reading, input, at, descriptors: statuses.of(input, at) };
    });
    const spare = new Set(
      stoppedAmong(all).filter(({ input }) => !allowsSetting(input, PARTIAL_RUN)),
    );
    const [first] = spare;
    if (spare.size === 0) return readings;
    const known = leftOut.get(key) ?? { first, count: 0 };
    leftOut.set(key, { ...known, count: known.count + spare.size });
    return all.flatMap((each) => (spare.has(each) ? [] : each.reading));
  }

  problems(): ResultProblem[] {
    if (this.leftOut.size === 0) return [];
    return [
      aboutKeys(this.leftOut, (_, { first, count }) => {
        const { descriptor, text } = describeStatus(first);
        const more = count > 1 ? ` The same goes for ${countOf(count - 1, "more run")}.` : "";
        return {
          code: "partial-run",
          severity: "warning",
          message: `This run of ${quote(first.model)} is left out, since its ${text} and the model has a finished one.${more} To count it, add ${quote(`allow: [${PARTIAL_RUN}]`)}.`,
          entry: first.input.entry,
          at: sourceOfSaying(first, descriptor),
        };
      }),
    ];
  }
}
