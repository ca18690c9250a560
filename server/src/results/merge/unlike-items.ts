import { greatest } from "d3-array";
import { grouped, quote } from "../../base/text";
import type { ItemSeries } from "../items/series";
import { placeOfLine } from "../items/table-results";
import { NEARLY_ALL, PARTIAL_RUN } from "../partial-runs";
import { allowing } from "../remedies";
import type { ResultProblem, ValueSource } from "../types";
import { allowsSetting, type Input } from "./input";
import type { ReadingPool } from "./pool";

// Means over different items are not alike, whether the models share a file or each has its own.

type Ids = readonly string[];

/** The items behind a model's value, or behind one of the runs that it is the mean of. */
interface Coverage {
  readonly model: string;
  readonly ids: Ids;
  readonly runs: readonly { readonly input: Input; readonly items: ItemSeries }[];
  readonly isOneOfRuns?: boolean;
}

export class UnlikeItems {
  readonly problems: ResultProblem[] = [];
  private readonly hasItems: boolean;
  /** The keys of a file mostly share their ids, which are then compared once. */
  private readonly compared = new Map<Ids, Map<Ids, Ids>>();

  constructor(
    private readonly pool: ReadingPool,
    private readonly models: readonly string[],
  ) {
    this.hasItems = pool.inputs.some(({ results }) => results.items);
  }

  /** `last` has, for each model, the end of the chain of readings that count. */
  check({ key, last }: { key: string; last: Int32Array }): void {
    if (!this.hasItems) return;
    const all = this.models.flatMap((model, at) => this.coverageOf(model, last[at]));
    const fullest = greatest(all, ({ ids }) => ids.length);
    if (!fullest) return;
    const short = all.filter(
      ({ ids, runs }) =>
        !runs.some(({ input }) => allowsSetting(input, PARTIAL_RUN)) &&
        this.lacking(ids, fullest.ids).length > 0,
    );
    const worst = greatest(short, ({ ids }) => this.lacking(ids, fullest.ids).length);
    if (!worst) return;
    const others = new Set(short.map(({ model }) => model)).size - 1;
    this.problems.push(
      problemOf(key, worst, fullest, this.lacking(worst.ids, fullest.ids), others),
    );
  }

  private coverageOf(model: string, last: number): Coverage[] {
    const runs = this.pool.chain(last).flatMap((reading) => {
      const { input, at } = this.pool.find(reading);
      const items = input.results.items?.[at];
      return items ? { input, items } : [];
    });
    const isOneOfRuns = runs.length > 1;
    const ids = isOneOfRuns ? runs.flatMap(({ items }) => items.list.ids) : [];
    // Files with no item in common are the shards of one run.
    if (isOneOfRuns && new Set(ids).size === ids.length) return [{ model, ids, runs }];
    return runs.map((run) => ({ model, ids: run.items.list.ids, runs: [run], isOneOfRuns }));
  }

  private lacking(own: Ids, all: Ids): Ids {
    const byOwn = this.compared.get(all) ?? new Map<Ids, Ids>();
    this.compared.set(all, byOwn);
    const lacking = byOwn.get(own) ?? without(all, own);
    byOwn.set(own, lacking);
    return lacking;
  }
}

function without(all: Ids, own: Ids): Ids {
  if (all === own || all.every((id, at) => id === own[at])) return [];
  const scored = new Set(own);
  return all.filter((id) => !scored.has(id));
}

function problemOf(
  key: string,
  own: Coverage,
  fullest: Coverage,
  lacking: Ids,
  others: number,
): ResultProblem {
  const [{ input }] = own.runs;
  const related = sourceOf(fullest, lacking[0]);
  const isSameFile = related.file === input.path;
  const shared = {
    code: "partial-run" as const,
    entry: input.entry,
    at: isSameFile ? related : sourceOf(own, own.ids[0]),
    related: isSameFile ? undefined : related,
    keys: [key],
  };
  const count = grouped(fullest.ids.length);
  if (!isSameFile && lacking.length === own.ids.length && lacking.length === fullest.ids.length) {
    const message = `${quote(own.model)} and ${quote(fullest.model)} each have ${quote(key)} for ${count} items, but no id is the same. Check that they were tested on the same items, and name those with \`item_column\`.`;
    return { ...shared, severity: "warning", message };
  }
  const isCut = lacking.length > (1 - NEARLY_ALL) * fullest.ids.length;
  const whose = `${own.isOneOfRuns ? "A run of " : ""}${quote(own.model)}`;
  const orAllow = isCut ? `, or write \`allow: ${PARTIAL_RUN}\` on the entry` : "";
  const more =
    others > 0
      ? ` ${grouped(others)} more ${others > 1 ? "models lack" : "model lacks"} some too.`
      : "";
  return {
    ...shared,
    severity: isCut ? "error" : "warning",
    message: `${whose} has no ${quote(key)} for ${grouped(lacking.length)} of the ${count} items of ${quote(fullest.model)}, such as ${quote(lacking[0])}, so its mean is over other items. Add their scores, with 0 for a failure${orAllow}.${more}`,
    remedies: isCut
      ? [allowing(input.options, [PARTIAL_RUN], "rank these means all the same")]
      : undefined,
  };
}

function sourceOf({ runs }: Coverage, id: string): ValueSource {
  const { input, items } = runs.find((run) => run.items.list.ids.includes(id)) ?? runs[0];
  return { file: input.path, ...placeOfLine(items, items.lines[items.list.ids.indexOf(id)]) };
}
