import { quote } from "../base/text";
import type { Path } from "../syntax/tree";

/** What `init` writes in place of a value that the result files leave open. */
export const UNDECIDED = "undecided";

/** Each of so many metrics is offered to rank the models alone. More would hide the other answers. */
export const MOST_DECIDERS = 6;

/** By the option of a `results` entry. */
const ABOUT_FILES = new Map(
  Object.entries({
    runs: "Each model has several rows. If they are runs, write `mean` or `latest`. Otherwise replace this line with a `key_column` or a `model_column` that tells them apart.",
    layout:
      "Nothing shows where this table has its models. Run `init` again and give one of the choices in the comment with `--set`, since the metrics depend on it.",
    section:
      "Several sections of this file compare models. Run `init` again with `--set section=…`, since their metrics may differ.",
    header_row:
      "Several tables of this file have numbers. Run `init` again with `--set header_row=…`, since their metrics may differ.",
    path_names:
      "Which parts of these paths name the model? Run `init` again with `--set path_names=…`, since the metrics may differ too. Write `{model}` for each such part, `{test}` for a test and `*` for a run.",
    allow:
      "The rows differ in what they were tested on, or how. To compare them all the same, write the name of that column. To keep them apart, run `init` again with `--set key_column=…`.",
  }),
);

/** The question that `undecided` stands for at this place, if it is one that `init` asks. */
export function openQuestionAt(path: Path): string | undefined {
  const [section, name, option] = path;
  if (path.length === 1 && section === "missing")
    return "Ranking only the models that have every metric would leave out too many, or the strongest. Say what a gap means: write `worst` or `renormalize`, or replace this line with `aggregate: balanced`. To rank only those models all the same, write `exclude`.";
  if (path.length === 1 && section === "aggregate")
    return "The metrics disagree on who leads. Write `mean` if a wide lead on one should count for more, or `copeland` to rank by who is better on more of them. If one decides, move the others to `attributes` and remove this line.";
  if (path.length >= 3 && section === "results") return ABOUT_FILES.get(String(option));
  if (path.length !== 3 || section !== "metrics") return undefined;
  const metric = quote(String(name));
  if (option === "direction")
    return `Is a higher or a lower ${metric} better? Write \`higher\` or \`lower\`, or move it to \`attributes\` if it is no score.`;
  return option === "range"
    ? `What is ${metric} out of? Write its range, such as \`[0, 10]\` for a rating or \`[0, 100]\` for a percentage.`
    : undefined;
}
