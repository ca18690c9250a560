import { type DirectionSign, directionSign, statedDirection, wordsOf } from "../../base/direction";
import type { Direction } from "../types";
import { words } from "./vocabulary";

// What the words around a table say of the columns whose own names say nothing.

const LOWER = /\b(?:lower|smaller)(?: (?:values?|scores?))? (?:is|are|=) better|越[低小]越好/i;
const ERROR =
  /\b(?:[wc]er|rmse|mse|mae|s?mape|perplexity|ppl|bits per (?:byte|character)|error rates?|(?:attack|jailbreak) success(?: rates?)?)\b/i;
const MERIT = /\baccurac|\bhigher\b[^.]{0,40}\bbetter|越[高大]越好/i;

/** Such as "## Overall WER by domain", but not "## WER reduction". */
const TITLE_ALONE = new RegExp(
  String.raw`^#+ (?:(?:overall|average|mean|final|headline) )?${ERROR.source}(?: \(%\))?(?: (?:by|on|per|across|results) ?[\p{L} ()]{0,40})?$`,
  "iu",
);

/** A sentence that says just this: "We report the word error rate (WER)." Any further word may turn it round. */
const REPORTED = new RegExp(
  String.raw`\bwe report (?:(?:the|average|mean|word|character|equal) )*${ERROR.source}(?: \(\w+\))?(?: as the metric)?\.`,
  "i",
);

const OF_ANY_FILE = /^(results?|scores?|table|summary|leaderboard|all|final|test|eval)$/;

export interface CaptionSign {
  readonly said: string;
  /**
   * `stated` names a measure and its direction, `phrase` only a direction, and `heading` and
   * `reported` only a measure. A `mention` may be about anything.
   */
  readonly how: "stated" | "phrase" | "heading" | "reported" | "mention";
}

/** What the text above a table says of lower being better. `signs` are those of its columns. */
export function lowerInCaption(
  caption: string,
  signs: readonly DirectionSign[],
): CaptionSign | undefined {
  const lower = signs.filter(({ better }) => better === "lower");
  // The text may be about a column that says the same itself.
  const measure = lower.some(({ kind }) => kind === "error") ? undefined : ERROR.exec(caption)?.[0];
  const stated = (measure ?? lower.length === 0) ? LOWER.exec(caption)?.[0] : undefined;
  const said = stated ?? measure;
  if (said === undefined) return undefined;
  if (MERIT.test(caption)) return { said, how: "mention" };
  if (stated) return { said, how: measure ? "stated" : "phrase" };
  if (TITLE_ALONE.test(caption.trim())) return { said, how: "heading" };
  return { said, how: REPORTED.test(caption) ? "reported" : "mention" };
}

/** The sign of a name that is a measure's and nothing else, as `latency` and `timings` are. */
export function bareSign(name: string): DirectionSign | undefined {
  const measure = name.replace(/^timings?$/i, "time");
  const sign = directionSign({ names: [measure] });
  return sign?.because === words(measure) ? sign : undefined;
}

/** The error that a file is named after, as `wer.csv`, `atlas_wer.json` and `rmse_by_city.md` are. */
export function errorInFileName(stem: string): string | undefined {
  const own = wordsOf(stem).filter((word) => !OF_ANY_FILE.test(word));
  const name = own.join(" ").replace(/ (by|per|on) .*/, "");
  const found = ERROR.exec(name)?.[0];
  return found && name.endsWith(found) && !MERIT.test(name) ? found : undefined;
}

/** Reads a cell under `direction`, `higher_is_better` or `lower_is_better`. */
export function directionInCell(header: string, cell: string): Direction | undefined {
  const [yes, no] = /^lower/i.test(header)
    ? (["lower", "higher"] as const)
    : (["higher", "lower"] as const);
  if (/^(true|yes|1)$/i.test(cell)) return yes;
  if (/^(false|no|0)$/i.test(cell)) return no;
  if (/^(lower|min|down)/i.test(cell)) return "lower";
  return /^(higher|max|up)/i.test(cell) ? "higher" : statedDirection(cell);
}
