import { asList, type ResultOptions } from "./options";
import type { Remedy } from "./types";
import { shorten } from "../base/text";

/** Of a file's sheets, tables or sections. */
export const MOST_TABLES_OFFERED = 30;
const LONGEST_OPTIONS = 500;

/** `runs: mean`, or `allow: [version, split]`. */
export function describeOptions(options: ResultOptions): string {
  const written = Object.entries(options).map(
    ([name, value]) =>
      `${name}: ${Array.isArray(value) ? `[${value.join(", ")}]` : asWritten(String(value))}`,
  );
  // They are there to be copied.
  return `\`${shorten(written.join(", "), LONGEST_OPTIONS)}\``;
}

function asWritten(text: string): string {
  return /^$|^[{*]/.test(text) ? JSON.stringify(text) : text;
}

export function remedy(options: ResultOptions, effect: string): Remedy {
  return { title: `Set ${describeOptions(options)} (${effect})`, options };
}

/** The `effect` of one that `remedy` made. Its options may hold brackets of their own. */
export function effectOf({ title, options }: Remedy): string | undefined {
  const lead = `Set ${describeOptions(options)} (`;
  return title.startsWith(lead) ? title.slice(lead.length, -1) : undefined;
}

/** The words in brackets of a title such as "Set `model_from: folder` (each folder is a model)". */
export function reasonIn(answer: Remedy): string {
  return effectOf(answer) ?? /\((.*)\)$/.exec(answer.title)?.[1] ?? answer.title;
}

/** Adds settings to an entry's `allow`. */
export function allowing(options: ResultOptions, names: readonly string[], effect: string): Remedy {
  return remedy({ allow: [...asList(options.allow), ...names] }, effect);
}
