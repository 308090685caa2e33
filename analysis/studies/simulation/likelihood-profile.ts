import {
  type Combination,
  covarianceOf,
  criticalValue,
  type Estimate,
  type Fit,
  fitReplicate,
  range,
  restricted,
  twoSidedP,
} from "eci-report/study";

/** The grid runs this many steps to either side of the estimate, each a quarter of a standard error. */
const STEPS = 18;
const STEP = 0.25;

export interface ProfilePoint {
  value: number;
  /** The rise in the objective over the residual variance. */
  f: number;
}

export interface Profile {
  wald: Estimate;
  /** In order of value. */
  points: ProfilePoint[];
  /** F at zero, its root with the estimate's sign, and its p-value. */
  f: number;
  z: number;
  p: number;
  /** Where F crosses its 95% point; null if that is beyond the grid. */
  low: number | null;
  high: number | null;
}

/** Interpolates in the root of F, which is close to linear. */
function crossing(outward: readonly ProfilePoint[], root: number): number | null {
  const at = outward.findIndex(({ f }) => Math.sqrt(f) >= root);
  if (at < 1) return null;
  const [inner, outer] = [outward[at - 1], outward[at]];
  const share = (root - Math.sqrt(inner.f)) / (Math.sqrt(outer.f) - Math.sqrt(inner.f));
  return inner.value + share * (outer.value - inner.value);
}

/** Holds a combination of the steps at each value of a grid, and at zero, and refits everything else. */
export function profileOf(best: Fit, combination: Combination): Profile {
  const covariance = covarianceOf(best);
  const wald = { value: covariance.value(combination), se: covariance.modelSe(combination) };
  const { variance, edf } = covariance;
  const holdAt = (value: number, from: Fit): ProfilePoint & { fit: Fit } => {
    const fit = fitReplicate(restricted(best.design, combination, value), { from, close: true });
    return { value, f: Math.max(fit.objective - best.objective, 0) / variance, fit };
  };
  const [below, above] = [-1, 1].map((direction) => {
    const walk = [{ value: wald.value, f: 0, fit: best }];
    for (const step of range(STEPS))
      walk.push(holdAt(wald.value + direction * (step + 1) * STEP * wald.se, walk[step].fit));
    return walk;
  });
  const points = [...below.slice(1).reverse(), ...above];
  const nearest = points.reduce((a, b) => (Math.abs(b.value) < Math.abs(a.value) ? b : a));
  const { f } = holdAt(0, nearest.fit);
  const z = Math.sign(wald.value) * Math.sqrt(f);
  // The root of F with 1 and d degrees of freedom is Student's t with d.
  const freedom = best.design.panel.size - edf;
  const root = criticalValue(0.05, freedom);
  return {
    ...{ wald, f, z, p: twoSidedP(z, freedom), low: crossing(below, root), high: crossing(above, root) },
    points: points.map(({ value, f }) => ({ value, f })),
  };
}
