import { relative } from "../base/paths";
import { yamlValue, yamlText } from "../syntax/yaml-text";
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

/** Any other value is text as it stands. */
const YAML_VALUE = /^(\[.*|\{.*:.*|"[^"\\\n]*"|\d+|true|false)$/;

/** The `--set` options, checked as they would be in a spec. */
export function entriesFor(paths: string[], settings: string[] = []): ResultEntry[] {
  if (settings.length === 0) return paths.map((path) => ({ path }));
  const lines = settings.map((setting) => {
    const [, name, value] = /^([\w-]+)=([^]*)$/.exec(setting) ?? [];
    if (name === undefined) throw new UsageError(`--set takes option=value, not ${setting}.`);
    return `    ${name.replaceAll("-", "_")}: ${YAML_VALUE.test(value) ? value : yamlText(value)}`;
  });
  const { spec, diagnostics } = readSpec(
    ["hbench: 1", "metrics: [any]", "results:", "  - path: any", ...lines].join("\n"),
  );
  const fault = diagnostics.find(isError);
  if (fault) throw new UsageError(`--set: ${fault.message}`);
  const { value } = spec.results[0];
  return paths.map((path) => ({ ...(typeof value === "string" ? {} : value), path }));
}

/** The arguments that give an entry's options, quoted for a POSIX shell. */
export function settingsOf(entry: ResultEntry): string {
  const options = Object.entries(entry).filter(([name]) => name !== "path");
  const settings = options.map(([name, value]) => {
    const isPlain =
      typeof value === "string" && !YAML_VALUE.test(value) && printable(value) === value;
    const yaml = yamlValue(value);
    // Text in single quotes, or with escapes, is YAML only within a list.
    return `${name}=${isPlain ? value : YAML_VALUE.test(yaml) ? yaml : `[${yaml}]`}`;
  });
  return settings.map((setting) => `--set ${shellWord(setting)}`).join(" ");
}

export function shellWord(text: string): string {
  return /^[\w=./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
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
