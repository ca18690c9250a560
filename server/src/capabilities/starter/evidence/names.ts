import { type DirectionSign, wordsOf } from "../../../base/direction";

// What a column's name says that it holds. Which way is better is for `directionSign` to say.

export type NameKind =
  | "proportion"
  | "rating"
  | "unbounded"
  | "score"
  | "speed"
  | "spread"
  | "difference"
  | "count"
  | "size"
  | "setting";

export interface NameCue {
  readonly kind: NameKind;
  readonly word: string;
  /** The word also names tasks, as "Count" and "Long Context" do, so the values must agree. */
  readonly isWeak: boolean;
  /** It names a benchmark, not a measure. */
  readonly isBenchmark?: boolean;
}

/** In a list of words, `_` joins the words of a phrase. */
export function anyOf(words: string): RegExp {
  const choices = words.trim().split(/\s+/).join("|").replaceAll("_", " ");
  return new RegExp(`(?<= )(?:${choices})(?= )`, "g");
}

const KINDS: [NameKind, RegExp, isWeak?: true][] = [
  [
    "proportion",
    anyOf(`acc accuracy f_?1(?:_?score)? f_?(?:score|measure) em exact_match match precision prec recall auc auroc auprc m_?ap\\d* ap\\d* m?_?io_?u dice
      n_?dcg m_?rr hits? s?acre_?bleu bleu rouge\\w* meteor ch_?rf x?comet(?:_?kiwi)?(?=(?:_\\d+)?_$) pass(?:_at)?(?:_\\d+|_k|_rate)? top_?[15] win_?rate
      (?:success|solve|resolve|completion)_rate resolved spearman pearson kendall correlation ari nmi mcc kappa r_?2 r_squared ssim
      sensitivity specificity faithfulness stoi anls c_index`),
  ],
  ["rating", anyOf("mt_?bench (?:ut|dns)?mos pesq likert stars")],
  ["unbounded", anyOf("elo psnr reward returns? arena_(?:score|rating) cider sharpe sortino")],
  [
    "score",
    anyOf(
      `scores? main_metric \\S*(?:分数|得分) rating quality relevanc[ey] coherence fluency helpfulness correctness completeness consistency groundedness adherence`,
    ),
  ],
  [
    "speed",
    anyOf(`throughput speed speedup fps qps tps rps rtfx (?:tok|tokens?|samples|steps|it|req|img|images)_(?:per_)?(?:s|sec|second)
      per_(?:s|sec|second|minute)`),
  ],
  [
    "spread",
    anyOf(`sd variance (?<=(?:rating|score|elo|accuracy)_)(?:deviation|volatility) ci(?:_?\\d\\d)?
      confidence_interval (?:lower|upper)_(?:bound|error) error_bars? sigma t_test p_?val(?:ue)? (?<=(?:spearman|pearson|kendall|wilcoxon|mcnemar)_)p(?=_$) iqr moe(?=_$) margin
      q0\\d+ q9\\d+ quantile(?!_loss) (?:lower|upper)(?=_$)`),
  ],
  [
    "difference",
    anyOf("diff difference delta gap vs minus degradation improvement uplift slope residuals?"),
  ],
  [
    "count",
    anyOf(`votes battles games wins losses draws ties samples examples questions items instances attempts trials
      calls requests likes downloads support tp fp tn fn`),
  ],
  [
    "count",
    anyOf(
      "count counts correct incorrect wrong passed failed solved tasks runs turns months weeks days hours",
    ),
    true,
  ],
  [
    "size",
    anyOf(`params parameters param_count (?:model|file|vocab|hidden|embedding|image|img|input|dataset|train)_size
      [gmtp]?_?flo_?ps? [gm]?_?ma_?cs tokens? dims? dimensions? layers layer_number heads [kmgt]i?b bytes chars
      context_(?:length|window|size) (?:avg|average|mean|max|output|response|input|seq|gen)_(?:length|len)`),
  ],
  ["size", anyOf("size length len words width depth context param resolution"), true],
  [
    "setting",
    anyOf(`lr learning_rate temperature top_[pk] batch(?:_size)? bs weight_decay warmup dropout momentum epochs?
      seed fold iterations? threshold timestamp gpus workers threads bits grad_norm crop_pct (?:brevity|repetition|length|frequency|presence)_penalty (?:gpu|cpu|mem|memory)_utili[sz]ation`),
  ],
  [
    "setting",
    anyOf(
      "steps? year date version id index idx alpha beta gamma lambda temp (?<=^_)k(?=_$) weight level ratio order conf confidence",
    ),
    true,
  ],
];

