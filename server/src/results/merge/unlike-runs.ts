import { greatest, group } from "d3-array";
import { aboutKeys } from "../problems";
import type { KeyInfo } from "../readings";
import { PARTIAL_RUN } from "../partial-runs";
import { allowing } from "../remedies";
import { describeSetting, differingNames, type Setting } from "../settings";
import type { ResultProblem } from "../types";
import { countOf, quote } from "../../base/text";
import { allowsSetting } from "./input";
import type { ReadingPool } from "./pool";
import { type RepeatedReading, candidateOf } from "./repeats";

/** A reading that counts toward a model's value. */
interface Counted extends RepeatedReading {
  readonly model: string;
}

interface Mismatch {
  readonly odd: Counted;
  readonly usual: Counted;
}

/** Finds values that share a key but were not measured alike. Keys with one cause share a problem. */
export class UnlikeRuns {
  private readonly causes = new Map<string, { name: string; byKey: Map<string, Mismatch> }>();

  /** The columns that have several setups, or a run that was cut short. */
  private readonly doubtful = new Set<number>();

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    private readonly models: readonly string[],
  ) {
    const first = new Map<number, KeyInfo | string>();
    pool.inputs.forEach((input, at) => {
      const { conditions = [] } = input.results;
      const stated = input.format === "table" ? JSON.stringify(conditions) : undefined;
      if (stated && conditions.length === 0) return;
      input.results.keys.forEach((info, key) => {
        const [column, setup] = [ofKey[at][key], stated ?? info];
        // A table's conditions say nothing of its other details, and are keys themselves.
        if (stated && info.role !== "score" && info.role !== "total") return;
        if (!first.has(column)) first.set(column, setup);
        if (first.get(column) !== setup || pool.cutOf(input, key) !== undefined)
          this.doubtful.add(column);
      });
    });
  }

  /** `last` has, for each model, the end of the chain of readings that count. */
  check(column: number, { key, last }: { key: string; last: Int32Array }): void {
    if (!this.doubtful.has(column)) return;
    const counted = this.models
      .flatMap((model, at) =>
        this.pool.chain(last[at]).map((reading) => ({ ...candidateOf(this.pool, reading), model })),
      )
      .filter(({ value }) => !Number.isNaN(value));
    const known = counted.filter(setupOf);
    const setups = new Set(known.map((each) => setupOf(each) ?? []));
    for (const name of differingNames([...setups])) {
      const isOptional = [...setups].some((setup) => settingIn(setup, name)?.isOptional);
      const compared = known.filter(
        (each) =>
          !allowsSetting(each.input, name) && (!isOptional || settingIn(setupOf(each), name)),
      );
      const values = group(compared, (each) => settingIn(setupOf(each), name)?.value ?? "");
      if (areFolds([...values.values()], compared)) continue;
      this.add(
        key,
        name,
        values,
        greatest(values.keys(), (value) => values.get(value)?.length),
      );
    }
    const compared = counted.filter(
      ({ extent, input }) => extent === Infinity || !allowsSetting(input, PARTIAL_RUN),
    );
    const extents = group(compared, ({ extent }) => extent);
    this.add(key, PARTIAL_RUN, extents, greatest(extents.keys()));
  }

  private add<T>(key: string, name: string, byValue: Map<T, Counted[]>, usualValue?: T): void {
    const usual = usualValue === undefined ? undefined : byValue.get(usualValue)?.[0];
    for (const [value, others] of byValue) {
      if (!usual || value === usualValue) continue;
      for (const [entry, [odd]] of group(others, ({ input }) => input.entry)) {
        const id = JSON.stringify([entry, name, value, usualValue]);
        const cause = this.causes.get(id) ?? { name, byKey: new Map<string, Mismatch>() };
        this.causes.set(id, cause);
        cause.byKey.set(key, { odd, usual });
      }
    }
  }

  problems(): ResultProblem[] {
    const { pool } = this;
    return [...this.causes.values()].map(({ name, byKey }) =>
      aboutKeys(byKey, (key, mismatch, others) => {
        const { odd, usual } = mismatch;
        const more = others > 0 ? ` The same goes for ${countOf(others, "more key")}.` : "";
        const describe = name === PARTIAL_RUN ? describeCut : describeSetups;
        return {
          ...describe(key, name, mismatch, more),
          entry: odd.input.entry,
          isOfValues: true,
          at: pool.sourceOf(odd.reading),
          related: pool.sourceOf(usual.reading),
          remedies: [allowing(odd.input.options, [name], "compare these runs all the same")],
        };
      }),
    );
  }
}

type Description = Pick<ResultProblem, "code" | "severity" | "message">;

function describeSetups(
  key: string,
  name: string,
  { odd, usual }: Mismatch,
  more: string,
): Description {
  const [own, other] = [odd, usual].map((each) => settingIn(setupOf(each), name));
  const [first, second] = [own, other].map((setting) =>
    setting?.value ? quote(describeSetting(setting)) : `the default ${quote(name)}`,
  );
  const isStrict = (own ?? other)?.isStrict;
  const effect = isStrict ? "these are different tests" : "their values may not be comparable";
  return {
    code: "bad-results",
    severity: isStrict ? "error" : "warning",
    message: `${quote(key)} was run with ${first} for ${quote(odd.model)} but with ${second} for ${quote(usual.model)}, so ${effect}.${more} Run them alike or, to compare them all the same, add ${quote(`allow: [${name}]`)}.`,
  };
}

function describeCut(
  key: string,
  name: string,
  { odd, usual }: Mismatch,
  more: string,
): Description {
  const other = usual.extent < Infinity ? "a longer run" : "a whole run";
  return {
    code: "partial-run",
    severity: "error",
    message: `${quote(key)} of ${quote(odd.model)} is from a run that was cut short, and would be ranked against ${other} of ${quote(usual.model)}.${more} Finish the run, leave it out with \`exclude\`, or add ${quote(`allow: [${name}]`)}.`,
  };
}

/** Whether every model's mean is over tables with each of a setting's values, as over the folds of a split. */
function areFolds(byValue: readonly Counted[][], all: readonly Counted[]): boolean {
  const modelsIn = (some: readonly Counted[]): number =>
    new Set(some.map(({ model }) => model)).size;
  const models = modelsIn(all);
  return (
    all.every(({ input }) => input.format === "table") &&
    byValue.every((some) => modelsIn(some) === models)
  );
}

function setupOf({ info, input }: Counted): readonly Setting[] | undefined {
  return input.format === "table" ? input.results.conditions : info.setup;
}

function settingIn(setup: readonly Setting[] | undefined, name: string): Setting | undefined {
  return setup?.find((setting) => setting.name === name);
}
