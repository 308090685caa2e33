import {
  byCell,
  clipScore,
  clusterSigns,
  contrastOf,
  contrastWeights,
  covarianceOf,
  type Draws,
  type Estimate,
  fit,
  fitReplicate,
  type Simulated,
  type Structure,
  simulatedP,
} from "eci-report/study";
import type { Headline } from "../steps/headline.ts";
import { DESIGNS, WORLDS } from "./worlds.ts";

/** What is planted, and what is fitted to it. */
export interface Injection {
  world: keyof typeof WORLDS;
  design: keyof typeof DESIGNS;
  /** Residuals understate the noise, as the fit has used some up. This inflates them, and keeps scores in range. */
  inflated?: boolean;
}

/** Returns what simulates one data set of a world and gives the design's contrast in it. */
export function prepareInjection(
  headline: Headline,
  structure: Structure,
  { world, design, inflated }: Injection,
): (random: Draws) => Estimate {
  const { panel } = headline;
  const { means, source, residuals } = WORLDS[world].build(headline, structure);
  const model = DESIGNS[design].build(headline, structure);
  const centre = fitReplicate(model, { scores: means, from: source });
  const inflation = Math.sqrt(panel.size / (panel.size - covarianceOf(source).edf));
  return (random) => {
    const signs = clusterSigns(panel, random);
    const scores = byCell(panel, (cell) => {
      const noise = signs[cell] * residuals[cell];
      return inflated ? clipScore(means[cell] + inflation * noise) : means[cell] + noise;
    });
    const refitted = fitReplicate(model, { scores, from: centre, guide: centre });
    const [covariance, weights] = [covarianceOf(refitted), contrastWeights(refitted)];
    return { value: covariance.value(weights), se: covariance.modelSe(weights) };
  };
}

/** The contrast that a design finds in the data themselves. */
export function realContrast(headline: Headline, structure: Structure, design: Injection["design"]): number {
  return contrastOf(fit(DESIGNS[design].build(headline, structure), { from: headline[structure] })).contrast.value;
}

/** The chance in a world of a contrast at or below the real one, and of one above it. */
export function tailsOf(draws: readonly Estimate[], real: number): { low: Simulated; high: Simulated } {
  const below = draws.filter(({ value }) => value <= real).length;
  return { low: simulatedP(below, draws.length), high: simulatedP(draws.length - below, draws.length) };
}
