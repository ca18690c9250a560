import { group, max, median, range } from "d3-array";
import { basename, dirname } from "../../../base/paths";
import { words } from "../../../results/table/vocabulary";
import { meritsOf } from "../../../scoring/standings";
import type { Evidence } from "./evidence";
import { type ColumnFacts, isBounded } from "./facts";
import { scoredFacts } from "./rows";
import type { CountedRows } from "./untested";

// A model that was tried on a few of the items may lead by luck.

const OF_ITEMS = /^((n|num|total) )?(items|questions|scored|evaluated|tested)$/;
/** These also count tries for each item, or examples for training. */
const MAY_BE_OF_ITEMS = /^((n|num|total) )?samples$|^n$/;
const FEWEST_ITEMS = 30;
/** That a score is a whole number of so many items by chance, at most. */
const UNLIKELY = 0.25;

/** A score, and how many items each model may have had in it. */
interface Sized {
  readonly facts: ColumnFacts;
  readonly name: string;
  readonly sizes: Float64Array;
}

/** Rows that had under half of the items that most had, in half of the scores, if one of them is the best in some. */
export function partlyTestedRows(evidence: Evidence): CountedRows | undefined {
  const { table, judged } = evidence;
  const scores = scoredFacts(evidence);
  const counts = group(
    [...evidence.facts.values()].filter(
      ({ key }) =>
        judged.get(key)?.role !== "score" &&
        [OF_ITEMS, MAY_BE_OF_ITEMS].some((name) => name.test(words(basename(key)))),
    ),
    ({ key }) => dirname(key),
  );
  const all = scores.flatMap((facts) => sizeOf(facts, counts) ?? []);
  const short = all.map(shortRowsIn);
  const rows = range(table.models.length).filter(
    (row) => 2 * short.filter((own) => own.has(row)).length >= Math.max(1, scores.length),
  );
  const leadsIn = ({ facts: { key, values } }: Sized): boolean => {
    const merits = meritsOf({ scores: values, direction: judged.get(key)?.direction });
    const best = max(merits);
    return rows.some((row) => merits[row] === best);
  };
  return all.some(leadsIn) ? { rows, count: all[0].name } : undefined;
}

/** By the samples that the file gives the score, or else a count beside it or for the whole row. */
function sizeOf(facts: ColumnFacts, counts: ReadonlyMap<string, ColumnFacts[]>): Sized | undefined {
  const { key, column } = facts;
  // A harness's runs and tables of items have checks of their own.
  if (column.parts || !column.hasOnlyFigures) return undefined;
  if (column.samples) return { facts, name: "n", sizes: column.samples };
  const count = [dirname(key), ".", "config"].flatMap((folder) => counts.get(folder) ?? []).at(0);
  return count && { facts, name: basename(count.key), sizes: count.values };
}

function shortRowsIn({ facts, name, sizes }: Sized): Set<number> {
  const usual = median(sizes) ?? 0;
  const isShared = 2 * sizes.filter((size) => size === usual).length > sizes.length;
  const fits = (size: number, row: number): boolean => !(missOf(facts, row, size) > 0.5 + 1e-9);
  const areShares = isBounded(facts) && sizes.every(fits);
  const isProved = (size: number): boolean =>
    areShares && itemsIn(facts, facts.step, size) <= UNLIKELY;
  const isShort = (size: number): boolean =>
    size > 0 && 2 * size < usual && (OF_ITEMS.test(words(name)) || isProved(size));
  const rows = usual >= FEWEST_ITEMS && isShared ? range(sizes.length) : [];
  return new Set(rows.filter((row) => isShort(sizes[row])));
}

/** How far a score lies from a whole number of so many items, in its last digit: 0.85 may be 17 of 20, and 0.86 may not. */
function missOf(facts: ColumnFacts, row: number, items: number): number {
  const right = itemsIn(facts, facts.values[row], items);
  return Math.abs(right - Math.round(right)) / itemsIn(facts, facts.step, items);
}

function itemsIn({ magnitude }: ColumnFacts, score: number, items: number): number {
  return (score * items) / (magnitude === "fraction" ? 1 : 100);
}
