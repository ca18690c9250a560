import { relative, resolve } from "../../base/paths";
import type { ResultEntry } from "../../results";
import { MOST_TABLES_OFFERED } from "../../results/remedies";
import { settingsOf, shellWord } from "../result-files";
import { type FileChoice, type FileQuestion, labelOf } from "./file-questions";

/**
 * The answers to a question about the files, as arguments to copy. The `given` paths are absolute,
 * and those of the answers start at `folder`.
 */
export function rerunAdvice(
  { choices }: FileQuestion,
  given: readonly ResultEntry[],
  folder: string,
): string[] {
  const pathsOf = (entries: readonly ResultEntry[]): string => {
    const paths = entries.map(({ path }) => relative(".", resolve(folder, path)) || ".");
    return [...new Set(paths)].map((path) => shellWord(path.replace(/^-/, "./-"))).join(" ");
  };
  const own = pathsOf(given);
  const hasOtherFiles = choices.some(({ entries }) => pathsOf(entries) !== own);
  const lines = choices.flatMap((choice) => {
    const entry = entryFor(choice);
    if (!entry) return [];
    const files = hasOtherFiles ? `${pathsOf(choice.entries)} ` : "";
    // Not as a comment after them: zsh has none by default, and would run the names in backticks.
    return [`  ${labelOf(choice, false)}:`, `    ${files}${settingsOf(entry)}`.trimEnd()];
  });
  const others = choices.filter((choice) => !entryFor(choice));
  const again = hasOtherFiles ? "on" : "again with";
  const lead =
    choices.length > 1
      ? `Run \`init\` ${again} one of these:`
      : `If this is right, run \`init\` ${again} it:`;
  return [
    ...(lines.length > 0 ? [lead, ...lines] : []),
    ...(choices.length >= MOST_TABLES_OFFERED
      ? ["A later table can be named in the same way."]
      : []),
    ...others.map((choice) => `Only in a terminal: ${labelOf(choice, false)}.`),
  ];
}

/** The entry that takes the answer, unless that must set it apart: `--set` gives every file the same options. */
function entryFor({ entries, options, others }: FileChoice): ResultEntry | undefined {
  if (others || options.override || entries.some(({ prefix }) => prefix !== entries[0].prefix))
    return undefined;
  return entries.find((entry) => Object.keys(options).every((option) => option in entry));
}
