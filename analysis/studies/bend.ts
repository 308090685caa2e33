import { covarianceOf, defineStudy, type Fit, fit, fitsOf, type StudyContext } from "eci-report/study";
import {
  bendAt,
  fitScales,
  gainOf,
  hasSelection,
  KINKS,
  nullModel,
  signedRootOf,
  slopeOf,
  TAUS,
  tuneRidges,
  withBend,
} from "./curves/bend-model.ts";

/** What the simulations and the variants hold fixed, and what they are compared with. */
export interface BendFit {
  eraRidge: number;
  tau: number;
  /** The largest signed root of T over the saturation scales, and the largest T. */
  statistic: number;
  gain: number;
  /** T at each of the kinks. */
  profile: number[];
}

export default defineStudy({
  id: "bend",
  title: "Rung 4: a bend in the gap that all labs share",
  prefixes: ["bend"],
  async run(context): Promise<BendFit> {
    const { value } = context;
    const { panel } = fitsOf(context);
    const tuned = tuneRidges(nullModel(panel, { eraRidge: 1 }), { era: 1 });
    const eraRidge = Math.max(Math.round(100 * tuned.ridges.era) / 100, 0.01);
    const flat = fit(nullModel(panel, { eraRidge }), { from: tuned });
    const { fits, best } = fitScales(flat);
    const [tau, slope] = [TAUS[best], slopeOf(fits[best])];
    const [statistic, gain] = [Math.max(...fits.map((bent) => signedRootOf(bent, flat))), gainOf(fits[best], flat)];

    value("bend.era_ridge", eraRidge, { label: "Ridge on the models' era slopes, tuned without a bend" });
    value("bend.tau", tau, { label: "Saturation scale that fits best, in years" });
    value("bend.m", slope, { unit: "index/year", label: "Slope of the shared bend at release" });
    value("bend.effect_1y", slope * bendAt(1, { tau, kink: 0 }), { unit: "index", label: "The bend after one year" });
    value("bend.t", gain, { label: "T at the saturation scale that fits best" });
    value("bend.s", statistic, { label: "Largest signed root of T over the saturation scales" });
    context.table(
      "bend.scales",
      fits.map((bent, index) => ({ tau: TAUS[index], m: slopeOf(bent), t: gainOf(bent, flat) })),
    );
    recordSelection(context, fits[best]);
    return { eraRidge, tau, statistic, gain, profile: recordProfile(context, flat, tau) };
  },
});

function recordSelection({ value, unavailable }: StudyContext, bent: Fit): void {
  if (!hasSelection(bent.design.panel)) {
    unavailable("bend.selection", "The input has one score a cell, so it does not show which are the best of several.");
    return;
  }
  value("bend.selection", covarianceOf(bent).effect({ selection: [1] }), {
    unit: "index",
    label: "Gain from taking the best of several results, for each unit of the expected maximum of normal draws",
  });
}

function recordProfile({ value, table }: StudyContext, flat: Fit, tau: number): number[] {
  const rows = KINKS.map((kink) => {
    const bent = fit(withBend(flat.design, { tau, kink }), { from: flat });
    return { kink, m: slopeOf(bent), t: gainOf(bent, flat) };
  });
  const profile = rows.map(({ t }) => t);
  const best = rows[profile.indexOf(Math.max(...profile))];
  table("bend.kinks", rows);
  value("bend.kink.best", best.kink, { label: "Kink with the largest T, in years after the benchmark's release" });
  value("bend.kink.t.best", best.t, { label: "T at that kink" });
  value("bend.kink.t.zero", profile[KINKS.indexOf(0)], { label: "T with the kink at release" });
  value("bend.kink.t.minus1", profile[KINKS.indexOf(-1)], { label: "T with the kink a year before release" });
  return profile;
}
