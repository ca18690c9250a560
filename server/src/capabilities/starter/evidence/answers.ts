import { basename } from "../../../base/paths";
import { words } from "../../../results/table/vocabulary";
import type { ColumnFacts } from "./facts";
import { asScore, attribute, type Judgement } from "./judgement";

const ANSWER = /^((y )?pred(iction)?|(model|predicted|llm) (answer|label|output))$/;
const EXPECTED =
  /^(gold|ground truth|y true|(gold|correct|expected|true) (answer|label|output)|answer idx)$/;

/** The names of the model's answers and of the right ones, if there are both. Either alone may be a task. */
export function answersAmong(names: readonly string[]): [string, string] | undefined {
  const [answer, expected] = [ANSWER, EXPECTED].map((pattern) =>
    names.find((name) => pattern.test(words(name))),
  );
  return answer && expected ? [answer, expected] : undefined;
}

/** An answer is no better for being a larger number. */
export function withoutAnswers(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const answers = answersAmong([...new Set(columns.map(({ key }) => basename(key)))]);
  for (const { key } of columns)
    if (answers?.includes(basename(key)))
      judged.set(key, attribute("an answer, and not its grade"));
}

/** Beside an answer or its grade, a `score` that is never 0 or 1 for any item may only be how sure the model was. */
export function askAboutConfidence(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const hasAnswers = columns.some(
    ({ key }) => ANSWER.test(words(key)) || /^(is )?correct$/.test(words(key)),
  );
  for (const { key, column, values } of hasAnswers ? columns : []) {
    if (!/^(y )?score$/.test(words(key)) || judged.get(key)?.role !== "score") continue;
    const series = [...values.keys()].flatMap((row) => column.runsOf?.(row) ?? []);
    const areInner = series.every(({ items }) =>
      items?.scores.every((score) => score > 0 && score < 1),
    );
    if (series.length > 0 && areInner)
      judged.set(key, asScore(undefined, "it may be the model's confidence, and no grade"));
  }
}