/** Benchmarks that are reported as proportions. A name like this says less than any word above. */
const BENCHMARK =
  anyOf(`c?mmlu mmmu gsm_?8_?k human_?eval mbpp hella_?swag arc wino_?grande truthful_?qa mcqa gpqa
  bbh math aime (?<=^_)drop if_?eval mu_?sr piqa bool_?q trivia_?qa s_?qu_?ad glue lambada \\w*bench`);
/** After a measure, as in "accuracy drop". */
const CHANGE = /(?<=^ )(?:drop|decline|decay|change|shift|gain|spread|range)(?= (?:pp |pct )?$)/;
/** Wherever these stand, they name the thing: "std return" is no return. */
const DEVIATION = /(?<= )(?:std|stdev|stddev|stderr|standard (?:error|deviation))(?= )/;
/** How the cells are written, as in "F1 (mean ± std)", which says nothing of what they measure. */
const WITH_ERROR = /(?<=\S)\s*[([]?\s*(?:\b(?:mean|avg)\s*)?(?:±|\+\/?-)[^/]*$/i;
/** What is got for something spent, as in "accuracy per kWh". */
const PER_RESOURCE = /(?<=\S )per (?:k ?wh|watt|joule|co ?2|hour|dollar|usd|cost)(?= $)/;
const SHOTS = /^\d+[ _-]?shots?$/i;
const NUMBER_OF =
  /^ (?:n|nb|num|number|no_of|total_number) (?=\S)| (?:n|num|cnt) $| num (?=\d+ $)|(?<=\S) count $/;
const TRACKED_SETTING =
  /^_(?!(?:all|overall|total)_*\/)(?=[a-z])|^tags[./:]|(?<![^/])(?:\w+_)?(?:params?|parameters|config|cfg|args|hparams|hyperparam(?:eter)?s|settings)[./:]/i;
const TOTAL_WORD =
  / (?:total|overall|average|avg|mean|sum|aggregate|final|composite|combined|comprehensive) /;
const ONLY_TOTAL =
  /^ (?:(?:the|weighted|macro|micro|global|grand|geo|geometric|all|of) )*(?:(?:total|overall|average|avg|ave|avr|mean|geomean|sum|aggregate|final|composite|combined|comprehensive|all|总分|平均分?|均分) )+(?:(?:score|acc|accuracy|result|points|performance|all|\d+|datasets|tasks) )*$/;
const OF_RANKS = / (?:mean|avg|average|overall) (?:win ?rate|rank(?:ing)?) | borda /;

function spaced(name: string): string {
  return ` ${wordsOf(name.slice(0, 200).normalize("NFKC")).join(" ")} `;
}

export function nameCue(name: string): NameCue | undefined {
  // In `truthfulqa/n_prompts` the last part says what is measured, and the first only on what.
  const whole = cueOfWords(name);
  const last = name.slice(name.lastIndexOf("/") + 1);
  const own = last === name || SHOTS.test(last) ? whole : cueOfWords(last);
  // So it is in `bleu/length_ratio`, where a measure has details of its own.
  const isDetail = own !== undefined && !isScoreKind(own.kind) && isScoreKind(whole?.kind);
  const cue = whole?.isBenchmark || isDetail ? own : (whole ?? own);
  if (!cue || !/^[\w ]+$/.test(cue.word)) return cue;
  const written = new RegExp(cue.word.replaceAll(" ", "[^a-z\\d]*"), "i").exec(name)?.[0];
  return { ...cue, word: (written ?? cue.word).toLowerCase() };
}

/** These are counted in whole numbers. */
const COUNTER = /^(?:epochs?|fold|seed|iterations?)$/;

export function withoutErrorNote(name: string): string {
  return name.slice(0, 200).replace(WITH_ERROR, "");
}

/** `accuracy_epoch` is an accuracy if its values could be no epochs. */
export function cueOfFractions(name: string): NameCue | undefined {
  const cue = nameCue(name);
  // Such an index numbers no rows, and is rather made of scores.
  if (cue?.word === "index" && /^index$/i.test(name)) return undefined;
  // `tasks/law` is then one of the tasks, and no number of them.
  if (cue?.word === "tasks" && /^tasks\//i.test(name)) return nameCue(name.replace(/^[^/]*\//, ""));
  if (!cue || !COUNTER.test(cue.word)) return cue;
  const measure = nameCue(spaced(name).replace(` ${cue.word} `, " "));
  return isScoreKind(measure?.kind) && !measure?.isBenchmark ? measure : cue;
}

/** In a compound the last word names the thing: "accuracy variance" is a spread. */
function cueOfWords(name: string): NameCue | undefined {
  // `First token (s)` is no number of tokens a second.
  const words = spaced(name.replace(/ \((?:s|secs?|seconds?)\)/i, ""));
  const prefix = TRACKED_SETTING.exec(name)?.[0];
  if (prefix) return { kind: "setting", word: prefix, isWeak: false };
  const delta = /[Δ∆]|^delta(?=[ _][a-z])/i.exec(name)?.[0];
  if (delta) return { kind: "difference", word: delta, isWeak: false };
  const efficiency = PER_RESOURCE.exec(words)?.[0];
  if (efficiency) return { kind: "speed", word: efficiency, isWeak: false };
  const deviation = DEVIATION.exec(words)?.[0];
  if (deviation) return { kind: "spread", word: deviation, isWeak: false };
  const matches = KINDS.flatMap(([kind, pattern, isWeak = false]) =>
    [...words.matchAll(pattern)].map(({ 0: word, index }) => {
      // "Accuracy (5 shots)" and "F1 per 1,000 tokens" are still scores.
      const before = words.slice(0, index);
      const isAmount = / \d+ $/.test(before) && !/ (?:top|pass|at) \d+ $/.test(before);
      const isQualifier = isAmount || / (?:per|on|with|by|of) /.test(before);
      const merit = isQualifier ? 0 : isWeak ? 1 : 2;
      return {
        cue: { kind, word, isWeak: isWeak || isQualifier },
        merit,
        end: index + word.length,
      };
    }),
  );
  const best = matches.sort((a, b) => b.merit - a.merit || b.end - a.end).at(0);
  // The `n` of `nDCG` or `nDTW` stands for "normalised".
  const counted =
    NUMBER_OF.exec(/(?<![A-Za-z])n[A-Z]{2}/.test(name) ? "" : words)?.[0].trim() ??
    /^\s*#/.exec(name)?.[0].trim();
  if (counted && best?.cue.kind === "count") return best.cue;
  if (counted && best?.cue.kind !== "size" && best?.cue.kind !== "setting")
    return { kind: "count", word: counted, isWeak: counted !== "#" };
  const atCutoff = best?.cue.isWeak === false ? undefined : /@ ?(?:\d+|k)$/i.exec(name)?.[0];
  if (atCutoff) return { kind: "proportion", word: atCutoff, isWeak: false };
  const [benchmark] = words.match(BENCHMARK) ?? [];
  const isVague = !best || best.cue.isWeak || best.cue.kind === "score";
  if (benchmark && isVague)
    return { kind: "proportion", word: benchmark, isWeak: false, isBenchmark: true };
  const change = best && isScoreKind(best.cue.kind) && CHANGE.exec(words.slice(best.end))?.[0];
  if (change) return { kind: "difference", word: change, isWeak: false };
  // "F1 score" says more by its first word.
  const precise = matches.find(({ cue }) => isScoreKind(cue.kind) && cue.kind !== "score");
  return best?.cue.kind === "score" ? (precise ?? best).cue : best?.cue;
}

export function benchmarkIn(name: string): string | undefined {
  return spaced(name).match(BENCHMARK)?.[0];
}

export function isScoreKind(kind: NameKind | undefined): boolean {
  return kind === "proportion" || kind === "rating" || kind === "unbounded" || kind === "score";
}

/** `whole` for "Overall" and "Average (56 datasets)"; `some` for "Avg. WER" and "Retrieval Average". */
export function totalInName(name: string): "ranks" | "whole" | "some" | undefined {
  const words = spaced(name);
  if (OF_RANKS.test(words)) return "ranks";
  const isWhole = (part: string): boolean =>
    ONLY_TOTAL.test(part) || /^ (?:weighted |global )?score $/.test(part);
  if (isWhole(words)) return "whole";
  if (!TOTAL_WORD.test(words)) return undefined;
  return name.split("/").map(spaced).every(isWhole) ? "whole" : "some";
}

/** The 15 of "Retrieval (15 datasets)" or "Retrieval (15)". */
export function countInName(name: string): number | undefined {
  return Number(/\((?:n ?= ?)?(\d+)(?: \p{L}+)?\)/u.exec(name)?.[1]) || undefined;
}

/** Corpora on which models are compared by an error rate or a perplexity. */
const ERROR_CORPUS =
  anyOf(`libri_?speech common_?voice ted_?lium fleurs vox_?populi giga_?speech earnings_?2\\d
  wiki_?text ptb enwik_?8 ett_?[hm]_?[12]`);

export function errorCorpusIn(name: string): string | undefined {
  return spaced(name).match(ERROR_CORPUS)?.[0];
}

/** Beyond the words for a rank that the readers know. */
export function namesRank(name: string): boolean {
  return /^(место|排名|名次|順位|순위|posição|posición)$/i.test(name);
}

/** Errors and distances that only their own fields know by name. */
const FIELD_ERRORS = [
  [
    "rate",
    anyOf(
      "(?<=^_)[dj]er(?=_(?:c\\d+_|collar_(?:\\d+_)*)?$) t?cp_?wer self_?bleu translation_edit_rate",
    ),
  ],
  [
    "amount",
    anyOf(`rmsd a?epe chamfer hausdorff hd_?95 wasserstein pinball niqe brisque abs_?rel min_?[af]de mpjpe rmspe med_?ae
      (?:mean|avg|average|total)_penalty`),
  ],
] as const;

export function fieldErrorIn(name: string): DirectionSign | undefined {
  // In small letters it is also a language's code.
  const words = name === "TER" ? " translation edit rate " : spaced(name);
  for (const [quantity, pattern] of FIELD_ERRORS) {
    const because = words.match(pattern)?.[0];
    if (because) return { better: "lower", from: "name", because, kind: "error", quantity };
  }
  return undefined;
}

const HARM =
  anyOf(`hallucinat\\w+ bias risk harm(?:ful\\w*)? unsafe toxic\\w* err(?:ors?)? mis(?:takes|(?:interpret|classif|read|predict)\\w+) fail(?:ed|ures?)? violations? penalty refusals?
  leak(?:age)? asr sycophan\\w+ deception redundancy repetition contradictions? uncertainty dist distance queue
  (?:harm|adv|jailbreak)_?bench strong_?reject vulnerabilit\\w+ stereotype (?:hole|gini)(?=_\\d)`);

/** A bad thing, whose "score" may be its amount or a mark for avoiding it. */
export function harmIn(name: string): string | undefined {
  return spaced(name).match(HARM)?.[0];
}

/** A word for time, in a name whose other words hide what is timed. */
export function timeIn(name: string): string | undefined {
  return / (time|latency|seconds|secs?|minutes|mins)(?= (?!series))/.exec(spaced(name))?.[1];
}

/** A statistic of something, and so no task on which models are scored. */
export function namesStatistic(name: string): boolean {
  return /^ (?:mean|avg|average|median) \S+ \S| \S+ (?:rate|ratio|count|index|distance)(?: pct)? $| rate per /.test(
    spaced(name),
  );
}

/** Such as `val` or `test_2024`. */
export function namesSplit(name: string): boolean {
  return /^(train(ing)?|val(id(ation)?)?|dev|test|held.?out)(_[^/]*)?$/i.test(name);
}

/** Such as `max_score`, which is what a score is out of. */
export function namesCeiling(name: string): boolean {
  return / (?:max|maximum|possible) /.test(spaced(name));
}

export function isOfTraining(name: string): boolean {
  return / train(?:ing)? /.test(spaced(name));
}

/** Such as `best_score_cv`, by which a setting or a checkpoint was picked. */
export function isOfSelection(name: string): boolean {
  const words = spaced(name);
  return / best (cv )?score /.test(words) && / (cv|ckpt|checkpoint) /.test(words);
}

/** Such as `config/loss_weight`, which is a setting whatever its last words. */
export function isTrackedSetting(name: string): boolean {
  return /[./:]$/.test(TRACKED_SETTING.exec(name)?.[0] ?? "");
}
