import {
  byCell,
  clipScore,
  clusterSigns,
  covarianceOf,
  type Draws,
  defineTask,
  type Fit,
  fit,
  fitReplicate,
  fitsOf,
  mean,
  residuals,
  sum,
} from "eci-report/study";
import { gainOf, KINKS, nullModel, type Shape, signedRootOf, slopeOf, TAUS, withBend } from "./bend-model.ts";
import { cellsByBenchmark } from "./trends.ts";

/** `parametric` and `wild` draw from the fit without a bend, and `effect` draws parametrically from the fitted bend. */
export type Scheme = "parametric" | "wild" | "effect";

export interface BendReplicate {
  /** The largest signed root of T over the saturation scales, and the largest T. */
  statistic: number;
  gain: number;
  /** At the reported saturation scale: the slope with the kink at release, and T at each kink. */
  slope: number;
  profile: number[];
}

const MIN_BINOMIAL_VARIANCE = 0.01;
/** Each benchmark's dispersion is shrunk as if it had this many more cells at the overall mean. */
const PRIOR_CELLS = 10;

/** Residuals are smaller than errors by the share of the data that the fit used up. */
function inflationOf(source: Fit): number {
  const { size } = source.design.panel;
  return size / (size - covarianceOf(source).edf);
}

/** Normal noise whose variance follows the binomial's, with a dispersion for each benchmark. */
function parametricScores(source: Fit): (random: Draws) => Float64Array {
  const { panel } = source.design;
  const variances = source.fitted.map((score) => Math.max(score * (1 - score), MIN_BINOMIAL_VARIANCE));
  const pearson = residuals(source).map((error, cell) => error ** 2 / variances[cell]);
  const [prior, inflation] = [PRIOR_CELLS * mean(pearson), inflationOf(source)];
  const dispersions = cellsByBenchmark(panel).map(
    (cells) => (sum(cells.map((cell) => pearson[cell])) + prior) / (cells.length + PRIOR_CELLS),
  );
  const spreads = variances.map((variance, cell) =>
    Math.sqrt(dispersions[panel.benchmark[cell]] * variance * inflation),
  );
  return (random) =>
    byCell(panel, (cell) => clipScore(source.fitted[cell] + spreads[cell] * random.normal(panel.cellKeys[cell])));
}

function inflatedWildScores(source: Fit): (random: Draws) => Float64Array {
  const { panel } = source.design;
  const scale = Math.sqrt(inflationOf(source));
  const errors = residuals(source).map((error) => scale * error);
  return (random) => {
    const signs = clusterSigns(panel, random);
    return byCell(panel, (cell) => clipScore(source.fitted[cell] + signs[cell] * errors[cell]));
  };
}

/** Each replicate refits the model without a bend, then every saturation scale and every other kink. */
export const replicateBend = defineTask(
  "replicate-bend",
  ({ snapshot, settings, random }, { scheme, eraRidge, tau }: { scheme: Scheme; eraRidge: number; tau: number }) => {
    const model = nullModel(fitsOf({ snapshot, settings }).panel, { eraRidge });
    const observed = fit(model);
    const source = scheme === "effect" ? fit(withBend(model, { tau, kink: 0 }), { from: observed }) : observed;
    const drawScores = scheme === "wild" ? inflatedWildScores(source) : parametricScores(source);

    const shapes: Shape[] = [
      ...TAUS.map((scale) => ({ tau: scale, kink: 0 })),
      ...KINKS.filter((kink) => kink !== 0).map((kink) => ({ tau, kink })),
    ];
    const bends = shapes.map((shape) => withBend(model, shape));
    // Replicates scatter round the source's fitted scores, so the fit to those is the nearest start. It removes the bend
    // from a model that has one, which lets one factorisation serve every shape.
    const ridges = { bend: Infinity };
    const centre = fit(bends[0], { scores: source.fitted, ridges, from: observed });
    const kinks = KINKS.map((kink) => shapes.findIndex((shape) => shape.tau === tau && shape.kink === kink));

    return (replicate: number): BendReplicate => {
      const scores = drawScores(random(scheme, replicate));
      const flat = fitReplicate(bends[0], { scores, ridges, from: centre, guide: centre });
      const fits = bends.map((bend) => fitReplicate(bend, { scores, from: flat, guide: flat, close: true }));
      const scales = fits.slice(0, TAUS.length);
      return {
        statistic: Math.max(...scales.map((bent) => signedRootOf(bent, flat))),
        gain: Math.max(...scales.map((bent) => gainOf(bent, flat))),
        slope: slopeOf(scales[TAUS.indexOf(tau)]),
        profile: kinks.map((index) => gainOf(fits[index], flat)),
      };
    };
  },
);
