import type { Dataset } from "eci-report/config";
import { benchmarkTypes } from "./benchmark-types.ts";
import published from "./reference-figures.json" with { type: "json" };

type Reference = NonNullable<Dataset["facts"]["reference"]>;
type Figure = Reference["figures"][number];

/** content/pages/reproduction.mdx gives the evidence for each. */
const causes = {
  definition: { label: "another definition" },
  smoother: { label: "another smoother" },
  names: { label: "unmerged lab names" },
  ridge: { label: "another ridge" },
  folds: { label: "another deal of the folds" },
  "raw-rows": { label: "no raw rows in our input", ofReconstruction: true },
  dates: { label: "reconstructed dates and labs", ofReconstruction: true },
  index: { label: "a later published index", ofReconstruction: true },
  valley: { label: "a poorly determined optimum" },
  starts: { label: "other random starts" },
  rounded: { label: "a round figure in the original" },
  replicates: { label: "fewer replicates in this build" },
} satisfies Reference["causes"];

type Note = Pick<Figure, "ours" | "isBound" | "check"> & { cause?: keyof typeof causes };

/** By the published figure's key. */
const notes: Record<string, Note> = {
  "cv.base.sse": { cause: "folds", check: "deals.base.sse" },
  "data.pre_pct": { cause: "definition", check: "data.negative_gap_pct" },
  "scale.score_per_eci.google": { cause: "rounded" },
  "base.published.correlation": { cause: "index" },
  "base.published.median_diff": { cause: "index" },
  "resid.pooled.max_abs": { isBound: true },
  "resid.lab.google": { cause: "names", check: "resid.name.shift" },
  "resid.google2026.peak": { ours: "resid.peak", cause: "names", check: "resid.name.peak" },
  "resid.google2026.peak_gap": { ours: "resid.peak.gap", cause: "rounded" },
  "step.lab.others.max_abs_z": { isBound: true },
  "step.lab.cv.change": { cause: "folds", check: "deals.steps.change" },
  "step.lab.google.cv_ridge": { ours: "step.lab.cv.focus" },
  "step.labyear.identified": { cause: "dates" },
  "step.labyear.cv.max_abs": { isBound: true, cause: "ridge", check: "step.labyear.cv.next.max_abs" },
  "step.labyear.anthropic2024.z": {
    ours: "step.labyear.anthropic-2024.z",
    cause: "definition",
    check: "step.labyear.anthropic-2024",
  },
  "step.labyear.google2026.z": {
    ours: "step.labyear.google-deepmind-2026.z",
    cause: "definition",
    check: "step.labyear.google-deepmind-2026",
  },
  "step.labyear.google2025.z": {
    ours: "step.labyear.google-deepmind-2025.z",
    cause: "definition",
    check: "step.labyear.google-deepmind-2025",
  },
  "drift.cv.change": { cause: "folds", check: "deals.drift.change" },
  "drift.cv.change_pct": { cause: "folds", check: "deals.drift.change_pct" },
  "drift.kappa.openbookqa": { cause: "dates" },
  "ceiling.old.max_eci": { cause: "definition", check: "ceiling.old.shown.max_eci" },
  "bend.reps.parametric": { cause: "replicates" },
  "bend.reps.wild": { cause: "replicates" },
  "bend.reps.effect": { cause: "replicates" },
  "bend.m": { cause: "raw-rows" },
  "bend.effect_1y": { cause: "raw-rows" },
  "bend.variants.count": { cause: "raw-rows" },
  "bend.variants.m_min": { cause: "raw-rows" },
  "bend.variants.m_max": { cause: "raw-rows" },
  "bend.variants.location_ridge.m": { cause: "raw-rows" },
  "bend.lab.min": { cause: "raw-rows" },
  "bend.kink.t.minus1": { cause: "raw-rows" },
  "bend.kink.t.zero": { cause: "raw-rows" },
  "spline.effect.median": { cause: "valley" },
  "spline.effect.max": { cause: "valley" },
  "spline.cv.rmse": { cause: "folds" },
  "nuclear.lab.cv.gain_pct": { cause: "definition", check: "nuclear.lab.cv.rmse_gain_pct" },
  "nuclear.lab.f.minus3": { cause: "ridge", check: "nuclear.reference.f.minus3" },
  "nuclear.lab.f.plus2": { cause: "ridge", check: "nuclear.reference.f.plus2" },
  "nuclear.lab.f.plus7": { cause: "ridge", check: "nuclear.reference.f.plus7" },
  "nuclear.model.optima.min": { cause: "starts", check: "nuclear.again.optima.min" },
  "nuclear.model.optima.max": { cause: "starts", check: "nuclear.again.optima.max" },
  "nuclear.model.max_eci_shift": { cause: "ridge", check: "nuclear.again.reference.max_eci_shift" },
  "search.p.min": { ours: "search.p.original.min" },
  "search.p.max": { ours: "search.p.original.max" },
  "placebo.pre.google_models": { cause: "rounded" },
  "agentic.tool_using.contrast_share": { cause: "rounded" },
  "profile.peak_gap": { cause: "smoother", check: "profile.peak_gap.narrow" },
};

/** The published keys whose counterparts here are about the lab under test, whichever that is. */
const OF_FOCUS =
  /^(scale\.score_per_eci|resid\.google|step\.(google|lobo|lab\.others)|(step|drift)\.(contrast|others|lab\.google\.(z|cv_ridge))|contrast|resample|search|placebo|profile|agentic\.(tool_using|strict)|inject)/;

/** The figures printed in Emre Barut's "Every model we fitted, from the simplest up" (2026), with our notes on them. */
export const reference: Reference = {
  snapshot: "2026-09-29",
  focus: "Google",
  benchmarks: Object.keys(benchmarkTypes),
  figures: (published as Figure[]).map((figure) => ({
    ...figure,
    ...(OF_FOCUS.test(figure.key) && { ofFocus: true }),
    ...notes[figure.key],
  })),
  causes,
};
