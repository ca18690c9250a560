import { sort } from "d3-array";
import type { Host } from "../../../analysis/host";
import { portablePath, resolve } from "../../../base/paths";
import { quote } from "../../../base/text";
import { type ResultEntry, type ResultOptions, ResultsCache } from "../../../results";
import { discover } from "../../../results/discover";
import { patternOver, SEPARATORS, stepsOf } from "../../../results/path-names";
import type { Evidence } from "../evidence/evidence";
import { soundsLikeMethod } from "../evidence/method-names";
import { rowsOtherThanModels, scoredKeys } from "../evidence/rows";
import { type FileChoice, outcomeOf } from "../file-questions";
import { lacksModels } from "./boards";
import { familiesOf, type Family, MOST_FILES, widestFamiliesOf } from "./families";
import { asOneModelEach } from "./one-model";
import {
  gapsIn,
  isReadable,
  MOST_SCORES,
  pathWithin,
  type TrialReader,
  trialReader,
} from "./reader";

// Where nothing shows how to read a folder, some of its files may still give a leaderboard. Only
// the user can say that the rest do not matter, so these are offered and never taken.

const MOST_FAMILIES = 8;
const MOST_OFFERS = 4;
const MOST_GAPS = 0.25;

const offersOf = (): { found?: Promise<FileChoice[]> } => ({});

/** Ways to read a folder whose paths name its models, the likeliest first. */
export function offersFor(
  entry: ResultEntry,
  { table }: Evidence,
  folder: string,
  host: Host,
): Promise<FileChoice[]> {
  const isOfTables = table.read.every(({ format }) => format === "table" || format === "unknown");
  if (!isOfTables) return Promise.resolve([]);
  const search = host.cache.memo(offersOf, table);
  const resultsCache = new ResultsCache(host.resultsCache);
  return (search.found ??= findOffers(entry, trialReader(folder, { ...host, resultsCache })));
}

async function findOffers(entry: ResultEntry, reader: TrialReader): Promise<FileChoice[]> {
  const { found, kind } = await discover(reader.files, reader.folder, entry);
  if (kind !== "folder") return [];
  const base = resolve(reader.folder, entry.path);
  const paths = found.map(({ path }) => portablePath(base, path));
  const families = sort(
    [...familiesOf(paths), ...widestFamiliesOf(paths)].filter(
      (family) => family.paths.length <= MOST_FILES,
    ),
    (family) => -family.paths.length,
  );
  const offered = new Set<string>();
  const offers: FileChoice[] = [];
  for (const family of families.slice(0, MOST_FAMILIES)) {
    if (family.paths.some((path) => offered.has(path))) continue;
    const offer = await offerOf(base, family, paths, reader);
    if (!offer) continue;
    offers.push(offer);
    for (const path of family.paths) offered.add(path);
  }
  return offers.slice(0, MOST_OFFERS);
}

async function offerOf(
  base: string,
  { pattern, paths }: Pick<Family, "pattern" | "paths">,
  all: readonly string[],
  reader: TrialReader,
): Promise<FileChoice | undefined> {
  const full = paths.map((path) => pathWithin(base, path, reader));
  const how = await asOneModelEach(full, reader, givesScores);
  if (!how) return undefined;
  const isAll = paths.length === all.length;
  const path = pathWithin(base, isAll ? "" : pattern, reader);
  const readings: { options: ResultOptions; evidence: Evidence }[] = [];
  for (const naming of namingsOf(paths)) {
    const options = { ...naming, ...how.options };
    const evidence = await reader.read([{ path, ...options }]);
    const { length } = evidence.table.models;
    const isFull = gapsIn(evidence) <= MOST_GAPS * length * scoredKeys(evidence.judged).length;
    if (length > 1 && isFull && givesScores(evidence)) readings.push({ options, evidence });
  }
  const [best] = sort(readings, ({ evidence: { table } }) => {
    const alike = table.models.filter(soundsLikeMethod);
    return -Math.round((2 * alike.length) / table.models.length);
  });
  // What lies deeper is named after tests and items.
  const beside = all.map((each) => each.split("/", paths[0].split("/").length).join("/"));
  if (!best || (!isAll && lacksModels(best.evidence.table.models, beside))) return undefined;
  const { options, evidence } = best;
  const whose = options.path_names?.includes("{test}") ? "one model on one test" : "one model";
  const rows = options.item_column === undefined ? "" : `, and ${how.reason}`;
  return {
    title: `${isAll ? "Each" : `Read only ${quote(path)}: each`} file is of ${whose}${rows}`,
    options,
    entries: [{ path, ...options }],
    outcome: outcomeOf(evidence.table),
  };
}

function givesScores(evidence: Evidence): boolean {
  const scores = [...evidence.judged.values()].filter(({ role }) => role === "score");
  return (
    scores.length <= MOST_SCORES &&
    scores.some(({ direction, isCost }) => direction && !isCost) &&
    isReadable(evidence) &&
    !rowsOtherThanModels(evidence)
  );
}

/** What the steps of these paths may name. Those that give the fewest models come first. */
function namingsOf(paths: readonly string[]): ResultOptions[] {
  const steps = paths.map((path) => stepsOf(path).reverse());
  const areDistinct = (fromEnd: number): boolean =>
    new Set(steps.map((own) => own[fromEnd])).size === paths.length;
  // As in `law/law_atlas.csv`.
  const glue = SEPARATORS.find((each) =>
    steps.every(([name, folder]) => name.startsWith(folder + each)),
  );
  const name = (placeholder: string): string => (glue ? `*${glue}${placeholder}` : placeholder);
  const isGrid = patternOver(paths, () => "?") === "?/?" && !areDistinct(1);
  const grids = isGrid ? [`{model}/${name("{test}")}`, `{test}/${name("{model}")}`] : [];
  const each: ResultOptions = areDistinct(0)
    ? { model_from: "file" }
    : areDistinct(1)
      ? { model_from: "folder" }
      : { path_names: patternOver(paths, () => "{model}") };
  return [...grids.map((path_names) => ({ path_names })), each];
}
