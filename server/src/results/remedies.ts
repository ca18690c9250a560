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

/** The words in brackets of a title such as "Set `model_from: folder` (each folder is a model)". */
export function reasonIn({ title }: Remedy): string {
  return /^(?:`[^`]*`|[^(`])*\((.*)\)$/s.exec(title)?.[1] ?? title;
}

/** Adds settings to an entry's `allow`. */
export function allowing(options: ResultOptions, names: readonly string[], effect: string): Remedy {
  return remedy({ allow: [...asList(options.allow), ...names] }, effect);
}
