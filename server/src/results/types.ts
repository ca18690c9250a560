import type { Direction } from "../base/text";
import type { ItemSeries } from "./items/series";
import type { ResultOptions } from "./options";
import type { Cache } from "../base/cache";
import type { Unit } from "../base/units";

/** A place in a data file. Lines and columns start at 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  /** For files that are not text: `Scores!B3`, `row 3` of Parquet, or `header.json` inside an `.eval` log. */
  readonly within?: string;
}

export interface ValueSource extends Place {
  /** An absolute path. */
  readonly file: string;
}

export type { Direction };

/** What a key seems to hold. Only `init` and `hbench results` act on it; any key can be read. */
export type KeyRole = "score" | "secondary" | "rank" | "total" | "error" | "detail" | "text";

/** What suggests that lower is better, where a key's name does not. */
export interface LowerSign {
  /** It goes before "that lower is better". */
  readonly reason: string;
  readonly source: ValueSource;
  /** It is a field such as `higher_is_better`. */
  readonly isFlag?: boolean;
}

export interface ResultColumn {
  readonly key: string;
  /** One for each of the table's models: NaN if missing, and perhaps infinite. Never write to it. */
  readonly values: Float64Array;
  readonly stderr?: Float64Array;
  readonly samples?: Float64Array;
  /** What the files say is better, and where. */
  readonly direction?: { readonly better: Direction; readonly source: ValueSource };
  /** Present if all its files have such a sign. */
  readonly hintOfLower?: LowerSign;
  readonly role: KeyRole;
  /** Set on the measure that a harness itself reports its task by, where it names one. */
  readonly headline?: boolean;
  /** What the cells carry, such as `ms` or `$`. With `%` the values are fractions, unless converted. */
  readonly unit?: string;
  /** The step to which a table's values are rounded: 0.01 for `5.42`, and 0.0001 for `77.47%`. */
  readonly resolution?: number;
  /** Present if any cell carries a unit or a multiplier. `lookupKey` converts with it. */
  readonly written?: WrittenUnits;
  /** Present if some cells are no numbers. `typedColumn` reads them. */
  readonly texts?: () => ColumnTexts;
  /** What a harness's key is made of. Qualifiers are its filter, split or subset. */
  readonly parts?: {
    readonly task: string;
    readonly metric: string;
    readonly qualifiers: readonly string[];
    /** The last qualifier, if that is a number of shots or a task's arguments. */
    readonly setup?: string;
    /** Older spellings of `task/metric` that some of the files have. */
    readonly formerly?: readonly string[];
  };
  /** Where a model's value was read: none if it is missing, several if it is a mean. */
  sourcesOf(model: number): ValueSource[];
  /** Set if only plain tables give it, so that no value has items or is a mean of runs. */
  readonly hasOnlyFigures?: boolean;
  /** The runs behind a model's value, one for each source. Absent for a computed column. */
  readonly runsOf?: (model: number) => ValueRun[];
  /** For a converted column or a mean of keys: a model's value is the weighted sum of these. */
  readonly termsOf?: (model: number) => { column: ResultColumn; weight: number }[];
}

/** One run's figure, in its own file's words: enough to find the scores of its single items. */
export interface ValueRun {
  readonly file: string;
  /** A harness's name, or `table`. */
  readonly format: string;
  /** Index of the `results` entry. */
  readonly entry: number;
  /** As the file names it. Empty if it does not. */
  readonly model: string;
  /** promptfoo's `promptIdx`. */
  readonly index?: number;
  readonly task: string;
  readonly metric: string;
  /**
   * lm-evaluation-harness: the filter. Inspect: the score's name, its scorer if that has another, and
   * the reducer. HELM: the split, sub-split and perturbation. MTEB: the split and subset.
   */
  readonly qualifiers: readonly string[];
  readonly role: KeyRole;
  readonly value: number;
  /** NaN if the file does not say. */
  readonly samples: number;
  /** Present if the file is a table of items. */
  readonly items?: ItemSeries;
  /** The groups of tasks that the file declares. */
  readonly groups: readonly ResultGroup[];
  /** All of this run's figures for the same metric, in the file's order. */
  readonly siblings: () => ValueRun[];
}

export interface WrittenUnits {
  /** The commonest, to which the others are converted. */
  readonly symbol: string;
  /** The unit of each cell behind a model's value: empty for a plain number. */
  readonly unitsOf: (model: number) => string[];
  /** Why a metric with this `unit`, or with none, cannot read the cells together. */
  readonly faultUnder: (declared: Unit | undefined) => ResultProblem | undefined;
}

export interface TextCell {
  readonly text: string;
  /** Index of the `results` entry. */
  readonly entry: number;
  readonly source: () => ValueSource;
}

export interface ColumnTexts {
  /** One for each model. */
  readonly cells: readonly (TextCell | undefined)[];
  /** Models that have two different texts. */
  readonly problems: readonly ResultProblem[];
}

export type CellType = "number" | "text" | "boolean" | "date";

export interface TypedColumn {
  /** Each model's cell as it is written, or undefined if it is missing. */
  readonly texts: readonly (string | undefined)[];
  /** 1 and 0 for booleans, and milliseconds since 1970 for dates. NaN if missing, and for text. */
  readonly values: Float64Array;
  readonly sourcesOf: (model: number) => ValueSource[];
  readonly problems: readonly ResultProblem[];
}

