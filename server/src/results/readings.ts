import type { Descriptors } from "./descriptors";
import { checkLimit } from "./errors";
import type { ItemSeries } from "./items/series";
import type { Setting } from "./settings";
import type {
  Direction,
  FileProblem,
  KeyRole,
  Place,
  RepeatAdvice,
  ResultGroup,
  TableLabels,
} from "./types";

/** A key as one file knows it. Its final name depends on what the other files hold. */
export interface KeyInfo {
  /** Empty for a table's column, whose name is all in `metric`. */
  readonly task: string;
  readonly metric: string;
  /** Filter, split or subset. Each harness gives the same number of them for every key. */
  readonly qualifiers: readonly string[];
  /** How the task was run, where the file says: its shots, its version, its arguments. */
  readonly setup?: readonly Setting[];
  /** The same test as current versions of the harness spell it, if that is different. */
  readonly respelled?: { readonly task: string; readonly metric: string };
  readonly role: KeyRole;
  /** The harness itself reports the task by this measure. */
  readonly headline?: boolean;
  readonly direction?: Direction;
}

/** One evaluation of one model. */
export interface Run {
  readonly model: string;
  /** What a harness records of the model and its generation. Runs that differ are different systems. */
  readonly settings?: readonly Setting[];
  /** Its position, in a harness's file that holds several runs. */
  readonly index?: number;
  /** The cell under `variant_column`, such as a provider. */
  readonly offer?: string;
  /** Milliseconds since 1970. */
  readonly time?: number;
}

/** What one file holds. Readings are parallel arrays, since there may be millions. */
export interface FileResults {
  readonly runs: readonly Run[];
  readonly keys: readonly KeyInfo[];
  readonly groups: readonly ResultGroup[];
  readonly problems: readonly FileProblem[];
  /** The limit on models keeps these within 16 bits. */
  readonly run: Uint16Array;
  readonly key: Uint32Array;
  readonly value: Float64Array;
  readonly stderr?: Float64Array;
  readonly samples?: Float64Array;
  /** Present if any cell carries a unit. `symbols[0]` is empty, and `keys` are those with any. */
  readonly units?: {
    readonly symbols: readonly string[];
    readonly ofReading: Uint8Array;
    readonly keys: ReadonlySet<number>;
  };
  /** By key, the cells of those that do not hold numbers alone. */
  readonly texts?: ReadonlyMap<number, readonly TextReading[]>;
  /** By key, the step to which a table's values are rounded. */
  readonly resolutions?: readonly (number | undefined)[];
  readonly labels?: TableLabels;
  readonly descriptors?: Descriptors;
  /** Present if a model has several rows for one key. They matter only if they disagree. */
  readonly repeatAdvice?: RepeatAdvice;
  /** In a table of items, those of which each reading is the mean. */
  readonly items?: readonly ItemSeries[];
  /** Where each reading is, and where each key's direction is stated, as `placeOf` takes it. */
  readonly spot: Uint32Array;
  readonly directionSpot: Uint32Array;
  readonly placeOf: (spot: number) => Place;
}

export interface Reading {
  readonly value: number;
  readonly spot: number;
  readonly stderr?: number;
  readonly samples?: number;
  readonly unit?: string;
}

export interface TextReading {
  readonly run: number;
  readonly text: string;
  readonly spot: number;
}

/** Thousands of files of one harness have the same keys, and need each in memory once. */
export type SharedKeys = Map<string, KeyInfo>;

/** Collects what a reader finds in one file. */
export class Readings {
  readonly groups: ResultGroup[] = [];
  readonly problems: FileProblem[] = [];
  readonly texts = new Map<number, TextReading[]>();
  readonly resolutions: (number | undefined)[] = [];
  repeatAdvice?: RepeatAdvice;
  private readonly runs: Run[] = [];
  private readonly keys: KeyInfo[] = [];
  private readonly directionSpots: number[] = [];
  private readonly keyIndex = new Map<string, number>();
  private readonly runIndex = new Map<string, number>();
  private lastSetup: { setup?: readonly Setting[]; id: string } = { id: "0" };
  private length = 0;
  private run: Uint16Array;
  private key: Uint32Array;
  private spot: Uint32Array;
  private value: Float64Array;
  private stderr?: Float64Array;
  private samples?: Float64Array;
  private units?: { symbols: string[]; ofReading: Uint8Array; keys: Set<number> };

  /** `expected` readings fit without moving any. */
  constructor(
    readonly placeOf: (spot: number) => Place,
    expected = 0,
    private readonly sharedKeys?: SharedKeys,
  ) {
    const size = Math.max(expected, 64);
    this.run = new Uint16Array(size);
    [this.key, this.spot] = [0, 1].map(() => new Uint32Array(size));
    this.value = new Float64Array(size);
  }

