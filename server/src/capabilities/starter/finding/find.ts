import type { Host } from "../../../analysis/host";
import { isInside, parse, portablePath, resolve } from "../../../base/paths";
import type { ResultEntry } from "../../../results";
import { discover } from "../../../results/discover";
import { bareSign } from "../../../results/table/surroundings";
import { entriesOfChoice, type TableChoice } from "../alike-tables";
import type { Evidence } from "../evidence/evidence";
import { hasPlainScore } from "../evidence/judgement";
import { soundLikeMethods } from "../evidence/method-names";
import { namesSystem } from "../evidence/model-names";
import { isOfTraining } from "../evidence/names";
import { mainTable } from "../main-table";
import { lacksModels } from "./boards";
import { scoresInFolder } from "./folder";
import { modelsBelowTests, modelsInHeader } from "./joined-header";
import { eachAModel } from "./model-files";
import {
  type FoundScores,
  isBare,
  isOfNoHarness,
  isPlain,
  isReadable,
  pathWithin,
  searchReader,
  type TrialReader,
} from "./reader";
import { changesReading, sectionsOfModels } from "./sections";
import { namesModels } from "./strays";

type Found = FoundScores | TableChoice[] | undefined;

const IN_SECTIONS = /\.(json|ya?ml)(\.gz)?$/i;

const searchOf = (): { found?: Promise<Found> } => ({});

/** Each click in the review asks again. */
export function findScoresOnce(
  given: readonly ResultEntry[],
  evidence: Evidence,
  folder: string,
  host: Host,
): Promise<Found> {
  const search = host.cache.memo(searchOf, evidence.table);
  search.found ??= findScores(given, evidence, searchReader(folder, host));
  return search.found;
}

/**
 * Where the models' scores are, in files that are no plain table and no known harness's. Several
 * sections of equal standing are returned as choices.
 */
async function findScores(
  given: readonly ResultEntry[],
  evidence: Evidence,
  reader: TrialReader,
): Promise<Found> {
  const { read } = evidence.table;
  if (!given.every(isBare) || !isOfNoHarness(evidence.table)) return undefined;
  const base = resolve(reader.folder, given[0].path);
  const isFolder =
    given.length === 1 && read.every(({ path }) => path !== base && isInside(base, path));
  const inHeader =
    (await modelsInHeader(evidence, reader)) ?? (await modelsBelowTests(evidence, reader));
  if (inHeader) return inHeader;
  if (isFolder) return inFolder(given[0], evidence, reader);

  const paths = read.map(({ path }) => portablePath(reader.folder, path));
  if (paths.length > 1) return isPlain(evidence) ? undefined : eachAModel(given, paths, reader);
  // A file that gave no table may still hold one.
  const path =
    paths.at(0) ??
    (given.length === 1 && IN_SECTIONS.test(given[0].path) ? given[0].path : undefined);
  return path === undefined ? undefined : inFile(given, path, evidence, reader);
}

async function inFile(
  given: readonly ResultEntry[],
  path: string,
  evidence: Evidence,
  reader: TrialReader,
): Promise<Found> {
  const isFine = isPlain(evidence);
  if (isFine && !IN_SECTIONS.test(path)) return undefined;
  // What is scored only for want of anything better may be a section about the data.
  const isScored = isFine && hasPlainScore(evidence.judged);
  const sections = await sectionsOfModels(path, reader, {
    onlyTwins: isScored,
    anyScores: evidence.facts.size === 0,
  });
  const wasRead = evidence.table.read.some(({ format }) => format === "table");
  if (sections.length === 0)
    return isFine || !wasRead ? undefined : eachAModel(given, [path], reader);
  if (!changesReading(sections, evidence, isScored)) return undefined;
  const main = mainTable(sections);
  return "reason" in main
    ? { entries: entriesOfChoice({ path }, main.remedy), notes: { section: main.reason } }
    : main;
}

async function inFolder(
  entry: ResultEntry,
  evidence: Evidence,
  reader: TrialReader,
): Promise<Found> {
  const { read, models } = evidence.table;
  const base = resolve(reader.folder, entry.path);
  // `read` lacks the files that were passed over, as naming no model.
  const { found, kind } = await discover(reader.files, reader.folder, entry);
  if (found.length === 0 && kind === "folder") return inTextFiles(base, reader);
  const taken = new Set(read.map(({ path }) => path));
  const paths = found.map(({ path }) => portablePath(base, path));
  const unread = paths.filter((_, at) => !taken.has(found[at].path));
  if (found.length === 1 && read.length === 1)
    return inFile([entry], portablePath(reader.folder, found[0].path), evidence, reader);
  const isFine = isPlain(evidence) && !areNamedByChance(evidence);
  // The scores may lie beside a table of times, in files that name no model.
  const areCosts =
    read.every(({ path }) => bareSign(parse(path).name)?.kind === "cost") &&
    !unread.every(isOfTraining);
  if (isFine && !areCosts && !lacksModels(models, unread)) return undefined;
  const ofFiles = await scoresInFolder(base, paths, reader, async (file) =>
    findScores(file, await reader.read(file), reader),
  );
  // Files with the same keys, but no model's name, hold results too.
  const hasNameless = evidence.table.problems.some(
    ({ remedies }) => remedies?.[0]?.options.exclude,
  );
  if (ofFiles || isFine || hasNameless || read.length !== 1 || unread.length === 0) return ofFiles;
  // Its options might not suit the other files.
  const entries = [{ path: portablePath(reader.folder, read[0].path) }];
  return { entries, notes: { path: "no other file has results of a model" } };
}

/** Each file is one record, and is called after its first text, which is like no model's name. */
function areNamedByChance({ table }: Evidence): boolean {
  const { read, models } = table;
  const headers = read.flatMap(({ modelColumns = [] }) => modelColumns);
  return (
    models.length <= read.length &&
    headers.length > 0 &&
    !headers.some((header) => header === "" || namesSystem(header)) &&
    !soundLikeMethods(models)
  );
}

/** A folder's `.txt` files are passed over as logs. Where it has nothing else, they may be tables. */
async function inTextFiles(base: string, reader: TrialReader): Promise<Found> {
  const entry = { path: pathWithin(base, "**/*.txt", reader) };
  const holdsModels = async (path: string): Promise<boolean> => {
    const evidence = await reader.read([{ path }]);
    // Lines such as `accuracy: 0.8` are no columns.
    const isTable = ![...evidence.facts.keys()].some((key) => key.endsWith(":"));
    return isTable && namesModels(evidence.table) && isReadable(evidence);
  };
  // Logs are slow to read.
  const [first] = (await discover(reader.files, reader.folder, entry)).wanted;
  const isFit =
    first &&
    (await holdsModels(portablePath(reader.folder, first))) &&
    (await holdsModels(entry.path));
  return isFit
    ? { entries: [entry], notes: { path: "the folder has no other results" } }
    : undefined;
}
