import { quote } from "../../../base/text";
import type { Direction } from "../../../results";
import type { Evidence } from "../evidence/evidence";
import { attribute, type Judgement } from "../evidence/judgement";
import type { Total } from "../evidence/totals";
import type { Answers, Role } from "../protocol";
import { askAboutMajority } from "./open-majority";
import { withoutUnprovedParts } from "./unproved-totals";

export const roleId = (key: string): string => `role ${key}`;
export const directionId = (key: string): string => `direction ${key}`;

export function isSaidToBeNoScore(key: string, answers: Answers): boolean {
  return (answers[roleId(key)] ?? "score") !== "score";
}

export interface Decisions {
  readonly columns: ReadonlyMap<string, Judgement>;
  /** The totals that are written out as their parts, by key. */
  readonly expanded: ReadonlyMap<string, Total>;
  /** The table's own total, unless the user set it aside. */
  readonly total?: {
    readonly key: string;
    /** Absent if the total is scored as it stands. */
    readonly rule?: Total;
    /** No answer has changed which columns count, or how they pull against each other. */
    readonly isIntact: boolean;
  };
}

const opposite = (direction?: Direction): Direction | undefined =>
  direction && (direction === "lower" ? "higher" : "lower");

/** Each column's role once totals are told from their parts, and the user's answers are applied. */
export function decideColumns(evidence: Evidence, answers: Answers): Decisions {
  const { judged, totals, facts } = evidence;
  const columns = new Map(judged);
  const expanded = new Map<string, Total>();
  /** For each part of the total: 1 if it raises it, and −1 if it lowers it. */
  const pulls = new Map<string, number>();
  const answeredRole = (key: string): Role | undefined => answers[roleId(key)] as Role | undefined;
  const answeredDirection = (key: string): Direction | undefined =>
    answers[directionId(key)] as Direction | undefined;

  function place(
    key: string,
    direction: Direction | undefined,
    pull: number,
    reason: string,
    isExpanded: boolean,
  ): void {
    const rule = totals.rules.get(key);
    if (!rule || !isExpanded) {
      pulls.set(key, pull);
      columns.set(key, { role: "score", direction, reason });
      for (const part of rule?.parts ?? []) showBelow(part, key);
      return;
    }
    expanded.set(key, rule);
    columns.set(key, { role: "total", direction, reason });
    for (const [at, part] of rule.parts.entries()) {
      const sign = Math.sign(rule.weights[at] * rule.scale);
      const mayExpand =
        rule.mean === "arithmetic" && rule.gaps === "exclude" && isComponent(part, rule.parts);
      place(
        part,
        sign > 0 ? direction : opposite(direction),
        pull * sign,
        `part of ${quote(key)}`,
        mayExpand,
      );
    }
  }

  function showBelow(part: string, total: string): void {
    if (pulls.has(part)) return;
    columns.set(part, {
      ...judged.get(part),
      role: "attribute",
      reason: `it counts through ${quote(total)}`,
      isDoubtful: false,
    });
    for (const inner of totals.rules.get(part)?.parts ?? []) showBelow(inner, total);
  }

  /** Whether a component gives this subtotal for every model that has it, and shares no part with `siblings`. */
  function isComponent(key: string, siblings: readonly string[] = []): boolean {
    const rule = totals.rules.get(key);
    if (rule?.parts.some((part) => siblings.includes(part) || pulls.has(part))) return false;
    const isPlain = rule?.mean === "arithmetic" && rule.offset === 0 && rule.gaps === "exclude";
    return (
      isPlain &&
      rule.lacking.length === 0 &&
      rule.weights.every((weight) => weight > 0) &&
      (answeredRole(key) ?? "total") === "total"
    );
  }

  const { main } = totals;
  const mainRole = main && answeredRole(main.key);
  const followsTotal =
    main && (mainRole === undefined || mainRole === "total" || mainRole === "score");
  if (followsTotal) {
    const reason = `not part of ${quote(main.key)}`;
    const isExpanded =
      totals.rules.has(main.key) && (mainRole ?? (main.lacksParts ? "score" : "total")) === "total";
    for (const [key, judgement] of judged) {
      if (judgement.role !== "score") {
        columns.set(key, { ...judgement, isDoubtful: false });
        continue;
      }
      const why = isExpanded ? reason : `the models are ranked by ${quote(main.key)}`;
      columns.set(key, { role: "attribute", direction: judgement.direction, reason: why });
    }
    place(main.key, answeredDirection(main.key) ?? main.direction, 1, main.reason, isExpanded);
  } else {
    const inner = new Set(
      [...totals.rules].flatMap(([key, { parts }]) => (key === main?.key ? [] : parts)),
    );
    for (const [key, { parts }] of totals.rules) {
      const own = judged.get(key);
      // Two measures may coincide on one test, and each still counts in its own subtotal.
      const counts = (part?: Judgement): boolean =>
        part?.role === "score" || (own?.role === "score" && part?.isRepeat === true);
      if (key === main?.key || inner.has(key) || !parts.every((part) => counts(judged.get(part))))
        continue;
      const direction = own?.direction ?? judged.get(parts[0])?.direction;
      if (parts.every((part) => pulls.has(part)) && answeredRole(key) === undefined) {
        columns.set(key, attribute("its parts count already", { direction }));
        continue;
      }
      // Each part will get its own range, and parts on unlike ranges no longer add up to it.
      const magnitudes = new Set(parts.map((part) => facts.get(part)?.magnitude));
      place(
        key,
        answeredDirection(key) ?? direction,
        1,
        `made of ${parts.length} other columns`,
        isComponent(key) && magnitudes.size === 1,
      );
    }
    withoutUnprovedParts(evidence, columns, expanded, new Set(pulls.keys()));
    askAboutMajority(columns);
  }

  let isChanged = false;
  for (const [key, judgement] of columns) {
    const role = answeredRole(key) ?? judgement.role;
    const direction = answeredDirection(key) ?? judgement.direction;
    if (role === "total" && judgement.role !== "total") continue;
    if (role === judgement.role && direction === judgement.direction) continue;
    isChanged ||= (role === "score") !== (judgement.role === "score");
    columns.set(key, { role, direction, reason: "you chose so" });
  }
  if (!followsTotal) return { columns, expanded };
  const senses = new Set(
    [...pulls].map(([key, pull]) =>
      pull > 0 ? columns.get(key)?.direction : opposite(columns.get(key)?.direction),
    ),
  );
  senses.delete(undefined);
  const total = {
    key: main.key,
    rule: expanded.get(main.key),
    isIntact: !isChanged && senses.size <= 1,
  };
  return { columns, expanded, total };
}
