import {
  anchorsOf,
  atBounds,
  contrastOf,
  covarianceOf,
  defineStudy,
  type Fit,
  fit,
  median,
  modelDates,
  parameters,
  type Row,
  rss,
  type Structure,
  Unavailable,
  unitOf,
  withoutRidges,
  yearsBetween,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { recordRange, recordRefits, refitBoth, refitRows, rowsByStructure } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

function describeFit(fitted: Fit): Row {
  return { rss: rss(fitted), edf: covarianceOf(fitted).edf, at_bounds: atBounds(fitted).length, unit: unitOf(fitted) };
}

/**
 * The factor on every effect in index points if the median drift is held at zero instead of the mean. Taking δ off all
 * drifts and adding δ × its date to each capability changes no fitted score, but it moves the anchors apart.
 */
function medianGaugeFactor(free: Fit): number {
  const { panel } = free.design;
  const [low, high] = anchorsOf(panel);
  const [capability, dates] = [parameters(free, "capability"), modelDates(panel)];
  const span = capability[high] - capability[low];
  const regauged = span + median(parameters(free, "drift")) * yearsBetween(dates[low], dates[high]);
  if (regauged <= 0) throw new Unavailable("With the median drift at zero, the two anchors change places.");
  return span / regauged;
}

export default defineStudy({
  id: "ridges",
  title: "Objection 1: the fit without ridges",
  prefixes: ["objection.ridges"],
  async run(context): Promise<Specified> {
    const headline = headlineOf(context);
    const free: Partial<Record<Structure, Fit>> = {};
    const ridged = refitBoth("headline", "With ridges", (structure) => headline[structure], describeFit);
    const unridged = refitBoth(
      "none",
      "No ridges",
      (structure) => {
        free[structure] = fit(withoutRidges(headline[structure].design), { from: headline[structure] });
        return free[structure];
      },
      describeFit,
    );
    recordRefits(context, "objection.ridges", [unridged]);
    recordRange(context, "objection.ridges.range", "without ridges", [unridged]);
    context.table("objection.ridges.table", rowsByStructure(refitRows([ridged, unridged])));

    await context.part("objection.ridges.median-gauge", () => {
      if (!free.drift) throw new Unavailable("The fit with drift and no ridges does not converge on these data.");
      const { value, se } = contrastOf(free.drift).contrast;
      const factor = medianGaugeFactor(free.drift);
      context.value(
        "objection.ridges.median-gauge.contrast",
        { value: factor * value, se: factor * se },
        { unit: "index", label: "The contrast with drift and no ridges, with the median drift held at zero" },
      );
    });
    return { specifications: specificationsOf("Structure", [unridged]) };
  },
});
