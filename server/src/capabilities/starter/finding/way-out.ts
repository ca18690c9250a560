import type { Host } from "../../../analysis/host";
import { portablePath } from "../../../base/paths";
import type { ResultEntry, ResultProblem, ResultsTable } from "../../../results";
import { discover } from "../../../results/discover";
import type { FileChoice } from "../file-questions";
import { offersIn } from "./offers";
import { isOfNoHarness, searchReader, type TrialReader } from "./reader";
import { ungradedAnswers } from "./ungraded";

/** For files that give no leaderboard as they stand: other ways to read them, or else why none would. */
export interface WayOut {
  readonly offers?: readonly FileChoice[];
  readonly ungraded?: ResultProblem;
}

const wayOutOf = (): { found?: Promise<WayOut> } => ({});

/** Each click in the review asks again. `table` is what the entry gives so far. */
export function findWayOutOnce(
  entry: ResultEntry,
  table: ResultsTable,
  folder: string,
  host: Host,
): Promise<WayOut> {
  const search = host.cache.memo(wayOutOf, table);
  return (search.found ??= findWayOut(entry, table, searchReader(folder, host)));
}

async function findWayOut(
  entry: ResultEntry,
  table: ResultsTable,
  reader: TrialReader,
): Promise<WayOut> {
  const { found, kind, base } = await discover(reader.files, reader.folder, entry);
  const paths = found.map(({ path }) => path);
  const within = paths.map((path) => portablePath(base, path));
  const offers =
    kind === "folder" && isOfNoHarness(table) ? await offersIn(base, within, reader) : [];
  return offers.length > 0 ? { offers } : { ungraded: await ungradedAnswers(paths, reader) };
}
