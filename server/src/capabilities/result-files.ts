import { relative } from "../base/paths";

import { yamlText } from "../syntax/yaml-text";
import { describeSource, type ResultEntry, type ResultProblem } from "../results";
import { isError } from "../spec/diagnostics";
import { readSpec } from "../spec/read-spec";
import { printable } from "../base/document/terminal";
import { repeatable, UsageError, type CommandOption } from "./command";
import type { Problem } from "./problems";

// What `results` and `init` share: they read result files without a spec.

export const SET_OPTION: CommandOption<string[] | undefined> = {
  value: "option=value",
  description: "an option of a `results` entry, such as decimal=, or runs=mean; may be repeated",
  parse: repeatable,
};

/** The `--set` options, checked as they would be in a spec. */
export function entriesFor(paths: string[], settings: string[] = []): ResultEntry[] {
  if (settings.length === 0) return paths.map((path) => ({ path }));
  const lines = settings.map((setting) => {
    const [, name, value] = /^([\w-]+)=([^]*)$/.exec(setting) ?? [];
    if (name === undefined) throw new UsageError(`--set takes option=value, not ${setting}.`);
    const isYaml = /^(\[.*|\{.*:.*|"[^"\\\n]*"|\d+|true|false)$/.test(value);
    return `    ${name.replaceAll("-", "_")}: ${isYaml ? value : yamlText(value)}`;
  });
  const { spec, diagnostics } = readSpec(
    ["hbench: 1", "metrics: [any]", "results:", "  - path: any", ...lines].join("\n"),
  );
  const fault = diagnostics.find(isError);
  if (fault) throw new UsageError(`--set: ${fault.message}`);
  const { value } = spec.results[0];
  return paths.map((path) => ({ ...(typeof value === "string" ? {} : value), path }));
}

export function resultProblems(
  problems: ResultProblem[],
  pathOf: (entry: number) => string,
): Problem[] {
  return problems.map(({ code, severity, message, entry, at }) => ({
    json: {
      code,
      severity,
      message: at?.within === undefined ? message : `${at.within}: ${message}`,
      file: at ? relative(".", at.file) : pathOf(entry),
      line: at?.line ?? 1,
      column: at?.column ?? 1,
    },
    text: printable(`${at ? `${describeSource(at, ".")}: ` : ""}${severity} [${code}] ${message}`),
  }));
}
