import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/markdown";
import { decodeHTMLStrict } from "entities/decode";
import { statedDirection } from "../../base/direction";
import { type Direction, fold } from "../../base/text";

/** The parser's time grows with the square of a cell's marks. */
const LONGEST_MARKED_UP = 1000;
/** Only a cell's inline marks count: `1. atlas` is no list. */
const inlineParser = parser.configure({
  remove:
    "LinkReference IndentedCode FencedCode Blockquote HorizontalRule BulletList OrderedList ATXHeading HTMLBlock".split(
      " ",
    ),
});
const UNSEEN = /^(EmphasisMark|CodeMark|Image|Comment)$/;
/** Any other tag may be a name, as `<NA>` is. */
const STYLING_TAG = /^<\/?(?:a|b|i|u|em|ins|sub|code|font|span|strong|small|mark)\b/i;
const PARTING_TAG = /^<br\b|^<\/?(?:div|p|center)[\s>]/i;
const FOOTNOTE = /<sup>[^<]{0,200}<\/sup>|\[\^[^\]]{0,200}\]/g;
/** With a figure, as in `↓1.2`, an arrow marks a change. */
const LONE_MARK = /<sup> ?([^<\d]{1,3}) ?<\/sup>/;

const STYLE = String.raw`(?:\*|</?(?:b|i|u|em|ins|strong)>)*`;
const POWER_OF_TEN = new RegExp(
  String.raw`^(${STYLE})(?:(-?[\d.]+) ?[×x*·] ?)?10<sup>([-−]\d+|(?<=[×x*·] ?10<sup>)\d+)</sup>`,
);
const SUBSCRIPT = new RegExp(String.raw`^(${STYLE}-?[\d.]+%?${STYLE})<sub>([\d.]+)</sub>`);

/** A power of ten is no footnote, and the digits of a subscript are not those of its number. */
export function withoutFootnotes(cell: string): string {
  return cell
    .replace(
      POWER_OF_TEN,
      (_, style: string, factor: string | undefined, power: string) =>
        `${style}${factor ?? 1}e${power.replace("−", "-")}`,
    )
    .replace(SUBSCRIPT, "$1 ($2)")
    .replace(FOOTNOTE, "");
}

/** A raised arrow is no part of a name, but still says which way is better. */
export function noteRaisedArrow(
  directions: Map<string, Direction>,
  written: string,
  shown: string,
): void {
  const direction = statedDirection(LONE_MARK.exec(written)?.[1] ?? "");
  if (direction) directions.set(fold(shown), direction);
}

/** What a reader of the rendered page sees, less footnote marks. */
export function renderedText(cell: string): string {
  if (!/[*_`<[&\\]/.test(cell) || cell.length > LONGEST_MARKED_UP) return cell;
  const text = withoutFootnotes(cell);
  return shownText(inlineParser.parse(text).topNode, text).trim();
}

function shownText(node: SyntaxNode, text: string): string {
  const written = text.slice(node.from, node.to);
  if (UNSEEN.test(node.name)) return "";
  if (/^__[a-z]+__$/i.test(written)) return written; // More likely a name from Python than bold.
  if (node.name === "Entity") return decodeHTMLStrict(written);
  if (node.name === "Escape") return written.slice(1);
  if (node.name === "HTMLTag" && PARTING_TAG.test(written)) return " ";
  if (node.name === "HTMLTag" && STYLING_TAG.test(written)) return "";
  // Brackets that lead nowhere, as in `latency [ms]`, are shown as they are.
  const isLink = node.name === "Link" && (node.getChild("URL") ?? node.getChild("LinkLabel"));
  const [open, close] = isLink ? node.getChildren("LinkMark") : [];
  const end = close?.from ?? node.to;
  let [shown, at] = ["", open?.to ?? node.from];
  for (let child = node.firstChild; child && child.to <= end; child = child.nextSibling) {
    if (child.from < at) continue;
    shown += text.slice(at, child.from) + shownText(child, text);
    at = child.to;
  }
  return shown + text.slice(at, end);
}
