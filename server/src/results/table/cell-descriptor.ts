import { COUNTS, type Descriptor, type DescriptorKind, type DescriptorName } from "../descriptors";
import { detached } from "../items/collector";
import type { Place } from "../types";
import { isMissing } from "./numbers";
import { type TableReading, textOfSpot, valuesAt } from "./series";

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
    reading: TableReading,
    private readonly spots: readonly number[],
    private readonly lineOf: (reading: number) => number,
    private readonly placeOfSpot: (spot: number) => Place,
  ) {
    [this.name, this.kind, this.folder] = [detached(name), kind, detached(folder)];
    this.keyColumns = keyColumns?.map(detached);
    const firstSpots = new Map<string, number>();
    const cells = spots.map((spot) => {
      const cell = spot > 0 ? textOfSpot(reading.table, spot) : "";
      if (!firstSpots.has(cell)) firstSpots.set(cell, spot);
      return cell;
    });
    const meanings = meaningsOf(reading, this, firstSpots);
    if (firstSpots.size === 1) this.only = meanings.get(cells[0]) ?? "";
    else this.texts = cells.map((cell) => meanings.get(cell) ?? "");
  }

  textOf(reading: number): string {
    return this.texts?.[this.lineOf(reading)] ?? this.only ?? "";
  }

  placeOf(reading: number): Place {
    return this.placeOfSpot(this.spots[this.lineOf(reading)]);
  }
}

/** By cell. A count is read as the table's other numbers are, since `1.200` may be 1,200. */
function meaningsOf(
  reading: TableReading,
  { name, kind }: DescriptorName,
  firstSpots: ReadonlyMap<string, number>,
): Map<string, string> {
  const stated = [...firstSpots].filter(([cell]) => !isMissing(cell));
  const counts = COUNTS.includes(kind)
    ? valuesAt(
        reading,
        name,
        stated.map(([, spot]) => spot),
      )
    : undefined;
  return new Map(
    stated.map(([cell], at) => [
      cell,
      counts ? String(counts[at]) : detached(cell.normalize("NFKC")),
    ]),
  );
}
