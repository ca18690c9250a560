/** From the results to the raw values of the models that compete: cells, `where`, then formulas. */
import { sum } from "d3-array";
import { mapPausably, type Pausable } from "../../base/pace";
import type { Cache } from "../../base/cache";
import { isError } from "../../spec/diagnostics";
import { SPEC_LIMITS } from "../../spec/limits";
import { formulasOf, type Metric } from "../../spec/spec";
import { subexpressions } from "../../syntax/expression/expression";
import type { Inputs, ValueInputs } from "../inputs";
import { enforceLimit } from "../limit";
import { readCells, type Cells } from "./cells";
import { pickerFor } from "./columns";
import { faultsOfValues, modelsReferredTo } from "./comparable";
import { ListedColumns } from "./listed";
import { withNormalized } from "./normalize-formula";
import type { RawColumn, RawValues } from "./types";
import { choosePool, type Pool } from "./where";

export { modelsReferredTo, readCells, type Cells };
export { datumAt } from "./columns";
export type * from "./types";

/** The values of the given models. Score impact calls it with the pool of another version. */
export function* valuesOfPool(
  spec: ValueInputs["spec"],
  cells: Cells,
  pool: Pool,
  cache: Cache,
): Pausable<RawValues> {
  const picker = pickerFor(pool.rows, cache);
  const { rows } = picker;
  const listed = new ListedColumns(cells, rows, cache);
  const columns = yield* mapPausably(spec.metrics, (metric) => {
    const column = listed.settled(metric);
    const { normalizeFormula } = metric;
    return normalizeFormula ? withNormalized(listed, metric, normalizeFormula, column) : column;
  });
  const attributes = spec.attributes.map((attribute) => listed.settled(attribute));
  const { models } = cells;
  const competing = (all: RawColumn[]): Pausable<RawColumn[]> =>
    mapPausably(all, (column) => (rows.length === models.length ? column : picker.column(column)));
  // While it is not known who competes, a formula's failure may be that of a model who does not.
  const ofFormulas = listed.diagnostics.filter(
    ({ code }) =>
      pool.sound ||
      pool.excluded.length > 0 ||
      pool.diagnostics.length === 0 ||
      code !== "bad-value",
  );
  return {
    models: rows.map((row) => models[row]),
    columns: yield* competing(columns),
    attributes: yield* competing(attributes),
    published: (yield* competing(
      cells.columns.filter((_, at) => at === cells.plan.publishedReader),
    )).at(0),
    rows,
    listed: { models, columns, attributes },
    excluded: pool.excluded,
    diagnostics: [...cells.diagnostics, ...pool.diagnostics, ...ofFormulas],
    sound: cells.sound && pool.sound,
  };
}

interface BesideMetrics extends Omit<ValueInputs["spec"], "metrics"> {
  table: Inputs["results"];
  folder?: string;
  groupNames: string[];
  /** The models that the gates refer to. */
  inGates: string[];
}

/** An edit that leaves the metrics and their sources alone gets the very same values. */
export function readValues({ spec, results: table, source, cache }: Inputs): Pausable<RawValues> {
  const { attributes, where, models, results, published } = spec;
  return cache.reuse(valuesOf, spec.metrics, {
    ...{ attributes, where, models, results, published, table, folder: source.folder },
    groups: spec.groups.filter(({ each }) => each),
    groupNames: spec.groups.map(({ name }) => name.text),
    inGates: modelsReferredTo(spec.gates),
  });
}

function* valuesOf(
  metrics: Metric[],
  { table, folder, groupNames, inGates, ...rest }: BesideMetrics,
  cache: Cache,
): Pausable<RawValues> {
  const spec = { ...rest, metrics };
  const inputs = { spec, results: table, source: { folder }, cache };
  const cells = readCells(inputs);
  const size = sum(formulasOf(spec), ({ expression }) => subexpressions(expression).length);
  const what = "names, numbers and operations in formulas, times models";
  enforceLimit(size * cells.models.length, SPEC_LIMITS.operations, what, "Use fewer formulas.");
  yield;
  const pool = choosePool(inputs, groupNames, cells);
  const faults = faultsOfValues(inputs, cells, pool.excluded, inGates);
  const diagnostics = [...cells.diagnostics, ...faults];
  const sound = cells.sound && !faults.some(isError);
  return yield* valuesOfPool(spec, { ...cells, diagnostics, sound }, pool, cache);
}

/** The same for a column of the listed models. */
export function competingValues(
  { rows, listed }: RawValues,
  column: RawColumn,
  cache: Cache,
): RawColumn {
  return rows.length === listed.models.length ? column : pickerFor(rows, cache).column(column);
}
