import { statedDirection } from "../../base/direction";
import { quote } from "../../base/text";
import { remedy } from "../remedies";
import type { FileProblem } from "../types";
import { findRow, isFilled, gridRowNumbers, type HeadedGrid } from "./grid";
import { factorKindOf, isHeaderWord, namesModel, roleOfName, words } from "./vocabulary";

// Where no header says which way round a table is, the labels of its rows and columns may.

const FAMILY =
  /(^|[^a-z])(gpt|chatgpt|o[134]-(mini|pro|high|preview)|claude|llama|gemini|gemma|mistral|mixtral|qwen|deepseek|phi|grok|olmo|falcon|pythia|bert|roberta|resnet|vit|whisper|sonnet|opus|haiku)([^a-z]|$)/i;
const ANY_MODEL =
  /(^|[^a-z])(baseline|ours|model|instruct|checkpoint|ckpt|\d+(\.\d+)?b)([^a-z]|$)/i;
const MODEL = new RegExp(`${FAMILY.source}|${ANY_MODEL.source}`, "i");
const MEASURE =
  /(^| )(acc|accuracy|f1|em|exact match|precision|recall|auc|auroc|map|mrr|ndcg|bleu|chrf|rouge\w*|wer|cer|mse|rmse|mae|r2|loss|ppl|perplexity|latency|throughput|cost|price|time|score|value|rate|pass|elo|quality|judge|stderr|std|mean)( |$)/;
const BENCHMARK =
  /(^| )(\w*mmlu\w*|arc|hellaswag|winogrande|gsm8k|humaneval|mbpp|gpqa|bbh|ifeval|musr|aime\d*|lambada|squad\w*|boolq|copa|rte|mnli|qnli|sst2?|cola|mrpc|mmmu|imagenet|cifar\d*|librispeech|atari|math\d*|coding|reasoning|safety|\w*qa|\w*bench|task\d*)( |$)/;
const UNNAMED = /^(index|unnamed \d+|level 0)?$/;
const LABELS_SAMPLED = 200;
/** In the name of a measure. */
const MOST_WORDS = 5;

/** `one model`: the rows are tasks, and the columns what was measured on each. */
export type Orientation = "wide" | "transposed" | "one model";

export interface Oriented {
  readonly orientation: Orientation;
  readonly problem?: FileProblem;
}

/** For a table whose first column is its only one of text. `isNamed` if an option names its model. */
export function orient(table: HeadedGrid, isNamed: boolean): Oriented {
  const [corner, ...columns] = table.header;
  const rows = rowLabels(table, 0);
  const isUnnamed = UNNAMED.test(words(corner));
  const [rowsAre, columnsAre] = [rows, columns.slice(0, LABELS_SAMPLED)].map(kindOf);
  const place = table.placeOf(-1, 1);
  const signs = Number(rowsAre === "keys") + Number(columnsAre === "models");
  if (rowsAre !== "models" && columnsAre !== "keys" && signs >= (isUnnamed ? 1 : 2)) {
    const message = `The columns are read as the models, since ${columnsAre === "models" ? `${quote(columns[0])} sounds like one` : `${quote(rows[0])} sounds like a metric`}. If the rows are, set \`layout: wide\`.`;
    return {
      orientation: "transposed",
      problem: { code: "bad-results", severity: "info", message, place },
    };
  }
  if (namesModel(corner)) return { orientation: "wide" };
  const areTasks =
    rowsAre === "keys" || (rowsAre === undefined && table.isRecords && !sharesColumn(table));
  const isOfOne = areTasks && rows.length > 1 && areMeasures(columns);
  if (isUnnamed && (isOfOne || (isNamed && rows.length > 1))) return { orientation: "one model" };
  if (rowsAre === "models" || columnsAre === "keys" || (!isUnnamed && signs === 0))
    return { orientation: "wide" };
  const problem: FileProblem = {
    code: "bad-results",
    severity: "warning",
    message: `Each row, such as ${quote(rows[0])}, is read as a model, but nothing shows that ${quote(columns[0])} is not one. Set \`layout: wide\` if the rows are the models, or \`layout: transposed\` if the columns are.`,
    place,
    isGuess: signs === 0,
    remedies: eitherWayRound(
      rows[0],
      columns[0],
      columnsAre === "models" && factorKindOf(corner) === "test",
    ),
  };
  return { orientation: "wide", problem };
}

