import { directionSign } from "../../../base/direction";
import { quote } from "../../../base/text";
import { type Remedy, type ResultProblem, unnumbered } from "../../../results";
import { oneOrList } from "../../../results/options";
import { remedy } from "../../../results/remedies";
import type { Evidence } from "./evidence";
import { soundsLikeMethod } from "./method-names";
import { nameCue } from "./names";

// Under a header such as `dataset`, a reader takes the columns for models, unless it knows each for a measure.

const NAMES_SAMPLED = 200;
/** As in `FixMatch`, `Half precision` or a training loss. */
const ALSO_METHOD =
  /^(match|precision|em|mae|mse|perplexity|loss|cross entropy|rank|margin|variance)$/;

/** The question for such a table, if some of its models are named like measures and none like a model. */
export function doubtAboutTransposed({ table }: Evidence): ResultProblem | undefined {
  const names = table.models.slice(0, NAMES_SAMPLED);
  if (
    !table.read.every(({ isTransposed }) => isTransposed) ||
    names.length < 2 ||
    names.some(soundsLikeMethod)
  )
    return undefined;
  const measures = names.filter(measureIn);
  // `atlas_f1` and `birch_f1` are models.
  const kinds = new Set(measures.map(measureIn));
  const plain = measures.find(isPlainMeasure);
  const areHalf = kinds.size > 1 && 2 * measures.length >= names.length;
  const areSome = 3 * measures.length >= names.length && (kinds.size > 1 || measures.length <= 2);
  const settings =
    plain && repeatsTests(table)
      ? names.filter((name, at) => !measureIn(name) && hasFewValues(table, at))
      : [];
  if (!areHalf && !(plain && areSome) && settings.length === 0) return undefined;
  const first = quote(plain ?? measures[0]);
  const asLong: Remedy =
    settings.length > 0
      ? remedy(
          { layout: "long", model_column: oneOrList(settings) },
          "each row is one system on one test",
        )
      : {
          ...remedy({ layout: "long" }, "the columns are what was measured on one model"),
          isEvident: areHalf && 2 * measures.length > names.length && plain !== undefined,
        };
  return {
    code: "bad-results",
    severity: "warning",
    message: `The columns are read as the models, but ${first} sounds like a measure.`,
    entry: table.read[0].entry,
    remedies: [
      asLong,
      { title: `The columns are the models, such as ${first}`, options: { layout: "transposed" } },
    ],
  };
}

/** Whether all the rows of a wide table are different measures, and none of its columns is one. */
export function areRowsMeasures({ table: { models, read }, facts }: Evidence): boolean {
  const measures = new Set(models.slice(0, NAMES_SAMPLED).map(measureIn));
  return (
    read.every(({ isTransposed }) => !isTransposed) &&
    measures.size > 1 &&
    !measures.has(undefined) &&
    models.some(isPlainMeasure) &&
    !models.some(soundsLikeMethod) &&
    ![...facts.values()].some(({ cue, sign }) => cue ?? sign)
  );
}

export function areModelsMeasures({ table: { models } }: Evidence): boolean {
  return soundLikeMeasures(models);
}

/** Then they are no models, whatever the rows are. */
export function areColumnsMeasures({ facts }: Evidence): boolean {
  const keys = [...facts.keys()];
  // `atlas_f1` and `birch_f1` are models.
  return soundLikeMeasures(keys) && new Set(keys.flatMap((key) => measureIn(key) ?? [])).size > 1;
}

/** Whether most are named like measures, and none like a model. */
function soundLikeMeasures(labels: readonly string[]): boolean {
  const names = labels.slice(0, NAMES_SAMPLED);
  return (
    2 * names.filter(measureIn).length > names.length &&
    names.some(isPlainMeasure) &&
    !names.some(soundsLikeMethod)
  );
}

/** Then some columns must tell the rows of one test apart. */
function repeatsTests({ columns }: Evidence["table"]): boolean {
  return 2 * new Set([...columns.keys()].map(unnumbered)).size <= columns.size;
}

function hasFewValues({ columns }: Evidence["table"], model: number): boolean {
  return 2 * new Set([...columns.values()].map(({ values }) => values[model])).size <= columns.size;
}

function isPlainMeasure(name: string): boolean {
  const isError = directionSign({ names: [name] })?.kind === "error";
  const kind = nameCue(name)?.kind;
  const isKnown = isError || kind === "proportion" || kind === "spread";
  return isKnown && !ALSO_METHOD.test(measureIn(name) ?? "");
}

function measureIn(name: string): string | undefined {
  const cue = nameCue(name);
  // A difference stands beside models as well.
  const isFirm = cue && !cue.isWeak && !cue.isBenchmark && cue.kind !== "difference";
  return isFirm ? cue.word : directionSign({ names: [name] })?.because;
}
