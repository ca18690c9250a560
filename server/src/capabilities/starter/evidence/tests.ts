import { mean } from "d3-array";
import { directionSign } from "../../../base/direction";
import { words } from "../../../results/table/vocabulary";
import { meritsOf } from "../../../scoring/standings";
import { Consensus, OPPOSED } from "./agreement";
import type { Evidence } from "./evidence";
import { measureOf } from "./facts";
import { doubtFromTitle } from "./joined";
import { soundsLikeMethod } from "./method-names";
import { anyOf, isScoreKind, nameCue } from "./names";
import { scoredFacts, scoredKeys } from "./rows";

// Like tables may be tests, and may as well be editions, runs, splits or other measures of one test.

/** Unless they are named after different benchmarks or measures, two are as often two settings. */
const FEWEST_TESTS = 3;
const NO_TEST = anyOf(`(?<=^_)(?:test|results?) v_?\\d+ q[1-4] 20\\d\\d_\\d\\d? 20\\d{6}
  (?:version|release|edition|run|seed|trial|fold|round|repeat|attempt|iteration|epoch|step|checkpoint|table|day|week|year)\\d* (?:mon|tues|wednes|thurs|fri|satur|sun)day
  old new latest current previous copy backup draft before after preliminary interim final archived verified reported
  train val validation dev full lite all ablations? mean min max lower(?!_is) upper models
  jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?`);

/** Whether both their titles and their values show that these like tables are different tests. */
export function areEvidentlyTests(tables: readonly Evidence[], titles: readonly string[]): boolean {
  // `pass_1` and `pass_5` differ in their cues, and "MMLU (corrected)" is still MMLU.
  const measures = new Set(
    titles.map(nameCue).flatMap((cue) => (cue?.kind === "proportion" ? cue.word : [])),
  );
  return (
    (tables.length >= FEWEST_TESTS || measures.size === tables.length) &&
    tables.every((table, at) => isTitledAsTest(table, titles[at])) &&
    !someGoesAgainst(tables)
  );
}

function isTitledAsTest(table: Evidence, title: string): boolean {
  const plain = words(title);
  if (!/\p{L}/u.test(plain) || ` ${plain} `.match(NO_TEST) || soundsLikeMethod(title)) return false;
  if ([...table.judged.values()].some((judgement) => doubtFromTitle(title, judgement)))
    return false;
  // Where the columns are the tests, only the title can say what was measured on them.
  const scores = scoredFacts(table);
  const namesMeasure = scores.some((each) => measureOf(each) !== undefined);
  const cue = nameCue(title);
  const isMeasure =
    (isScoreKind(cue?.kind) && !cue?.isBenchmark) || !!directionSign({ names: [title] });
  return isMeasure || namesMeasure || (scores.length === 1 && !scores[0].cue);
}

/** A good model does well on most tests, but not in a table of its mistakes. */
function someGoesAgainst(tables: readonly Evidence[]): boolean {
  const models = [...new Set(tables.flatMap(({ table }) => table.models))];
  const strengths = tables.map((own, at) => ({
    key: String(at),
    values: strengthsOf(own, models),
  }));
  const consensus = new Consensus(strengths, models.length);
  return strengths.some((own) => {
    const { r, chance } = consensus.agreementWith(own);
    return r < OPPOSED && chance * tables.length < 1;
  });
}

/** Each model's mean merit in the columns by which the table would rank it. */
function strengthsOf(
  { table, judged, facts, totals: { main } }: Evidence,
  models: readonly string[],
): Float64Array {
  const merits = (main ? [main.key] : scoredKeys(judged)).flatMap((key) => {
    const { direction } = main ?? judged.get(key) ?? {};
    const scores = facts.get(key)?.values;
    return scores ? [meritsOf({ scores, direction })] : [];
  });
  const rowOf = new Map(table.models.map((name, row) => [name, row]));
  return Float64Array.from(
    models,
    (name) => mean(merits, (own) => own[rowOf.get(name) ?? -1]) ?? NaN,
  );
}
