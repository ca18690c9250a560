import { greatest, group, sort, sum } from "d3-array";
import { CONDITIONS, type Descriptor, holdsResults } from "../descriptors";
import { oneOrList } from "../options";
import { aboutKeys } from "../problems";
import type { KeyInfo } from "../readings";
import { PARTIAL_RUN } from "../partial-runs";
import { allowing, remedy } from "../remedies";
import { describeSetting, differingNames, type Setting } from "../settings";
import type { ResultProblem } from "../types";
import { countOf, fold, quote } from "../../base/text";
import { type CountedReading, DescribedReadings, sourceOfSaying } from "./described";
import { allowsSetting } from "./input";
import type { ReadingPool } from "./pool";
import { extentOf } from "./repeats";

interface Counted extends CountedReading {
  /** Absent if its file does not say how it was measured. */
  readonly setup?: readonly Setting[];
}

interface Mismatch {
  readonly odd: Counted;
  readonly usual: Counted;
}

/** Finds values that share a key but were not measured alike. Keys with one cause share a problem. */
export class UnlikeRuns {
  private readonly causes = new Map<string, { name: string; byKey: Map<string, Mismatch> }>();
  private readonly described: DescribedReadings;
  /** The columns that have a harness's setup beside another, or a run that was cut short. */
  private readonly doubtful = new Set<number>();
  /** By what a table's descriptors say. */
  private readonly setups = new Map<string, Setting[]>();

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    models: readonly string[],
  ) {
    this.described = new DescribedReadings(pool, ofKey, models, CONDITIONS);
    const first = new Map<number, KeyInfo | undefined>();
    pool.inputs.forEach((input, at) => {
      const isTable = input.format === "table";
      if (isTable && !input.results.descriptors?.size) return;
      input.results.keys.forEach((info, key) => {
        const [column, setup] = [ofKey[at][key], isTable ? undefined : info];
        if (!first.has(column)) first.set(column, setup);
        if (first.get(column) !== setup || pool.cutOf(input, key) !== undefined)
          this.doubtful.add(column);
      });
    });
  }

  /** `last` has, for each model, the end of the chain of readings that count. */
  check(column: number, { key, last }: { key: string; last: Int32Array }): void {
    if (!this.doubtful.has(column) && !this.described.varying.has(column)) return;
    const counted = this.described
      .counted(last)
      .map((each) => Object.assign(each, { setup: this.setupOf(each) }));
    const known = counted.filter(({ setup }) => setup);
    const setups = [...new Set(known.map(({ setup = [] }) => setup))];
    for (const name of differingNames(setups)) {
      const settings = setups.flatMap((setup) => settingIn(setup, name) ?? []);
      const isOptional = settings.some((setting) => setting.isOptional);
      const compared = known.filter(
        ({ input, setup }) =>
          !allowsSetting(input, name) && (!isOptional || settingIn(setup, name)),
      );
      const isOfOneFile = settings.some((setting) => setting.isOfOneFile);
      for (const some of isOfOneFile ? group(compared, ({ input }) => input).values() : [compared])
        this.compare(key, name, some);
    }
    if (!this.doubtful.has(column)) return;
    const extent = ({ input, at }: Counted): number => extentOf(this.pool, input, at);
    const compared = counted.filter(
      (each) => extent(each) === Infinity || !allowsSetting(each.input, PARTIAL_RUN),
    );
    const extents = group(compared, extent);
    this.add(key, PARTIAL_RUN, extents, greatest(extents.keys()));
  }

  private setupOf({ input, at, descriptors }: CountedReading): readonly Setting[] | undefined {
    if (input.format !== "table") return input.results.keys[input.results.key[at]].setup;
    let said = "";
    for (const each of descriptors) said += `${each.name}\0${each.kind}\0${each.textOf(at)}\0`;
    const setup = this.setups.get(said) ?? settingsOf(descriptors, at);
    this.setups.set(said, setup);
    return setup;
  }

  private compare(key: string, name: string, all: readonly Counted[]): void {
    const values = group(all, ({ setup }) => settingIn(setup, name)?.value ?? "");
    if (values.size < 2 || areFolds([...values.values()], all)) return;
    this.add(
      key,
      name,
      values,
      greatest(values.keys(), (value) => values.get(value)?.length),
    );
  }

  private add<T>(key: string, name: string, byValue: Map<T, Counted[]>, usualValue?: T): void {
    const usual = usualValue === undefined ? undefined : byValue.get(usualValue)?.[0];
    for (const [value, others] of byValue) {
      if (!usual || value === usualValue) continue;
      for (const [entry, [odd]] of group(others, ({ input }) => input.entry)) {
        // A column may have as many values as rows, and one answer serves them all.
        const values =
          odd.input === usual.input && odd.input.format === "table" ? [] : [value, usualValue];
        const id = JSON.stringify([entry, name, ...values]);
        const cause = this.causes.get(id) ?? { name, byKey: new Map<string, Mismatch>() };
        this.causes.set(id, cause);
        if (!cause.byKey.has(key)) cause.byKey.set(key, { odd, usual });
      }
    }
  }

  problems(): ResultProblem[] {
    return [...this.causes.values()].map(({ name, byKey }) =>
      aboutKeys(resultsFirst(byKey), (key, mismatch, others) => {
        const { odd, usual } = mismatch;
        const apart = keyColumnsFor(name, mismatch);
        const more = others > 0 ? ` The same goes for ${countOf(others, "more key")}.` : "";
        return {
          ...(name === PARTIAL_RUN
            ? describeCut(key, mismatch, more, extentOf(this.pool, usual.input, usual.at))
            : describeSetups(key, name, mismatch, more)),
          entry: odd.input.entry,
          isOfValues: true,
          at: sourceOfSaying(odd, descriptorIn(odd, name)),
          related: sourceOfSaying(usual, descriptorIn(usual, name)),
          remedies: [
            allowing(odd.input.options, [name], "compare these runs all the same"),
            ...(apart
              ? [remedy({ key_column: oneOrList([...apart]) }, "they are different tests")]
              : []),
          ],
        };
      }),
    );
  }
}

