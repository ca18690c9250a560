import type { ResultsTable } from "../../../results";
import { namesTest } from "../../../results/table/vocabulary";
import type { ColumnFacts } from "./facts";
import { asScore, type Judgement } from "./judgement";
import { totalInName } from "./names";

const FEWEST_TESTS = 12;

/**
 * A row for each data set holds one measure throughout. If much of it is in doubt, so is the rest:
 * `fish_toxicity` and `wine_quality` name data, and not what was measured on them.
 */
export function askAboutAllTests(
  { read }: ResultsTable,
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  if (!read.every(({ isTransposed, corner = "" }) => isTransposed && namesTest(corner))) return;
  const tests = columns.filter(
    ({ key, column }) =>
      column.role === "score" && !column.direction && !key.includes("/") && !totalInName(key),
  );
  const unnamed = tests.filter(({ cue, sign }) => !cue && !sign);
  if (tests.length < FEWEST_TESTS || 3 * unnamed.length < 2 * tests.length) return;
  const unsettled = tests.filter(({ key }) => !judged.get(key)?.direction);
  const hasQuestion = unsettled.some(({ key }) => judged.get(key)?.role === "score");
  if (!hasQuestion || 3 * unsettled.length < tests.length) return;
  for (const { key } of tests)
    judged.set(key, asScore(undefined, "the rows are tests, and nothing says what was measured"));
}
