import { max } from "d3-array";
import { parse, pathKey, portablePath } from "../../base/paths";
import type { KeyInfo } from "../readings";
import type { Input } from "./input";
import type { ReadingPool } from "./pool";

/** One reading of a value, with what is known of its run. */
export interface RepeatedReading {
  readonly reading: number;
  readonly input: Input;
  readonly info: KeyInfo;
  readonly value: number;
  readonly stderr: number;
  readonly samples: number;
  /** The date in the file. */
  readonly time?: number;
  /** How far its run went: infinite unless it was cut short. */
  readonly extent: number;
}

/** Readings that disagree, and the two to point at. */
export interface Clash {
  readonly pair: readonly [RepeatedReading, RepeatedReading];
  readonly all: readonly RepeatedReading[];
  /** Why `runs: latest` could not choose. */
  readonly order?: "undated" | "tied";
}

/** Harnesses put the time of a run in a name: `results_2025-01-31T09-30-00`, `20250131_093000`. */
const TIME_IN_NAME =
  /(?<!\d)(20\d\d)[-_]?(0[1-9]|1[0-2])[-_]?([0-3]\d)(?:[T_ -]?([0-2]\d)[-:_]?([0-5]\d)[-:_]?([0-5]\d)?)?(?!\d)/;
const SAME_VALUE = 1e-12;

export function candidateOf(pool: ReadingPool, reading: number): RepeatedReading {
  const { input, at } = pool.find(reading);
  const { value, stderr, samples, runs, run, keys, key } = input.results;
  return {
    reading,
    input,
    info: keys[key[at]],
    time: runs[run[at]].time,
    value: value[at],
    stderr: stderr?.[at] ?? NaN,
    samples: samples?.[at] ?? NaN,
    extent: extentOf(pool, input, at),
  };
}

export function extentOf(pool: ReadingPool, input: Input, at: number): number {
  const { key, samples } = input.results;
  const cutAt = pool.cutOf(input, key[at]) ?? Infinity;
  return cutAt === "samples" ? samples?.[at] || 0 : cutAt;
}

/** Which of several readings of one value count, or those that disagree. */
export function settle(
  pool: ReadingPool,
  readings: readonly number[],
): { counted: readonly RepeatedReading[] } | { clash: Clash } {
  const all = readings.map((reading) => candidateOf(pool, reading));
  const present = all.filter(({ value }) => !Number.isNaN(value));
  if (present.length === 0) return { counted: [all[0]] };
  const overriding = present.findLast(({ input }) => input.options.override);
  const standing = present.filter(({ input }) => input.entry >= (overriding?.input.entry ?? 0));
  const rule = all.findLast(({ input }) => input.options.runs)?.input.options.runs;
  // A trial on a few samples is no second run: it neither replaces a longer one nor is averaged in.
  const longest = max(standing, ({ extent }) => extent);
  const runs = standing.filter(({ extent }) => extent === longest);
  if (rule === "mean") return { counted: withoutCopies(pool, runs) };
  return rule === "latest" ? latestOf(runs) : agreed(runs);
}

/** Whether `runs: latest` is worth trying. A table's dates are read only once that is set. */
export function mayBeOrdered({ all, order }: Clash): boolean {
  if (order) return false;
  return all.some(({ input }) => input.format === "table") || "counted" in latestOf(all);
}

export function isSameValue(first: number, second: number): boolean {
  return first === second || Math.abs(first / second - 1) <= SAME_VALUE;
}

function agreed(
  all: readonly RepeatedReading[],
  order?: Clash["order"],
): ReturnType<typeof settle> {
  const [first] = all;
  const other = all.find(({ value }) => !isSameValue(value, first.value));
  if (other) return { clash: { pair: [first, other], all, order } };
  return { counted: [all.find(({ stderr }) => stderr >= 0) ?? first] };
}

function latestOf(runs: readonly RepeatedReading[]): ReturnType<typeof settle> {
  const times = runs.map(({ time, input }) => time ?? timeInPath(input));
  if (times.includes(undefined)) return agreed(runs, "undated");
  const latest = max(times, (time) => time);
  return agreed(
    runs.filter((_, at) => times[at] === latest),
    "tied",
  );
}

/** In the file's name, or else in the nearest folder that has one, below the entry's own. */
function timeInPath({ base, path }: Input): number | undefined {
  const found = portablePath(base, path)
    .split("/")
    .map((name) => TIME_IN_NAME.exec(name))
    .findLast(Boolean);
  if (!found) return undefined;
  const [year, month, ...rest] = found.slice(1).filter(Boolean).map(Number);
  return Date.UTC(year, month - 1, ...rest);
}

/**
 * A value that two entries both reach is still one run, and so is a harness's file that was copied
 * or saved in a second format. Two sheets of one file are two runs.
 */
function withoutCopies(
  pool: ReadingPool,
  candidates: readonly RepeatedReading[],
): readonly RepeatedReading[] {
  if (candidates.every(({ input }) => input === candidates[0].input)) return candidates;
  const idOf = ({ reading, input, value, time = timeInPath(input) }: RepeatedReading): string => {
    if (input.format !== "table" && time !== undefined)
      return JSON.stringify([parse(input.path).name, time, value]);
    const { file, within, line, column } = pool.sourceOf(reading);
    return JSON.stringify([pathKey(file), within, line, column]);
  };
  const seen = new Set<string>();
  return candidates.filter((candidate) => {
    const id = idOf(candidate);
    return !seen.has(id) && seen.add(id);
  });
}
