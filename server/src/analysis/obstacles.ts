/** The errors that keep a node from being scored although its weights and values are known. */
import { mapPausably, type Pausable } from "../base/pace";
import { amount, namesOf, quote } from "../base/text";
import { isUnnormalized, signOf, type Aggregation } from "../scoring";
import { Partition } from "../scoring/aggregates/balanced/partition";
import { diagnostic, type Diagnostic } from "../spec/diagnostics";
import type { Metric, Spec } from "../spec/spec";
import type { Span } from "../syntax/span";
import { child, entryOf, placeOf } from "../syntax/tree";
import { valueLinks, type MetricColumn } from "./columns";
import { metricOfNode, type Graph, type Phase } from "./graph/graph";
import { describeLimit } from "./limit";
import type { Suspects } from "./suspects";
import { scaleMismatch } from "./suspects/scale-mismatch";
import type { RawValues } from "./values";

export interface ScoringInputs {
  spec: Spec;
  graph: Graph;
  values: RawValues;
  columns: MetricColumn[];
  soundPhases?: readonly Phase[];
  suspects: Suspects;
}

type Obstacle = (aggregation: Aggregation, inputs: ScoringInputs) => Diagnostic[];

/** Where a node's `aggregate` or `missing` is set: on the node, at the top, or else nowhere. */
function ruleSpan({ spec, graph }: ScoringInputs, node: number, key: string): Span {
  const value = child(graph.nodes[node].declaration?.source, key) ?? child(spec.root, key);
  return value ? placeOf(value) : (entryOf(spec.root, "hbench")?.key.span ?? { start: 0, end: 0 });
}

/** An input's name and place, with the metric if it is one. */
export function describeInput(
  { spec, graph }: Pick<ScoringInputs, "spec" | "graph">,
  node: number,
): { name: string; span: Span; metric?: Metric } {
  const { name, declaration } = graph.nodes[node];
  const span = declaration?.name.span ?? { start: 0, end: 0 };
  return { name, span, metric: spec.metrics.at(metricOfNode(node)) };
}

const rewardsHiding: Obstacle = (aggregation, inputs) => {
  const { rule, method, direction, node } = aggregation;
  const isSubtracting = method.reads === "amounts" && direction === "higher";
  if (rule.missing !== "renormalize" || !isSubtracting) return [];
  const raw = aggregation.inputs
    .map(({ node }) => ({ ...describeInput(inputs, node), column: aggregation.columnOf(node) }))
    .filter(
      ({ metric, column }) => column.direction === "lower" || (metric && isUnnormalized(metric)),
    );
  const lower = raw.filter(({ column }) => column.direction === "lower").map(({ name }) => name);
  if (lower.length === 0 || lower.length === aggregation.inputs.length) return [];
  // Beside normalised metrics, nothing is wrong until some ranked model does lack such a value.
  const isLacked = ({ column }: (typeof raw)[0]): boolean =>
    aggregation.contest.ranked.some(
      (isRanked, model) => isRanked && Number.isNaN(column.values[model]),
    );
  if (lower.length === raw.length && !raw.some(isLacked)) return [];
  const message = `With \`renormalize\`, a model would gain by hiding its result for ${namesOf(lower, 3, "or")}, whose raw values are subtracted. Give the metrics a \`range\`, set \`normalize\`, or use \`missing: exclude\`.`;
  const data = { nodes: raw.map(({ name }) => name) };
  return [diagnostic("unsafe-missing", ruleSpan(inputs, node, "missing"), message, { data })];
};

const nothingToFillWith: Obstacle = (aggregation, inputs) => {
  if (aggregation.rule.missing !== "worst") return [];
  return aggregation.inputs.flatMap(({ node }) => {
    if (!Number.isNaN(aggregation.columnOf(node).worst)) return [];
    if (inputs.columns.at(metricOfNode(node))?.unusable) return [];
    const { name, span, metric } = describeInput(inputs, node);
    const advice = metric ? "Add a `range` or a result." : "Add its results, or set its `missing`.";
    const message = `No model has a ${aggregation.columnOf(node).summary.count > 0 ? "finite " : ""}value for ${quote(name)}, so \`missing: worst\` has no worst value to give. ${advice}`;
    return [diagnostic("unsafe-missing", span, message, { data: { nodes: [name] } })];
  });
};