/** The row that names a pivot's index looks just like the title of a table's only section. */
export function doubtAboutPivot(table: HeadedGrid): FileProblem | undefined {
  const [index] = table.header;
  const rows = rowLabels(table, 0);
  const columns = table.levels.slice(1, LABELS_SAMPLED).map((labels) => labels[labels.length - 1]);
  if (isHeaderWord(index) || kindOf(rows) === "keys" || kindOf(columns) === "models")
    return undefined;
  return {
    code: "bad-results",
    severity: "warning",
    message: `${quote(columns[0])} is read as a model, as in a pandas pivot, but ${quote(index)} may be a title above the models. Set \`layout: wide\` if the rows are the models, or \`layout: transposed\` if the columns are.`,
    place: table.placeOf(-1, 1),
    isGuess: true,
    remedies: eitherWayRound(rows[0], columns[0]),
  };
}

function eitherWayRound(row: string, column: string, isTurned = false): FileProblem["remedies"] {
  return [
    { title: `The rows are the models, such as ${quote(row)}`, options: { layout: "wide" } },
    {
      title: `The columns are the models, such as ${quote(column)}`,
      options: { layout: "transposed" },
      isEvident: isTurned,
    },
  ];
}

function rowLabels(table: HeadedGrid, column: number): string[] {
  return gridRowNumbers(table, LABELS_SAMPLED).map((row) => table.cellAt(row, column));
}

/** Under a header such as `Subject` or `Test`, the labels may still be the models. */
export function listsModels(table: HeadedGrid, column: number, others: readonly string[]): boolean {
  const labels = rowLabels(table, column);
  const areRanked = others.some((name) => words(name) === "rank");
  return (
    labels.length > 1 && (areRanked || kindOf(labels) === "models") && !others.some(soundsLikeModel)
  );
}

/** `{"gpt-4": 0.8, "claude": 0.7}` has the shape of one model's results. */
export function doubtAboutOneRow({ header, placeOf }: HeadedGrid): FileProblem | undefined {
  const labels = header.slice(0, LABELS_SAMPLED);
  const areModels = kindOf(labels) === "models";
  if (labels.length < 2 || (!areModels && labels.some(soundsLikeKey))) return undefined;
  const doubt = areModels
    ? `${quote(labels.find(soundsLikeModel) ?? "")} sounds like a model itself`
    : `nothing shows that ${quote(labels[0])} is not a model itself`;
  return {
    code: "bad-results",
    severity: "warning",
    message: `This is read as the results of one model, but ${doubt}. Set \`layout: transposed\` if these are the scores of several models, or \`layout: wide\` if they are of one.`,
    place: placeOf(-1, 0),
    isGuess: !areModels,
    remedies: [
      remedy({ layout: "wide" }, "the file is of one model"),
      remedy({ layout: "transposed" }, "each name is a model"),
    ],
  };
}

/** What half of the labels or more sound like. */
function kindOf(labels: readonly string[]): "models" | "keys" | undefined {
  const [models, keys] = [soundsLikeModel, soundsLikeKey].map((test) => labels.filter(test).length);
  if (2 * Math.max(models, keys) < labels.length || models === keys) return undefined;
  return models > keys ? "models" : "keys";
}

/** Such as `acc` and `f1`, which say how a task was scored, and not on which. */
export function areMeasures(labels: readonly string[]): boolean {
  return labels.length > 0 && labels.every((label) => !MODEL.test(label) && isMeasure(label));
}

export function soundsLikeModel(label: string): boolean {
  return MODEL.test(label) && !isMeasure(label);
}

/** Surer than `soundsLikeModel`, which "baseline" satisfies. */
export function namesFamily(label: string): boolean {
  return FAMILY.test(label) && !isMeasure(label);
}

/** Such as `qwen` for `qwen2_accuracy`. */
export function familyIn(label: string): string | undefined {
  return FAMILY.exec(label)?.[2].toLowerCase();
}

export function soundsLikeKey(label: string): boolean {
  return isMeasure(label) || namesBenchmark(label);
}

export function namesBenchmark(label: string): boolean {
  return !MODEL.test(label) && BENCHMARK.test(words(label));
}

function isMeasure(label: string): boolean {
  // The `mean` of `atlas-1b-embed-mean-16` says how a model was made.
  if (MODEL.test(label) && words(label).split(" ").length > MOST_WORDS && !/[\s/]/.test(label))
    return statedDirection(label) !== undefined || MEASURE.test(words(label).replace(/.* /, ""));
  const role = roleOfName(label);
  return MEASURE.test(words(label)) || role === "detail" || statedDirection(label) !== undefined;
}

/** Models are measured on the same things. Categories of one model's results need not be. */
function sharesColumn(table: HeadedGrid): boolean {
  return table.header.some((_, column) => {
    const first = findRow(table, (row) => isFilled(table.cellAt(row, column)));
    return (
      column > 0 && findRow(table, (row) => row > first && isFilled(table.cellAt(row, column))) >= 0
    );
  });
}
