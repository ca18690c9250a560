import { countOf, namesOf } from "../../base/text";
import { type ResultEntry, type ResultsTable, unnumbered } from "../../results";
import { describeOptions, effectOf, MOST_TABLES_OFFERED } from "../../results/remedies";
import type { TableChoice } from "./alike-tables";
import { fileErrors } from "./evidence/evidence";
import type { TrialReader } from "./finding/reader";
import type { Question } from "./protocol";

// An option says little to someone who meets it for the first time. The models that it gives say more.

export interface FileChoice extends TableChoice {
  /** All that is read, if this is chosen. */
  readonly entries: readonly ResultEntry[];
  /** Such as "12 models: `atlas`, `birch` and 10 more". Absent if it is not yet known, or the same for all the choices. */
  readonly outcome?: string;
}

/** A question on how to read the files. */
export interface FileQuestion extends Question {
  readonly choices: readonly FileChoice[];
  /** Of the spec's error, while the question is open and matters. */
  readonly code: string;
  /** No other way to read the files would answer it. */
  readonly isOfValues?: boolean;
}

const MODELS_NAMED = 2;

export async function fileQuestion(
  {
    options,
    ...question
  }: Omit<FileQuestion, "options" | "choices"> & { options: readonly TableChoice[] },
  entriesOf: (choice: TableChoice) => readonly ResultEntry[],
  reader: TrialReader,
): Promise<FileQuestion> {
  const tried: FileChoice[] = [];
  for (const choice of options) {
    const entries = entriesOf(choice);
    const table = await reader.load(entries);
    // Runs with no dates have no latest.
    const isInVain =
      choice.options.runs === "latest" &&
      table.problems.some(({ code }) => code === "conflicting-results");
    if (!isInVain || choice.title === question.chosen)
      tried.push({ ...choice, entries, outcome: outcomeOf(table) });
  }
  const differ = tried.some(({ outcome }) => outcome !== tried[0].outcome);
  const choices = tried.map((choice) => (differ ? choice : { ...choice, outcome: undefined }));
  return withChoices(question, choices);
}

function withChoices(
  question: Omit<FileQuestion, "options" | "choices">,
  choices: readonly FileChoice[],
): FileQuestion {
  const options = choices.map((choice) => ({ value: choice.title, label: labelOf(choice) }));
  return { ...question, options, choices };
}

/** The question with those of the offers first that give other models than its own answers. */
export function withOffers(
  offers: readonly FileChoice[],
  question: FileQuestion | undefined,
  fault: string,
): FileQuestion | undefined {
  const text = `These files cannot all be read as they stand. ${fault}`;
  const { choices, ...asked } = question ?? { id: "files", code: "bad-results", text, choices: [] };
  const added = offers.filter(
    (offer) => !choices.some(({ outcome }) => outcome && outcome === offer.outcome),
  );
  return added.length > 0 ? withChoices(asked, [...added, ...choices]) : question;
}

/** There is at most one, since what else there is to ask depends on its answer. */
export function openFileQuestion(questions: readonly FileQuestion[]): FileQuestion | undefined {
  return questions.find(({ chosen }) => !chosen);
}

/** What a choice means, which leads, then the options if its title gives them, and then its outcome. */
export function labelOf(choice: FileChoice, showsOptions = true): string {
  const { title, options, outcome } = choice;
  const effect = effectOf(choice);
  const meaning = effect ?? title;
  const unrepeated = outcome ? meaning.replace(/, such as `.*`$/s, "") : meaning;
  return [
    unrepeated.replace(/^./, (first) => first.toUpperCase()),
    effect && showsOptions ? ` (${describeOptions(options)})` : "",
    outcome ? `, which gives ${outcome}` : "",
  ].join("");
}

export function outcomeOf(table: ResultsTable): string | undefined {
  // What tells a model's rows apart is the next thing to be settled.
  const areRepeated = table.problems.some(({ code }) => code === "duplicate-model");
  const models = areRepeated ? [...new Set(table.models.map(unnumbered))] : table.models;
  return models.length > 0 && fileErrors(table).every(({ code }) => code === "duplicate-model")
    ? `${countOf(models.length, "model")}: ${namesOf(models, MODELS_NAMED)}`
    : undefined;
}

/** For the comment beside an `undecided`. */
export function alternatives(choices: readonly TableChoice[]): string {
  const written = choices.map(({ options, others }) =>
    others
      ? `an entry for each${options.prefix ? ", with a `prefix` of its own" : ""}`
      : describeOptions(options),
  );
  const more = choices.length >= MOST_TABLES_OFFERED ? ["any later one"] : [];
  return `or ${[...written, ...more].join(", or ")}`;
}