  addRun(run: Run): number {
    const isPlain = run.time === undefined && run.index === undefined && run.offer === undefined;
    const id = isPlain ? run.model : `${run.model}\0${run.index}\0${run.time}\0${run.offer}`;
    const known = this.runIndex.get(id);
    if (known !== undefined) return known;
    checkLimit("models", this.runs.push(run));
    this.runIndex.set(id, this.runs.length - 1);
    return this.runs.length - 1;
  }

  addKey(info: Partial<KeyInfo> & Pick<KeyInfo, "metric">, directionSpot = 0): number {
    const key: KeyInfo = { task: "", qualifiers: [], ...info, role: info.role ?? "score" };
    const { task, metric, qualifiers, role, direction, headline, setup } = key;
    const id = [task, metric, role, direction, headline, this.idOf(setup), ...qualifiers].join(
      "\0",
    );
    const known = this.keyIndex.get(id);
    if (known !== undefined) return known;
    checkLimit("keys", this.keys.push(key));
    this.directionSpots.push(directionSpot);
    this.keyIndex.set(id, this.keys.length - 1);
    return this.keys.length - 1;
  }

  /** The keys of one task share their setup. */
  private idOf(setup?: readonly Setting[]): string {
    if (setup !== this.lastSetup.setup) this.lastSetup = { setup, id: JSON.stringify(setup ?? 0) };
    return this.lastSetup.id;
  }

  add(run: number, key: number, { value, spot, stderr = NaN, samples = NaN, unit }: Reading): void {
    const at = this.addValue(run, key, value, spot);
    if (stderr >= 0) (this.stderr ??= unknowns(this.value.length))[at] = stderr;
    if (samples >= 0) (this.samples ??= unknowns(this.value.length))[at] = samples;
    if (!unit) return;
    this.units ??= { symbols: [""], ofReading: new Uint8Array(this.value.length), keys: new Set() };
    const { symbols, ofReading, keys } = this.units;
    ofReading[at] = symbols.includes(unit) ? symbols.indexOf(unit) : symbols.push(unit) - 1;
    keys.add(key);
  }

  /** A reading with no error and no count. Gives its index. */
  addValue(run: number, key: number, value: number, spot: number): number {
    if (this.length === this.value.length) this.resize(2 * this.length);
    const at = this.length++;
    this.run[at] = run;
    this.key[at] = key;
    this.spot[at] = spot;
    this.value[at] = value;
    return at;
  }

  finish(): FileResults {
    this.fit();
    const { run, key, value, stderr, samples, spot, placeOf, units, resolutions } = this;
    // A piece of a string keeps the whole file in memory; a copy does not.
    const copies = structuredClone({
      runs: this.runs,
      groups: this.groups,
      problems: this.problems,
      repeatAdvice: this.repeatAdvice,
      texts: this.texts.size > 0 ? this.texts : undefined,
    });
    const keys = this.copyOfKeys();
    const directionSpot = Uint32Array.from(this.directionSpots);
    return {
      ...copies,
      keys,
      run,
      key,
      value,
      stderr,
      samples,
      spot,
      directionSpot,
      placeOf,
      units,
      resolutions,
    };
  }

  private copyOfKeys(): KeyInfo[] {
    const { keys, sharedKeys } = this;
    if (!sharedKeys) return structuredClone(keys);
    const ids = [...this.keyIndex.keys()];
    const fresh = ids.flatMap((id, at) => (sharedKeys.has(id) ? [] : [[id, keys[at]] as const]));
    for (const [id, key] of structuredClone(fresh)) sharedKeys.set(id, key);
    return ids.map((id, at) => sharedKeys.get(id) ?? keys[at]);
  }

  /** Copying to spare a little room would double the memory for a moment. */
  private fit(): void {
    const { length } = this;
    if (length < 0.75 * this.value.length) return this.resize(length);
    this.run = this.run.subarray(0, length);
    this.key = this.key.subarray(0, length);
    this.spot = this.spot.subarray(0, length);
    this.value = this.value.subarray(0, length);
    this.stderr &&= this.stderr.subarray(0, length);
    this.samples &&= this.samples.subarray(0, length);
  }

  private resize(size: number): void {
    const moved = <T extends Uint8Array | Uint16Array | Uint32Array | Float64Array>(
      from: T,
      to: T,
    ): T => {
      to.set(from.subarray(0, this.length));
      return to;
    };
    this.run = moved(this.run, new Uint16Array(size));
    this.key = moved(this.key, new Uint32Array(size));
    this.spot = moved(this.spot, new Uint32Array(size));
    this.value = moved(this.value, new Float64Array(size));
    this.stderr &&= moved(this.stderr, unknowns(size));
    this.samples &&= moved(this.samples, unknowns(size));
    if (this.units) this.units.ofReading = moved(this.units.ofReading, new Uint8Array(size));
  }
}

export function unknowns(length: number): Float64Array<ArrayBuffer> {
  return new Float64Array(length).fill(NaN);
}
