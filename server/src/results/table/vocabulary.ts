import { wordsOf } from "../../base/direction";
import type { KeyRole } from "../types";

// What the usual column names mean. Each is matched against `words(name)`.

/** The likeliest first. */
export const MODEL_NAMES = [
  /^(models?|model ?(name|id)|model name for query|modell|modèle|modelo|modello|модель|模型|モデル|모델)$/,
  /^(system|llm|agent|method|checkpoint|submission|candidate|engine)( name| id)?$/,
  /^(name|full ?name|run name)$/,
];
export const METRIC_NAME =
  /^(metrics?|measure|variable|criterion|key|kpi|metrik|métrique|métrica)( name| id)?$/;
/** In the order in which they make up a key. */
export const KEY_NAMES = [
  /^(benchmarks?|datasets?|data set|evals?|evaluation|scenario|suite)( name| id| metrics?)?$/,
  /^(tasks?|test|groups?)( name| id)?$/,
  /^(subtask|subset|subject)$/,
  METRIC_NAME,
];
/** These join a key only when rows could not be told apart without them. */
export const QUALIFIER_NAME =
  /^(filter|split|language|lang|n ?shots?|shots|num fewshot|category|temperature)$/;
export const ITEM_NAME =
  /^(item|instance|question|example|problem)( ?id| idx| index)?$|^(doc|sample)( ?id| idx| index)$/;
/** What tells runs of one model apart. */
export const OF_A_RUN = /(^| )(seed|run|trial|fold|repeat|rep|attempt)( id| number)?$/;
/** These may as well number the stages of a training, or runs under other settings. */
export const NUMBERS_RUNS = /(^| )(run|attempt|iter(ation)?)( id| number| name)?$/;
export const VALUE_NAME = /^((metric )?value|score|result|val|wert|valeur|valor)$/;
export const STDERR_NAME = /^(stderr|std ?err(or)?|standard error|se|sem)$/;
export const SAMPLES_NAME =
  /^(n|num|(n |num )?samples|(n|num) (examples|items|questions|instances|docs)|sample (size|count)|count)$/;
export const DIRECTION_NAME = /^(direction|higher is better|lower is better)$/;
export const DATE_NAME = /^((run |eval |evaluation )?date|timestamp|datetime|created( at)?)$/;
export const UNIT_NAME = /^((metric|value) )?units?$/;
/** Such as `recusk6NHwVicJ6kW`, a hash or a UUID. */
export const OPAQUE = /^(?=.*\d)[A-Za-z\d]{16,}$|^[\da-f-]{36}$/;

const RANK =
  /^(rank(ing)?|rang|platz|pos(ition)?|place|no|nr|idx|index|id|row|unnamed \d+)$|^rank | rank$/;
const TOTAL = /^(all|total|overall|average|avg|mean|sum|aggregate|final)( score)?$|^mean win rate$/;
const SPREAD =
  /(^| )(stderr|std ?err(or)?|standard error|sem|std|stdev|stddev|sd|variance|ci( ?\d\d)?( low(er)?| high| upper)?)$/;
const MODEL_SIZE = /^(n ?)?(params?|parameters|size|model size)( [bm]| billions?)?$/;
const DETAIL =
  /^(version|mode|seed|run|trial|epoch|step|year|date|timestamp|n ?shots?|shots|num fewshot|votes|units?)$/;
const SETTING =
  /^(lr|learning rate|temp(erature)?|top p|top k|(train |eval )?batch size|weight decay|warmup( steps| ratio)?|dropout|(num )?(train )?epochs|(global |max )?steps?|max (new )?tokens|context (length|window)|hub( likes)?|likes|downloads)$/;
