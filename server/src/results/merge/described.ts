import {
  CONDITIONS,
  type Descriptor,
  type DescriptorKind,
  holdsResults,
  keyFolders,
} from "../descriptors";
import type { KeyInfo } from "../readings";
import type { ValueSource } from "../types";
import type { Input } from "./input";
import { NONE, type ReadingPool } from "./pool";

/** A reading that counts toward a model's value. */
export interface CountedReading {
  readonly model: string;
  readonly input: Input;
  /** Its index in the input. */
  readonly at: number;
  /** The nearest first. */
  readonly descriptors: readonly Descriptor[];
}

const NO_DESCRIPTORS: readonly Descriptor[] = [];

/** The readings of each column, with what their tables' descriptors of some kinds say of them. */
export class DescribedReadings {
  /** The columns of whose readings they do not all say the same. */
  readonly varying = new Set<number>();
  private readonly ofInput = new Map<Input, (readonly Descriptor[])[]>();
  /** Thousands of files have the same keys. */
  private readonly areResults = new Map<string, boolean>();

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    private readonly models: readonly string[],
    kinds: readonly DescriptorKind[],
  ) {
    const first = new Map<number, string>();
    pool.inputs.forEach((input, at) => {
      const all = this.byKey(input, kinds);
      if (!all) return;
      this.ofInput.set(input, all);
      let [previous, said, varies] = [NO_DESCRIPTORS, "", false];
      all.forEach((own, key) => {
        if (own.length === 0) return;
        if (own !== previous) {
          said = own.map(({ name, only }) => name + only).join();
          [previous, varies] = [own, own.some(({ only }) => only === undefined)];
        }
        const column = ofKey[at][key];
        if (!first.has(column)) first.set(column, said);
        if (varies || first.get(column) !== said) this.varying.add(column);
      });
    });
  }

  private byKey(
    { results }: Input,
    kinds: readonly DescriptorKind[],
  ): (readonly Descriptor[])[] | undefined {
    const byFolder = new Map<string, Descriptor[]>();
    for (const [folder, all] of results.descriptors ?? []) {
      const own = all.filter(({ kind }) => kinds.includes(kind));
      if (own.length > 0) byFolder.set(folder, own);
    }
    if (byFolder.size === 0) return undefined;
    const ofAll = byFolder.size === 1 ? byFolder.get("") : undefined;
    return results.keys.map((info) => {
      const own = ofAll ?? keyFolders(info.metric).flatMap((folder) => byFolder.get(folder) ?? []);
      return this.isResult(info) ? own : own.filter((each) => describesDetail(each, info));
    });
  }

  private isResult(info: KeyInfo): boolean {
    if (info.role !== "score") return holdsResults(info);
    const isResult = this.areResults.get(info.metric) ?? holdsResults(info);
    this.areResults.set(info.metric, isResult);
    return isResult;
  }

  of(input: Input, at: number): readonly Descriptor[] {
    return this.ofInput.get(input)?.[input.results.key[at]] ?? NO_DESCRIPTORS;
  }

  /** `last` has, for each model, the end of the chain of readings that count. One model's stay together. */
  counted(last: Int32Array): CountedReading[] {
    const { pool, models } = this;
    const all: CountedReading[] = [];
    const take = (reading: number, model: string): void => {
      const { input, at } = pool.find(reading);
      if (!Number.isNaN(input.results.value[at]))
        all.push({ model, input, at, descriptors: this.of(input, at) });
    };
    last.forEach((end, model) => {
      if (end === NONE) return;
      if (pool.before(end) === NONE) take(end, models[model]);
      else for (const reading of pool.chain(end)) take(reading, models[model]);
    });
    return all;
  }
}

/** A task may be called `count`. So a table whose own rows differ in their test does so for every key. */
function describesDetail({ kind, only, name, folder }: Descriptor, { metric }: KeyInfo): boolean {
  return CONDITIONS.includes(kind) && only === undefined && metric !== folder + name;
}

/** Where a descriptor says it, or else where the value is. */
export function sourceOfSaying(
  { input, at }: CountedReading,
  descriptor?: Descriptor,
): ValueSource {
  const { placeOf, spot } = input.results;
  return { file: input.path, ...(descriptor ? descriptor.placeOf(at) : placeOf(spot[at])) };
}
