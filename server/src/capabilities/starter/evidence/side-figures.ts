import { wordsOf } from "../../../base/direction";
import { type ColumnFacts, isMishap } from "./facts";
import { attribute, type Judgement } from "./judgement";
import { isOfSelection, namesStatistic } from "./names";

// Some figures are named like scores, and give way to a better one beside them.

interface SideFigure {
  readonly is: (facts: ColumnFacts) => boolean;
  readonly givesWayTo: (other: ColumnFacts) => boolean;
  readonly judgement: Judgement;
}

const NOT_FINAL = /^(train(ing)?|val(id(ation)?)?|dev|cv|baseline|default)$/;
/** In percent. */
const LARGEST_PERCENT_ERROR = 1e6;

const SIDE_FIGURES: SideFigure[] = [
  {
    is: (facts) =>
      facts.isWhole &&
      !facts.key.includes("%") &&
      ((isMishap(facts) && !namesStatistic(facts.key)) ||
        /(limit|cache|cap)[_ ]hits$/i.test(facts.key)),
    givesWayTo: ({ isWhole }) => !isWhole,
    judgement: { role: "count", reason: "it counts events" },
  },
  {
    is: ({ key }) => /(^|[^a-z])confidence[ _]score$/i.test(key),
    // Among other such marks, it is one of a rubric.
    givesWayTo: ({ key }) => !/score$/i.test(key),
    judgement: attribute("a model is no better for being sure"),
  },
  {
    is: ({ key }) => /^support\//i.test(key),
    givesWayTo: ({ key }) => /^f1.score\//i.test(key),
    judgement: { role: "count", reason: "the size of a class" },
  },
  {
    is: ({ key }) => isOfSelection(key),
    givesWayTo: ({ key, cue }) =>
      cue?.kind === "proportion" && !wordsOf(key).some((word) => NOT_FINAL.test(word)),
    judgement: attribute("the models were tuned on it"),
  },
  {
    is: ({ sign, least }) => sign?.because === "mape" && least > LARGEST_PERCENT_ERROR,
    givesWayTo: ({ sign }) => sign?.kind === "error" && sign.because !== "mape",
    judgement: attribute("so large a percentage comes from dividing by nearly 0", {
      direction: "lower",
    }),
  },
];

export function withoutSideFigures(
  columns: readonly ColumnFacts[],
  judged: Map<string, Judgement>,
): void {
  const scores = columns.filter(({ key }) => judged.get(key)?.role === "score");
  for (const { is, givesWayTo, judgement } of SIDE_FIGURES) {
    if (!scores.some(givesWayTo)) continue;
    for (const facts of scores)
      if (!facts.column.parts && is(facts)) judged.set(facts.key, judgement);
  }
}
