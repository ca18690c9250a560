import { declaredUnit } from "../../base/units";
import { describeOptions, remedy } from "../remedies";
import { isLabel } from "./find-header";
import { type Doubt, isFilled } from "./grid";
import type { MarkdownTable } from "./markdown-tables";
import { looksNumeric } from "./numbers";
import { isHeaderWord } from "./vocabulary";

// Markdown has one row of headers, so authors write a second as the first row of the body.

/** The line of that row, if it alone tells some columns of numbers apart. */
export function lowerHeaderLine({ rows, line, isHtml }: MarkdownTable): number | undefined {
  if (isHtml || rows.length < 3) return undefined;
  const [groups, names, first] = rows;
  const isParted = (name: string, at: number): boolean =>
    at > 1 &&
    isFilled(name) &&
    isFilled(names[at - 1]) &&
    [groups[at - 1], ""].includes(groups[at]) &&
    looksNumeric(first[at] ?? "");
  const isName = (name: string): boolean =>
    isLabel(name) && !/^[([]/.test(name) && !declaredUnit(name)?.kind.match(/time|bytes/);
  const isCorner = !isFilled(names[0]) || names[0] === groups[0] || isHeaderWord(names[0]);
  return isCorner && names.some(isParted) && names.slice(1).filter(isFilled).every(isName)
    ? line + 2
    : undefined;
}

/** With names such as `Law/accuracy`. An empty cell above a name goes on with the group before it. */
export function withBothHeaders(table: MarkdownTable): MarkdownTable {
  const [groups, names, ...body] = table.rows;
  let group = "";
  const header = groups.map((own, at) => {
    const name = names[at] ?? "";
    const joined = [...new Set([own || group, name].filter(isFilled))].join("/");
    group = at > 0 && isFilled(name) ? own || group : "";
    return at === 0 ? name || own : isFilled(name) ? joined : own;
  });
  return { ...table, rows: [header, ...body], offsets: table.offsets.toSpliced(1, 1) };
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
