import type { Descriptor, DescriptorKind, DescriptorName } from "../descriptors";
import { detached } from "../items/collector";
import type { Place } from "../types";
import type { HeadedGrid } from "./grid";
import { isMissing } from "./numbers";
import { textOfSpot } from "./series";

/** A column or a row of a table. A folder of files may have millions, so it is kept small. */
export class CellDescriptor implements Descriptor {
  readonly name: string;
  readonly kind: DescriptorKind;
  readonly folder: string;
  readonly keyColumns?: readonly string[];
  readonly only?: string;
  private readonly texts?: readonly string[];

  /** `spots` has the cell for each row or run, or 0 for none, and `lineOf` gives the row or run of a reading. */
  constructor(
    { name, kind, folder, keyColumns }: DescriptorName & Pick<Descriptor, "keyColumns">,
    table: HeadedGrid,
    private readonly spots: readonly number[],
    private readonly lineOf: (reading: number) => number,
    private readonly placeOfSpot: (spot: number) => Place,
  ) {
    [this.name, this.kind, this.folder] = [detached(name), kind, detached(folder)];
    this.keyColumns = keyColumns?.map(detached);
    const known = new Map<string, string>();
    const texts = spots.map((spot) => {
      const cell = spot > 0 ? textOfSpot(table, spot) : "";
      let text = known.get(cell);
      if (text === undefined) known.set(cell, (text = isMissing(cell) ? "" : detached(cell)));
      return text;
    });
    if (known.size === 1) this.only = texts[0];
    else this.texts = texts;
  }

  textOf(reading: number): string {
    return this.texts?.[this.lineOf(reading)] ?? this.only ?? "";
  }

  placeOf(reading: number): Place {
    return this.placeOfSpot(this.spots[this.lineOf(reading)]);
  }
}
