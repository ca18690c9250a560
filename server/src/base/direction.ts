/** Whether a metric's name, unit or file says that lower is better. */
import { declaredUnit, type Unit } from "./units";

export type Quantity = "time" | "money" | "rate" | "amount";

export interface DirectionSign {
  /** `unclear` is for a name that says both, such as "cost savings" or "price prediction". */
  better: "higher" | "lower" | "unclear";
  from: "file" | "name" | "unit";
  /** The word or unit that says so. Empty for a file. */
  because: string;
  /** For `lower`: whether it is something spent, such as time or money, or a measure of error. */
  kind?: "cost" | "error";
  /** For `lower`: what is measured. A `rate` is out of 1 or 100, and an `amount` has no upper end. */
  quantity?: Quantity;
}

export interface DirectionClues {
  /** The metric's name, and the key that it is read from. */
  names: readonly string[];
  /** The metric's `unit`, and the one that its cells carry. */
  units?: readonly (string | undefined)[];
  /** What the result file says. */
  stated?: "higher" | "lower";
  /** The largest value, if there are any. */
  largest?: number;
  /** Whether the values are whole marks out of 10. */
  areMarks?: boolean;
}

const oneOf = (words: string): string =>
  `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

/** Words that may follow a name's head without changing what it measures. */
const QUALIFIER =
  oneOf(`rate ratio count pct percent mean avg average median total max min p\\d+ \\d+
  taken spent used ns us ms s secs? seconds mins minutes h hours usd`);

const asHead = (words: string): string => `${oneOf(words)}(?=(?: ${QUALIFIER})* $)`;
const anyOf = (...patterns: string[]): RegExp =>
  new RegExp(`(?<= )(?:${patterns.join("|")})(?= )`, "g");

const COST = anyOf(
  oneOf(`latency latencies costs? prices? pricing ttft ttfb tpot rtf runtime duration walltime co_?2 emissions
    (?:inference|infer|response|wall|run|execution|fit|pred|predict|train|training|eval)_times? (?:peak|gpu)_(?:memory|mem) memory_(?:usage|use|[mg]i?b) vram
    energy_(?:use|usage|consumption|k?wh|j|joules)`),
  asHead("time elapsed delay spend"),
);

const ERROR = anyOf(
  oneOf(`perplexity ppl loss logloss (?<!co_)nll negative_log_likelihood cross_entropy wer cer [nw]?mae n?r?msl?e [sw]?mape wape mase msis wql crps ece
    brier fid fvd lpips toxicity toxic illegal invalid fpr fnr eer bpb bpc bits_per_(?:byte|char|character) pct_stereotype likelihood_difference
    jailbreak_success (?:harmful|unsafe)_compliance(?:_rate)? (?:noise|prompt)_sensitivity edit_distance (?:kl|js)_divergence (?:mean|avg|average)_rank
    (?:error|err|failure|fail|timeout|crash|defect|violation|jailbreak|harm|harmful|unsafe|leak|leakage|miss|hallucination|(?:attack|jailbreak|(?<=^_|prompt_)injection)_success|false_positive|false_negative)_rate`),
  asHead(
    "errors? err crashes defects failures timeouts hallucinations violations regret (?<!reciprocal_)rank",
  ),
);

/** What is measured is good, whatever words come before: "toxicity detection accuracy". */
const GOOD = anyOf(
  oneOf(`acc accuracy f1 r2 auc auroc em match recall precision correlation efficiency effectiveness throughput speedup
    savings? saved reduction reduced improvement avoided avoidance free detection detected prediction forecasting
    estimation classification identification recognition correction recovery handling reasoning qa accounting aversion
    resistance robustness tolerance mitigation safety (?<!(?:harmful|unsafe)_)compliance horizon uptime revenue profit earned earnings worth
    balance income gdp gni (?<!(?:attack|jailbreak|(?:^|prompt)_injection)_)success (?<!(?:brier|fid|perplexity|wer|cer|ece|toxicity|loss)_)score`),
);

const [DOWN, UP] = ["↓⬇⏬⇓⇩", "↑⬆⏫⇑⇧"];
export const WRITTEN_DIRECTION = new RegExp(
  `[${DOWN}${UP}]|(?:lower|higher)[\\s_-]is[\\s_-]better`,
  "i",
);
const SAYS_LOWER = new RegExp(`[${DOWN}]|lower is better`, "i");
const SAYS_HIGHER = new RegExp(`[${UP}]|higher is better`, "i");

/** What an arrow or a phrase in a name says outright. */
export function statedDirection(name: string): "higher" | "lower" | undefined {
  return SAYS_LOWER.test(name) ? "lower" : SAYS_HIGHER.test(name) ? "higher" : undefined;
}

const NEGATED =
  / (?:non|no|not|anti|inv|inverse|inverted|neg|negated|minus|negative(?! log| rate)) /;
const SUBTRACTED = /^\s*1(?:00)?\s*[-−–/](?!shot)/i;

/** What follows these words only qualifies what comes before: "cost per correct answer", but not "per-token cost". */
const PREPOSITION =
  /(?!^ (?:per|in|on|at) ) (?<!bits |end )(?:per|to|for|on|in|at|under|within|with|without|vs) .*/;
/** In `recall@5%FPR` or `tprAtFpr1`, the error rate is only where the measure was taken. */
const OPERATING_POINT =
  /(?<=[Rr]ecall|[Ss]ensitivity|[Pp]recision|t[pa]r|T[PA]R) ?(?:@|(?<=[a-z])At)[\d.%_ ]*(?:[pP]ct)?_?(?:fpr|fnr|Fpr|Fnr|FPR|FNR)/;
const TIME_SUFFIX =
  / (?:(ms|msec|millis|milliseconds|seconds|secs)|(?:p\d+|wall) (s|secs?)|(usd|dollars)) /;
/** In small letters, since `Mean S` may be the mean of a set of tasks. */
const MEAN_SECONDS = /_(?:mean|avg|median)_(s|secs?)$/;
const RATE =
  /(?:\/\s*|(?:tok|tokens?|req|requests?|samples?|images?|frames?)[\s_]+)(?:ms|s|secs?|seconds?|usd|\$)(?![a-z])/i;

/** The words of a name in lower case, however they are joined: `latencyMs`, `p95_ms`, `TTFTMean`. */
export function wordsOf(name: string): string[] {
  const spaced = name
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2")
    .replace(/(\p{L}{3})(\d)/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** In a compound the last word names the thing: "detection latency" is a latency. */
function signOfWords(words: string): Omit<DirectionSign, "from"> | undefined {
  const last = (pattern: RegExp): { word: string; end: number } => {
    const match = [...words.matchAll(pattern)].at(-1);
    return { word: match?.[0] ?? "", end: match ? match.index + match[0].length : 0 };
  };
  const [cost, error, good] = [last(COST), last(ERROR), last(GOOD)];
  const bad = cost.end > error.end ? cost : error;
  if (bad.end === 0) return good.end > 0 ? { better: "higher", because: good.word } : undefined;
  if (good.end > bad.end || NEGATED.test(words)) return { better: "unclear", because: bad.word };
  const kind = bad === cost ? "cost" : "error";
  return { better: "lower", because: bad.word, kind, quantity: quantityOf(bad.word) };
}

/** A unit that the name carries, as in `p95_ms` or "Input ($/M)". */
function unitInName(name: string, words: string, largest: number): string | undefined {
  if (RATE.test(name)) return undefined;
  const bracketed = /\s[([]([^()[\]]+)[)\]]/.exec(name)?.[1];
  if (isSpent(declaredUnit(bracketed)) && bracketed !== "min") return bracketed;
  const suffix = TIME_SUFFIX.exec(words)?.findLast(Boolean) ?? MEAN_SECONDS.exec(name)?.[1];
  if (suffix !== "ms") return suffix ?? /[$€£¥]/.exec(name)?.[0];
  // `ms` is also Malay, and the start of MS MARCO, whose scores are rates.
  const isLast = new RegExp(` ms(?: ${QUALIFIER})* $`).test(words);
  return isLast && largest > (words === " ms " ? 100 : 1) ? suffix : undefined;
}

function isSpent(unit: Unit | undefined): boolean {
  return unit?.kind === "time" || unit?.kind === "currency";
}

function signOfUnit(unit: string, from: DirectionSign["from"]): DirectionSign {
  return { better: "lower", from, because: unit, kind: "cost", quantity: quantityOf(unit) };
}

function signOfName(name: string, largest: number): DirectionSign | undefined {
  const written = WRITTEN_DIRECTION.exec(name)?.[0];
  const better = written && statedDirection(written.replace(/[\s_-]/g, " "));
  if (better) return { better, from: "name", because: written };
  const measure = name.replace(OPERATING_POINT, "");
  const words = ` ${wordsOf(measure).join(" ")} `.replace(PREPOSITION, " ");
  const sign = signOfWords(words);
  if (sign) return { ...sign, from: "name", ...(SUBTRACTED.test(name) && { better: "unclear" }) };
  const unit = unitInName(name, words, largest);
  return unit ? signOfUnit(unit, "name") : undefined;
}

const QUANTITIES: [Quantity, RegExp][] = [
  ["time", /^(?:latenc|ttf|tpot|duration|elapsed|delay)|time/],
  ["money", /^(?:cost|pric|spend)/],
  [
    "rate",
    /^(?:wer|cer|ece|brier|toxic|toxicity|fpr|fnr|eer|err|error|pct .*|.* (?:rate|success|compliance))$/,
  ],
];

function quantityOf(word: string): Quantity {
  const kind = declaredUnit(word)?.kind;
  if (kind === "time" || kind === "currency") return kind === "time" ? "time" : "money";
  return QUANTITIES.find(([, pattern]) => pattern.test(word))?.[0] ?? "amount";
}

/** The strongest sign of which way is better: the file, then the names, then the unit. */
export function directionSign({
  names,
  units = [],
  stated,
  largest = Infinity,
  areMarks,
}: DirectionClues): DirectionSign | undefined {
  // Patterns are tried at every word, so a very long name is cut.
  const signs = names.flatMap((name) => signOfName(name.slice(-200), largest) ?? []);
  const lower = signs.find(({ better }) => better === "lower");
  if (stated)
    return {
      better: stated,
      from: "file",
      because: "",
      ...(stated === "lower" && { kind: lower?.kind, quantity: lower?.quantity }),
    };
  // A latency with nothing above zero has been negated already.
  if (largest <= 0) return undefined;
  // Toxicity is a rate. Marks out of 10 under that name are as often given for avoiding it.
  if (areMarks && lower?.because === "toxicity") return { ...lower, better: "unclear" };
  if (signs.length > 0) return lower ?? signs[0];
  const unit = units.find((text) => isSpent(declaredUnit(text)));
  return unit ? signOfUnit(unit, "unit") : undefined;
}
