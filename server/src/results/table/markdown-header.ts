import { group } from "d3-array";
import { fold } from "../../base/text";
import { declaredUnit } from "../../base/units";
import { describeOptions, remedy } from "../remedies";
import { isLabel } from "./find-header";
import { type Doubt, isFilled } from "./grid";
import type { MarkdownTable } from "./markdown-tables";
import { looksNumeric } from "./numbers";
import { isHeaderWord } from "./vocabulary";

// Markdown has one row of headers, so authors write a second as the first row of the body.

/** The line of that row, if it tells columns of numbers apart, and their groups are beyond doubt. */
export function lowerHeaderLine({ rows, line, isHtml }: MarkdownTable): number | undefined {
  if (isHtml || rows.length < 3) return undefined;
  const [above, names, first] = rows;
  const isName = (name: string): boolean =>
    isLabel(name) && !/^[([]/.test(name) && !declaredUnit(name)?.kind.match(/time|bytes/);
  const isCorner = !isFilled(names[0]) || names[0] === above[0] || isHeaderWord(names[0]);
  if (!isCorner || !names.slice(1).filter(isFilled).every(isName)) return undefined;
  const groups = groupsOver(above, names);
  const numeric = [...above.keys()].filter(
    (at) => at > 0 && isFilled(names[at] ?? "") && looksNumeric(first[at] ?? ""),
  );
  const spans = [...group(numeric, (at) => groups[at]).values()].filter(({ length }) => length > 1);
  // An empty cell may as well stand before a centred name, or above a column of no group.
  const areAlike =
    spans.length > 1 && new Set(spans.map((span) => span.map((at) => names[at]).join())).size === 1;
  const areWrittenOut = spans.length > 0 && numeric.every((at) => isFilled(above[at]));
  return (areAlike || areWrittenOut) && numeric.every((at) => groups[at]) ? line + 2 : undefined;
}

/** With names such as `Law/accuracy`. */
export function withBothHeaders(table: MarkdownTable): MarkdownTable {
  const [above, names, ...body] = table.rows;
  const directions = new Map(table.directions);
  const header = groupsOver(above, names).map((own, at) => {
    const parts = [...new Set([own, names[at] ?? ""].filter(isFilled))];
    const name = parts.slice(at === 0 ? -1 : 0).join("/");
    const direction = parts.map((part) => directions.get(fold(part))).findLast(Boolean);
    if (direction) directions.set(fold(name), direction);
    return name;
  });
  return { ...table, directions, rows: [header, ...body], offsets: table.offsets.toSpliced(1, 1) };
}

/** An empty cell above a name goes on with the group before it. */
function groupsOver(above: readonly string[], names: readonly string[]): string[] {
  let before = "";
  return above.map((cell, at) => {
    const isNamed = at > 0 && isFilled(names[at] ?? "");
    const own = isNamed ? cell || before : cell;
    before = isNamed ? own : "";
    return own;
  });
}

export function doubtAboutLowerHeader(line: number): Doubt {
  const options = { header_row: line };
  return {
    severity: "warning",
    message: `This row seems to go on with the header, but is not read. Set ${describeOptions(options)} to name the columns by both rows.`,
    place: { line, column: 1 },
    remedies: [{ ...remedy(options, "its header has two rows"), isEvident: true }],
  };
}
