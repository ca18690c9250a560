import { greatest, groups, least, max, sum } from "d3-array";
import { portablePath } from "../../base/paths";
import { grouped, quote } from "../../base/text";
import type { ItemList } from "../items/series";
import { asList } from "../options";
import { NEARLY_ALL, PARTIAL_RUN } from "../partial-runs";
import { allowing, remedy } from "../remedies";
import type { Remedy, ResultProblem, ValueSource } from "../types";
import { allowsSetting } from "./input";
import { type ItemRun, sourceOfItem } from "./item-runs";

// Means over different items are not alike, whether the models share a file or each has its own.

type Ids = readonly string[];

/** The items behind a model's value, each once. */
interface Coverage {
  readonly model: string;
  readonly ids: Ids;
  readonly runs: readonly ItemRun[];
}

const OR_ALLOW = `, or write \`allow: ${PARTIAL_RUN}\` on the entry`;

/** The keys of a file mostly share their lists of items, which are joined and compared once. */
export class UnlikeItems {
  private readonly numbers = new Map<ItemList, number>();
  private readonly joined = new Map<string, Ids>();
  private readonly compared = new Map<Ids, Map<Ids, Ids>>();

  check(key: string, runs: readonly ItemRun[]): ResultProblem[] {
    const all = groups(runs, ({ model }) => model).map(([model, own]) => ({
      model,
      ids: this.idsOf(own),
      runs: own,
    }));
    return [this.lackingItems(key, all), shortRun(key, all)].filter((each) => each !== undefined);
  }

  private lackingItems(key: string, all: readonly Coverage[]): ResultProblem | undefined {
    const fullest = greatest(all, ({ ids }) => ids.length);
    if (!fullest) return undefined;
    const lacking = ({ ids }: Coverage): Ids => this.lacking(ids, fullest.ids);
    const short = all.filter((each) => !isAllowed(each) && lacking(each).length > 0);
    const worst = greatest(short, (each) => lossOf(each, fullest, lacking(each)));
    if (!worst) return undefined;
    const problem = describeLacking(key, worst, fullest, lacking(worst), short.length - 1);
    const cut = short.filter((each) => isCut(each, fullest, lacking(each)));
    const { remedies } = problem;
    return { ...problem, remedies: remedies && [...leavingOut(cut, fullest), ...remedies] };
  }

  private idsOf(runs: readonly ItemRun[]): Ids {
    const lists = runs.map(({ items }) => items.list);
    if (lists.length === 1) return lists[0].ids;
    for (const list of lists) this.numbers.set(list, this.numbers.get(list) ?? this.numbers.size);
    const id = lists.map((list) => this.numbers.get(list)).join();
    const ids = this.joined.get(id) ?? [...new Set(lists.flatMap((list) => list.ids))];
    this.joined.set(id, ids);
    return ids;
  }

  private lacking(own: Ids, all: Ids): Ids {
    const byOwn = this.compared.get(all) ?? new Map<Ids, Ids>();
    this.compared.set(all, byOwn);
    const lacking = byOwn.get(own) ?? without(all, own);
    byOwn.set(own, lacking);
    return lacking;
  }
}

function isAllowed({ runs }: Coverage): boolean {
  return runs.some(({ input }) => allowsSetting(input, PARTIAL_RUN));
}

function without(all: Ids, own: Ids): Ids {
  if (all === own || all.every((id, at) => id === own[at])) return [];
  const scored = new Set(own);
  return all.filter((id) => !scored.has(id));
}

/** Some harnesses give each answer an id of its own, so files with none in common can only be counted. */
function hasOwnIds(own: Coverage, fullest: Coverage, lacking: Ids): boolean {
  return lacking.length === fullest.ids.length && own.runs[0].input !== fullest.runs[0].input;
}

function lossOf(own: Coverage, fullest: Coverage, lacking: Ids): number {
  return hasOwnIds(own, fullest, lacking) ? fullest.ids.length - own.ids.length : lacking.length;
}

function isCut(own: Coverage, fullest: Coverage, lacking: Ids): boolean {
  return lossOf(own, fullest, lacking) > (1 - NEARLY_ALL) * fullest.ids.length;
}

/** The answer that leaves out these models, if their files lie beside the fullest's and hold nothing else. */
function leavingOut(cut: readonly Coverage[], fullest: Coverage): Remedy[] {
  const { entry, options, base } = fullest.runs[0].input;
  const inputs = cut.flatMap(({ runs }) => runs.map(({ input }) => input));
  if (!inputs.every((input) => input.entry === entry && input.results.runs.length === 1)) return [];
  const exclude = [
    ...asList(options.exclude),
    ...inputs.map(({ path }) => portablePath(base, path)),
  ];
  return [remedy({ exclude }, "leave out the short runs")];
}

function describeLacking(
  key: string,
  own: Coverage,
  fullest: Coverage,
  lacking: Ids,
  others: number,
): ResultProblem {
  const isGrave = isCut(own, fullest, lacking);
  const [count, name] = [grouped(fullest.ids.length), quote(fullest.model)];
  const fault = hasOwnIds(own, fullest, lacking)
    ? `has ${quote(key)} for ${grouped(own.ids.length)} items and ${name} for ${count}, with no id in common. Check that they were tested on the same items`
    : `has no ${quote(key)} for ${grouped(lacking.length)} of the ${count} items of ${name}, such as ${quote(lacking[0])}, so its mean is over other items. Add their scores, with 0 for a failure`;
  const more =
    others > 0
      ? ` ${grouped(others)} more ${others > 1 ? "models lack" : "model lacks"} some too.`
      : "";
  const message = `${quote(own.model)} ${fault}${isGrave ? OR_ALLOW : ""}.${more}`;
  const problem = problemAt(own.runs[0], key, message, isGrave);
  const related = sourceOfId(fullest, lacking[0]);
  return related.file === problem.at?.file ? { ...problem, at: related } : { ...problem, related };
}

/** A trial on a few of a model's items would count as much as its whole run. Shards have no item in common. */
function shortRun(key: string, all: readonly Coverage[]): ResultProblem | undefined {
  const sizeOf = ({ items }: ItemRun): number => items.scores.length;
  const shortestOf = ({ runs }: Coverage): ItemRun => least(runs, sizeOf) ?? runs[0];
  const usual = max(all, (each) => sizeOf(shortestOf(each))) ?? 0;
  const own = all.find(
    (each) =>
      !isAllowed(each) &&
      sizeOf(shortestOf(each)) < NEARLY_ALL * usual &&
      sum(each.runs, sizeOf) > each.ids.length,
  );
  if (!own) return undefined;
  const run = shortestOf(own);
  const message = `This run of ${quote(own.model)} has ${quote(key)} for only ${grouped(sizeOf(run))} of its ${grouped(own.ids.length)} items, and would count as much as a whole one. Add the missing scores, leave it out with \`exclude\`${OR_ALLOW}.`;
  return problemAt(run, key, message, true);
}

function problemAt(run: ItemRun, key: string, message: string, isGrave: boolean): ResultProblem {
  const { entry, options } = run.input;
  return {
    code: "partial-run",
    severity: isGrave ? "error" : "warning",
    message,
    entry,
    at: sourceOfItem(run, 0),
    keys: [key],
    isOfValues: true,
    remedies: isGrave
      ? [allowing(options, [PARTIAL_RUN], "rank these means all the same")]
      : undefined,
  };
}

function sourceOfId({ runs }: Coverage, id: string): ValueSource {
  const run = runs.find(({ items }) => items.list.ids.includes(id)) ?? runs[0];
  return sourceOfItem(run, run.items.list.ids.indexOf(id));
}
