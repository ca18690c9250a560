import { fsum, median } from "d3-array";

/**
 * A computed value without its rounding noise. Otherwise the mean of 0.2 and 0.4 exceeds that of
 * 0.1 and 0.5, and `minmax` or `rank` would stretch the gap over the whole scale.
 */
export function withoutNoise(value: number): number {
  return Number(value.toPrecision(14));
}

/**
 * The step to which each column is rounded. One that holds only the ends of a scale shows no digits,
 * so it is taken to be no coarser than the others usually are.
 */
export function stepsAmong(columns: readonly { values: Float64Array; step: number }[]): number[] {
  const showsDigits = columns.map(({ values }) =>
    values.some((value) => Number.isFinite(value) && ![0, 1, 100].includes(value)),
  );
  const usual = median(columns, ({ step }, at) => (showsDigits[at] ? step : undefined)) ?? Infinity;
  return columns.map(({ step }, at) => (showsDigits[at] ? step : Math.min(step, usual)));
}

/** One value stays exactly as it is. None, or an unknown one, gives NaN. */
export function exactMean(values: readonly number[]): number {
  if (values.length < 2) return values[0] ?? NaN;
  return withoutNoise(exactSum(values.map((value) => value / values.length)));
}

/** `fsum` alone would skip an unknown term, and lose an infinite one. */
export function exactSum(terms: readonly number[]): number {
  return terms.every(Number.isFinite) ? fsum(terms) : terms.reduce((sum, term) => sum + term);
}

/** The unit of the last digit that nearly all of these values need. Unrounded ones get five digits. */
export function roundingStep(values: Float64Array): number {
  const known = values.filter(Number.isFinite);
  const finest = 1e-5 * known.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-300);
  for (let decimals = 0; 10 ** -decimals > finest && decimals < 20; decimals++) {
    const scale = 10 ** decimals;
    const scaled = known.map((value) => value * scale);
    const longer = scaled.filter((value) => Math.abs(value - Math.round(value)) > 1e-6);
    if (longer.length <= 0.1 * known.length) return 10 ** -decimals;
  }
  return Math.min(finest, known.every(Number.isInteger) ? 1 : finest);
}
