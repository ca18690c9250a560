import { group } from "d3-array";
import { directionSign } from "../../base/direction";
import { basename, dirname } from "../../base/paths";
import { fold, quote } from "../../base/text";
import { unitNamed } from "../../base/units";
import { asList } from "../options";
import { allowing } from "../remedies";
import type { FileProblem } from "../types";
import { isTooLargeForError } from "./roles";
import { REPEATED_NAMES } from "./runs";
import { type KeyCells, type TableReading, textOfSpot, valuesAt } from "./series";
import { companionOf, roleOfName, STDERR_NAME, UNIT_NAME, words } from "./vocabulary";

/** A column of a wide table, or a row of a transposed one. */
interface Line extends Pick<KeyCells, "key" | "nameSpot" | "direction" | "doubt"> {
  readonly role?: KeyCells["role"];
  readonly spots: () => number[];
}

/** Spellings of a standard error that are other things too. */
const ERROR_OR_SCORE = /(^| )sem?$/;
const WITH_INTERVAL = /^(.{1,200}\S) ?[([][\d% ]*CI[)\]]$/i;
/** `acc/stderr` also describes `acc/value` and `acc_mean`. */
const ENDINGS = [
  "",
  "/value",
  "/mean",
  "/score",
  "/avg",
  "_mean",
  " mean",
  "_avg",
  " avg",
  "_average",
  "_score",
];

/** Pairs `acc` with `acc_stderr`, `acc_n` and `acc_unit`, and with a bare `stderr` that follows it. */
export function* withCompanions(
  reading: TableReading,
  all: Line[],
  runs: number[],
): Iterable<KeyCells> {
  const lines = numberRepeatedKeys(reading, all);
  const byKey = new Map(lines.map((line) => [fold(line.key), line]));
  const valuesOf = (line: Line): number[] => valuesAt(reading, line.key, line.spots());
  const named = (name: string): Line | undefined =>
    ENDINGS.map((ending) => byKey.get(fold(name + ending))).find(Boolean);
  const described = { stderr: new Map<Line, Line>(), samples: new Map<Line, Line>() };

  function roleOf(line: Line, at: number): KeyCells["role"] {
    const before = at > 0 ? lines[at - 1] : undefined;
    const companion = isBareStderr(all[at].key)
      ? { holds: "stderr" as const, of: before?.key ?? "" }
      : companionOf(line.key);
    const owner = companion && named(companion.of);
    const score = owner ?? before;
    const interval = WITH_INTERVAL.exec(line.key);
    const isDoubtful = interval ? !named(interval[1]) : ERROR_OR_SCORE.test(words(line.key));
    if (isDoubtful && (!score || isTooLargeForError(valuesOf(line), valuesOf(score))))
      return "score";
    if (!companion || !owner) return line.role ?? roleOfName(line.key);
    described[companion.holds].set(owner, line);
    return companion.holds === "stderr" ? "error" : "detail";
  }

  const roles = lines.map(roleOf);
  for (const [at, line] of lines.entries()) {
    const next = lines.at(at + 1);
    yield {
      ...line,
      role: roles[at],
      runs,
      spots: line.spots(),
      stderrSpots: described.stderr.get(line)?.spots(),
      sampleSpots: described.samples.get(line)?.spots(),
      unitSpots: (
        byKey.get(fold(`${line.key}_unit`)) ??
        byKey.get(fold(`${line.key} unit`)) ??
        (next && givesTimeOf(reading, line, next) ? next : undefined)
      )?.spots(),
    };
  }
}

/** Whether a bare `unit` gives units of time for the line before it, as for `latency` or `latency/value`. */
function givesTimeOf({ table }: TableReading, line: Line, next: Line): boolean {
  return (
    /unit/i.test(next.key) &&
    UNIT_NAME.test(words(basename(next.key))) &&
    dirname(next.key) === dirname(line.key) &&
    directionSign({ names: [line.key.replace(/\/value$/, "")] })?.quantity === "time" &&
    next.spots().some((spot) => unitNamed(textOfSpot(table, spot))?.kind === "time")
  );
}

/** `SE` alone is left out: it is also Sweden, and software engineering. */
export function isBareStderr(name: string): boolean {
  return name === "±" || (name.length > 3 && STDERR_NAME.test(words(name)));
}

function numberRepeatedKeys(reading: TableReading, lines: readonly Line[]): Line[] {
  const { options, readings } = reading;
  const isAllowed = asList(options.allow).includes(REPEATED_NAMES);
  const alike = group(lines, ({ key }) => key);
  const uses = new Map<string, number>();
  return lines.map((line) => {
    const use = (uses.get(line.key) ?? 0) + 1;
    uses.set(line.key, use);
    const second = alike.get(line.key)?.at(1);
    if (use === 1 && second && !isAllowed && !isBareStderr(line.key)) {
      const cellsOf = (one: Line): string => valuesAt(reading, one.key, one.spots()).join();
      const doubt: FileProblem = {
        code: "bad-results",
        severity: new Set(alike.get(line.key)?.map(cellsOf)).size > 1 ? "error" : "warning",
        message: `${quote(line.key)} is in the table twice. Rename one of them or, to read the first under that key and this one as ${quote(`${line.key} #2`)}, write \`allow: ${REPEATED_NAMES}\`.`,
        place: readings.placeOf(second.nameSpot),
        remedies: [
          { ...allowing(options, [REPEATED_NAMES], "the key reads the first"), isEvident: true },
        ],
      };
      return { ...line, doubt };
    }
    if (use === 1) return line;
    const key = `${line.key} #${use}`;
    return { ...line, key };
  });
}
