import { cross, greatest, range, rollup } from "d3-array";
import { basename } from "../../../base/paths";
import { namesOf, quote } from "../../../base/text";
import type { ResultProblem } from "../../../results";
import { namesInPath, patternOver, SEPARATORS, stepsOf } from "../../../results/path-names";
import { unstamped, withoutStamp } from "../../../results/stamped-names";
import { areMeasures, soundsLikeKey } from "../../../results/table/orientation";
import type { Evidence } from "./evidence";
import { soundsLikeMethod, soundsLikeVariant } from "./method-names";
import { namesSystem } from "./model-names";
import { measureOf, rowsWith } from "./facts";
import { isOfTables, scoredFacts } from "./rows";

// Names such as `atlas_law`, `atlas_art`, `birch_law` and `birch_art` may each be a model on one test.

/** The endings, or the starts, that nearly every model has. */
export interface Crossing {
  readonly labels: ReadonlySet<string>;
  readonly isAtEnd: boolean;
  /** What they all sound like. */
  readonly kind?: "benchmark" | "measure";
  /** No question is needed. */
  readonly areTests: boolean;
}

const FULL = 0.75;
/** Two labels that say nothing are as often two variants of each model. */
const FEWEST_UNKNOWN = 3;
const MOST_PIECES = 20;
const MOST_NAMES = 5000;

/** Only for names that were put together from paths or headers. A column of models says what its rows are. */
export function crossingOf(evidence: Evidence): Crossing | undefined {
  const { table } = evidence;
  const { read } = table;
  // A harness names its own tasks.
  if (!isOfTables(table)) return undefined;
  const scored = scoredFacts(evidence);
  const models = rowsWith(scored).map((row) => table.models[row]);
  const areOwn = read.every(
    ({ namesModel, modelColumns }) => namesModel && (modelColumns?.some(namesSystem) ?? true),
  );
  const isByFolder = models.every((name) => name.endsWith(")")) && read.length > 1;
  if ((areOwn && !isByFolder) || models.length > MOST_NAMES) return undefined;
  // `model_folder` gives `atlas (law)`.
  const names = unstamped(models).map((name) => name.replace(/ \(([^()]+)\)$/, "/$1"));
  const keyKinds = new Set(
    scored.map((facts) => (measureOf(facts) ? "measure" : kindOf(basename(facts.key)))),
  );
  const crossings = cross(["/", ...SEPARATORS], [true, false])
    .flatMap(([separator, isAtEnd]) => crossingAt(names, separator, isAtEnd) ?? [])
    // Beside the keys `mmlu` and `arc`, `atlas_gsm8k` was rather trained on that.
    .filter(({ kind }) => !kind || !keyKinds.has(kind));
  const best = greatest(crossings, ({ kind }) => Number(kind !== undefined));
  // Keys that name no measure may be the tests themselves.
  return best?.kind === "benchmark" && !keyKinds.has("measure")
    ? { ...best, areTests: false }
    : best;
}

function kindOf(label: string): Crossing["kind"] {
  if (areMeasures([label])) return "measure";
  return soundsLikeKey(label) ? "benchmark" : undefined;
}

function crossingAt(
  names: readonly string[],
  separator: string,
  isAtEnd: boolean,
): Crossing | undefined {
  const cuts = likeliestCuts(names, separator);
  if (!cuts) return undefined;
  const [models, labels] = (isAtEnd ? [0, 1] : [1, 0]).map((side) => [
    ...new Set(cuts.map((cut) => cut[side])),
  ]);
  const isGrid =
    labels.length > 1 && models.length > 1 && names.length >= FULL * labels.length * models.length;
  if (!isGrid || labels.some((label) => soundsLikeMethod(label) || soundsLikeVariant(label)))
    return undefined;
  // In `exp1_100`, the model is not the number.
  if (models.every((name) => soundsLikeVariant(name) || !/\p{L}/u.test(name))) return undefined;
  const kind = labels.every(kindOf) ? kindOf(labels[0]) : undefined;
  const mayBeTests = labels.length >= FEWEST_UNKNOWN && !models.every(soundsLikeKey);
  // Hyphens join the parts of a model's own name.
  const areTests = kind !== undefined && separator !== "-";
  return kind || mayBeTests ? { labels: new Set(labels), isAtEnd, kind, areTests } : undefined;
}

/** Each name in the two parts that the most other names share, since either may hold the separator. */
function likeliestCuts(names: readonly string[], separator: string): string[][] | undefined {
  const all = names.map((name) => {
    const pieces = name.split(separator, MOST_PIECES + 1);
    const places = range(1, pieces.length > MOST_PIECES ? 0 : pieces.length);
    return places.map((at) => [
      pieces.slice(0, at).join(separator),
      pieces.slice(at).join(separator),
    ]);
  });
  const [starts, ends] = [0, 1].map((side) =>
    rollup(
      all.flat(),
      ({ length }) => length,
      (cut) => cut[side],
    ),
  );
  const merit = ([start, end]: string[]): number => {
    const [first, second] = [starts.get(start) ?? 0, ends.get(end) ?? 0];
    // What all names share tells none apart.
    return Math.max(first, second) === names.length
      ? 0
      : Math.min(first, second) * names.length + (first * second) / names.length;
  };
  const cuts = all.flatMap((own) => (own.length > 0 ? [greatest(own, merit) ?? []] : []));
  return cuts.length === names.length ? cuts : undefined;
}

/** The question for such names, if they come from the files' paths. */
export function doubtAboutPaths(evidence: Evidence): ResultProblem | undefined {
  const { read, models } = evidence.table;
  const crossing = read.length > 1 ? crossingOf(evidence) : undefined;
  if (!crossing) return undefined;
  const paths = read.map(({ path }) => path);
  const isNamed = read.every(({ namesModel }) => namesModel);
  const places = [...stepsOf(paths[0]).keys()];
  const modelSteps = places.map((fromEnd) => withoutStamp(paths, fromEnd));
  const asModel = (fromEnd: number): string => modelSteps[fromEnd];
  const steps = [
    "{test}",
    ...cross(["{test}", `{test=${[...crossing.labels].join("|")}}`], SEPARATORS, (test, glue) =>
      (crossing.isAtEnd ? ["{model}", test] : [test, "{model}"]).join(glue),
    ),
  ];
  const givesLabels = (path_names: string): boolean => {
    const labels = new Set(paths.map((path) => namesInPath(path, { path_names })?.test));
    return (
      labels.size === crossing.labels.size && [...crossing.labels].every((each) => labels.has(each))
    );
  };
  const patternWith = ([place, step]: [number, string]): string =>
    patternOver(paths, (at) =>
      at === place ? asModel(at).replace("{model}", () => step) : isNamed ? "*" : asModel(at),
    );
  const fit = cross(places, steps).find((each) => givesLabels(patternWith(each)));
  if (!fit) return undefined;
  const asTests = patternWith(fit);
  const labels = namesOf([...crossing.labels], 3);
  const asModels = patternOver(paths, asModel);
  return {
    code: "bad-results",
    severity: "warning",
    message: `The models have results under ${labels}, which may be tests or variants.`,
    entry: read[0].entry,
    remedies: [
      {
        title: `${labels} are tests`,
        options: { path_names: asTests },
        isEvident: crossing.areTests,
      },
      {
        title: `They are variants, so rank each, such as ${quote(models[0])}`,
        options: { path_names: asModels },
      },
    ],
  };
}
