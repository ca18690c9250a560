import { greatest, rollups } from "d3-array";
import type { Cache } from "../../base/cache";
import { daysOf } from "../../base/dates";
import { didYouMean, likelyMeant, quote } from "../../base/text";
import { declaredUnit, unitNamed, type Unit } from "../../base/units";
import { cellTypeOf, describeSource, lookupKey, typedColumn } from "../../results";
import type { KeyLookup, ResultColumn, ResultProblem } from "../../results";
import { diagnostic, isError, type Diagnostic } from "../../spec/diagnostics";
import { SPEC_LIMITS } from "../../spec/limits";
import { formulasOf, type Share } from "../../spec/spec";
import { compareData } from "../../syntax/expression/evaluate";
import { namesUsed, type ValueType } from "../../syntax/expression/expression";
import { printDatum } from "../../syntax/expression/print";
import { isEmpty, placeOf, type Scalar } from "../../syntax/tree";
import type { ValueInputs } from "../inputs";
import { enforceLimit } from "../limit";
import { filePlace, resultFault, resultFaults } from "../result-faults";
import { datumAt, gaps } from "./columns";
import { inlineReaders, inlineValues, unreadKeys } from "./inline-keys";
import { inlineType, readInline } from "./inline-values";
import { KeyPlan, type KeyReader } from "./keys";
import type { RawColumn } from "./types";

/** What the result files and `models` hold for every listed model, before any formula or filter. */
export interface Cells {
  models: readonly string[];
  plan: KeyPlan;
  /** One for each of the plan's readers. */
  columns: RawColumn[];
  keysRead: readonly string[];
  /** Those of them that a metric or a formula reads. */
  keysScored: readonly string[];
  /** But for those that depend on who competes. */
  diagnostics: Diagnostic[];
  /** False if the results have errors, so that no score is to be trusted. */
  sound: boolean;
}

interface InlineCell {
  model: number;
  share: Share;
  scalar: Scalar;
}

type TypedCells = Pick<RawColumn, "values" | "texts" | "read"> & {
  problems: readonly ResultProblem[];
};

function noTypedCells(): Map<ValueType, TypedCells> {
  return new Map();
}

function typedCells(
  column: ResultColumn,
  type: Exclude<ValueType, "number">,
  cache: Cache,
): TypedCells {
  const known = cache.memo(noTypedCells, column);
  let cells = known.get(type);
  if (!cells) {
    const { values, texts, sourcesOf, problems } = typedColumn(column, type);
    cells = {
      values: type === "date" ? values.map(daysOf) : values,
      texts: type === "text" ? texts : undefined,
      read: { ...column, sourcesOf },
      problems,
    };
    known.set(type, cells);
  }
  return cells;
}

/** The declared unit or, failing that, a unit of time or bytes that the cells carry. */
function unitOf(
  { unit, measure }: KeyReader,
  read: ResultColumn | undefined,
  plain: () => number[],
): Unit | undefined {
  if (unit === undefined && read?.unit === undefined) return undefined;
  const carried = unitNamed(read?.unit ?? "");
  const declared = declaredUnit(unit, carried?.kind);
  if (!declared) return carried?.kind === "time" || carried?.kind === "bytes" ? carried : undefined;
  if (declared.kind !== "percent" || carried?.kind === "percent") return declared;
  // `unit: "%"` may only say how to show fractions, beside which `80%` is still 0.8.
  const top = measure?.kind === "metric" ? (measure.range?.[1] ?? 0) : 0;
  return top > 1 || plain().some((value) => value > 1) ? declared : undefined;
}

function padded(values: Float64Array | undefined, length: number): Float64Array {
  const copy = gaps(length);
  if (values) copy.set(values);
  return copy;
}

function commonestType(cells: InlineCell[]): ValueType | undefined {
  const counts = rollups(
    cells,
    ({ length }) => length,
    ({ scalar }) => inlineType(scalar),
  );
  return greatest(counts, ([, count]) => count)?.[0];
}

