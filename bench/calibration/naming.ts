import {
  type AffinityFit,
  affinityOwners,
  baseModel,
  type Cell,
  contrastOf,
  criticalValue,
  draws,
  type Estimate,
  type Fit,
  fit,
  fitAffinities,
  headlineFit,
  indexOf,
  logistic,
  logit,
  NamingEvidence,
  noiseVariances,
  panelOf,
  parameters,
  predictWith,
  type Settings,
  standardDeviation,
  standingOf,
  stepWeights,
} from "eci-report/study";
import { type AffinityKind, drawAffinities } from "../../analysis/data/sample/affinities.ts";

const LEVEL = 0.05;

export interface Measured extends Estimate {
  covers: boolean;
  /** Whether the focus lab's z passes the usual threshold. */
  looksClear: boolean;
}

/** What the report would say of one simulated leaderboard. */
export interface NamingTrial {
  first: Measured;
  sixth: Measured;
  fading?: Measured;
  spread: number;
  /** Whether some eligible lab's z on rung 1 passes the usual threshold. */
  firstPicksSome: boolean;
  namesSome: boolean;
  namesFocus: boolean;
}

export interface AffinityWorld {
  /** The focus lab's, in index points. No other lab has one. */
  step: number;
  affinity: number;
  kind: AffinityKind;
}

/** Index points for one raw unit, in a world with this fit's capabilities and drifts: what the anchors give there. */
function ownUnit(parent: Fit, fitted: Fit): number {
  const zeros = Object.fromEntries(["step", "affinity"].map((term) => [term, parameters(fitted, term).fill(0)]));
  const exact = fit(parent.design, { from: parent, scores: predictWith(fitted, zeros) });
  return standardDeviation(indexOf(exact)) / standardDeviation(parameters(fitted, "capability"));
}

/** A leaderboard's own cells, dates, capabilities, curves and drifts, with new affinities and new noise. */
export function redraw({ parent, fit: fitted, spreads }: AffinityFit, world: AffinityWorld, seed: number): Cell[] {
  const { panel } = parent.design;
  const [owners, slopes, unit] = [affinityOwners(panel), parameters(fitted, "slope"), ownUnit(parent, fitted)];
  const encounters = panel.cells.map(({ benchmark }, cell) => {
    const model = panel.model[cell];
    return { pair: `${owners[model]}\n${benchmark}`, model, time: panel.gap[cell] };
  });
  const affinities = drawAffinities(encounters, world.kind, draws(seed, "affinities"));
  const means = predictWith(fitted, {
    step: Array.from(stepWeights(fitted).step, (own) => (own * world.step) / unit),
    affinity: parameters(fitted, "affinity").fill(0),
  }).map((mean, cell) =>
    logistic(logit(mean) + (slopes[panel.benchmark[cell]] * world.affinity * affinities[cell]) / unit),
  );
  const [variances, noise] = [noiseVariances({ ...parent, fitted: means }, spreads), draws(seed, "noise")];
  return panel.cells.map((cell, k) => ({
    ...cell,
    score: means[k] + Math.sqrt(variances[k]) * noise.normal(panel.cellKeys[k]),
  }));
}

/** Runs the whole method on cells in which the focus lab's true step is known. */
export function tryNaming(
  cells: Cell[],
  settings: Settings,
  step: number,
  { shuffles, fading = false }: { shuffles?: number; fading?: boolean } = {},
): NamingTrial {
  const panel = panelOf(cells, settings);
  const parent = headlineFit(panel, "plain", fit(baseModel(panel)));
  const rung = fitAffinities(parent);
  const evidence = new NamingEvidence(rung, { shuffles });
  const named = evidence.eligible.filter((lab) => standingOf(evidence.of(lab), settings) === "named");
  const measure = (fitted: Fit, lab = settings.focus): Measured => {
    const { value, se } = contrastOf(fitted, lab).contrast;
    const reach = criticalValue(LEVEL) * se;
    return { value, se, covers: Math.abs(value - step) <= reach, looksClear: Math.abs(value) >= reach };
  };
  return {
    first: measure(parent),
    sixth: measure(rung.fit),
    fading: fading ? measure(fitAffinities(parent, { fading }).fit) : undefined,
    spread: rung.spreads.affinity,
    firstPicksSome: evidence.eligible.some((lab) => measure(parent, lab).looksClear),
    namesSome: named.length > 0,
    namesFocus: named.includes(settings.focus),
  };
}