/** A message names the first key, which had better be a score than a size. */
function resultsFirst(byKey: ReadonlyMap<string, Mismatch>): Map<string, Mismatch> {
  const isDetail = ({ input: { results }, at }: Counted): boolean =>
    !holdsResults(results.keys[results.key[at]]);
  return new Map(sort(byKey, ([, { odd }]) => isDetail(odd)));
}

function settingsOf(descriptors: readonly Descriptor[], at: number): Setting[] {
  const stated = descriptors.filter((each) => each.textOf(at) !== "");
  return [...group(stated, ({ name }) => name)].map(([name, [nearest]]) => ({
    name,
    value: fold(nearest.textOf(at)).replace(/\.0$/, ""),
    isStrict: nearest.kind === "edition" || fold(name) === "split",
    isOptional: true,
    isOfOneFile: nearest.kind === "variation",
  }));
}

function descriptorIn({ descriptors, at }: Counted, name: string): Descriptor | undefined {
  return descriptors.find((each) => each.name === name && each.textOf(at) !== "");
}

/** Those that make a test of each value, if one table's column has both. */
function keyColumnsFor(name: string, { odd, usual }: Mismatch): readonly string[] | undefined {
  return odd.input === usual.input ? descriptorIn(odd, name)?.keyColumns : undefined;
}

type Description = Pick<ResultProblem, "code" | "severity" | "message">;

function describeSetups(key: string, name: string, mismatch: Mismatch, more: string): Description {
  const { odd, usual } = mismatch;
  const [own, other] = [odd, usual].map(({ setup }) => settingIn(setup, name));
  const [first, second] = [own, other].map((setting) =>
    setting?.value ? quote(describeSetting(setting)) : `the default ${quote(name)}`,
  );
  const isStrict = (own ?? other)?.isStrict;
  const effect = isStrict ? "these are different tests" : "their values may not be comparable";
  const runs =
    odd.model === usual.model
      ? `with both ${first} and ${second} for ${quote(odd.model)}`
      : `with ${first} for ${quote(odd.model)} but with ${second} for ${quote(usual.model)}`;
  const apart = keyColumnsFor(name, mismatch);
  const advice = apart
    ? `Keep them apart with ${quote(`key_column: [${apart.join(", ")}]`)}`
    : "Run them alike";
  return {
    code: "bad-results",
    severity: isStrict ? "error" : "warning",
    message: `${quote(key)} was run ${runs}, so ${effect}.${more} ${advice} or, to compare them all the same, add ${quote(`allow: [${name}]`)}.`,
  };
}

function describeCut(
  key: string,
  { odd, usual }: Mismatch,
  more: string,
  extent: number,
): Description {
  const other = extent < Infinity ? "a longer run" : "a whole run";
  return {
    code: "partial-run",
    severity: "error",
    message: `${quote(key)} of ${quote(odd.model)} is from a run that was cut short, and would be ranked against ${other} of ${quote(usual.model)}.${more} Finish the run, leave it out with \`exclude\`, or add ${quote(`allow: [${PARTIAL_RUN}]`)}.`,
  };
}

/** Whether every model's mean is over a table for each of a setting's values, as over the folds of a split. */
function areFolds(byValue: readonly Counted[][], all: readonly Counted[]): boolean {
  const distinct = (some: readonly Counted[], of: "model" | "input"): number =>
    new Set(some.map((each) => each[of])).size;
  const models = distinct(all, "model");
  return (
    all.every(({ input }) => input.format === "table") &&
    byValue.every((some) => distinct(some, "model") === models) &&
    sum(byValue, (some) => distinct(some, "input")) === distinct(all, "input")
  );
}

function settingIn(setup: readonly Setting[] | undefined, name: string): Setting | undefined {
  return setup?.find((setting) => setting.name === name);
}
