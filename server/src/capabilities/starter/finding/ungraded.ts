import { directionSign } from "../../../base/direction";
import { portablePath } from "../../../base/paths";
import { quote } from "../../../base/text";
import type { ResultProblem } from "../../../results";
import { words } from "../../../results/table/vocabulary";
import { answersAmong } from "../evidence/answers";
import { isScoreKind, nameCue } from "../evidence/names";
import { tableAt, type TrialReader } from "./reader";

const GRADE = /(^| )(correct(ness)?|pass(ed)?|success|match|grade|verdict|outcome|result|label)$/;
const VERDICT = /^(true|false|yes|no|pass|fail|(in)?correct|[01](\.\d+)?|)$/i;
/** From each end. */
const FILES_SAMPLED = 3;

/** The problem with files that set each answer beside the right one, and do not say whether it counts. */
export async function ungradedAnswers(
  paths: readonly string[],
  reader: TrialReader,
): Promise<ResultProblem | undefined> {
  let message: string | undefined;
  for (const path of new Set([...paths.slice(0, FILES_SAMPLED), ...paths.slice(-FILES_SAMPLED)])) {
    const { header = [], rows = [] } = (await tableAt(path, reader)) ?? {};
    const [answer, expected] = answersAmong(header) ?? [];
    const isGrade = (name: string, at: number): boolean =>
      ![answer, expected].includes(name) &&
      mayGrade(
        name,
        rows.map((row) => row[at]),
      );
    if (!answer || !expected || header.some(isGrade)) return undefined;
    message ??= `${quote(portablePath(reader.folder, path))} has answers under ${quote(answer)} and the right ones under ${quote(expected)}, but no grade. hbench does not grade answers. Add a column such as \`correct\`, with true or false.`;
  }
  return message ? { code: "bad-results", severity: "error", message, entry: 0 } : undefined;
}

function mayGrade(name: string, cells: readonly string[]): boolean {
  const sign = directionSign({ names: [name] });
  if (sign) return sign.kind !== "cost";
  return (
    GRADE.test(words(name)) ||
    isScoreKind(nameCue(name)?.kind) ||
    cells.every((cell) => VERDICT.test(cell))
  );
}
