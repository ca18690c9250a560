import type { Descriptor } from "../descriptors";
import type { ShortCause } from "../types";
import type { CountedReading } from "./described";

/** The values of one key whose tables show that their runs fell short of the others. */
export interface Shortfall {
  readonly cause: ShortCause;
  readonly isGrave: boolean;
  readonly readings: readonly CountedReading[];
  /** Of one of them: what shows it, and what follows the key and the model in a sentence. */
  readonly describe: (reading: CountedReading) => { descriptor?: Descriptor; says: string };
}
