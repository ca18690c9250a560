import { listOf, namesOf, quote } from "../../base/text";
import { oneOrList, type ResultOptions } from "../options";
import { describeOptions, remedy } from "../remedies";
import type { Remedy, RepeatAdvice } from "../types";
import { type DesignFactor, designOf, MAY_NAME_ITEMS } from "./factors";
import type { HeadedGrid } from "./grid";
import type { TableLayout } from "./layout";
import { listsModels } from "./orientation";
import { modelName } from "./rows";
import {
  type FactorKind,
  factorKindOf,
  ITEM_NAME,
  namesModel,
  OF_A_RUN,
  words,
} from "./vocabulary";

type Meaning = FactorKind | "latest";

/** Two levels are as often two variants of each model, such as before and after. */
const FEWEST_TESTS = 3;

const CONDITIONS: Record<Meaning, string> = {
  system: "the rows are different models",
  test: "the rows are different tests",
  item: "each row scores one item",
  run: "the rows are runs of one model",
  latest: "the latest row counts",
};

/** Which columns tell apart the rows of one model, and the ways to say what they mean. */
export function adviceOnRepeats(given: HeadedGrid, layout: TableLayout): RepeatAdvice | undefined {
  if (layout.model.length === 0) return undefined;
  // Links to two sizes of a model show the same name.
  const cellAt: HeadedGrid["cellAt"] = (row, column) =>
    layout.model.includes(column) ? modelName(given, row, [column]) : given.cellAt(row, column);
  const table = { ...given, cellAt };
  const { factors, hasRepeats } = designOf(table, layout.model, layout.key);
  if (factors.length === 0) return undefined;
  if (hasRepeats) return adviceBesideRuns(table, layout, factors);
  const names = namesOf(factors.map(({ column }) => table.header[column]));
  const open = factors.filter(({ kind }) => kind === undefined);
  const isCrossed = ({ isBalanced, levels }: DesignFactor): boolean =>
    isBalanced && levels >= FEWEST_TESTS;
  const namesSystems = layout.model.some((column) => {
    const name = table.header[column];
    return namesModel(name) || factorKindOf(name) === "system";
  });

  const taking = (doubted: readonly DesignFactor[], meaning: Meaning): ResultOptions =>
    optionsFor(table, layout, factors, (factor) =>
      doubted.includes(factor) ? meaning : factor.kind,
    );
  // With no header to go by, the first text was taken for the models, and may be what they were tested on.
  const [first, ...more] = layout.model;
  const mayBeTests =
    more.length === 0 &&
    !namesSystems &&
    factors.some(({ kind }) => kind === "system") &&
    !/model|name/i.test(table.header[first]) &&
    !isTested(table.header[first]) &&
    !listsModels(table, first, []);
  const choices = meaningsOf(open, factors).map((meaning, at) => {
    const isByNames = open.length === 0 && at === 0;
    const isEvident = isByNames && !mayBeTests;
    const options = taking(isByNames ? [] : open.length > 0 ? open : factors, meaning);
    const effect = isEvident ? `the rows of a model differ in ${names}` : CONDITIONS[meaning];
    const isBalanced =
      meaning === "test" && open.length > 0 && open.every(isCrossed) && namesSystems;
    const offered: Remedy = { ...remedy(options, effect), isEvident, isBalanced };
    return { offered, text: `${describeOptions(options)} if ${CONDITIONS[meaning]}` };
  });
  if (mayBeTests) {
    const turned = { ...layout, model: [], key: [...layout.key, first] };
    const options = optionsFor(table, turned, factors, ({ kind }) => kind ?? "system");
    const condition = `${quote(table.header[first])} names tests`;
    const offered = remedy({ key_column: table.header[first], ...options }, condition);
    choices.splice(1, 0, { offered, text: `${describeOptions(offered.options)} if ${condition}` });
  }
  return {
    text: `Its rows differ in ${names}. Set ${listOf(
      choices.map(({ text }) => text),
      3,
      "or",
    )}.`,
    remedies: choices.map(({ offered }) => offered),
    isOfModels: !factors.some(
      ({ column, isDate }) =>
        isDate || [OF_A_RUN, ITEM_NAME].some((name) => name.test(words(table.header[column]))),
    ),
  };
}

/** Where some rows agree in every factor, those are runs. Nothing shows that the rest are too. */
function adviceBesideRuns(
  table: HeadedGrid,
  layout: TableLayout,
  all: readonly DesignFactor[],
): RepeatAdvice | undefined {
  const factors = all.filter(({ kind }) => kind !== "run");
  if (factors.length === 0 || factors.some(({ kind }) => kind === "item")) return undefined;
  const hasOpen = factors.some(({ kind }) => kind === undefined);
  const apart = (hasOpen ? (["test", "system"] as const) : [factors[0].kind ?? "test"]).map(
    (meaning) => ({
      options: optionsFor(table, layout, factors, ({ kind }) => kind ?? meaning),
      condition: CONDITIONS[meaning],
    }),
  );
  const choices = [...apart, { options: {}, condition: "all the rows of a model are runs" }].map(
    ({ options, condition }) => ({ options: { ...options, runs: "mean" } as const, condition }),
  );
  const names = namesOf(factors.map(({ column }) => table.header[column]));
  const texts = choices.map(
    ({ options, condition }) => `${describeOptions(options)} if ${condition}`,
  );
  return {
    text: `Its rows differ in ${names}, and some repeat. Set ${listOf(texts, 3, "or")}.`,
    remedies: [
      ...choices.map(({ options, condition }) => remedy(options, condition)),
      remedy({ runs: "latest" }, CONDITIONS.latest),
    ],
  };
}

/** What the open factors may mean, the likeliest first. Without any, what the last factor says, and another. */
function meaningsOf(open: readonly DesignFactor[], all: readonly DesignFactor[]): Meaning[] {
  if (open.some(({ isDate }) => isDate)) return ["latest", "run", "system"];
  if (open.some(({ isOfRun }) => isOfRun)) return ["run", "system"];
  if (open.length > 0) return ["system", "test"];
  const { kind = "system" } = all[all.length - 1];
  return [kind, kind === "system" ? "test" : kind === "item" ? "run" : "system"];
}

function isTested(name: string): boolean {
  return /^(test|item)$/.test(factorKindOf(name) ?? "") || MAY_NAME_ITEMS.test(words(name));
}

function optionsFor(
  { header }: HeadedGrid,
  layout: TableLayout,
  factors: readonly DesignFactor[],
  meaningOf: (factor: DesignFactor) => Meaning | undefined,
): ResultOptions {
  const columnsOf = (meaning: Meaning): number[] =>
    factors.flatMap((factor) => (meaningOf(factor) === meaning ? factor.column : []));
  const [systems, tests, items] = (["system", "test", "item"] as const).map(columnsOf);
  const isMistaken =
    systems.length > 0 && layout.model.length === 1 && isTested(header[layout.model[0]]);
  const [model, moved] = isMistaken ? [[], layout.model] : [layout.model, []];
  const written = (columns: readonly number[]): string | string[] =>
    oneOrList(columns.map((column) => header[column]));
  const isRepeated = columnsOf("run").length > 0 && items.length === 0;
  return {
    ...((systems.length > 0 || !namesModel(header[model[0]])) && {
      model_column: written([...model, ...systems]),
    }),
    ...(tests.length + moved.length > 0 && {
      key_column: written([...layout.key, ...moved, ...tests]),
    }),
    ...(items.length > 0 && { item_column: written(items) }),
    ...(columnsOf("latest").length > 0 ? { runs: "latest" } : isRepeated && { runs: "mean" }),
  };
}
