/** How often invented models get a verdict. HBENCH_TRIALS=2000 prints the figures of docs/methods/scores.md. */
import { mean, range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { Comparer } from "../../../server/src/analysis/comparison/comparer";
import { errorOfItems } from "../../../server/src/analysis/comparison/evidence";
import { gatherEvidence } from "../../../server/src/analysis/comparison/gather";
import { leaderboardAggregation } from "../../../server/src/analysis/views";
import { analyzeText, hostWith } from "../../support/spec";

const TRIALS = Number(process.env.HBENCH_TRIALS ?? 200);

interface Case {
  items: number;
  clusters?: number;
  metrics?: number;
  aggregate?: string;
  graded?: boolean;
  /** The candidate's true lead in pass rate. */
  lead?: number;
  /** It is so much cheaper, on a metric without noise, that this makes up for a true loss. */
  cheaper?: boolean;
}

/** The share of seeded trials with a verdict, from the items and from standard errors alone. */
async function verdictRates(given: Case, trials = TRIALS) {
  const { items, clusters = items, metrics = 1, aggregate = "mean", lead = 0 } = given;
  const names = Array.from(
    { length: metrics + Number(given.cheaper ?? false) },
    (_, at) => `m${at}`,
  );
  const values = `{ ${names.map((name) => `${name}: 0.5`)} }`;
  const analysis = await analyzeText(
    `hbench: 1\naggregate: ${aggregate}\nmetrics: [${names}]\nmodels: { a: ${values}, b: ${values} }\n`,
  );
  const { scorer, table } = analysis.scorer!;
  const { weighting } = leaderboardAggregation(analysis)!;
  const list = {
    set: "set",
    clusters: new Int32Array(items).map((_, item) => item % clusters),
    inSet: new Int32Array(clusters).map((_, cluster) => cluster),
    clustersInSet: clusters,
  };
  const random = randomLcg(0.7);
  const draws = (count: number) => Array.from({ length: count }, () => random());

  // On 7 items in 10 the models have the same luck. Each is also better at some clusters than others.
  function scoresOfBoth() {
    const [shared, isShared] = [draws(items), draws(items)];
    return [lead, 0].map((own) => {
      const knack = draws(clusters).map((luck) => (clusters < items ? 0.5 * (luck - 0.5) : 0));
      return new Float64Array(items).map((_, item) => {
        const luck = isShared[item] < 0.7 ? shared[item] : random();
        const margin = 0.65 + own + knack[item % clusters] - luck;
        return given.graded ? margin + 0.5 : Number(margin > 0);
      });
    });
  }

  const found = { paired: 0, unpaired: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const evidence = table.metrics.map((metric, at) => {
      if (at === metrics) return { ...metric, raw: Float64Array.of(0.5 - lead, 0.5) };
      const both = scoresOfBoth().map((scores) => ({
        terms: [{ list, weight: 1, scores, step: given.graded ? 0 : 1 }],
        otherError: 0,
      }));
      const raw = Float64Array.from(both, ({ terms }) => mean(terms[0].scores)!);
      return {
        ...metric,
        raw,
        errors: Float64Array.from(both, errorOfItems),
        items: new Map(both.entries()),
      };
    });
    const redrawn = scorer.withValues(evidence.map(({ raw }) => raw));
    const isVerdict = (known: typeof evidence) => {
      // The small effort keeps a resampled test to a few hundred draws.
      const { verdict, estimate } = new Comparer(known, redrawn, redrawn.at(weighting), 7e6).test([
        0, 1,
      ]);
      const isClear = verdict === "better" || verdict === "worse";
      if (estimate) expect(estimate.low > 0 || estimate.high < 0).toBe(isClear);
      return Number(isClear);
    };
    found.paired += isVerdict(evidence);
    if (aggregate === "mean")
      found.unpaired += isVerdict(evidence.map((metric) => ({ ...metric, items: undefined })));
  }
  const rates = { paired: found.paired / trials, unpaired: found.unpaired / trials };
  if (process.env.HBENCH_TRIALS)
    process.stdout.write(`${JSON.stringify({ ...given, ...rates })}\n`);
  return rates;
}

/** 5%, and two standard errors of a rate from so many trials. */
const mostFalse = (trials: number) => 0.05 + 2 * Math.sqrt((0.05 * 0.95) / trials);

test.each<Case>([
  { items: 20 },
  { items: 500 },
  { items: 80, clusters: 8 },
  { items: 20, metrics: 3 },
  { items: 16, graded: true },
  { items: 20, lead: -0.05, cheaper: true },
  { items: 80, clusters: 8, lead: -0.05, cheaper: true },
])("equal models get a verdict at most one time in twenty: %j", async (given) => {
  expect((await verdictRates(given)).paired).toBeLessThanOrEqual(mostFalse(TRIALS));
});

/** Each count that is not negligible, with its chance. */
function binomial(n: number, p: number) {
  let log = n * Math.log1p(-p);
  const chances = range(n + 1).map((k) => {
    const chance = Math.exp(log);
    log += Math.log(((n - k) / (k + 1)) * (p / (1 - p)));
    return { k, chance };
  });
  return chances.filter(({ chance }) => chance > 1e-5);
}

test.each([
  [20, 20, 0.3],
  [25, 25, 0.5],
  [50, 50, 0.5],
  [100, 100, 0.5],
  [500, 500, 0.5],
  [20, 500, 0.95],
])("so they do on counts alone, of %i and %i items at %f", async (n, m, p) => {
  const [first, second] = [binomial(n, p), binomial(m, p)];
  const rows = [
    ...first.map(({ k }) => `a${k},${k / n},${n}`),
    ...second.map(({ k }) => `b${k},${k / m},${m}`),
  ];
  const spec = "hbench: 1\nmetrics: [acc]\nresults: { path: r.csv, allow: partial_run }\n";
  const analysis = await analyzeText(spec, {
    "r.csv": ["model,acc,acc_n", ...rows].join("\n"),
  });
  const { scorer, table } = analysis.scorer!;
  const wanted = { metrics: [0], models: range(rows.length) };
  const { metrics } = await gatherEvidence(analysis, hostWith(), wanted);
  const evidence = [{ ...table.metrics[0], ...metrics[0] }];
  const comparer = new Comparer(evidence, scorer, leaderboardAggregation(analysis)!);
  const rate = sum(first, (one, at) =>
    sum(second, (other, next) =>
      comparer.test([at, first.length + next]).verdict === "unclear"
        ? 0
        : one.chance * other.chance,
    ),
  );
  if (process.env.HBENCH_TRIALS) process.stdout.write(`${JSON.stringify({ n, m, p, rate })}\n`);
  expect(rate).toBeLessThanOrEqual(0.05);
  if (n >= 100) expect(rate).toBeGreaterThan(0.035);
});

test("so they do where the score has to be resampled", async () => {
  const { paired } = await verdictRates({ items: 20, metrics: 3, aggregate: "median" }, TRIALS / 4);
  expect(paired).toBeLessThanOrEqual(mostFalse(TRIALS / 4));
});

test.each<Case>([
  { items: 500, lead: 0.05 },
  { items: 100, lead: 0.1 },
])("pairing finds a true lead far more often than standard errors do: %j", async (given) => {
  const { paired, unpaired } = await verdictRates(given);
  expect(paired).toBeGreaterThan(1.5 * unpaired);
  expect(paired).toBeGreaterThan(0.4);
});
