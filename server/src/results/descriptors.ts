import { DIRECTION_NAME, words } from "./table/vocabulary";
import type { KeyRole, Place } from "./types";

// A table says more of its scores than their names: on which split they were measured, on how many
// items, and whether the run ended. That may be a column, a row, a nested field or a file's own field.

export type DescriptorKind =
  | "edition"
  | "prompting"
  /** It tells tests apart within a table, but another file may mean something else by it. */
  | "variation"
  | "status"
  | "items"
  /** It may as well count tries for each item, or examples for training. */
  | "count"
  /** It is as often a score or a list of something else, so only the scores can show that it counts items. */
  | "amount"
  | "direction"
  | "measure";

/** They say which test a value is of. */
export const CONDITIONS: readonly DescriptorKind[] = ["edition", "prompting", "variation"];
/** The plainest first. */
export const COUNTS: readonly DescriptorKind[] = ["items", "count", "amount"];

export interface DescriptorName {
  /** As `allow` takes it. */
  readonly name: string;
  readonly kind: DescriptorKind;
  /** It describes the keys that start so: `mmlu/` for `mmlu/split`, and all of them for `config/split`. */
  readonly folder: string;
}

export interface Descriptor extends DescriptorName {
  /** Present if it says the same of every reading. */
  readonly only?: string;
  /** Present if it is a column: the `key_column` that makes a test of each of its values. */
  readonly keyColumns?: readonly string[];
  /** Empty where it does not say. */
  textOf(reading: number): string;
  placeOf(reading: number): Place;
}

/** One that a JSON or YAML file states beside its table. */
export interface FileField extends DescriptorName {
  readonly only: string;
  readonly place: Place;
}

/** By folder. */
export type Descriptors = ReadonlyMap<string, readonly Descriptor[]>;

interface TableKey {
  readonly metric: string;
  readonly role: KeyRole;
}

const NAMES: readonly (readonly [DescriptorKind, RegExp])[] = [
  ["edition", /^(split|(benchmark|dataset|task) version)$/],
  ["prompting", /^(n ?shots?|shots|num fewshot|(apply )?chat template)$/],
  ["variation", /^(filter|attempts)$/],
  ["status", /^(run )?(status|state)$/],
  ["items", /^(n|num|total) (items|questions)$|^((n|num|total) )?(scored|evaluated|tested)$/],
  ["count", /^((n|num|total) )?samples$|^(n|sample size)$/],
  ["amount", /^(total|count|items|questions)$/],
  ["direction", DIRECTION_NAME],
  ["measure", /^(metric|measure)( name)?$/],
];
/** Spares the patterns above nearly all the names of a wide table. */
const MAY_DESCRIBE =
  /split|version|shot|template|filter|attempts|stat|items|question|scored|evaluated|tested|sample|total|count|direction|better|metric|measure|(^|[^a-z])n[^a-z]*$/i;
const OF_THE_RUN = /(?<=^|\/)(config|settings|meta(data)?|info)\/$/i;

/** Undefined if a column or a field of this name describes no others. */
export function descriptorNamed(key: string): DescriptorName | undefined {
  if (!MAY_DESCRIBE.test(key)) return undefined;
  // `dataset/version` is one name.
  for (const folder of keyFolders(key).slice(0, 2).reverse()) {
    const [name, plain] = [key.slice(folder.length), words(key.slice(folder.length))];
    const kind = NAMES.find(([, pattern]) => pattern.test(plain))?.[0];
    if (!kind || (kind !== "edition" && name.includes("/"))) continue;
    // Among settings, these say what a search for the best ones went by.
    const isOfTuning = OF_THE_RUN.test(folder) && (kind === "direction" || kind === "measure");
    return isOfTuning ? undefined : { name, kind, folder: folder.replace(OF_THE_RUN, "") };
  }
  return undefined;
}

/** `a/b/`, `a/` and the empty one, for `a/b/acc`. */
export function keyFolders(key: string): string[] {
  const folders = [""];
  for (let at = key.indexOf("/"); at >= 0; at = key.indexOf("/", at + 1))
    folders.push(key.slice(0, at + 1));
  return folders.reverse();
}

/** Whether a key is a measurement, and no count, setting or descriptor. */
export function holdsResults({ metric, role }: TableKey): boolean {
  const isFigure = role === "score" || role === "secondary" || role === "rank";
  return role === "total" || (isFigure && !descriptorNamed(metric));
}