/** A group of tasks that a file declares, such as MMLU's subjects. */
export interface ResultGroup {
  readonly name: string;
  /** Names of tasks and of other groups. */
  readonly members: readonly string[];
  /** How the harness weighs the tasks, where its own figure for the group shows it. */
  readonly average?: "samples" | "equal";
}

/** Options that settle a problem when they are added to its `results` entry. */
export interface Remedy {
  readonly title: string;
  readonly options: ResultOptions;
  /** The files themselves show that this is meant, so `init` may write it unasked. */
  readonly isEvident?: boolean;
  /** It makes tests of something that every model has alike, so it compares the models fairly. */
  readonly isBalanced?: boolean;
  /** It names the models by more of their paths. */
  readonly partsModels?: boolean;
  /** What the table that it chooses is called within its file. */
  readonly tableName?: string;
  /** The headings further above it, under which only some of the file's tables stand. */
  readonly outerTitles?: readonly string[];
}

/** What tells apart a table's rows of one model, and what to set. */
export interface RepeatAdvice {
  readonly text: string;
  readonly remedies: readonly Remedy[];
  /** Nothing says that the rows are runs or items, so each may well be a model of its own. */
  readonly isOfModels?: boolean;
}

export type ProblemCode =
  "bad-results" | "partial-run" | "duplicate-model" | "conflicting-results" | "limit" | "internal";

/** What shows that a run fell short: its count of items, or its status. */
export type ShortCause = "items" | "status";

export interface ResultProblem {
  readonly code: ProblemCode;
  readonly severity: "error" | "warning" | "info";
  /** Names no file of its own: `at` does. */
  readonly message: string;
  /** Index of the `results` entry. */
  readonly entry: number;
  /** Absent when there is no file to point into; the message then names the path. */
  readonly at?: ValueSource;
  /** The other side of a conflict. */
  readonly related?: ValueSource;
  /** If present, the problem matters only when a metric reads one of these keys. */
  readonly keys?: readonly string[];
  readonly remedies?: readonly Remedy[];
  /** What may have been meant in place of the entry's path. */
  readonly suggestions?: string[];
  /** The same problem, told of just these of its keys. */
  readonly narrowedTo?: (keys: readonly string[]) => ResultProblem;
  /** The files were read as they are meant, and the fault lies in what they record. */
  readonly isOfValues?: boolean;
  /** The models whose runs fell short, without which the others compare. */
  readonly short?: {
    readonly cause: ShortCause;
    readonly column: string;
    readonly models: readonly string[];
  };
  /** The keys may be the models. A spec that names its keys shows that they are not, but `init` must ask. */
  readonly isGuess?: boolean;
  /** It lists files that were passed over, although they may hold results. */
  readonly isUnread?: boolean;
}

/** A problem as the reader of one file knows it. */
export interface FileProblem extends Pick<
  ResultProblem,
  "code" | "severity" | "message" | "remedies" | "suggestions" | "isGuess" | "isUnread"
> {
  readonly place?: Place;
  /** Indices into the file's keys. */
  readonly keys?: readonly number[];
  /** For a run that was cut short: its limit, or `samples` if each value has its own count. */
  readonly cutAt?: number | "samples";
}

export interface ResultsTable {
  readonly models: readonly string[];
  /** With `variant_column`: each `name @ variant`, and the `name` whose values it takes. */
  readonly variantOf: ReadonlyMap<string, string>;
  /** In the order first read. */
  readonly columns: ReadonlyMap<string, ResultColumn>;
  readonly groups: ReadonlyMap<string, ResultGroup>;
  /** Declared spelling → the model's name. Already applied to `models`. */
  readonly aliases: ReadonlyMap<string, string>;
  readonly problems: readonly ResultProblem[];
  /** The problems that are `isOfValues`, as they would be without these models. */
  readonly faultsWithout?: (models: readonly string[]) => readonly ResultProblem[];
  /** False if a file could not be read, so that a key may be unknown for that reason alone. */
  readonly complete: boolean;
  /** Keeps what was looked up in it, for as long as the table lives. */
  readonly cache?: Cache;
  /** The files that gave values or faults. */
  readonly read: readonly (TableLabels & {
    readonly path: string;
    readonly format: string;
    readonly entry: number;
    /** Those between the entry's own folder and the file. */
    readonly folders: readonly string[];
    /** False if its model has to be named after its path. */
    readonly namesModel: boolean;
  })[];
}

/** What a table says around its values. A harness's file has none of this. */
export interface TableLabels {
  /** The headers of the columns that name the models. */
  readonly modelColumns?: readonly string[];
  /** The models are the columns. */
  readonly isTransposed?: boolean;
  /** The columns of a transposed table that were left out as summaries. */
  readonly summaries?: readonly string[];
  /** The header of the first column, which is empty for the keys of a map. */
  readonly corner?: string;
  /** The header of a long table's values. */
  readonly valueColumn?: string;
  /** The text just above a table. */
  readonly caption?: string;
  /** The member of a JSON or YAML file that lists the rows. */
  readonly listName?: string;
  /** A long table in which each model has one row. */
  readonly hasRowPerModel?: boolean;
}
