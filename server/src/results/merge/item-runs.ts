import type { ItemSeries } from "../items/series";
import { placeOfLine } from "../items/table-results";
import type { ValueSource } from "../types";
import type { Input } from "./input";
import type { ReadingPool } from "./pool";

/** One file's items behind a model's value. */
export interface ItemRun {
  readonly model: string;
  readonly input: Input;
  readonly items: ItemSeries;
}

/** `last` has, for each model, the end of the chain of readings that count. */
export function itemRunsOf(
  pool: ReadingPool,
  models: readonly string[],
  last: Int32Array,
): ItemRun[] {
  return models.flatMap((model, index) =>
    pool.chain(last[index]).flatMap((reading) => {
      const { input, at } = pool.find(reading);
      const items = input.results.items?.[at];
      return items ? { model, input, items } : [];
    }),
  );
}

export function sourceOfItem({ input, items }: ItemRun, item: number): ValueSource {
  return { file: input.path, ...placeOfLine(items, items.lines[item]) };
}
