import { sum } from "d3-array";
import type { Host } from "../../../analysis/host";
import { dirname, portablePath, resolve } from "../../../base/paths";
import { FileError, type Files } from "../../../files";
import type { ResultEntry, ResultProblem, ResultsTable } from "../../../results";
import { DataError, loadResults, ResultsCache } from "../../../results";
import type { TableOptions } from "../../../results/options";
import { givenModel, prefixOf } from "../../../results/path-names";
import type { TextTable } from "../../../results/table/grid";
import { readTable } from "../../../results/table/read-table";
import { areCalledScores } from "../evidence/context";
import { type Evidence, examine, numberedRepeats, type TestEvidence } from "../evidence/evidence";
import type { ColumnFacts } from "../evidence/facts";
import { joinTests } from "../evidence/joined";
import { isScoreKind, totalInName } from "../evidence/names";
import { rowsOtherThanModels, scoredFacts, scoredKeys } from "../evidence/rows";
import { isSuccess } from "../evidence/successes";

// A way to read some files is tried, and then judged by what comes of it.

export interface TrialReader {
  readonly files: Files;
  /** Where the entries' paths start. */
  readonly folder: string;
  load(entries: readonly ResultEntry[]): Promise<ResultsTable>;
  read(entries: readonly ResultEntry[]): Promise<Evidence>;
}

export function trialReader(folder: string, { files, resultsCache, cache }: Host): TrialReader {
  const load: TrialReader["load"] = (entries) =>
    loadResults(entries, { files, folder, cache: resultsCache });
  const read: TrialReader["read"] = async (entries) => {
    const table = await load(entries);
    const byPrefix = testsAmong(entries, table, folder);
    if (byPrefix.size < 2) return cache.memo(examine, table);
    const tests: TestEvidence[] = [];
    for (const [prefix, own] of byPrefix) tests.push({ ...(await read(own)), prefix });
    return joinTests(table, tests);
  };
  return { files, folder, load, read };
}

/** For a search, whose many trials must not push the real files out of the cache. */
export function searchReader(folder: string, host: Host): TrialReader {
  return trialReader(folder, { ...host, resultsCache: new ResultsCache(host.resultsCache) });
}

/** Whether it has no option. */
export function isBare(entry: ResultEntry): boolean {
  return Object.keys(entry).length === 1;
}

export function isOfNoHarness({ read }: ResultsTable): boolean {
  return read.every(({ format }) => format === "table" || format === "unknown");
}

/** By prefix, the entries that read each test alone. Empty unless all the results are so parted. */
function testsAmong(
  entries: readonly ResultEntry[],
  { read }: ResultsTable,
  folder: string,
): Map<string, ResultEntry[]> {
  // A file that is read alone has no folders for `model_folder` to count.
  const areByPath = entries.every(
    ({ path_names, model_folder }) => path_names?.includes("{test") && !model_folder,
  );
  const parts = areByPath
    ? read.map(({ path, entry }) => ({
        ...entries[entry],
        path: portablePath(folder, path),
        prefix: prefixOf(path, entries[entry]),
        path_names: undefined,
        model: givenModel(path, entries[entry]),
      }))
    : entries;
  const byPrefix = new Map<string, ResultEntry[]>();
  for (const { prefix = "", ...entry } of parts) {
    const own = byPrefix.get(prefix) ?? [];
    byPrefix.set(prefix, own);
    own.push(entry);
  }
  if (byPrefix.has("") || (!areByPath && byPrefix.size < entries.length)) byPrefix.clear();
  return byPrefix;
}

/** Entries to read in place of the given ones. */
export interface FoundScores {
  readonly entries: readonly ResultEntry[];
  /** For `path` and for each added option, the reason. */
  readonly notes: Readonly<Record<string, string>>;
}

/** More keys than this are rather a test's items than its scores. */
const MOST_SCORES = 60;

/** Whether the files, as they are read, give each model a few scores and leave nothing to settle. */
export function isPlain(evidence: Evidence): boolean {
  const { table } = evidence;
  const scored = scoredKeys(evidence.judged);
  const isOfNobody = table.models.length === 1 && !table.read.some(({ namesModel }) => namesModel);
  return (
    !isOfNobody &&
    table.problems.every(({ severity, isGuess }) => severity === "info" && !isGuess) &&
    scored.length > 0 &&
    scored.length <= MOST_SCORES &&
    hasFewGaps(evidence) &&
    !rowsOtherThanModels(evidence)
  );
}

/** Whether they give distinct models, and known scores that can be read. */
export function isSound(evidence: Evidence): boolean {
  return hasKnownScore(evidence) && isReadable(evidence);
}

/** The same, whatever the scores are called. */
export function isReadable(evidence: Evidence): boolean {
  const { problems } = evidence.table;
  const scored = new Set(scoredKeys(evidence.judged));
  const spoils = ({ severity, keys, isOfValues }: ResultProblem): boolean =>
    severity === "error" && !isOfValues && (keys?.some((key) => scored.has(key)) ?? true);
  return scored.size > 0 && !problems.some(spoils) && numberedRepeats(evidence.table) === 0;
}

/** Whether there are a few scores, of which one at least is known by its name. */
export function hasKnownScore(evidence: Evidence): boolean {
  const scored = scoredFacts(evidence);
  const areKnown = areCalledScores(evidence.table);
  const isKnown = (facts: ColumnFacts): boolean =>
    areKnown || isScoreKind(facts.cue?.kind) || facts.sign?.kind === "error" || isSuccess(facts);
  return (
    hasFewScores(evidence) &&
    // `score/0` and `score/1` may be the marks of two rivals.
    scored.some((facts) => isKnown(facts) && !/\/\d+(\/|$)/.test(facts.key)) &&
    !rowsOtherThanModels(evidence)
  );
}

/** Beside `average/accuracy`, any number of other scores are its details. */
export function hasFewScores({ judged }: Evidence): boolean {
  const keys = scoredKeys(judged);
  return keys.length <= MOST_SCORES || keys.some((key) => totalInName(dirname(key)) === "whole");
}

export function hasFewGaps(evidence: Evidence): boolean {
  const { judged, table } = evidence;
  return gapsIn(evidence) <= 0.25 * scoredKeys(judged).length * table.models.length;
}

/** How many scores the models lack. */
export function gapsIn({ table, facts, judged }: Evidence): number {
  return sum(scoredKeys(judged), (key) => table.models.length - (facts.get(key)?.count ?? 0));
}

/** As an entry would write it. */
export function pathWithin(base: string, path: string, { folder }: TrialReader): string {
  return portablePath(folder, resolve(base, path)) || ".";
}

/** The cells of a file, if it is a table. */
export function tableAt(
  path: string,
  { files, folder }: TrialReader,
  options?: TableOptions,
): Promise<TextTable | undefined> {
  return ifReadable(() => readTable(files, resolve(folder, path), options));
}

/** A file's own faults are reported when the spec reads it. */
export async function ifReadable<T>(read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof FileError || error instanceof DataError) return undefined;
    throw error;
  }
}
