import { intersection } from "d3-array";
import { type DirectionSign, directionSign, wordsOf } from "../../../base/direction";
import { basename } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { ResultsTable } from "../../../results";
import { stepsOf } from "../../../results/path-names";
import { bareSign, lowerInCaption } from "../../../results/table/surroundings";
import { METRIC_NAME, words } from "../../../results/table/vocabulary";
import type { ColumnFacts } from "./facts";
import { isScoreKind, nameCue } from "./names";

/** What the words around a table say of the columns whose names say nothing. */
export interface TableSign {
  readonly better: DirectionSign["better"];
  readonly reason: string;
  /** The text names the measure and its direction, where a file's name only hints at them. */
  readonly isStated?: boolean;
  /** It is a measure's name and nothing else, so even a column called `mmlu` may hold that measure. */
  readonly isBare?: boolean;
  /** It is one word of a longer name, as in `low_latency_models.csv`. */
  readonly isLoose?: boolean;
}

/** Whether the values of a long table stand under `score`, so that its keys name tests. */
export function areCalledScores({ read }: ResultsTable): boolean {
  return read.every(({ valueColumn }) => /^score$/i.test(valueColumn ?? ""));
}

const MOST_PATHS = 300;

export function signAround(
  table: ResultsTable,
  columns: readonly ColumnFacts[],
): TableSign | undefined {
  const only = table.read.length === 1 ? table.read[0] : undefined;
  return (
    signOfCaption(only?.caption ?? "", columns) ??
    signOfFlag(columns) ??
    bareMeasure(table, columns) ??
    (only && signOfFile(only.path))
  );
}

/** A field such as `higher_is_better: false` that stands beside all the columns whose names say nothing. */
function signOfFlag(columns: readonly ColumnFacts[]): TableSign | undefined {
  const open = columns.filter(({ sign, column }) => !sign && column.role === "score");
  return open.length > 0 && open.every(({ column }) => column.hintOfLower?.isFlag)
    ? { better: "lower", reason: "a field of the file says so", isBare: true }
    : undefined;
}

/** An error or a cost that all the files' names or folders give, or a `metric` column, and that no column is named after. */
function bareMeasure(
  { read, columns: all }: ResultsTable,
  columns: readonly ColumnFacts[],
): TableSign | undefined {
  if (read.length === 0 || read.some(({ format }) => format !== "table")) return undefined;
  if (columns.some(({ sign }) => sign?.better === "lower")) return undefined;
  const sample = read.slice(0, MOST_PATHS);
  const stem = intersection(...sample.map(({ path }) => wordsOf(stepsOf(path).at(-1) ?? "")));
  const folders = intersection(...sample.map((file) => file.folders));
  const labels = [...all.values()]
    .filter(({ key }) => METRIC_NAME.test(words(key)))
    .map(({ texts }) => [...new Set(texts?.().cells.map((cell) => cell?.text))].join(" "));
  const name = [...labels, [...stem].join(" "), ...folders].find((each) => {
    const sign = bareSign(each);
    return sign?.better === "lower" && sign.because !== "rank";
  });
  if (!name) return undefined;
  // A folder called `loss` may hold a study of losses.
  const better = folders.has(name) ? "unclear" : "lower";
  return { better, reason: `these results are named ${quote(name)}`, isBare: true };
}

/** Prose may be about anything, so less than a measure with its direction only raises a question. */
function signOfCaption(caption: string, columns: readonly ColumnFacts[]): TableSign | undefined {
  const found = lowerInCaption(
    caption,
    columns.flatMap(({ sign }) => sign ?? []),
  );
  if (!found) return undefined;
  const { said, how } = found;
  if (how === "heading")
    return { better: "lower", reason: `the table's heading says ${quote(said)}` };
  const isStated = how === "stated";
  const isPlain = isStated || (how === "reported" && !namesMerit(caption));
  const reason = `the text above the table says ${quote(said)}`;
  return { better: isPlain ? "lower" : "unclear", reason, isStated };
}

function namesMerit(text: string): boolean {
  return wordsOf(text).some((word) => isScoreKind(nameCue(word)?.kind));
}

/** As in `wer.csv`. */
function signOfFile(path: string): TableSign | undefined {
  const sign = directionSign({ names: [basename(path).replace(/\.\w+$/, "")] });
  // A file called `model_rank` is a ranking, by whatever scores.
  if (!sign || sign.because === "rank" || sign.better === "unclear") return undefined;
  return { better: sign.better, reason: `the file is named ${quote(sign.because)}`, isLoose: true };
}
