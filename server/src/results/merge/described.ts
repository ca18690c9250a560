import { type Descriptor, type DescriptorKind, descriptorsOf } from "../descriptors";
import type { ValueSource } from "../types";
import type { Input } from "./input";
import { NONE, type ReadingPool } from "./pool";

/** A reading that counts toward a model's value. */
export interface CountedReading {
  readonly model: string;
  readonly input: Input;
  /** Its index in the pool, and in its input. */
  readonly reading: number;
  readonly at: number;
  /** The nearest first. */
  readonly descriptors: readonly Descriptor[];
}

/** The readings of each column, with what their tables' descriptors of some kinds say of them. */
export class DescribedReadings {
  /** The columns of whose readings they do not all say the same. */
  readonly varying = new Set<number>();
  private readonly ofInput = new Map<Input, Descriptor[][]>();

  constructor(
    private readonly pool: ReadingPool,
    ofKey: readonly Uint32Array[],
    private readonly models: readonly string[],
    kinds: readonly DescriptorKind[],
  ) {
    const first = new Map<number, string>();
    pool.inputs.forEach((input, at) => {
      const { descriptors, keys } = input.results;
      if (!descriptors?.size) return;
      const all = keys.map((info) => descriptorsOf(descriptors, info, kinds));
      this.ofInput.set(input, all);
      all.forEach((own, key) => {
        if (own.length === 0) return;
        const [column, said] = [ofKey[at][key], own.map(({ name, only }) => name + only).join()];
        if (!first.has(column)) first.set(column, said);
        if (first.get(column) !== said || own.some(({ only }) => only === undefined))
          this.varying.add(column);
      });
    });
  }

  of(input: Input, key: number): readonly Descriptor[] {
    return this.ofInput.get(input)?.[key] ?? [];
  }

  /** `last` has, for each model, the end of the chain of readings that count. */
  counted(last: Int32Array): CountedReading[] {
    const { pool, models } = this;
    const all: CountedReading[] = [];
    last.forEach((end, model) => {
      for (const reading of end === NONE ? [] : pool.chain(end)) {
        const { input, at } = pool.find(reading);
        if (Number.isNaN(input.results.value[at])) continue;
        const descriptors = this.of(input, input.results.key[at]);
        all.push({ model: models[model], input, reading, at, descriptors });
      }
    });
    return all;
  }
}

/** Where a descriptor says it, or else where the value is. */
export function sourceOfSaying(
  { input, at }: CountedReading,
  descriptor?: Descriptor,
): ValueSource {
  const { placeOf, spot } = input.results;
  return { file: input.path, ...(descriptor ? descriptor.placeOf(at) : placeOf(spot[at])) };
}
