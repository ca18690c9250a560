import type { Host } from "../../analysis/host";
import {
  repeatsEveryModel,
  type Remedy,
  type ResultEntry,
  type ResultProblem,
  type ResultsTable,
} from "../../results";
import { namesOneModel } from "../../results/options";
import { reasonIn } from "../../results/remedies";
import { UNDECIDED } from "../../spec/open-questions";
import { entriesOfChoice, entryWith, type TableChoice, withoutOptions } from "./alike-tables";
import { doubtAboutPaths } from "./evidence/crossed-names";
import { type Evidence, numberedRepeats } from "./evidence/evidence";
import { doubtAboutFiles } from "./evidence/file-models";
import { doubtAboutTransposed } from "./evidence/measure-names";
import { doubtAboutRows, listsSystems, withHeaderChoice } from "./evidence/model-names";
import { isOfShortModels } from "./evidence/short-rows";
import {
  annotatedFigures,
  modelsByFolder,
  placeholders,
  sampleLogs,
  seededRuns,
  rowPerModel,
  stampedRuns,
  testDetails,
} from "./evident-options";
import { choosesTable, evidentRemedy, plainestWith } from "./evident-remedies";
import { alternatives, type FileQuestion, fileQuestion } from "./file-questions";
import { findScoresOnce } from "./finding/find";
import { type TrialReader, trialReader } from "./finding/reader";
import { comparesUnlikeRows, openOption, whileUnanswered, withoutAdvice } from "./open-options";
import type { Answers } from "./protocol";

/** The result files, with the options that they show to be needed or that the user chose. */
export interface Sources {
  readonly entries: readonly ResultEntry[];
  /** For each option that was added unasked, the reason. */
  readonly notes: ReadonlyMap<string, string>;
  readonly questions: readonly FileQuestion[];
  /** While a question is open, this assumes an answer, and the entries do not. */
  readonly evidence: Evidence;
}

const MOST_ROUNDS = 8;
const OPEN = "open-question";
const SECTION_ID = "section";

export async function readSources(
  given: readonly ResultEntry[],
  folder: string,
  host: Host,
  answers: Answers,
): Promise<Sources> {
  const reader = trialReader(folder, host);
  const { runs } = given[0];
  const settle = async (entries: readonly ResultEntry[]): Promise<Sources> =>
    new SourceSettler(entries, await reader.read(entries), reader, answers, runs).settle(host);
  if (runs === undefined) return settle(given);
  // `runs` hides the clashes that show who the models are, so it is taken as the answer to their question.
  const bare = given.map((entry) => withoutOptions(entry, /^runs$/));
  const sources = await settle(bare);
  if (!sources.entries.some((entry) => entry.runs === runs)) return settle(given);
  return { ...sources, entries: sources.entries.map((entry) => ({ ...entry, runs })) };
}

/** Adds options to the entries, one problem at a time, until none is left or a question is open. */
class SourceSettler implements Sources {
  readonly notes = new Map<string, string>();
  readonly questions: FileQuestion[] = [];
  private readonly tried = new Set<string>();
  private readonly finders = new Set([
    sampleLogs,
    modelsByFolder,
    rowPerModel,
    testDetails,
    annotatedFigures,
    placeholders,
  ]);
  /** A `path_names` that only drops the runs' stamps, and leaves open whether the rest names tests. */
  private stamplessNames: string | null = null;
  entries: readonly ResultEntry[];

  constructor(
    private readonly given: readonly ResultEntry[],
    public evidence: Evidence,
    private readonly reader: TrialReader,
    private readonly answers: Answers,
    /** Answers whichever question offers it. */
    private readonly runs?: ResultEntry["runs"],
  ) {
    this.entries = given;
    if (!given.some(namesOneModel)) this.finders.add(stampedRuns);
    this.finders.add(seededRuns);
  }

  async settle(host: Host): Promise<Sources> {
    let goesOn = await this.findScores(host);
    while (goesOn && this.tried.size < MOST_ROUNDS) {
      // A table that was only chosen in the last round may need these too.
      await this.addEvidentOptions();
      const problem = this.nextProblem();
      goesOn = problem !== undefined && (await this.settleProblem(problem));
    }
    const { entries, notes, questions, evidence } = this;
    return { entries, notes, questions, evidence };
  }

