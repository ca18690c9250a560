import type { Descriptor } from "../descriptors";
import type { ShortCause } from "../types";
import type { CountedReading } from "./described";

/** A value whose table shows that its run fell short of the others. */
export interface Shortfall {
  readonly of: CountedReading;
  readonly descriptor?: Descriptor;
  readonly isGrave: boolean;
  /** What follows the key and the model in a sentence. */
  readonly says: string;
  readonly cause: ShortCause;
}
