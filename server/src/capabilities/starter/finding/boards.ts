import { greatest } from "d3-array";
import { extname } from "../../../base/paths";
import { soundsLikeModel } from "../../../results/table/orientation";
import { words } from "../../../results/table/vocabulary";
import { soundsLikeMethod } from "../evidence/method-names";
import { scoredKeys } from "../evidence/rows";
import { type FoundScores, hasKnownScore, pathWithin, type TrialReader } from "./reader";

const MOST_TRIED = 8;
/** The likeliest first. */
const NAMES = [
  /^leaderboard\.\w+$/i,
  /^[^/]*comparison[^/]*$/i,
  /^models?_(summary|scores)\.\w+$/i,
];
/** Where a harness writes its leaderboard several times, the plainest copy is read: the last of these. */
const FORMATS = [".md", ".json", ".tsv", ".csv"];

export function isLeaderboard(path: string): boolean {
  return NAMES[0].test(path);
}

export function namesBoard(path: string): boolean {
  return NAMES.some((name) => name.test(path));
}

/** Whether some file is named after a model, such as `bert_scores.json`, that is not among these. */
export function lacksModels(models: readonly string[], paths: readonly string[]): boolean {
  // From each word on, without spaces, so that `gpt4` is found in `OpenAI GPT-4` but `bert` not in `roberta`.
  const known = models.flatMap((model) =>
    words(model)
      .split(" ")
      .map((_, at, all) => all.slice(at).join("")),
  );
  const named = [...new Set(paths.flatMap((path) => words(path).split(" ")))].filter(
    soundsLikeMethod,
  );
  return named.some(
    (word) => !/^(model|baseline|v\d)$/.test(word) && !known.some((name) => name.startsWith(word)),
  );
}

/** The one table of a folder that compares the models whose files lie around it. `paths` start at `base`. */
export async function onlyBoardIn(
  base: string,
  paths: readonly string[],
  reader: TrialReader,
): Promise<FoundScores | undefined> {
  const named =
    NAMES.map((name) => paths.filter((path) => name.test(path))).find(({ length }) => length > 0) ??
    [];
  const others = paths.filter((path) => !soundsLikeModel(path.replace(/\.\w+$/, "")));
  const areFew = 2 * others.length < paths.length && others.length <= MOST_TRIED;
  const boards: string[] = [];
  for (const path of named.length > 0 ? named.slice(0, MOST_TRIED) : areFew ? others : []) {
    const own = await reader.read([{ path: pathWithin(base, path, reader) }]);
    const { models } = own.table;
    const isWhole = isLeaderboard(path) || !lacksModels(models, paths);
    const isScored =
      hasKnownScore(own) ||
      ((isLeaderboard(path) || own.totals.main !== undefined) && scoredKeys(own.judged).length > 0);
    if (models.length > 1 && models.some(soundsLikeMethod) && isScored && isWhole)
      boards.push(path);
  }
  const board = greatest(boards, (path) => FORMATS.indexOf(extname(path)));
  const stems = new Set(boards.map((path) => path.replace(/\.\w+$/, "")));
  if (board === undefined || stems.size > 1) return undefined;
  const entries = [{ path: pathWithin(base, board, reader) }];
  return { entries, notes: { path: "it sums up the files beside it" } };
}
