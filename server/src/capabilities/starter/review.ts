import { sort } from "d3-array";
import { formatFor, rankedModels } from "../../analysis/standings";
import { countOf, grouped, quote, shorten } from "../../base/text";
import { isError } from "../../spec/diagnostics";
import { textsOf } from "./evidence/facts";
import type { Judgement } from "./evidence/judgement";
import { openFileQuestion } from "./file-questions";
import { directionId, roleId } from "./plan/columns";
import { type Plan, questionsOf } from "./plan/plan";
import { scaleId } from "./plan/scales";
import { describeWeights } from "./plan/stated-weights";
import type { Choice, ColumnReview, Question, Role, StarterReview } from "./protocol";
import type { Starter } from "./starter";
import { describeFiles } from "./summary";

const LEADERS_SHOWN = 100;
const PROBLEMS_SHOWN = 5;
const ROLE_LABELS: Record<Role, string> = {
  score: "Score",
  total: "Total",
  attribute: "Attribute",
  count: "Count",
  error: "Error",
  unused: "Left out",
};

export function reviewOf({ plan, sources, analysis, heading }: Starter): StarterReview {
  const { standings, values, diagnostics } = analysis;
  const ranked = standings ? rankedModels(standings) : [];
  const shown = ranked.slice(0, LEADERS_SHOWN);
  const format = standings && formatFor(standings, shown);
  const scored = [...plan.columns.values()].filter(({ role }) => role === "score").length;
  const asked = openFileQuestion(sources.questions);
  const grave = diagnostics.filter(
    ({ severity, code, message }) =>
      (severity === "error" || severity === "warning") &&
      code !== "open-question" &&
      !(plan.gaps && code === "missing-results") &&
      code !== asked?.code &&
      !sources.questions.some(({ text }) => message.includes(text)),
  );
  return {
    summary: [
      heading ??
        `${countOf(scored, "column is", "columns are")} scored, of ${grouped(plan.columns.size)}.`,
      ...describeWeights(plan.tree),
      ...describeFiles(sources),
    ].join(" "),
    questions: [...sources.questions, plan.references?.question, ...questionsOf(plan)].flatMap(
      (each) =>
        each ? { id: each.id, text: each.text, options: each.options, chosen: each.chosen } : [],
    ),
    columns: columnsOf(plan),
    leaders: shown.map((model) => ({
      rank: standings?.ranks[model] ?? 0,
      model: values.models[model],
      score: format?.(standings?.scores[model] ?? NaN) ?? "",
    })),
    ranked: ranked.length,
    models: plan.evidence.table.models.length - (plan.references?.rows.length ?? 0),
    direction: standings?.direction ?? "higher",
    problems: sort(grave, (each) => Number(!isError(each)))
      .slice(0, PROBLEMS_SHOWN)
      .map((each) => ({ severity: isError(each) ? "error" : "warning", message: each.message })),
  };
}

/** What a person at a terminal is asked. A column's question may be answered with its role instead. */
export function openQuestions({ plan, sources }: Starter): (Question & { roleId?: string })[] {
  const ofColumns = columnsOf(plan).flatMap(({ key, samples, reason, role, direction, scale }) => {
    const about = `${quote(key)} has ${samples.join(", ")}`;
    const roleId = role.chosen === "score" ? role.id : undefined;
    // The parts of a total take their directions from it.
    const isOwn = !plan.rule || key === plan.total?.key;
    return [
      ...(direction && !direction.chosen && isOwn
        ? [{ ...direction, roleId, text: `${about}: ${reason}. Which is better?` }]
        : []),
      ...(scale && !scale.chosen
        ? [{ ...scale, roleId, text: `${about}. What is it out of?` }]
        : []),
    ];
  });
  return [
    ...sources.questions.filter(({ chosen }) => !chosen),
    ...ofColumns,
    ...[plan.gaps, plan.contest].filter((each) => each !== undefined),
  ];
}

function columnsOf(plan: Plan): ColumnReview[] {
  return [...plan.columns].map(([key, judgement]) => {
    const { role, direction, reason, isDoubtful } = judgement;
    const goalposts = plan.goalposts.get(key);
    const counts = role === "score" || (role === "total" && key === plan.total?.key);
    const isOpen = (counts && !direction) || (goalposts && !goalposts.range);
    const directions = [
      { value: "higher", label: "Higher" },
      { value: "lower", label: "Lower" },
    ];
    return {
      key,
      samples: samplesOf(plan, key),
      role: roleChoice(plan, key, judgement),
      direction: counts
        ? { id: directionId(key), options: directions, chosen: direction }
        : undefined,
      scale: goalposts?.tops && {
        id: scaleId(key),
        options: goalposts.tops.map((top) => ({ value: String(top), label: `Out of ${top}` })),
        chosen: goalposts.range?.[1].toString(),
      },
      reason:
        direction && goalposts && !goalposts.range ? "its values leave its scale open" : reason,
      doubt: isOpen ? "open" : isDoubtful ? "thin" : undefined,
    };
  });
}

/** Scored, shown or left out, each under the name that the evidence gave it. */
function roleChoice({ evidence }: Plan, key: string, { role }: Judgement): Choice {
  const first = evidence.judged.get(key)?.role;
  const isTotal =
    role === "total" || (key === evidence.totals.main?.key && evidence.totals.rules.has(key));
  const roles: Role[] = [
    ...(isTotal ? (["total"] as const) : []),
    ...(evidence.facts.has(key) ? (["score"] as const) : []),
    first === "count" && role !== "attribute" ? "count" : "attribute",
    ...(isTotal
      ? []
      : [first === "error" && role !== "unused" ? ("error" as const) : ("unused" as const)]),
  ];
  return {
    id: roleId(key),
    options: roles.map((value) => ({ value, label: ROLE_LABELS[value] })),
    chosen: role,
  };
}

/** The least, the middle and the greatest number, or the first few texts. */
function samplesOf({ evidence }: Plan, key: string): string[] {
  const facts = evidence.facts.get(key);
  if (!facts) {
    return [...new Set(textsOf(evidence.table.columns.get(key)))]
      .slice(0, 3)
      .map((text) => shorten(text, 24));
  }
  const sorted = facts.values.filter(Number.isFinite).sort();
  const picked = new Set([sorted[0], sorted[sorted.length >> 1], sorted[sorted.length - 1]]);
  const [factor, unit] = facts.column.unit === "%" ? [100, "%"] : [1, ""];
  return [...picked].map(
    (value) => `${Number((factor * value).toPrecision(Number.isInteger(value) ? 15 : 4))}${unit}`,
  );
}
