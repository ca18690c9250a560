import { difference, sort } from "d3-array";
import { namesOf, quote } from "../../../base/text";
import { type Evidence, fileErrors } from "../evidence/evidence";
import { soundsLikeMethod } from "../evidence/method-names";
import { rowsOtherThanModels } from "../evidence/rows";
import { type FileChoice, outcomeOf } from "../file-questions";
import { isLeaderboard, lacksModels, namesBoard } from "./boards";
import { type Family, likeFilesOf, MOST_FILES } from "./families";
import { namingsOf } from "./namings";
import { asOneModelEach } from "./one-model";
import { hasFewGaps, hasFewScores, isReadable, pathWithin, type TrialReader } from "./reader";

// Where nothing shows how to read a folder, some of its files may still give a leaderboard. Only
// the user can say that the rest do not matter, so these are offered and never taken.

const MOST_FAMILIES = 8;
const MOST_OFFERS = 4;

/** Ways to read a folder whose paths name its models, the likeliest first. `paths` start at `base`. */
export async function offersIn(
  base: string,
  paths: readonly string[],
  reader: TrialReader,
): Promise<FileChoice[]> {
  const families = likeFilesOf(paths).filter((family) => family.paths.length <= MOST_FILES);
  const offered = new Set<string>();
  const offers: FileChoice[] = [];
  for (const family of families.slice(0, MOST_FAMILIES)) {
    if (family.paths.some((path) => offered.has(path))) continue;
    const own = await readingsOf(base, family, paths, reader);
    offers.push(...own);
    for (const path of own.length > 0 ? family.paths : []) offered.add(path);
  }
  return [...(await boardsAmong(base, paths, reader)), ...offers].slice(0, MOST_OFFERS);
}

/** The files that are called a leaderboard or the like, and compare models by themselves. */
async function boardsAmong(
  base: string,
  paths: readonly string[],
  reader: TrialReader,
): Promise<FileChoice[]> {
  const boards: FileChoice[] = [];
  for (const name of paths.length > 1 ? paths.filter(namesBoard).slice(0, MOST_OFFERS) : []) {
    const entries = [{ path: pathWithin(base, name, reader) }];
    const evidence = await reader.read(entries);
    const { table } = evidence;
    const isReadLater = isLeaderboard(name) && fileErrors(table).some(({ remedies }) => remedies);
    if (isReadLater || (table.models.length > 1 && givesScores(evidence)))
      boards.push({
        title: `Read only ${quote(name)}`,
        options: {},
        entries,
        outcome: outcomeOf(table),
      });
  }
  return boards;
}

async function readingsOf(
  base: string,
  { pattern, paths }: Pick<Family, "pattern" | "paths">,
  all: readonly string[],
  reader: TrialReader,
): Promise<FileChoice[]> {
  const full = paths.map((path) => pathWithin(base, path, reader));
  const how = await asOneModelEach(full, reader, givesScores);
  if (!how) return [];
  const isAll = paths.length === all.length;
  const path = pathWithin(base, isAll ? "" : pattern, reader);
  // What lies deeper is named after tests and items.
  const beside = all.map((each) => each.split("/", paths[0].split("/").length).join("/"));
  if (lacksModels(paths, beside)) return [];
  const left = [...difference(topFolders(all), topFolders(paths))];
  const lacking =
    left.length > 0 && pattern.startsWith("*/") ? `, but nothing of ${namesOf(left, 2)}` : "";
  const files = isAll ? "Each" : `Read only ${quote(pattern)}${lacking}: each`;
  const rows = how.options.item_column === undefined ? "" : `, and ${how.reason}`;
  const readings: (FileChoice & { likeness: number })[] = [];
  for (const { options: naming, meaning } of namingsOf(paths)) {
    const options = { ...naming, ...how.options };
    const entries = [{ path, ...options }];
    const evidence = await reader.read(entries);
    const { models } = evidence.table;
    if (models.length < 2 || !hasFewGaps(evidence) || !givesScores(evidence)) continue;
    readings.push({
      title: `${files} ${meaning}${rows}`,
      options,
      entries,
      outcome: outcomeOf(evidence.table),
      likeness: Math.round((2 * models.filter(soundsLikeMethod).length) / models.length),
    });
  }
  return sort(readings, ({ likeness }) => -likeness);
}

function topFolders(paths: readonly string[]): string[] {
  return paths.flatMap((path) => (path.includes("/") ? path.split("/", 1) : []));
}

function givesScores(evidence: Evidence): boolean {
  const scores = [...evidence.judged.values()].filter(({ role }) => role === "score");
  return (
    hasFewScores(evidence) &&
    scores.some(({ direction, isCost }) => direction && !isCost) &&
    isReadable(evidence) &&
    !rowsOtherThanModels(evidence)
  );
}
