import { group } from "d3-array";
import { countOf, quote } from "../../base/text";
import { COUNTS } from "../descriptors";
import { PARTIAL_RUN } from "../partial-runs";
import { aboutKeys } from "../problems";
import { allowing } from "../remedies";
import type { ResultProblem, ValueSource } from "../types";
import { DescribedReadings, sourceOfSaying } from "./described";
import { fewerItems } from "./fewer-items";
import { allowsSetting, type Input } from "./input";
import type { KeyReadings } from "./keys";
import type { ReadingPool } from "./pool";
import type { Shortfall } from "./shortfall";
import { unfinishedRuns } from "./unfinished-runs";

/** As much of a key's shortfall in one entry as its message needs. */
interface Finding {
  readonly input: Input;
  readonly at: ValueSource;
  readonly says: string;
  readonly isGrave: boolean;
  readonly short: NonNullable<ResultProblem["short"]>;
}

/** Finds the tables' values that rest on part of a test. Keys with one cause share a problem. */
export class ShortRuns {
  private readonly causes = new Map<string, Map<string, Finding>>();
  private readonly counts: DescribedReadings;
  private readonly statuses: DescribedReadings;

  constructor(pool: ReadingPool, ofKey: readonly Uint32Array[], models: readonly string[]) {
    this.counts = new DescribedReadings(pool, ofKey, models, COUNTS);
    this.statuses = new DescribedReadings(pool, ofKey, models, ["status"]);
  }

  check(column: number, { key, last, samples }: KeyReadings): void {
    const { counts, statuses } = this;
    if (statuses.varying.has(column)) this.add(key, unfinishedRuns(statuses.counted(last)));
    const first = samples?.find((size) => size > 0);
    if (counts.varying.has(column) || samples?.some((size) => size > 0 && size !== first))
      for (const each of fewerItems(counts.counted(last))) this.add(key, each);
  }

  private add(key: string, { cause, isGrave, readings, describe }: Shortfall): void {
    for (const [entry, all] of group(readings, ({ input }) => input.entry)) {
      const [first] = all;
      if (allowsSetting(first.input, PARTIAL_RUN)) continue;
      const { descriptor, says } = describe(first);
      const models = [...new Set(all.map(({ model }) => model))];
      const short = { cause, column: descriptor?.name ?? "n", models };
      const id = `${entry} ${cause} ${isGrave}`;
      const byKey = this.causes.get(id) ?? new Map<string, Finding>();
      const at = sourceOfSaying(first, descriptor);
      this.causes.set(id, byKey.set(key, { input: first.input, at, says, isGrave, short }));
    }
  }

  problems(): ResultProblem[] {
    return [...this.causes.values()].map((byKey) => aboutKeys(byKey, describeFinding));
  }
}

function describeFinding(
  key: string,
  { input, at, says, isGrave, short }: Finding,
  keys: number,
): ResultProblem {
  const { models } = short;
  const others = [
    models.length > 1 && countOf(models.length - 1, "more model"),
    keys > 0 && countOf(keys, "more key"),
  ].filter(Boolean);
  const more = others.length > 0 ? ` The same goes for ${others.join(" and ")}.` : "";
  return {
    code: "partial-run",
    severity: isGrave ? "error" : "warning",
    message: `${quote(key)} of ${quote(models[0])} ${says}.${more} Run it in full, keep the model out with \`where\`, or add ${quote(`allow: [${PARTIAL_RUN}]`)}.`,
    entry: input.entry,
    at,
    isOfValues: true,
    short,
    remedies: [allowing(input.options, [PARTIAL_RUN], "rank these runs all the same")],
  };
}
