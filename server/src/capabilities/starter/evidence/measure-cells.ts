import { group } from "d3-array";
import { directionSign } from "../../../base/direction";
import { dirname, basename } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { ResultsTable } from "../../../results";
import { METRIC_NAME, words } from "../../../results/table/vocabulary";
import { type ColumnFacts, textsOf } from "./facts";
import { asScore, type Judgement } from "./judgement";

// A row may say in a cell what its `score` is, as in `scoring,test_score` with `rmse,3.1`.

const BARE_SCORE = /^((test|val|cv|mean|avg|best|final|raw) )*score( (raw|mean|normali[sz]ed))?$/;
const NAMES_MEASURE = /^(score|scor(ing|er)|(eval|main|primary) metric)( name| type)?$/;

/** A bare score beside such an error may be that error, or the cell may name the loss that was trained on. */
export function askAboutMeasureCells(
  { columns, read }: ResultsTable,
  numeric: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const bare = numeric.filter(
    ({ key, column, least }) =>
      judged.get(key)?.role === "score" &&
      !column.parts &&
      least >= 0 &&
      BARE_SCORE.test(words(basename(key))),
  );
  if (bare.length === 0) return;
  const byTest = group(bare, ({ key }) => dirname(key));
  for (const column of columns.values()) {
    const { key, texts } = column;
    // What a long table has under `score` is keyed by its test alone.
    const [test, header] = byTest.has(key)
      ? [key, read[0].valueColumn ?? ""]
      : [dirname(key), basename(key)];
    // One that is the same on every test is keyed by none.
    const scores = texts && (header === key ? bare : byTest.get(test));
    if (!scores || ![METRIC_NAME, NAMES_MEASURE].some((name) => name.test(words(header)))) continue;
    const [measure, ...others] = new Set(textsOf(column));
    if (!measure || others.length > 0 || directionSign({ names: [measure] })?.better !== "lower")
      continue;
    const reason = `${quote(header)} says ${quote(measure)}, in which lower is better`;
    for (const { key: own } of scores) judged.set(own, asScore(undefined, reason));
  }
}
