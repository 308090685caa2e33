import type { Combination, Penalty } from "../engine/design.ts";
import type { Fit } from "./fit.ts";
import { covarianceOf } from "./inference/covariance.ts";
import { type Model, termOf } from "./models.ts";
import { anchorsOf } from "./panel.ts";
import { perBenchmark } from "./terms.ts";

const RESTRICTION_WEIGHT = 1e8;
/** The original's prior on a benchmark's precision k, which is not Epoch's: log k is normal with this mean and a variance of 1. */
const PRIOR_LOG_PRECISION = Math.log(20);
/** Far outside the prior. They matter only for a benchmark with so few cells that its curve can pass through them all. */
const LOG_PRECISION_BOUNDS = [-3, 9] as const;

function withPenalties(model: Model, name: string, penalties: Penalty[]): Model {
  return { ...model, name, penalties: [...(model.penalties ?? []), ...penalties] };
}

/**
 * The model with a combination of its steps (or of any terms but the capabilities) held at a value in index points.
 * The unit depends on the anchors' capabilities, so unit × combination = value is not linear; divided by the unit it is,
 * and the solver need not creep along a curved valley. At the optimum the penalty adds under 1e-7 to the objective.
 */
export function restricted(model: Model, combination: Combination, value: number): Model {
  const { low, high } = model.panel.settings.scale;
  const capability = new Float64Array(model.panel.models.length);
  const [lowAt, highAt] = anchorsOf(model.panel);
  capability[lowAt] = value / (high.value - low.value);
  capability[highAt] = -capability[lowAt];
  const penalty = { weight: RESTRICTION_WEIGHT, combination: { ...combination, capability } };
  return withPenalties(model, `restricted ${model.name}`, [penalty]);
}

/** The model without any ridge. Mean difficulty 0, and mean drift 0, then fix what the ridges fixed. */
export function withoutRidges(model: Model): Model {
  const gauges = ["difficulty", "drift"]
    .filter((name) => model.terms.some((term) => term.name === name))
    .map((name) => {
      const { length } = termOf(model, name).labels;
      return { weight: 1, combination: { [name]: new Float64Array(length).fill(1 / length) } };
    });
  const terms = model.terms.map((term) => ({ ...term, ridge: 0 }));
  return withPenalties({ ...model, terms }, `${model.name} without ridges`, gauges);
}

/**
 * A least-squares fit's model under the Beta likelihood, with a `precision` for each benchmark. Its ridges are divided
 * by the residual variance, which makes them the same priors as before.
 */
export function withBetaLikelihood(squares: Fit): Model {
  const { design } = squares;
  const { variance } = covarianceOf(squares);
  const prior = { ridge: 1, centre: PRIOR_LOG_PRECISION, start: PRIOR_LOG_PRECISION, bounds: LOG_PRECISION_BOUNDS };
  const terms = [
    ...design.terms.map((term) => ({ ...term, ridge: (squares.ridges[term.name] ?? term.ridge) / variance })),
    perBenchmark("precision", design.panel, { slot: "precision", ...prior }),
  ];
  return { ...design, name: `${design.name} under the Beta likelihood`, terms, loss: "beta" };
}
