import { unitNamed } from "../../base/units";

export type DecimalMark = "." | ",";

/** A cell that holds one number, taken apart but not yet read in any dialect. */
export interface WrittenNumber {
  readonly digits: string;
  readonly stderr?: string;
  /** `%`, a currency or a unit. Empty if there is none. */
  readonly unit: string;
  /** The 1000 of `$1.2K`. */
  readonly scale: number;
}

const MISSING =
  /^(?:[-–—−‐‑_.?/×✗]*|n[./]? ?a\.?|n\.?d\.?|k\.? ?a\.?|[+-]?nan%?|null|none|nil|undefined|missing|unknown|tb[ad]|pending|not (?:available|applicable|reported|run|tested|evaluated)|<na>|\\n|#n\/a|#nv|#(?:div\/0|value|ref|num|null)!|#name\?)$/i;
/** Those of the above that could not be meant as a word, as `none` and `unknown` can. */
const PLACEHOLDER = /^(?:[-–—−‐‑_.?/]*|n\/a|NA|nan|null|<na>|\\n|#.+[!?]|#n\/a|#nv)$/i;
const INFINITY = /^([-−]?)\+?\.?(?:inf|infinity|∞)$/i;
export const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** `0.815` or `81,5%`, which need not be taken apart. */
const SIMPLE = /^-?\d{1,30}(?:[.,]\d{1,30})?%?$/;
/** `1,200`, whose mark may be the decimal one or part thousands. */
export const READS_TWO_WAYS = /^-?[1-9]\d{0,2}[.,]\d{3}%?$/;
const DATE = /^(\d\d?\/\d\d?\/\d{4}|\d{4}\/\d\d?\/\d\d?)$/;
/** A figure with its counts or its interval, as in `72% (65/90)` and `0.81 [0.78, 0.84]`. */
const ANNOTATED = /^(-?\d+(?:\.\d+%?|%)) ?[([](?=[^()[\]]*\d)([^()[\]]+)[)\]]$/;
/** As in `0.82+0.01`, which is a mean and its spread in some tables, and a sum in others. */
const WITH_PLUS = /^(-?\d+\.\d+) ?\+ ?(\d+\.\d+)$/;
const MEDAL =
  /(?<=[\d%]) ?(?:[🥇🥈🥉🏆]|:(?:(?:1st|2nd|3rd)_place_medal|trophy):)$|^[🥇🥈🥉🏆] ?(?=\d)/u;
const LONGEST_NUMBER = 120;

const DIGITS = String.raw`[+-]?(?:\d|[.,]\d)(?:[\d.,'’]| (?=\d{3}))*(?:[eE][+-]?\d+)?`;
const UNIT = String.raw`%|[$€£¥×]|[A-Za-zμ]{1,12}(?:/s)?`;
/** Units that are compared, but never converted. `m` is minutes or millions, as its column shows. */
const OTHER_UNIT = /^(?:[mx×]|k?Wh?|(?:tok(?:ens)?|t|req|it)\/s)$/;
const QUANTITY = new RegExp(
  String.raw`^([$€£¥])? ?(${DIGITS}) ?(${UNIT})?(?: ?\(?± ?[$€£¥]?(${DIGITS}) ?(${UNIT})?\)?)?$`,
);

const FORMS: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?(?:\d*|[1-9]\d{0,2}(?:([, '’])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:\d*|[1-9]\d{0,2}(?:([. '’])\d{3})(?:\1\d{3})*)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};

export function isMissing(cell: string): boolean {
  return cell === "" || (cell.length < 20 && MISSING.test(cell));
}

export function isPlaceholder(cell: string): boolean {
  return cell.length < 20 && PLACEHOLDER.test(cell);
}

/** `inf` and `-∞` as numbers. Undefined for any other cell. */
export function infinityOf(cell: string): number | undefined {
  const match = INFINITY.exec(cell);
  return match ? (match[1] ? -Infinity : Infinity) : undefined;
}

export function looksNumeric(cell: string): boolean {
  if (SIMPLE.test(cell) || PLAIN_NUMBER.test(cell)) return true;
  return partsOf(cell).some(isNumber);
}

function isNumber(text: string): boolean {
  return quantityOf(text) !== undefined || INFINITY.test(text);
}

/** The numbers of `94.2/92.3` or `0.81 (0.02)`, or else the cell alone; without any ornament. */
export function partsOf(cell: string): string[] {
  if (cell.length > LONGEST_NUMBER) return [cell];
  const plain = unadorned(cell);
  if (isMissing(plain) || quantityOf(plain) || DATE.test(plain)) return [plain];
  const annotated = (ANNOTATED.exec(plain) ?? WITH_PLUS.exec(plain))?.slice(1);
  if (annotated && isNumber(annotated[0])) return annotated;
  const parts = (/^([^()]+)\(([^()]+)\)$/.exec(plain)?.slice(1) ?? plain.split("/")).map(unadorned);
  if (!parts.every((part) => isMissing(part) || isNumber(part))) return [plain];
  // In `94.2/92.3%` the sign belongs to both.
  const sharesSign = plain.endsWith("%") && plain.indexOf("%") === plain.length - 1;
  return sharesSign ? parts.map((part) => part.replace(/\d$/, "$&%")) : parts;
}

export function quantityOf(text: string): WrittenNumber | undefined {
  const match = text.length > LONGEST_NUMBER ? null : QUANTITY.exec(text);
  if (!match) return undefined;
  const [, currency, digits, unit, stderr, stderrUnit] = match as (string | undefined)[];
  const signs = [currency, unit, stderrUnit].filter((sign) => sign !== undefined);
  // A bare `d` more often ends `3d` or a hash than a number of days.
  if (signs.some((sign) => sign === "d" || !(unitNamed(sign) ?? OTHER_UNIT.test(sign))))
    return undefined;
  const suffix = currency && unit ? unitNamed(unit, "multiplier") : undefined;
  const scale = suffix?.kind === "multiplier" ? suffix.size : 1;
  const units = new Set(scale === 1 ? signs : signs.filter((sign) => sign !== unit));
  if (digits === undefined || units.size > 1 || marksFitting(digits).length === 0) return undefined;
  return { digits, stderr, unit: [...units][0] ?? "", scale };
}

/** The decimal marks under which these digits are a number. */
export function marksFitting(digits: string): DecimalMark[] {
  return ([".", ","] as const).filter((mark) => FORMS[mark].test(digits));
}

/** Digits that fit `mark`, as a number. A percentage is scaled in decimal, so 81.5% is just 0.815. */
export function toNumber(digits: string, mark: DecimalMark, percent = false): number {
  const bare = digits.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", ".");
  if (!percent) return Number(bare);
  const [mantissa, exponent = "0"] = bare.split(/e/i);
  return Number(`${mantissa}e${Number(exponent) - 2}`);
}

/** The decimal marks that some of these cells can only be read with. */
export function marksShownBy(cells: Iterable<string>): Set<DecimalMark> {
  const shown = new Set<DecimalMark>();
  for (const cell of cells) {
    if (READS_TWO_WAYS.test(cell) || !/[.,]/.test(cell)) continue;
    if (SIMPLE.test(cell)) {
      shown.add(cell.includes(",") ? "," : ".");
      continue;
    }
    for (const quantity of partsOf(cell).map(quantityOf)) {
      for (const digits of [quantity?.digits, quantity?.stderr]) {
        const marks = digits === undefined ? [] : marksFitting(digits);
        if (marks.length === 1) shown.add(marks[0]);
      }
    }
  }
  return shown;
}

/** Without bold, footnote marks, LaTeX and the typographer's minus. */
function unadorned(cell: string): string {
  return cell
    .replace(/[*†‡§]+$|(?<=[.,]\d+%?)[¹²³⁰⁴-⁹]+$/, "")
    .replace(MEDAL, "")
    .replace(/[¹²³⁰⁴-⁹₀-₉]/g, "^") // So that 10³ does not become 103 below.
    .normalize("NFKC")
    .replace(/\\pm|\+\/?[-−]/g, "±")
    .replace(/\\(?:textbf|mathbf|underline|textit)\{([^{}]*)\}/g, "$1")
    .replace(/^\$(.+)\$$|^="(.*)"$/, "$1$2")
    .replace(/\*\*|^[*']|\\(?=%)|[\p{Cf}\0]|\$(?=±)|(?<=±)\$(?= )/gu, "")
    .replace(/[−–](?=[\d.,])/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

/** Such as 999, which scripts write where there is no result. */
export function isNines(value: number): boolean {
  return /^999+$/.test(String(value));
}
