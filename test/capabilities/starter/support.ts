import { join } from "node:path";
import { parse } from "yaml";
import { openFileQuestion } from "../../../server/src/capabilities/starter/file-questions";
import type { Answers } from "../../../server/src/capabilities/starter/protocol";
import { createStarter, type Starter } from "../../../server/src/capabilities/starter/starter";
import { type FileSet, FOLDER, hostWith, scoresOf } from "../../support/spec";

/** What `init` makes of some files, or of one table. It throws if there is no spec. */
export async function start(given: FileSet | string, answers: Answers = {}, paths?: string[]) {
  const starter = await create(given, answers, paths);
  if (!("text" in starter)) throw new Error(starter.problems.map(({ message }) => message).join());
  return described(starter);
}

/** The open question about the files, whether or not there is a spec. */
export async function askedAbout(given: FileSet | string, paths?: string[]) {
  const starter = await create(given, {}, paths);
  return "text" in starter ? openFileQuestion(starter.sources.questions) : starter.question;
}

function create(given: FileSet | string, answers: Answers, paths?: string[]) {
  const files = typeof given === "string" ? { "t.csv": given } : given;
  const entries = (paths ?? Object.keys(files)).map((path) => ({ path: join(FOLDER, path) }));
  return createStarter(entries, FOLDER, hostWith(files), answers);
}

export function described(starter: Starter) {
  const spec = parse(starter.text);
  const { diagnostics, standings, values } = starter.analysis;
  return {
    ...starter,
    spec,
    metrics: Object.keys(spec.metrics ?? {}),
    attributes: Object.keys(spec.attributes ?? {}),
    errors: diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code),
    scores: scoresOf(starter.analysis),
    order: standings?.order.filter((at) => standings.ranks[at]).map((at) => values.models[at]),
  };
}

/** A table whose models are `m0`, `m1` and so on. */
export function csv(header: string, rows: (number | string)[][], decimals = 2) {
  const cell = (value) =>
    typeof value === "string" ? value : Number.isNaN(value) ? "" : value.toFixed(decimals);
  return [`model,${header}`, ...rows.map((row, at) => [`m${at}`, ...row.map(cell)].join())].join(
    "\n",
  );
}
