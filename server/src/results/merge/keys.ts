import type { KeyInfo } from "../readings";
import type { ResultColumn } from "../types";
import { fold } from "../../base/text";
import type { Input } from "./input";
import type { SetupLabeller } from "./setups";
import type { Speller } from "./spellings";

type KeyDraft = Pick<ResultColumn, "key" | "role" | "headline" | "parts">;

/** A column while it is being filled. */
export interface Draft extends KeyDraft {
  values: Float64Array;
  stderr?: Float64Array;
  samples?: Float64Array;
  direction?: ResultColumn["direction"];
  hintOfLower?: ResultColumn["hintOfLower"];
  /** For each model, the end of the chain of readings that make its value. */
  readonly last: Int32Array;
}

export type KeyReadings = Pick<Draft, "key" | "last" | "samples">;

export interface Keys {
  readonly drafts: KeyDraft[];
  /** For each input, the column of each of its keys. */
  readonly ofKey: Uint32Array[];
}

/** Names each key `task/metric`, with the qualifiers in which its variants differ, and its setup if it has a label. */
export function nameKeys(inputs: readonly Input[], spell: Speller, labelOf: SetupLabeller): Keys {
  const infos = distinctKeys(inputs);
  const variants = new Map<string, (readonly string[])[]>();
  for (const [prefix, known] of infos) {
    for (const info of known.keys()) {
      const base = baseOf(prefix, spell(info));
      const all = variants.get(base) ?? [];
      variants.set(base, all);
      if (info.qualifiers.length > 0) all.push(info.qualifiers);
    }
  }
  const telling = new Map(
    [...variants].map(([base, all]) => [
      base,
      all[0]?.map((first, at) => all.some((other) => other[at] !== first)),
    ]),
  );

  const drafts: KeyDraft[] = [];
  const columnOf = new Map<string, number>();
  const spelledIn = new Map<string, { column: number; input: Input }>();
  const place = (input: Input, prefix: string, info: KeyInfo): number => {
    const base = baseOf(prefix, spell(info));
    const setup = labelOf(prefix, info);
    const key = [
      base,
      ...info.qualifiers.filter((text, at) => text !== "" && telling.get(base)?.[at]),
      ...(setup === undefined ? [] : [setup]),
    ].join("/");
    // `Accuracy` in one file is `accuracy` in another; in a single file they are two columns.
    const spelled = spelledIn.get(fold(key));
    const known = columnOf.get(key) ?? (spelled?.input === input ? undefined : spelled?.column);
    const column =
      known ?? drafts.push(draftOf(key, prefix, { ...info, ...spell(info) }, setup)) - 1;
    drafts[column] = joined(drafts[column], info, baseOf(prefix, info));
    columnOf.set(key, column);
    if (!spelled) spelledIn.set(fold(key), { column, input });
    return column;
  };
  const ofKey = inputs.map((input) => {
    const prefix = input.options.prefix ?? "";
    const known = infos.get(prefix);
    return Uint32Array.from(input.results.keys, (info) => {
      const column = known?.get(info) ?? place(input, prefix, info);
      known?.set(info, column);
      return column;
    });
  });
  return { drafts, ofKey };
}

/** By prefix. Files of one harness share their `KeyInfo`s, so each is named only once. */
function distinctKeys(inputs: readonly Input[]): Map<string, Map<KeyInfo, number | undefined>> {
  const byPrefix = new Map<string, Map<KeyInfo, number | undefined>>();
  for (const {
    options: { prefix = "" },
    results,
  } of inputs) {
    const known = byPrefix.get(prefix) ?? new Map<KeyInfo, number | undefined>();
    byPrefix.set(prefix, known);
    for (const info of results.keys) known.set(info, undefined);
  }
  return byPrefix;
}

function baseOf(prefix: string, { task, metric }: Pick<KeyInfo, "task" | "metric">): string {
  return prefix + (task === "" ? metric : `${task}/${metric}`);
}

/** A column with what one more file says of it. `written` is that file's `task/metric`. */
function joined(draft: KeyDraft, info: KeyInfo, written: string): KeyDraft {
  const { role, headline, parts } = draft;
  const isFormer = parts && info.respelled && written !== baseOf("", parts);
  return {
    ...draft,
    role: role === "text" || info.headline ? info.role : role,
    headline: headline ?? info.headline,
    parts: isFormer
      ? { ...parts, formerly: [...new Set([...(parts.formerly ?? []), written])] }
      : parts,
  };
}

function draftOf(
  key: string,
  prefix: string,
  { task, metric, qualifiers, role }: KeyInfo,
  setup?: string,
): KeyDraft {
  const rest = setup === undefined ? { qualifiers } : { qualifiers: [...qualifiers, setup], setup };
  return {
    key,
    role,
    parts: task === "" ? undefined : { task: prefix + task, metric, ...rest },
  };
}
