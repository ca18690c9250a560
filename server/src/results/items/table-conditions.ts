import { group } from "d3-array";
import { fold } from "../../base/text";
import {
  type Descriptor,
  type DescriptorName,
  descriptorNamed,
  type Descriptors,
} from "../descriptors";
import type { HeadedGrid } from "../table/grid";
import { isMissing } from "../table/numbers";
import type { Place } from "../types";
import { detached } from "./collector";
import { isLabelColumn, type ItemLayout } from "./table-columns";

// The split, version and shots of a table of items. A model's items may be of several, as long as the others' are too.

/** By the name of a column or a field, what it says of some items. */
export type ItemConditions = ReadonlyMap<string, string>;

/** A column with more values is the items' own. */
const MOST_VALUES = 10;

function isCondition(named: DescriptorName | undefined): boolean {
  const { kind, folder } = named ?? {};
  return folder === "" && (kind === "edition" || kind === "prompting");
}

export function conditionColumns({ header }: HeadedGrid, layout: ItemLayout): number[] {
  return [...header.keys()].filter(
    (column) =>
      isCondition(descriptorNamed(header[column])) && !isLabelColumn(layout, header[column]),
  );
}

export function noteCondition(all: Map<string, Set<string>>, name: string, cell: string): void {
  if (!all.has(name)) all.set(detached(name), new Set());
  const values = all.get(name);
  if (values && values.size <= MOST_VALUES && !values.has(cell)) values.add(detached(cell));
}

export function conditionsFrom(
  ofRows: ReadonlyMap<string, ReadonlySet<string>>,
  fields: HeadedGrid["fields"] = [],
): ItemConditions {
  const stated = [...ofRows].flatMap(([name, cells]) => {
    const values = new Set([...cells].flatMap((cell) => (isMissing(cell) ? [] : fold(cell))));
    return cells.size > MOST_VALUES ? [] : [[name, [...values].sort().join("+")] as const];
  });
  const ofFile = fields.filter(isCondition).map(({ name, only }) => [name, only] as const);
  return new Map([...ofFile, ...stated]);
}

/** `conditions` has those of each reading. */
export function itemDescriptors(
  conditions: readonly ItemConditions[],
  placeOf: (reading: number) => Place,
): Descriptors {
  const names = new Set(conditions.flatMap((own) => [...own.keys()]));
  const all = [...names].flatMap((name): Descriptor | [] => {
    const [named, texts] = [descriptorNamed(name), conditions.map((own) => own.get(name) ?? "")];
    const only = new Set(texts).size === 1 ? texts[0] : undefined;
    return named ? { ...named, only, textOf: (reading) => texts[reading], placeOf } : [];
  });
  return group(all, ({ folder }) => folder);
}
