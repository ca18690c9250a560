import { relative, resolve } from "../../base/paths";
import { countOf, namesOf } from "../../base/text";
import { settingsOf } from "../result-files";
import { type FileChoice, type FileQuestion, labelOf } from "./file-questions";
import type { Sources } from "./sources";

const CHOICES_SHOWN = 6;

/** The answers to a question about the files, as arguments to copy. `folder` is where the spec's paths start. */
export function rerunAdvice(
  { choices, code, text }: FileQuestion,
  { entries, notes }: Sources,
  folder: string,
): string[] {
  const paths = entries.map(({ path }) => relative(".", resolve(folder, path)));
  const files = notes.has("path") ? ` on ${namesOf(paths)}` : "";
  const [settable, others] = [true, false].map((wanted) =>
    choices.filter((choice) => isSettable(choice) === wanted),
  );
  const unshown = settable.length - CHOICES_SHOWN;
  const lines = settable
    .slice(0, CHOICES_SHOWN)
    .map((choice) => `  ${settingsOf(choice.entries[0])}  # ${effectOf(choice)}`);
  return [
    // The spec's `undecided` cannot say what in the files raised the question.
    ...(code === "open-question" ? [text] : []),
    ...(lines.length > 0 ? [`Run \`init\` again${files} with one of these:`, ...lines] : []),
    ...(unshown > 0 ? [`In a terminal, \`init\` offers ${countOf(unshown, "more choice")}.`] : []),
    ...others.map((choice) => `In a terminal, \`init\` offers this: ${effectOf(choice)}.`),
  ];
}

/** `--set` gives every file the same options. */
function isSettable({ entries }: FileChoice): boolean {
  return new Set(entries.map(settingsOf)).size === 1;
}

function effectOf(choice: FileChoice): string {
  return labelOf(choice, false).replace(/^./, (first) => first.toLowerCase());
}
