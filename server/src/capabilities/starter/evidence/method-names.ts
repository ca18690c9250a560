import { wordsOf } from "../../../base/direction";
import { familyIn, namesFamily, soundsLikeModel } from "../../../results/table/orientation";
import { words } from "../../../results/table/vocabulary";

// Whether a label sounds like something that is compared.

/** Beyond the families of language models, which the readers know. */
const METHOD =
  /(^| )((?!internet)\w*(net(?!i|her|ar)|bert|gpt|lstm|former|boost|gbm|cnn|gnn|yolo)\w*|gru|rnn|mlp|svm|svc|knn|xgb|n gram|forest|regression|bayes|ensemble|arima|bm25|tf idf|lora|rag|ppo|dqn|finetuned?|fine tuned|zero shot|few shot|wav2vec\w*|parakeet|canary|granite|glm|kimi|w o|v\d)( |$)/;
const VARIANT =
  /^([a-z]|adamw?|sgd|nano|tiny|mini|small|base|medium|large|x+l|x?large|huge|lite|flash|pro|turbo|chat|it|low|high|cot|direct|think(ing)?|few ?shot|zero ?shot|(fp|bf|int|q)\d.*|awq|gptq|gguf|\d+ ?\w?)$/;
export const CLASSIC_MODEL = /^(lstm|gru|rnn|cnn|n-?gram|xgboost|catboost|lightgbm|svm|knn|mlp)$/i;
const LIKE_MODELS = 0.15;
const NAMES_SAMPLED = 200;

export function soundsLikeMethod(name: string): boolean {
  return (
    soundsLikeModel(name) ||
    [words(name), wordsOf(name).join(" ")].some((each) => METHOD.test(each))
  );
}

/** Surer than `soundsLikeMethod`, which `ImageNet` and `CartPole-v1` satisfy. */
export function namesKnownModel(name: string): boolean {
  return namesFamily(name) || CLASSIC_MODEL.test(name);
}

/** A size, an effort, a prompt or a precision. */
export function soundsLikeVariant(label: string): boolean {
  return VARIANT.test(words(label));
}

export function soundLikeMethods(labels: readonly string[]): boolean {
  const names = labels.slice(0, NAMES_SAMPLED);
  return names.filter(soundsLikeMethod).length >= LIKE_MODELS * names.length;
}

/** Surer than `soundLikeMethods`, which the variants or the runs of one model satisfy. */
export function areOfSeveralFamilies(names: readonly string[]): boolean {
  return new Set(names.flatMap((name) => familyIn(name) ?? [])).size > 1;
}
