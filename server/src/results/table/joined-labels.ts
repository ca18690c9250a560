import { greatest } from "d3-array";
import { fold, namesOf, quote } from "../../base/text";
import { declaredUnit } from "../../base/units";
import { DataError } from "../errors";
import type { HeadedGrid } from "./grid";

// A header such as `task,bert_acc,bert_f1,t5_acc,t5_f1` names a model and a measure in each column.

const JOINT = /[\s_/:.([-]+/g;
const LONGEST_LABEL = 200;

export interface JoinedLabel {
  readonly model: string;
  readonly measure: string;
  /** An arrow or a unit at the end of the name, which belongs to the measure. */
  readonly note: string;
}

/** Each way to cut a name in two, with either part as the model. */
export function cutsOf(name: string): JoinedLabel[] {
  if (name.length > LONGEST_LABEL) return [];
  const arrowless = name.replace(/\s*[([]?[↑↓][)\]]?$/, "");
  const unit = /\s*[([]([^()[\]]+)[)\]]$/.exec(arrowless);
  const label = unit && declaredUnit(unit[1]) ? arrowless.slice(0, unit.index) : arrowless;
  const note = name.slice(label.length);
  return [...label.matchAll(JOINT)].flatMap(({ 0: joint, index }) => {
    const [first, rest] = [label.slice(0, index), label.slice(index + joint.length)];
    const last = /[([]/.test(joint) ? rest.replace(/[)\]]$/, "") : rest;
    if (![first, last].every(isWhole)) return [];
    return [
      { model: first, measure: last, note },
      { model: last, measure: first, note },
    ];
  });
}

function isWhole(part: string): boolean {
  return part !== "" && /^[^()[\]]*(?:[([][^()[\]]*[)\]][^()[\]]*)*$/.test(part);
}

/**
 * By column. Of two measures that fit, such as `f1` and `macro_f1`, the longer counts. What else a
 * model has, such as `bert_n`, is its own too.
 */
export function joinedColumns(
  { header, placeOf }: HeadedGrid,
  measures: readonly string[],
): Map<number, JoinedLabel> {
  const spellings = new Map(measures.map((measure) => [fold(measure), measure]));
  const cuts = header.map(cutsOf);
  const listed = cuts.map((own) =>
    greatest(
      own.filter(({ measure }) => spellings.has(fold(measure))),
      ({ measure }) => measure.length,
    ),
  );
  const found = new Set(listed.map((cut) => fold(cut?.measure ?? "")));
  const absent = measures.find((measure) => !found.has(fold(measure)));
  if (absent !== undefined) {
    const message = `\`header_measures\` has ${quote(absent)}, but no column's name begins or ends with it. The columns are ${namesOf(header, 12)}.`;
    throw new DataError(message, placeOf(-1, 0));
  }
  const models = new Set(listed.map((cut) => cut?.model));
  return new Map(
    cuts.flatMap((own, column) => {
      const ofModels = own.filter(({ model }) => models.has(model));
      const cut = listed[column] ?? greatest(ofModels, ({ model }) => model.length);
      if (!cut) return [];
      return [[column, { ...cut, measure: spellings.get(fold(cut.measure)) ?? cut.measure }]];
    }),
  );
}
