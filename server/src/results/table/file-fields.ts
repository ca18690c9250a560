import { descriptorNamed } from "../descriptors";
import type { JsonContent, RecordsContent } from "../formats/content";
import type { DataNode } from "../formats/data-node";
import type { Grid } from "./grid";

export const ABOUT_THE_FILE = /^(config|metadata|meta|info|settings)$/i;

/** The fields such as `split` at the top of a file or of the `part` that is read, or in its `config`. */
export function fieldsOfFile(
  { values: [root], placeOf }: JsonContent | RecordsContent,
  part: DataNode,
): Grid["fields"] {
  const members = [...new Set([part, root])].flatMap((node) => node.entries());
  const inner = members.flatMap(([folder, value]) =>
    ABOUT_THE_FILE.test(folder)
      ? value.entries().map(([name, each]) => [`${folder}/${name}`, each] as const)
      : [],
  );
  return [...members, ...inner].flatMap(([name, { kind, text, offset }]) =>
    kind !== "object" && kind !== "list" && descriptorNamed(name)
      ? { name, text: text.trim(), place: placeOf(offset) }
      : [],
  );
}