  /** False if a question is left open. */
  private async findScores(host: Host): Promise<boolean> {
    const { given } = this;
    const finding = await findScoresOnce(given, this.evidence, this.reader.folder, host);
    if (!Array.isArray(finding)) {
      for (const [option, reason] of Object.entries(finding?.notes ?? {}))
        this.notes.set(option, reason);
      if (finding) await this.adopt(finding.entries);
      return true;
    }
    const chosen = finding.find(({ title }) => title === this.answers[SECTION_ID]);
    const text = "Several sections of the file compare models.";
    const entriesOf = (choice: TableChoice): ResultEntry[] => entriesOfChoice(given[0], choice);
    const question = { id: SECTION_ID, code: OPEN, text, options: finding, chosen: chosen?.title };
    this.questions.push(await fileQuestion(question, entriesOf, this.reader));
    await this.adopt(entriesOf(chosen ?? finding[0]));
    if (chosen) return true;
    this.notes.set("section", alternatives(finding));
    this.entries = withOptions(given, new Set([0]), { section: UNDECIDED });
    return false;
  }

  private async addEvidentOptions(): Promise<void> {
    for (const find of this.finders) {
      const found = find(this.evidence, this.entries);
      if (!found) continue;
      this.finders.delete(find);
      this.stamplessNames = found.remedy.options.path_names ?? this.stamplessNames;
      this.note(found.remedy.options, reasonIn(found.remedy));
      await this.adopt(withOptions(this.entries, found.entries, found.remedy.options));
    }
  }

  private nextProblem(): ResultProblem | undefined {
    const { evidence, entries } = this;
    const isSaid =
      isTold(this.given) ||
      (this.questions.length > 0 &&
        entries.some(({ layout, model_column }) => layout && model_column)) ||
      entries.some(({ section }) => section && listsSystems(section));
    const [ofColumns, ofRows] = isSaid
      ? []
      : [doubtAboutTransposed(evidence), doubtAboutRows(evidence)];
    const areTold =
      areNamesTold(this.given, entries) && entries[0].path_names !== this.stamplessNames;
    const ofPaths = areTold
      ? undefined
      : (doubtAboutPaths(evidence) ?? (isSaid ? undefined : doubtAboutFiles(evidence, entries)));
    const open = [
      ofPaths,
      ofColumns,
      ...evidence.table.problems.flatMap((each) =>
        needsSettling(each, evidence) && !isOfShortModels(each, evidence)
          ? withHeaderChoice(each, evidence)
          : [],
      ),
      ofRows,
    ].flatMap((each) => (each && !this.tried.has(idOf(each)) ? each : []));
    // Which cells are faulty depends on whose the rows are.
    return open.find(({ code }) => code === "conflicting-results") ?? open.at(0);
  }

  /** False if a question is left open. */
  private async settleProblem(problem: ResultProblem): Promise<boolean> {
    const { remedies = [], message } = problem;
    const { entries, evidence } = this;
    const id = idOf(problem);
    this.tried.add(id);
    const alike = entriesWith(problem, evidence.table);
    // The first table clashes with none before it, and is a test too.
    const takers = ({ options }: Remedy): ReadonlySet<number> =>
      options.path_names ? new Set(entries.keys()) : alike;
    const readWith = (remedy: Remedy): Promise<Evidence> =>
      this.reader.read(withOptions(entries, takers(remedy), remedy.options));
    const readAlone = ({ options }: Remedy): Promise<Evidence> =>
      this.readFigures(withOptions(entries, alike, options).filter((_, at) => alike.has(at)));
    const outcome = await evidentRemedy(
      problem,
      evidence,
      choosesTable(remedies) ? readAlone : readWith,
    );
    const [settled, choices] = "reason" in outcome ? [outcome, []] : [undefined, outcome];
    // A few repeated names are variants, and are kept as they are.
    const isWarned = problem.code === "duplicate-model" && problem.severity !== "error";
    if (!settled && isWarned && !areRepeatsUsual(evidence.table)) return true;
    const chosen =
      settled?.remedy ??
      choices.find(({ title }) => title === this.answers[id]) ??
      plainestWith(this.runs, choices);
    const entriesOf = (choice: TableChoice): ResultEntry[] => {
      const which = takers(choice);
      return entries.flatMap((entry, at) =>
        which.has(at) ? entriesOfChoice(entry, choice) : entry,
      );
    };
    const code = problem.severity === "error" ? problem.code : OPEN;
    const question = {
      id,
      code,
      isOfValues: problem.isOfValues,
      text: withoutAdvice(message),
      options: choices,
      chosen: chosen?.title,
    };
    if (settled) this.note(settled.remedy.options, settled.reason);
    else this.questions.push(await fileQuestion(question, entriesOf, this.reader));
    if (chosen) {
      await this.adopt(entriesOf(chosen));
    } else if (problem.severity === "error") {
      // What else there is to ask depends on this answer.
      this.evidence = await whileUnanswered(problem, evidence, readWith);
    } else {
      // A warning would let the leaderboard stand, so the question is written out.
      const unanswered = { [openOption(problem)]: UNDECIDED };
      this.note(unanswered, alternatives(remedies));
      this.entries = withOptions(entries, alike, unanswered);
    }
    return chosen !== undefined;
  }