const STDERR_SUFFIX =
  /^(.*[^\s_./([-])[\s_./([-]+(?:stderr|std[ _.]{0,2}err(?:or)?|standard error|sem?)[)\]]?(,.*)?$/i;
const SAMPLES_SUFFIX = /^(.*[^\s_./([-])[\s_./([-]+(?:n|(?:n_|num_)?samples)[)\]]?$/i;
const LONGEST_NAME = 300;

/** What it means that the rows of one model differ in a column. */
export type FactorKind = "system" | "test" | "item" | "run";

const FACTOR_NAMES: [FactorKind, RegExp][] = [
  [
    "run",
    /(^| )(seed|k?fold|trial|repeat|repetition|rep|replicate)( id| idx| number| iteration)?$|^(worker|rater|annotator) id$/,
  ],
  [
    "item",
    /^(sample|sentence|utterance|image|document|file|pdf|item|question)( ?id| idx| index)?$|^(prompt|query|case|subject|seg|segment|q) ?id$|^id$/,
  ],
  ["item", ITEM_NAME],
  // What a system is made of or how it is run, as opposed to what it is tested on.
  [
    "system",
    /(^| )(model|system|size|params|parameters|architecture|method|approach|strategy|technique|algorithm|classifier|variant|version|mode|config|configuration|agent|tool|scaffold|harness|framework|pipeline|backend|provider|prompt(ing)?|effort|precision|dtype|quant(i[sz]ation)?|features?|descriptor|optimi[sz]er|backbone|pretrained|epoch|checkpoint|ckpt|bits|encoder|decoder|layers|threads|workers|gpus|retriever|threshold|team|participant|user ?name|submitter)( name| type| id| set)?$/,
  ],
  ["system", /^(experiment|llm)( name)?$|^model (key|label|family|class|alias|slug|tag)$/],
  // A bare `environment` may be the machine.
  ["test", /^env (id|name)$/],
  ["system", SETTING],
  ["system", MODEL_SIZE],
  [
    "test",
    /(^| )(language|lang|category|domain|topic|difficulty|corpus|data|dataset|(test|eval) ?set|scenario|split|task|benchmark|horizon|target|pair)( name| type| id| pair)?$/,
  ],
];

export function factorKindOf(name: string): FactorKind | undefined {
  // `tokens_per_task` is an amount, and names no task.
  const plain = wordsOf(name)
    .join(" ")
    .replace(/(?<=\S) per .*/, " per");
  // A judge is no part of what it judges.
  if (/^(judge|grader|evaluator) (model|llm)( name| id)?$/.test(plain)) return undefined;
  return /^(input|image|sample|dataset|train(ing)?|test) size$/.test(plain)
    ? "test"
    : FACTOR_NAMES.find(([, pattern]) => pattern.test(plain))?.[0];
}

/** `Model_Name ↑` is `model name`. */
export function words(name: string): string {
  const short = name.slice(0, LONGEST_NAME);
  // A wide table asks this of each name many times, and Unicode's classes are slow.
  const others = /^[ -~]*$/.test(short) ? /[^a-z\d]+/g : /[^\p{L}\p{N}]+/gu;
  return short.normalize("NFC").toLowerCase().replace(others, " ").trim();
}

export function namesModel(name: string): boolean {
  return matchesAny(MODEL_NAMES, name);
}

function namesKey(name: string): boolean {
  return matchesAny(KEY_NAMES, name);
}

export function namesTest(name: string): boolean {
  return factorKindOf(name) === "test" || namesKey(name);
}

export function isHeaderWord(name: string): boolean {
  return namesModel(name) || namesKey(name);
}

export function roleOfName(name: string): KeyRole {
  const plain = words(name);
  if (name.trim() === "±" || SPREAD.test(plain) || STDERR_NAME.test(plain)) return "error";
  if (/^[#№]?$/.test(name) || RANK.test(plain)) return "rank";
  if (TOTAL.test(plain)) return "total";
  return matchesAny([MODEL_SIZE, DETAIL, SETTING, SAMPLES_NAME], plain) ? "detail" : "score";
}

/** By its name, not a rank, an error, a count or a setting. */
export function holdsScores(name: string): boolean {
  return ["score", "total"].includes(roleOfName(name)) && !companionOf(name);
}

export function isModelSize(name: string): boolean {
  return /^context (length|window)$/.test(words(name)) || MODEL_SIZE.test(words(name));
}

/** For `acc_stderr` or `acc_n`: what it holds, and the name of the column that it describes. */
export function companionOf(name: string): { holds: "stderr" | "samples"; of: string } | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const stderr = STDERR_SUFFIX.exec(name);
  if (stderr) return { holds: "stderr", of: stderr[1] + (stderr[2] ?? "") };
  const samples = SAMPLES_SUFFIX.exec(name);
  return samples ? { holds: "samples", of: samples[1] } : undefined;
}

function matchesAny(patterns: readonly RegExp[], name: string): boolean {
  const plain = words(name);
  return patterns.some((pattern) => pattern.test(plain));
}
