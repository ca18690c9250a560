import { quote } from "../../../base/text";
import type { ResultOptions } from "../../../results";
import type { DataNode } from "../../../results/formats/data-node";
import { MOST_TABLES_OFFERED } from "../../../results/remedies";
import { namesFamily } from "../../../results/table/orientation";
import { areAlike, type TableInFile } from "../alike-tables";
import type { Evidence } from "../evidence/evidence";
import { soundLikeMethods, soundsLikeMethod } from "../evidence/method-names";
import { listsSystems, namesSystem } from "../evidence/model-names";
import { nameCue, totalInName } from "../evidence/names";
import { rankColumnOf } from "../evidence/order";
import {
  areTwins,
  ENOUGH_SECTIONS,
  firstAndMain,
  sectionsBelow,
  pathsBeside,
  rootOf,
  type FileSection,
} from "./outline";
import { isReadable, isSound, type TrialReader } from "./reader";

type SectionTable = FileSection & TableInFile;

/**
 * The members of a JSON or YAML file that each hold a table of models. With `onlyTwins`, none unless
 * some are alike. With `anyScores`, their scores need no known name.
 */
export async function sectionsOfModels(
  file: string,
  reader: TrialReader,
  { onlyTwins, anyScores }: { onlyTwins: boolean; anyScores: boolean },
): Promise<SectionTable[]> {
  const root = await rootOf(file, reader);
  const all = root ? sectionsBelow(root) : [];
  if (!root || (onlyTwins && !hasTwins(all))) return [];
  const tableOf = async (
    { path, shape }: FileSection,
    how?: ResultOptions,
  ): Promise<SectionTable> => ({
    ...(await reader.read([{ path: file, section: path, ...how }])),
    path,
    shape,
    remedy: { title: `Read ${quote(path)}`, options: { section: path, ...how }, tableName: path },
  });
  const found: SectionTable[] = [];
  const tried = new Set(firstAndMain(all, ENOUGH_SECTIONS, ({ path }) => path));
  for (const section of all) {
    const isTwin = found.some((other) => areTwins(other, section));
    if (!tried.has(section) && (!isTwin || found.length >= MOST_TABLES_OFFERED)) continue;
    const outer = found.find((other) => section.path.startsWith(`${other.path}/`));
    if (outer && (outer.shape !== "" || section.shape === "")) continue;
    const own = await tableOf(section);
    // What only wraps a table gives way to it, so that its like elsewhere can be told.
    if (outer && isSameTable(outer, own)) found[found.indexOf(outer)] = own;
    if (!outer && holdsModels(own) && (isTwin || (anyScores ? isReadable(own) : isScoreTable(own))))
      found.push(own);
  }
  const alike = found.filter((one) =>
    found.some(
      (other) => areTwins(one, other) || (!onlyTwins && one !== other && areAlike([one, other])),
    ),
  );
  if (alike.length === 0)
    return onlyTwins ? [] : [...found, ...(await mapsOfFigures(found, root, tableOf))];
  // Beside tables that may be read as tests, no other is left out for its shape, its faults or its names.
  const models = new Set(alike.flatMap(({ table }) => table.models));
  const paths = alike.map(({ path }) => path);
  for (const path of pathsBeside(root, paths, models)) {
    const isNew = !found.some((other) => `${other.path}/`.startsWith(`${path}/`));
    if (isNew && found.length < MOST_TABLES_OFFERED) found.push(await tableOf({ path, shape: "" }));
  }
  return found;
}

/** Beside a table, `{ atlas: 0.8, birch: 0.7 }` under the name of a benchmark is another test of its models. */
async function mapsOfFigures(
  found: readonly SectionTable[],
  root: DataNode,
  tableOf: (section: FileSection, how?: ResultOptions) => Promise<SectionTable>,
): Promise<SectionTable[]> {
  if (found.length === 0) return [];
  const models = new Set(found.flatMap(({ table }) => table.models));
  const maps: SectionTable[] = [];
  const beside = pathsBeside(
    root,
    found.map(({ path }) => path),
    models,
  );
  for (const path of beside.slice(0, MOST_TABLES_OFFERED)) {
    if (!nameCue(path)?.isBenchmark) continue;
    const keys = [...(await tableOf({ path, shape: "" })).facts.keys()];
    if (keys.length > 1 && keys.every((key) => models.has(key)))
      maps.push(await tableOf({ path, shape: "" }, { layout: "transposed" }));
  }
  return maps;
}

/**
 * False if the reader found the table unaided. What `isFine` by itself may still be one of several
 * such tables, or all of them run together.
 */
export function changesReading(
  sections: readonly SectionTable[],
  evidence: Evidence,
  isFine: boolean,
): boolean {
  const { models } = evidence.table;
  const withModels = sections.filter(({ table }) => table.models.join() === models.join());
  const read = withModels.find((own) => isSameTable(own, evidence));
  const isMain = read && (listsSystems(read.path) || /^(results?|scores|data)$/i.test(read.path));
  if (read && !isMain && sections.some((other) => areTwins(other, read))) return true;
  if (!isFine) return withModels.length === 0 || evidence.facts.size === 0;
  // In `{ atlas: { baseline: …, tuned: … } }` the sections are the models.
  const paths = sections.map(({ path }) => path);
  const labels = new Set([...models, ...evidence.facts.keys()]);
  return (
    paths.every((path) => labels.has(path)) &&
    !soundLikeMethods(paths) &&
    sections.some(({ table }) => table.models.some(namesFamily))
  );
}

function hasTwins(sections: readonly FileSection[]): boolean {
  const shapes = sections.flatMap(({ shape }) => shape || []);
  return new Set(shapes).size < shapes.length;
}

function isSameTable(...both: [Evidence, Evidence]): boolean {
  const [first, second] = both.map(({ table, facts }) =>
    JSON.stringify([table.models, [...facts.keys()]]),
  );
  return first === second;
}

function holdsModels({ table: { models, columns, read }, path }: SectionTable): boolean {
  const [inRows, inKeys] = [models, [...columns.keys()]].map(
    (names) => names.filter(soundsLikeMethod).length / names.length,
  );
  const isSaid = listsSystems(path) || read.at(0)?.modelColumns?.some(namesSystem) === true;
  return models.length > 1 && (inRows > Math.max(0.25, inKeys) || (inKeys === 0 && isSaid));
}

/** The scores of a leaderboard, or of a table with a total, may have any name. */
function isScoreTable(own: SectionTable): boolean {
  const { main, rules } = own.totals;
  const isLeaderboard =
    /leaderboard/i.test(own.path) ||
    rankColumnOf(own.facts.values()) !== undefined ||
    (main !== undefined && rules.has(main.key)) ||
    (totalInName(main?.key ?? "") === "whole" && soundLikeMethods(own.table.models));
  return isLeaderboard ? isReadable(own) : isSound(own);
}
