import { group } from "d3-array";
import { printable } from "../../base/document/terminal";
import { dirname, resolve } from "../../base/paths";
import { countOf } from "../../base/text";
import { Lines } from "../../syntax/lines";
import type { Command } from "../command";
import { type Problem, problemsIn } from "../problems";
import { entriesFor, resultProblems, SET_OPTION } from "../result-files";
import { openFileQuestion } from "./file-questions";
import { interview } from "./interview";
import { withoutAdvice } from "./open-options";
import type { Answers } from "./protocol";
import { rerunAdvice } from "./rerun";
import { createStarter } from "./starter";
import { describeFiles, describeSpec } from "./summary";

const KINDS_SHOWN = 3;

export const command: Command<{ out?: string; set?: string[]; yes?: boolean }> = {
  description: "write a first spec for some result files",
  arguments: { "<files...>": "result files, folders or globs" },
  options: {
    out: { value: "path", description: "write the spec there, unless that file exists" },
    set: SET_OPTION,
    yes: { description: "ask nothing, and leave open questions as errors in the spec" },
  },
  formats: [],
  async run(context, files, { out, set, yes, format }) {
    const folder = resolve(out === undefined ? "." : dirname(out));
    const entries = entriesFor(
      files.map((file) => resolve(file)),
      set,
    );
    const create = (answers?: Answers): ReturnType<typeof createStarter> =>
      createStarter(entries, folder, context.host, answers);
    const ask = yes || format === "json" ? undefined : context.ask?.bind(context);
    const starter = await (ask ? interview(create, ask) : create());
    if (!("text" in starter)) {
      const problems = resultProblems(starter.problems, (entry) => files[entry]);
      const notices =
        problems.length > KINDS_SHOWN
          ? firstOfEachKind(problems, "hbench results")
          : problems.map((problem) => problem.text);
      const summary = starter.question ? rerunAdvice(starter.question, entries, folder) : [];
      notices.push(...summary.map(printable));
      // No option helps a file that could not be found or opened.
      if (!starter.question && starter.draft !== undefined && starter.problems.some(({ at }) => at))
        notices.push("To set an option here, add --set option=value.");
      return { json: () => ({ spec: null, summary }), output: () => "", problems, notices };
    }

    const { text, heading, plan, analysis, sources } = starter;
    if (out !== undefined) await context.write(out, text, { onlyNew: true });
    const problems = problemsIn(
      { file: out ?? "spec", lines: new Lines(text) },
      analysis.diagnostics,
    );
    const errors = problems.filter(({ json }) => json.severity === "error");
    const asked = openFileQuestion(sources.questions);
    const asking = errors.find(({ json }) => json.code === asked?.code);
    // While the files are in question, the rest of the spec stands on an assumed answer.
    const open = asking && asked;
    const shown = asking
      ? [withoutAdvice(asking.text.split("\n")[0])]
      : firstOfEachKind(
          problems.filter(({ json }) => !plan.gaps || json.code !== "missing-results"),
          "hbench check",
        );
    const summary = open
      ? [
          ...describeFiles(sources),
          // The spec's `undecided` cannot say what in the files raised the question.
          ...(open.code === "open-question" ? [open.text] : []),
          ...rerunAdvice(open, entries, folder),
        ]
      : [...(heading ? [heading] : []), ...describeSpec(plan, analysis, sources)];
    const next = open
      ? "Delete it before you run `init` again."
      : errors.length > 0
        ? `Settle its errors, by hand or with the editor's quick fixes, and then run: hbench score ${out}`
        : `Next: hbench score ${out}`;
    return {
      json: () => ({ spec: text, summary }),
      output: () => (out === undefined ? text.trimEnd() : ""),
      problems,
      notices: [...shown, ...summary, ...(out === undefined ? [] : [`Wrote ${out}. ${next}`])].map(
        printable,
      ),
    };
  },
};

/** One line for each kind of error and warning, errors first. The `command` lists them all. */
function firstOfEachKind(problems: Problem[], command: string): string[] {
  const grave = ["error", "warning"].flatMap((severity) =>
    problems.filter(({ json }) => json.severity === severity),
  );
  const kinds = [...group(grave, ({ json }) => json.code).values()];
  const unshown = kinds.slice(KINDS_SHOWN).flat().length;
  return [
    ...kinds
      .slice(0, KINDS_SHOWN)
      .map(
        ([{ text }, ...more]) =>
          `${text.split("\n")[0]}${more.length > 0 ? ` (${more.length} more of this kind)` : ""}`,
      ),
    ...(unshown > 0 ? [`\`${command}\` lists ${countOf(unshown, "more problem")}.`] : []),
  ];
}
