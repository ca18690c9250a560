import { relative, resolve } from "../../base/paths";
import { namesOf } from "../../base/text";
import type { ResultEntry } from "../../results";
import { MOST_TABLES_OFFERED } from "../../results/remedies";
import { settingsOf } from "../result-files";
import { type FileChoice, type FileQuestion, labelOf } from "./file-questions";
import type { Sources } from "./sources";

/** The answers to a question about the files, as arguments to copy. `folder` is where the spec's paths start. */
export function rerunAdvice(
  { choices, code, text }: FileQuestion,
  { entries, notes }: Sources,
  folder: string,
): string[] {
  const paths = entries.map(({ path }) => relative(".", resolve(folder, path)));
  const files = notes.has("path") ? ` on ${namesOf(paths)}` : "";
  const lines = choices.flatMap((choice) => {
    const entry = entryFor(choice);
    // Not as a comment after them: zsh has none by default, and would run the names in backticks.
    return entry ? [`  ${labelOf(choice, false)}:`, `    ${settingsOf(entry)}`] : [];
  });
  const others = choices.filter((choice) => !entryFor(choice));
  return [
    // The spec's `undecided` cannot say what in the files raised the question.
    ...(code === "open-question" ? [text] : []),
    ...(lines.length > 0 ? [`Run \`init\` again${files} with one of these:`, ...lines] : []),
    ...(choices.length >= MOST_TABLES_OFFERED
      ? ["A later table can be named in the same way."]
      : []),
    ...others.map((choice) => `Only in a terminal: ${labelOf(choice, false)}.`),
  ];
}

/** The entry that takes the answer, unless that must set it apart: `--set` gives every file the same options. */
function entryFor({ entries, options }: FileChoice): ResultEntry | undefined {
  if (options.override || entries.some(({ prefix }) => prefix !== entries[0].prefix))
    return undefined;
  return entries.find((entry) => Object.keys(options).every((option) => option in entry));
}
