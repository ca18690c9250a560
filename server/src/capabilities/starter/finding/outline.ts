import { resolve } from "../../../base/paths";
import { readContent } from "../../../results/formats/content";
import type { DataNode } from "../../../results/formats/data-node";
import { MOST_TABLES_OFFERED } from "../../../results/remedies";
import { sectionsIn } from "../../../results/table/record-parts";
import { namesMainResult } from "../main-table";
import { ifReadable, type TrialReader } from "./reader";

/** A list or a map of records within a JSON or YAML file. */
export interface FileSection {
  readonly path: string;
  /** The numeric fields of its first record. */
  readonly shape: string;
}

/** No deeper ones are looked for once there are so many. */
export const ENOUGH_SECTIONS = 12;
const DEEPEST = 3;
const MOST_SUMMARIES = 3;

/** Undefined for a file that is not one JSON or YAML value. */
export async function rootOf(
  file: string,
  { folder, files }: TrialReader,
): Promise<DataNode | undefined> {
  const path = resolve(folder, file);
  const content = await ifReadable(async () => readContent(path, await files.open(path), {}));
  return content && "values" in content && content.values.length === 1
    ? content.values[0]
    : undefined;
}

/** The sections that may be tables, the shallowest first. */
export function sectionsBelow(root: DataNode): FileSection[] {
  const found: FileSection[] = [];
  let level: [string, DataNode][] = [["", root]];
  for (let depth = 0; depth < DEEPEST; depth++) {
    if (found.length >= ENOUGH_SECTIONS) level = firstAndMain(level, 0, ([path]) => path);
    level = level.flatMap(([outer, node]) =>
      firstAndMain(sectionsIn(node), MOST_TABLES_OFFERED, ([name]) => name).map(
        ([name, value]): [string, DataNode] => [outer ? `${outer}/${name}` : name, value],
      ),
    );
    for (const [each, node] of level) {
      const records = recordsIn(node);
      if (records.length > 1) found.push({ path: each, shape: shapeOf(records[0]) });
    }
  }
  return found;
}

/** A summary often comes last, after more sections than are looked at. */
export function firstAndMain<T>(
  sections: readonly T[],
  count: number,
  titleOf: (section: T) => string,
): T[] {
  const main = sections.slice(count).filter((each) => namesMainResult(titleOf(each)));
  return [...sections.slice(0, count), ...main.slice(0, MOST_SUMMARIES)];
}

/** The members that lie beside these sections, hold none of them, and name one of the `models`. */
export function pathsBeside(
  node: DataNode,
  paths: readonly string[],
  models: ReadonlySet<string>,
): string[] {
  const members = sectionsIn(node);
  const holder = members.find(([name]) => paths.every((path) => path.startsWith(`${name}/`)));
  if (holder) {
    const [name, inner] = holder;
    const within = paths.map((path) => path.slice(name.length + 1));
    return pathsBeside(inner, within, models).map((path) => `${name}/${path}`);
  }
  const holdsOne = (name: string): boolean =>
    paths.some((path) => `${path}/`.startsWith(`${name}/`));
  return members.flatMap(([name, value]) =>
    !holdsOne(name) && mentions(value, models) ? name : [],
  );
}

function mentions(node: DataNode, models: ReadonlySet<string>, depth = 0): boolean {
  const isIn = (inner: DataNode): boolean => depth <= DEEPEST && mentions(inner, models, depth + 1);
  return (
    models.has(node.text) ||
    node.items().some(isIn) ||
    node.entries().some(([name, value]) => models.has(name) || isIn(value))
  );
}

export function areTwins(one: FileSection, other: FileSection): boolean {
  return one.path !== other.path && one.shape !== "" && one.shape === other.shape;
}

function recordsIn(node: DataNode): DataNode[] {
  const members = node.kind === "list" ? node.items() : node.entries().map(([, value]) => value);
  return members.filter(({ kind }) => kind === "object");
}

function shapeOf(record: DataNode): string {
  const numeric = record.entries().flatMap(([name, { kind }]) => (kind === "number" ? name : []));
  return numeric.sort().join("\n");
}
