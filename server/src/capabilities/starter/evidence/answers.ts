import { basename } from "../../../base/paths";
import { words } from "../../../results/table/vocabulary";
import type { ColumnFacts } from "./facts";
import { attribute, type Judgement } from "./judgement";

const ANSWER = /^(pred(iction)?|(model|predicted|llm) (answer|label|output))$/;
const EXPECTED =
  /^(gold|ground truth|(gold|correct|expected|true) (answer|label|output)|answer idx)$/;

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
