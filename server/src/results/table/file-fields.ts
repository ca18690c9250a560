import { descriptorNamed, type FileField } from "../descriptors";
import type { JsonContent, RecordsContent } from "../formats/content";
import type { DataNode } from "../formats/data-node";
import type { TableOptions } from "../options";
import { isMissing } from "./numbers";

export const ABOUT_THE_FILE = /^(config|metadata|meta|info|settings)$/i;

/** The fields such as `split` at the top of a file or of the `part` that is read, or in its `config`. */
export function fieldsOfFile(
  { values: [root], placeOf }: JsonContent | RecordsContent,
  part: DataNode,
  { lists, section }: TableOptions,
): FileField[] {
  const members = [...new Set([part, root])].flatMap((node) => node.entries());
  const inner = members.flatMap(([folder, value]) =>
    ABOUT_THE_FILE.test(folder)
      ? value.entries().map(([name, each]) => [`${folder}/${name}`, each] as const)
      : [],
  );
  const stated = [...members, ...inner].flatMap(([name, { kind, text, offset }]) => {
    const isStated = kind !== "object" && kind !== "list" && !isMissing(text.trim());
    const named = isStated ? descriptorNamed(name) : undefined;
    return named ? { ...named, only: text.trim(), place: placeOf(offset) } : [];
  });
  // Beside a file's own accuracy, a list that is not read may hold the answers that it rests on.
  const unread = lists === "ignore" || section ? root.entries() : [];
  const lengths = unread.flatMap(([name, list]): FileField | [] => {
    const records = name === section ? [] : list.items();
    if (records[0]?.kind !== "object") return [];
    return {
      name,
      kind: "amount",
      folder: "",
      only: `${records.length}`,
      place: placeOf(list.offset),
    };
  });
  return structuredClone([...stated, ...lengths]);
}