  /** A table that is still to be chosen is judged without what only qualifies its figures. */
  private async readFigures(entries: readonly ResultEntry[]): Promise<Evidence> {
    const evidence = await this.reader.read(entries);
    const found = annotatedFigures(evidence, entries);
    return found
      ? this.reader.read(withOptions(entries, found.entries, found.remedy.options))
      : evidence;
  }

  private async adopt(entries: readonly ResultEntry[]): Promise<void> {
    this.entries = entries;
    this.evidence = await this.reader.read(entries);
  }

  private note(options: object, text: string): void {
    for (const option of Object.keys(options)) this.notes.set(option, text);
  }
}

/** Whether an option says what the rows are. */
export function isTold(entries: readonly ResultEntry[]): boolean {
  return entries.some(({ layout, model_column }) => layout ?? model_column);
}

/** Whether the user, or a `path_names`, says what names the models. */
export function areNamesTold(
  given: readonly ResultEntry[],
  entries: readonly ResultEntry[],
): boolean {
  return given.some(namesOneModel) || entries.some(({ path_names }) => path_names);
}

export function areRepeatsUsual(table: ResultsTable): boolean {
  return repeatsEveryModel(table) || 4 * numberedRepeats(table) > table.models.length;
}

function withOptions(
  entries: readonly ResultEntry[],
  which: ReadonlySet<number>,
  options: object,
): ResultEntry[] {
  return entries.map((entry, at) => (which.has(at) ? entryWith(entry, options) : entry));
}

/** One answer serves all the entries that have the same problem. */
function entriesWith(problem: ResultProblem, { problems, read }: ResultsTable): Set<number> {
  const alike = [problem, ...problems.filter((each) => idOf(each) === idOf(problem))];
  // Files that name no model clash only from the second on, and the first needs a name too.
  const namesModels = problem.remedies?.some(
    ({ isEvident, options }) => isEvident && (options.model_from ?? options.model_folder),
  );
  const unnamed = namesModels ? read.filter(({ namesModel }) => !namesModel) : [];
  return new Set([...alike, ...unnamed].map(({ entry }) => entry));
}

function idOf({ remedies = [] }: ResultProblem): string {
  return `files ${JSON.stringify(remedies.map(({ options }) => options))}`;
}

function needsSettling(
  { code, remedies = [], severity, keys, isGuess }: ResultProblem,
  { judged, facts, totals }: Evidence,
): boolean {
  const mayBeScored = (key: string): boolean =>
    !facts.has(key) || judged.get(key)?.role === "score";
  if (remedies.some(({ isEvident }) => isEvident)) return true;
  if (
    isGuess ||
    remedies[0]?.options.layout ||
    remedies[0]?.options.header_row ||
    // A table with a total of its own compares its rows itself.
    (comparesUnlikeRows(code, remedies) && !totals.main) ||
    (code === "duplicate-model" && severity !== "error")
  )
    return remedies.length > 0;
  return remedies.length > 0 && severity === "error" && (keys?.some(mayBeScored) ?? true);
}
