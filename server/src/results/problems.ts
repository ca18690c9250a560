import { portablePath } from "../files";
import type { FileProblem, ResultProblem, ResultsTable, ValueSource } from "./types";
import { grouped } from "../base/text";

const MOST_OF_A_KIND = 20;

/** `runs/a.json:12:7`, or `scores.xlsx, Results!B3`, as seen from `folder`. */
export function describeSource(
  { file, line, column, within }: ValueSource,
  folder: string,
): string {
  const path = portablePath(folder, file);
  if (within === undefined) return `${path}:${line}:${column}`;
  return within.endsWith(".json") ? `${path}, ${within}:${line}:${column}` : `${path}, ${within}`;
}

/** The problems that matter to someone who reads just these keys. */
export function relevantProblems(
  { problems }: Pick<ResultsTable, "problems">,
  keysRead: Iterable<string>,
): ResultProblem[] {
  const read = new Set(keysRead);
  const relevant = problems.flatMap((problem) => {
    const keys = problem.keys?.filter((key) => read.has(key));
    if (keys?.length === 0 || problem.isGuess) return [];
    return [keys && problem.narrowedTo ? problem.narrowedTo(keys) : problem];
  });
  return withoutExcess(relevant, true);
}

/** A model or key without the number that a repeated name is given. */
export function unnumbered(name: string): string {
  return name.replace(/ #\d+$/, "");
}

/** A few repeated names are variants. Where nearly all repeat, the rows are tasks or runs. */
export function repeatsEveryModel({ models }: ResultsTable): boolean {
  const names = models.filter((name) => name === unnumbered(name));
  return models.filter((name) => name.endsWith(" #2")).length >= 0.8 * names.length;
}

/** One problem for several keys with one cause. It is told of the first key that a spec reads. */
export function aboutKeys<T>(
  cases: ReadonlyMap<string, T>,
  describe: (key: string, own: T, others: number) => ResultProblem,
): ResultProblem {
  const narrowedTo = (keys: readonly string[]): ResultProblem => ({
    ...describe(keys[0], cases.get(keys[0]) as T, keys.length - 1),
    keys,
  });
  return { ...narrowedTo([...cases.keys()]), narrowedTo };
}

/** A file's problem, as the table reports it. */
export function resultProblem(
  problem: FileProblem,
  entry: number,
  file?: string,
  keys?: string[],
): ResultProblem {
  const { code, severity, message, place, remedies, suggestions, isGuess, isUnread } = problem;
  const at = file === undefined ? undefined : { file, line: 1, column: 1, ...place };
  return { code, severity, message, entry, at, keys, remedies, suggestions, isGuess, isUnread };
}

/** Cuts a flood to its first few. Problems tied to keys stay until it is known which are read. */
export function withoutExcess(
  problems: readonly ResultProblem[],
  keyedToo = false,
): ResultProblem[] {
  const kinds = new Map<string, ResultProblem[]>();
  const kept = problems.filter((problem) => {
    if ((problem.keys !== undefined) !== keyedToo) return true;
    const kind = `${problem.entry} ${problem.code} ${problem.severity}`;
    const alike = kinds.get(kind) ?? [];
    kinds.set(kind, alike);
    return alike.push(problem) <= MOST_OF_A_KIND;
  });
  const rest = [...kinds.values()].filter((alike) => alike.length > MOST_OF_A_KIND);
  return [
    ...kept,
    ...rest.map((alike) => {
      const next = alike[MOST_OF_A_KIND];
      const hidden = alike.length - MOST_OF_A_KIND - 1;
      return hidden === 0
        ? next
        : {
            ...next,
            message: `${next.message} (${grouped(hidden)} more of this kind are not shown.)`,
          };
    }),
  ];
}
