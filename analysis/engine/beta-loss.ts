import digamma from "@stdlib/math-base-special-digamma";
import gammaln from "@stdlib/math-base-special-gammaln";
import trigamma from "@stdlib/math-base-special-trigamma";
import { SLOTS } from "./design.ts";
import type { Workspace } from "./workspace.ts";

// The score is Beta(μk, (1 − μ)k), with μ the fitted score and log k the precision slot. The derivatives are those of
// Ferrari and Cribari-Neto (2004), "Beta regression for modelling rates and proportions", taken in log k.

const PRECISION = SLOTS.indexOf("precision");

/** Minus the weighted log-likelihood. Leaves its derivatives in the fitted score and in the precision. */
export function betaLoss({ layout, values, pulls, fitted, scores, weights, lossSlope }: Workspace): number {
  const row = PRECISION * layout.paddedCells;
  let loss = 0;
  for (let cell = 0; cell < layout.design.panel.size; cell++) {
    const k = Math.exp(values[row + cell]);
    const [a, b] = [fitted[cell] * k, (1 - fitted[cell]) * k];
    const [logScore, logRest] = [Math.log(scores[cell]), Math.log1p(-scores[cell])];
    const [onA, onB] = [digamma(a) - logScore, digamma(b) - logRest];
    loss += weights[cell] * (gammaln(a) + gammaln(b) - gammaln(k) - (a - 1) * logScore - (b - 1) * logRest);
    lossSlope[cell] = weights[cell] * k * (onA - onB);
    pulls[row + cell] = weights[cell] * (a * onA + b * onB - k * digamma(k));
  }
  return loss;
}

/** The second derivatives at the point last given to `betaLoss`: exact, or else their expectation. */
export function betaCurvature(workspace: Workspace, exact: boolean): void {
  const { layout, values, pulls, fitted, weights, lossSlope, lossCurvature, lossCross, precisionCurvature } = workspace;
  const row = PRECISION * layout.paddedCells;
  for (let cell = 0; cell < layout.design.panel.size; cell++) {
    const k = Math.exp(values[row + cell]);
    const [a, b] = [fitted[cell] * k, (1 - fitted[cell]) * k];
    const [inA, inB] = [trigamma(a), trigamma(b)];
    lossCurvature[cell] = weights[cell] * k * k * (inA + inB);
    lossCross[cell] = weights[cell] * k * (a * inA - b * inB) + (exact ? lossSlope[cell] : 0);
    precisionCurvature[cell] =
      weights[cell] * (a * a * inA + b * b * inB - k * k * trigamma(k)) + (exact ? pulls[row + cell] : 0);
  }
}