class CellReader {
  private readonly plan: KeyPlan;
  private readonly models: readonly string[];
  private readonly inline: InlineCell[][];
  /** The readers whose key is written under `models`, if only as `null`. */
  private readonly readInline: Set<number>;
  private readonly unread: ReturnType<typeof unreadKeys>;
  private readonly keysRead: string[] = [];
  private readonly keysScored: string[] = [];
  private readonly inFormulas: ReadonlySet<string>;
  private readonly faults: Diagnostic[] = [];
  private readonly unknownKeys: Diagnostic[] = [];
  /** Each variant's model, with the model whose values it takes. */
  private readonly variants: [variant: number, base: number][] = [];
  private readonly none: Float64Array;
  private readonly noInline: RawColumn["inline"] = new Map();

  constructor(private readonly inputs: ValueInputs) {
    const { spec, results } = inputs;
    this.plan = new KeyPlan(spec);
    const { readers } = this.plan;
    const used = formulasOf(spec).flatMap(({ expression }) => namesUsed(expression));
    this.inFormulas = new Set(used.map(({ text }) => text));
    const readersOfKey = inlineReaders(readers, spec.models);
    this.readInline = new Set([...readersOfKey.values()].flat());
    this.unread = unreadKeys(readers, spec.models, readersOfKey);
    this.inline = readers.map(() => []);
    this.models = spec.models.length > 0 ? this.listInline(readersOfKey) : results.models;
    const width = Math.max(readers.length, spec.metrics.length + spec.attributes.length);
    enforceLimit(
      this.models.length * width,
      SPEC_LIMITS.values,
      "models times metrics",
      "Split the spec.",
    );
    this.none = gaps(this.models.length);
  }

  read(): Cells {
    const { plan, models, inputs, keysRead, keysScored } = this;
    const columns = plan.readers.map((reader, index) => this.column(reader, index));
    const faults = [...resultFaults(inputs, keysRead), ...this.unread.diagnostics, ...this.faults];
    const diagnostics = [...faults, ...this.unknownKeys];
    return {
      models,
      plan,
      columns,
      keysRead,
      keysScored,
      diagnostics,
      sound: !faults.some(isError),
    };
  }

  /** Sorts the inline values by reader, and lists the models with those that only they have. */
  private listInline(readersOfKey: Map<string, number[]>): string[] {
    const { spec, results } = this.inputs;
    const models = [...results.models];
    const numbers = new Map(models.map((name, model) => [name, model]));
    for (const row of spec.models) {
      const name = results.aliases.get(row.name.text) ?? row.name.text;
      const model = numbers.get(name) ?? models.push(name) - 1;
      numbers.set(name, model);
      for (const [reader, share] of inlineValues(row, this.plan.readers, readersOfKey)) {
        const { source, target } = share;
        if (!source || isEmpty(source)) continue;
        if (source.kind === "scalar") this.inline[reader].push({ model, share, scalar: source });
        else if (target.text.startsWith("x-"))
          this.badInline(share, "must be a number, or `null` if it is missing.");
      }
    }
    for (const [variant, base] of results.variantOf) {
      const [to, from] = [numbers.get(variant), numbers.get(base)];
      if (to !== undefined && from !== undefined) this.variants.push([to, from]);
    }
    return models;
  }