const belowZero: Obstacle = (aggregation, inputs) => {
  const { method, rule, direction } = aggregation;
  if (method.reads !== "ratios") return [];
  return aggregation.inputs.flatMap(({ node }) => {
    const column = aggregation.columnOf(node);
    const { name, span, metric } = describeInput(inputs, node);
    const data = { nodes: [name] };
    if (column.summary.count > 0 && column.direction !== direction) {
      const message = `A ${rule.aggregate} mean cannot mix directions, and lower is better for ${quote(name)} but not for all that it is combined with. Give ${metric ? "it" : "its metrics"} a \`range\`.`;
      return [diagnostic("bad-value", span, message, { data })];
    }
    const merit = direction === "lower" ? column.summary.most : column.summary.least;
    if (!(signOf(direction) * merit < 0)) return [];
    const model = column.values.indexOf(merit);
    const advice = !metric
      ? "Give its metrics a `range`, or change its `aggregate`."
      : metric.range
        ? "Widen its `range`, or remove `clamp: false`."
        : "Give it a `range`.";
    const message = `A ${rule.aggregate} mean needs values of 0 or more, and ${quote(name)} is ${amount(column.figure(model))} for ${quote(inputs.values.models[model])}${metric ? " once normalised" : ""}. ${advice}`;
    const related = metric && valueLinks(inputs.values.columns[metricOfNode(node)], model);
    return [diagnostic("bad-value", span, message, { related, data })];
  });
};

const tooLarge: Obstacle = (aggregation, inputs) => {
  const passed = aggregation.method.limits?.(aggregation.contest).find((it) => it.size > it.most);
  if (!passed) return [];
  const message = describeLimit(passed.size, passed.most, passed.what, passed.advice);
  return [diagnostic("limit", ruleSpan(inputs, aggregation.node, "aggregate"), message)];
};

const needsRawValues: Obstacle = ({ method, rule, inputs: own }, inputs) =>
  own.flatMap(({ node, inner }) => {
    if (!inner || method.reads !== "raw") return [];
    const { name, declaration } = inputs.graph.nodes[node];
    const written = ["aggregate", "missing"].filter((key) => child(declaration?.source, key));
    const keys = written.length > 0 ? written : [inner.method === method ? "missing" : "aggregate"];
    return keys.map((key) => {
      const message = `\`${rule.aggregate}\` fits every metric's own values, so ${quote(name)} cannot have its own \`${key}\`. Remove it, or give its metrics one \`family\`.`;
      return diagnostic("schema", ruleSpan(inputs, node, key), message, {
        data: { nodes: [name] },
      });
    });
  });

/** Under `balanced`, models are compared only through the metrics that they share. None if all can be. */
export function* comparableGroups(aggregation: Aggregation): Pausable<number[][]> {
  if (aggregation.method.reads !== "raw") return [];
  const columns = aggregation.inputs.map(({ node }) => aggregation.columnOf(node));
  if (columns.some(({ isComplete }) => isComplete)) return [];
  const { ranks } = yield* aggregation.rank();
  const partition = new Partition(ranks.length);
  const ranked = [...ranks.keys()].filter((model) => ranks[model] !== 0);
  for (const { values } of columns) {
    yield;
    partition.joinMeasured(ranked, values);
  }
  return partition.parts().filter(([model]) => ranks[model] > 0);
}

function* nothingInCommon(aggregation: Aggregation, inputs: ScoringInputs): Pausable<Diagnostic[]> {
  if (aggregation.method.reads !== "raw") return [];
  if ([needsRawValues, tooLarge].some((stops) => stops(aggregation, inputs).length > 0)) return [];
  const groups = yield* comparableGroups(aggregation);
  if (groups.length < 2) return [];
  const named = groups
    .sort((a, b) => b.length - a.length)
    .map((group) => group.map((model) => inputs.values.models[model]));
  const [largest, ...others] = named;
  const message = `The models fall into ${groups.length} groups that have no metric in common, so they cannot be ranked together. Run ${namesOf(others.flat(), 3, "or")} on a metric that ${quote(largest[0])} has, or keep one group with \`where\`.`;
  const span = ruleSpan(inputs, aggregation.node, "aggregate");
  return [
    diagnostic("weak-evidence", span, message, { severity: "error", data: { groups: named } }),
  ];
}

function* unsettledFit(aggregation: Aggregation, inputs: ScoringInputs): Pausable<Diagnostic[]> {
  const computation = aggregation.context.computationOf(aggregation.rule);
  if (!computation.converges || (yield* computation.converges(aggregation.contest))) return [];
  const message = `The \`${aggregation.rule.aggregate}\` fit does not settle, so its ranks could be wrong. The metrics disagree, or too few models share them: check each \`direction\`, add results, or use another aggregate.`;
  const span = ruleSpan(inputs, aggregation.node, "aggregate");
  return [diagnostic("weak-evidence", span, message, { severity: "error" })];
}

const OBSTACLES: Obstacle[] = [
  needsRawValues,
  scaleMismatch,
  rewardsHiding,
  nothingToFillWith,
  belowZero,
  tooLarge,
];

/** Those of the lowest aggregation that has any, since the ones above it need its scores. */
export function* obstaclesTo(top: Aggregation, inputs: ScoringInputs): Pausable<Diagnostic[]> {
  for (const aggregation of top.nested.toReversed()) {
    const found = (yield* mapPausably(OBSTACLES, (obstacle) =>
      obstacle(aggregation, inputs),
    )).flat();
    found.push(...(yield* nothingInCommon(aggregation, inputs)));
    if (found.length > 0) return found;
  }
  return yield* unsettledFit(top, inputs);
}
