import { type Fit, fit } from "../fit.ts";
import { affinityModel, atSpreads, type Spreads } from "./model.ts";
import { estimateSpreads, type SpreadEstimate } from "./spreads.ts";

/** Rung 6, with what it was built on. */
export interface AffinityFit extends SpreadEstimate {
  /** The fit without affinities, whose slopes, unit and fitted scores stay frozen. */
  parent: Fit;
  fit: Fit;
}

export interface AffinityOptions {
  /** Whether a part of each affinity fades as the lab's models succeed each other. */
  fading?: boolean;
  /** Spreads to hold at these values. The others are estimated. */
  spreads?: Partial<Spreads>;
}

/** Adds noise by score, drifts and affinities to a fit: that of rung 1, or the base fit where there are no steps. */
export function fitAffinities(parent: Fit, { fading, spreads }: AffinityOptions = {}): AffinityFit {
  const model = affinityModel(parent, { fading });
  const estimate = estimateSpreads(parent, model, spreads);
  const options = { from: parent, scores: parent.scores, ...atSpreads(parent, estimate.spreads) };
  return { parent, ...estimate, fit: fit(model, options) };
}
