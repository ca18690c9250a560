import { type DirectionSign, directionSign, wordsOf } from "../../base/direction";
import { basename } from "../../base/paths";
import { quote } from "../../base/text";
import { type Descriptor, keyFolders, holdsResults } from "../descriptors";
import { stepsOf } from "../path-names";
import { bareSign, directionInCell, errorInFileName, lowerInCaption } from "../table/surroundings";
import { VALUE_NAME, words } from "../table/vocabulary";
import type { LowerSign, Place } from "../types";
import type { Input } from "./input";

// A table of word error rates names its columns after data sets, and says elsewhere what they hold.

/** One for the keys that start with `folder`. */
interface ScopedSign extends Omit<LowerSign, "source"> {
  readonly folder: string;
  readonly place?: Place;
  /** A column of this kind may be all that it is about. */
  readonly kind?: DirectionSign["kind"];
  /** A text that names some of the columns is about those. */
  readonly text?: string;
}

interface Figure {
  readonly key: number;
  readonly name: string;
  readonly sign?: DirectionSign;
}

/** By key, what its table says around it of lower being better. */
export function lowerSignsOf(input: Input): Map<number, LowerSign> {
  const signs = new Map<number, LowerSign>();
  if (input.format !== "table") return signs;
  const { path: file, results } = input;
  // Reading every name is slow, and most tables have no sign.
  let known: Figure[] | undefined;
  const figures = (): Figure[] => (known ??= figuresOf(input));
  const described = [...(results.descriptors?.values() ?? [])].flat().flatMap(signOfDescriptor);
  const all = [...signOfName(input), ...signOfCaption(input, figures), ...described];
  const inFolder = all.length > 0 ? byFolder(figures(), all) : undefined;
  for (const { folder, place, kind, text, ...sign } of all) {
    const source = { file, line: 1, column: 1, ...place };
    for (const { key } of meantBy({ kind, text }, inFolder?.get(folder) ?? []))
      if (!signs.get(key)?.isFlag) signs.set(key, { ...sign, source });
  }
  return signs;
}

function figuresOf({ results }: Input): Figure[] {
  return results.keys.flatMap((info, key) => {
    const [name, stated] = [info.metric, info.direction];
    return holdsResults(info) ? { key, name, sign: directionSign({ names: [name], stated }) } : [];
  });
}

function byFolder(figures: readonly Figure[], signs: readonly ScopedSign[]): Map<string, Figure[]> {
  const found = new Map(signs.map(({ folder }) => [folder, [] as Figure[]]));
  for (const figure of figures)
    for (const folder of keyFolders(figure.name)) found.get(folder)?.push(figure);
  return found;
}

/** None if a column says the same itself. Otherwise those that it names, that called `value`, or those whose names say nothing. */
function meantBy(
  { kind, text = "" }: Pick<ScopedSign, "kind" | "text">,
  figures: readonly Figure[],
): Figure[] {
  if (figures.some(({ sign }) => sign?.better === "lower" && (!kind || sign.kind === kind)))
    return [];
  const open = figures.filter(({ sign }) => !sign || sign.because === "score");
  const said = ` ${wordsOf(text).join(" ")} `;
  const named = open.filter(
    ({ name }) => text !== "" && said.includes(` ${wordsOf(name).join(" ")} `),
  );
  const values = open.filter(({ name }) => VALUE_NAME.test(words(basename(name))));
  return [named, values].find(({ length }) => length > 0) ?? open;
}

function signOfDescriptor(descriptor: Descriptor): ScopedSign | [] {
  const { kind, name, folder, only } = descriptor;
  if (!only || (kind !== "direction" && kind !== "measure")) return [];
  // A bare `direction` may be `downlink`, a pair of languages, or the aim of a search for settings.
  if (words(name) === "direction" && !/^(lower\b|↓)/i.test(only)) return [];
  const sign = kind === "measure" ? bareSign(only) : undefined;
  const better = kind === "measure" ? sign?.better : directionInCell(name, only);
  if (better !== "lower" || sign?.because === "rank") return [];
  const reason = `its file's ${quote(name)} is ${quote(only)}, which suggests`;
  return {
    folder,
    reason,
    place: descriptor.placeOf(0),
    kind: sign?.kind,
    isFlag: kind === "direction",
  };
}

function signOfCaption({ results }: Input, figures: () => Figure[]): ScopedSign[] {
  const caption = results.labels?.caption;
  if (!caption || !lowerInCaption(caption, [])) return [];
  const found = lowerInCaption(
    caption,
    figures().flatMap(({ sign }) => sign ?? []),
  );
  if (!found || found.how === "mention") return [];
  const reason = `the text above its table says ${quote(found.said)}, which suggests`;
  return [{ folder: "", reason, kind: "error", text: caption, place: results.placeOf(0) }];
}

function signOfName({ path }: Input): ScopedSign[] {
  const stem = stepsOf(path).at(-1) ?? "";
  const bare = bareSign(stem);
  const isBare = bare?.better === "lower" && bare.because !== "rank";
  if (!isBare && !errorInFileName(stem)) return [];
  const reason = `its file is named ${quote(basename(path))}, which suggests`;
  return [{ folder: "", reason, kind: isBare ? bare.kind : "error" }];
}