  private column(reader: KeyReader, index: number): RawColumn {
    const { spec, cache } = this.inputs;
    const { found, unknown } = this.lookUp(reader, index);
    const inline = this.inline[index];
    // With no rows, nothing shows a type.
    const shown =
      found?.column.values.length && !reader.type
        ? cache.memo(cellTypeOf, found.column)
        : undefined;
    const typed = reader.type ?? shown ?? commonestType(inline);
    const type = typed ?? "number";
    const read = found?.column;
    const plain = (): number[] => [
      ...(read?.values ?? []),
      ...inline.map(({ share }) => share.amount),
    ];
    const column: RawColumn = {
      type,
      values: read?.values ?? this.none,
      texts: type === "text" ? [] : undefined,
      unit: type === "number" ? unitOf(reader, read, plain) : undefined,
      stderr: type === "number" ? read?.stderr : undefined,
      samples: type === "number" ? read?.samples : undefined,
      read,
      inline: this.noInline,
      unknown,
      untyped: typed === undefined,
    };
    if (found && type === "number") {
      this.keysRead.push(...found.reads);
      if (reader.measure?.kind !== "attribute" || this.inFormulas.has(reader.name.text))
        this.keysScored.push(...found.reads);
    } else if (read && type !== "number") {
      const { problems, ...cells } = typedCells(read, type, cache);
      this.faults.push(...problems.map((problem) => resultFault(this.inputs, problem)));
      Object.assign(column, cells);
    }
    return spec.models.length > 0 ? this.withInline(column, inline) : column;
  }

  private lookUp(
    reader: KeyReader,
    index: number,
  ): { found?: Extract<KeyLookup, { kind: "found" }>; unknown?: boolean } {
    const { spec, results, source } = this.inputs;
    const { measure } = reader;
    // An `each` is still there only if it matched nothing, which has its own error.
    if (measure?.kind === "metric" && measure.each) return { unknown: true };
    const key = (reader.from ?? reader.name).text;
    const hasFiles = spec.results.length > 0 && source.folder !== undefined;
    const lookup = hasFiles ? lookupKey(results, key, reader.average, reader.unit) : undefined;
    if (lookup?.kind === "found") return { found: lookup };
    // Text in mixed units, such as `8B` and `8x7B`, is still good text.
    const asText = reader.type === "text" && results.columns.get(key);
    if (asText) return { found: { kind: "found", column: asText, reads: [] } };
    const isAbsent = !lookup || lookup.kind === "unknown";
    if (isAbsent && this.readInline.has(index)) return {};
    // A metric that no inline model has is only a gap, which `missing` deals with.
    if (!lookup && (measure?.kind === "metric" || this.models.length === 0)) return {};
    const isExplained = isAbsent && (!results.complete || this.unread.misspelt.has(key));
    if (!isExplained) this.unknownKeys.push(this.lookupFault(reader, lookup));
    return { unknown: true };
  }

  private lookupFault(
    reader: KeyReader,
    lookup?: Exclude<KeyLookup, { kind: "found" }>,
  ): Diagnostic {
    const { span, text } = reader.from ?? reader.name;
    const { measure } = reader;
    if (lookup?.kind === "unusable") {
      const fault = lookup.problem
        ? resultFault(this.inputs, lookup.problem, span)
        : diagnostic("bad-results", span, lookup.message);
      if (!lookup.unit || measure?.kind !== "metric") return fault;
      return { ...fault, data: { nodes: [reader.name.text], suggestions: [lookup.unit] } };
    }
    if (!measure && !reader.from && lookup?.kind !== "ambiguous")
      return this.unknownInFormula(reader);
    if (!lookup) {
      const message = `No model has a value for ${quote(text)}. Add it under \`models\`, or remove it.`;
      return diagnostic("unknown-column", span, message);
    }
    // The lookup knows only keys with numbers, and an attribute may read any.
    const slips =
      measure?.kind === "attribute" && lookup.kind === "unknown"
        ? likelyMeant(text, this.inputs.results.columns.keys())
        : [];
    if (slips.length > 0) {
      const message = `No result has the key ${quote(text)}.${didYouMean(slips)}`;
      return diagnostic("unknown-column", span, message, { data: { suggestions: slips } });
    }
    const suggestions = lookup.kind === "unknown" ? lookup.nearest : lookup.candidates;
    const data = { suggestions: [...suggestions], nodes: [reader.name.text] };
    const isRow = measure?.kind === "metric" && measure.fromTable;
    const row = isRow ? `For the table's row ${quote(reader.name.text)}: ` : "";
    return diagnostic("unknown-column", span, row + lookup.message, { data });
  }

