import { groups, sort } from "d3-array";
import { dirname, parse } from "../../../base/paths";
import { hasDay } from "../../../results/stamped-names";
import { soundsLikeKey, soundsLikeModel } from "../../../results/table/orientation";

/** Files that are named alike, as a harness names what it writes for each model. */
export interface Family {
  /** A glob, from the folder that holds them all. */
  readonly pattern: string;
  readonly paths: readonly string[];
  /** What its files have in common, which tells it from a family for another test. */
  readonly label: string;
  /** Whether it is their folders that differ. */
  readonly isByFolder: boolean;
}

/** In a family. Each is read by itself, to see whether it belongs. */
export const MOST_FILES = 300;
/** A few teams copy another's file and keep its name. */
const MOSTLY = 0.75;
const LEAD = /^(?:results?|scores?|metrics|summary)[_-]/i;

/** The largest first, but before them those by folder if the folders are named after models. `paths` start at one folder, and use `/`. */
export function familiesOf(paths: readonly string[]): Family[] {
  const folders = [...new Set(paths.map((path) => parse(path).dir))];
  const areOfModels = 2 * folders.filter(soundsLikeModel).length > folders.length;
  return sort(
    withoutDoubles(byLikeness(paths).filter(isFamily)),
    (family) => -Number(family.isByFolder && areOfModels),
    (family) => -family.paths.length,
  );
}

/** Any files that are named alike, or are of one depth and one ending. The shallowest first, and then the most. */
export function likeFilesOf(paths: readonly string[]): Pick<Family, "pattern" | "paths">[] {
  const patternOf = (path: string): string => path.replace(/[^/]+/g, "*") + parse(path).ext;
  const widest = groups(paths, patternOf).map(([pattern, own]) => ({ pattern, paths: own }));
  const several = [...widest, ...byLikeness(paths)].filter((family) => family.paths.length > 1);
  return sort(
    withoutDoubles(several),
    ({ pattern }) => pattern.split("/").length,
    (family) => -family.paths.length,
  );
}

/** Of those that hold the same files, the last is kept. */
function withoutDoubles<T extends Pick<Family, "paths">>(families: readonly T[]): Iterable<T> {
  return new Map(families.map((family) => [family.paths.join("\n"), family])).values();
}

function byLikeness(paths: readonly string[]): Family[] {
  const found = new Map<string, Family & { paths: string[] }>();
  for (const path of paths) {
    for (const likeness of likenessesOf(path)) {
      const family = found.get(likeness.pattern) ?? { ...likeness, paths: [] };
      found.set(likeness.pattern, family);
      family.paths.push(path);
    }
  }
  return [...found.values()];
}

/** By folder, each has one file. Names that differ must differ by model or run, and not by test. */
function isFamily({ paths, isByFolder }: Family): boolean {
  if (paths.length < 2 || !isByFolder) return paths.length > 1;
  const names = new Set(paths.map((path) => parse(path).name));
  const areOwn =
    (names.size > MOSTLY * paths.length || [...names].every(hasDay)) &&
    ![...names].some((name) => soundsLikeKey(name.replace(LEAD, "")));
  return new Set(paths.map(dirname)).size === paths.length && (names.size === 1 || areOwn);
}

/** Whether many of the other files seem to be of models that the family has no file for. */
export function missesModels(
  { pattern, paths, isByFolder }: Family,
  all: readonly string[],
): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const [before, after] = [pattern.indexOf("*"), pattern.length - pattern.lastIndexOf("*") - 1];
  const names = paths.map((path) => plain(isByFolder ? dirname(path) : path.slice(before, -after)));
  const strangers = all.filter(
    (path) => soundsLikeModel(path) && !names.some((name) => plain(path).includes(name)),
  );
  return 2 * strangers.length > paths.length;
}

/** The most telling last. */
function likenessesOf(path: string): Omit<Family, "paths">[] {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const { name: stem, ext: extension } = parse(name);
  const inFolder = (glob: string, label: string): Omit<Family, "paths"> => ({
    pattern: [...folders, glob + extension].join("/"),
    label: [...folders, label].filter(Boolean).join("/"),
    isByFolder: false,
  });
  const byFolder = (glob: string, label: string): Omit<Family, "paths"> => ({
    pattern: [...folders.map(() => "*"), glob].join("/"),
    label,
    isByFolder: true,
  });
  const lead = LEAD.exec(stem)?.[0];
  const starts = [/^[a-z]+_[a-z]+_/i, /^[a-z]+_/i].flatMap((part) => part.exec(stem)?.[0] ?? []);
  const end = /_[a-z][a-z\d]+$/i.exec(stem)?.[0];
  return [
    ...starts.map((start) => inFolder(`${start}*`, start.slice(0, -1))),
    ...(end ? [inFolder(`*${end}`, end.slice(1))] : []),
    inFolder("*", ""),
    // The rest of the name may be the model's, or the time of the run.
    ...(folders.length > 0 && lead ? [byFolder(`${lead}*${extension}`, lead.slice(0, -1))] : []),
    ...(folders.length > 0 ? [byFolder(name, stem)] : []),
  ];
}