  private unknownInFormula({ name: { text, span } }: KeyReader): Diagnostic {
    const known = [...this.plan.declaredNames(), ...this.inputs.results.columns.keys()];
    const isRunTogether = text
      .split(/[-/]/)
      .every((piece) => piece !== text && known.includes(piece));
    const suggestions = isRunTogether
      ? []
      : likelyMeant(text, new Set(known.filter((name) => name !== text)));
    const spacing = /[-/]/.test(text) ? " A minus or a division needs spaces around it." : "";
    const message = this.plan.named(text)
      ? `In its own formula, ${quote(text)} means the result key of that name, and there is none.${didYouMean(suggestions)}`
      : `No metric, attribute or result key is named ${quote(text)}.${didYouMean(suggestions)}${spacing}`;
    return diagnostic("unknown-name", span, message, { data: { suggestions } });
  }

  /** Writes the inline values over a copy of the files' column. A variant takes those that it lacks. */
  private withInline(ofFiles: RawColumn, cells: InlineCell[]): RawColumn {
    const { length } = this.models;
    const lengthened = (values: Float64Array | undefined): Float64Array | undefined =>
      values && (values.length < length ? padded(values, length) : values);
    const values =
      cells.length > 0 || ofFiles.values.length < length
        ? padded(ofFiles.values, length)
        : ofFiles.values;
    const texts = ofFiles.texts && Array.from({ length }, (_, model) => ofFiles.texts?.[model]);
    const column = {
      ...ofFiles,
      inline: new Map<number, Share>(),
      values,
      texts,
      stderr: lengthened(ofFiles.stderr),
      samples: lengthened(ofFiles.samples),
    };
    const write = (model: number, value: number | string, share: Share): void => {
      if (typeof value === "number") values[model] = value;
      else if (texts) texts[model] = value;
      column.inline.set(model, share);
    };
    for (const { model, share, scalar } of cells) {
      const reading = readInline(scalar, column.type, column.unit);
      if ("fault" in reading) {
        this.badInline(share, reading.fault);
        continue;
      }
      const { value } = reading;
      const known = texts ? texts[model] : values[model];
      if (value === known || (texts && known !== undefined && compareData(value, known) === 0))
        continue;
      if (datumAt(column, model) !== undefined)
        this.faults.push(this.conflict(column, model, scalar));
      write(model, value, share);
    }
    for (const [variant, base] of cells.length > 0 ? this.variants : []) {
      const share = column.inline.get(base);
      if (share && datumAt(column, variant) === undefined)
        write(variant, texts?.[base] ?? values[base], share);
    }
    return column;
  }

  private badInline({ target, source }: Share, fault: string): void {
    const span = source ? placeOf(source) : target.span;
    this.faults.push(diagnostic("schema", span, `${quote(target.text)} ${fault}`));
  }

  private conflict(column: RawColumn, model: number, written: Scalar): Diagnostic {
    const inFiles = model < (column.read?.values.length ?? 0);
    const sources = inFiles ? (column.read?.sourcesOf(model).slice(0, 1) ?? []) : [];
    const where = sources.map((source) => describeSource(source, this.inputs.source.folder ?? ""));
    const override =
      where.length > 0 ? ", or put corrections in a `results` entry with `override: true`" : "";
    const other = printDatum(datumAt(column, model), column.type);
    const message = `This is ${written.text}, but ${where[0] ?? "another entry for this model"} has ${other}. Remove one of them${override}.`;
    const related = sources.map((source) => ({
      place: filePlace(source),
      message: "The other value.",
    }));
    return diagnostic("conflicting-results", placeOf(written), message, { related });
  }
}

export function readCells(inputs: ValueInputs): Cells {
  return new CellReader(inputs).read();
}
