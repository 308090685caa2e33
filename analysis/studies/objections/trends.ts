import {
  byCell,
  COVARIATE_BOUNDS,
  cellsByModel,
  defineStudy,
  mean,
  type Panel,
  perModel,
  postCells,
  type Term,
  termOf,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import {
  centredDates,
  FIRM_RIDGE,
  fitWith,
  labCurves,
  labTrends,
  middleYear,
  perLab,
  WEAK_RIDGE,
} from "../variants/lab-terms.ts";
import { type Refit, recordRange, recordRefits, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

const FEWEST_DATES = 3;

/** For each main lab, one slope among its pre cells and one among its post cells. They meet where `x` is 0. */
function slopesBySide(panel: Panel, x: ArrayLike<number>): Term[] {
  const post = postCells(panel);
  return ["pre", "post"].map((side, isPost) => {
    const covariate = byCell(panel, (cell) => (post[cell] === isPost ? x[cell] : 0));
    return perLab(`${side} trend`, panel, panel.settings.labs.main, covariate);
  });
}

/** A slope in the benchmark's date for each model that has enough distinct ones, centred on the model's own mean. */
function modelTrends(panel: Panel, ridge: number): Term {
  const dates = centredDates(panel);
  const centres = cellsByModel(panel).map((cells) => {
    const own = cells.map((cell) => dates[cell]);
    return new Set(own).size >= FEWEST_DATES ? mean(own) : null;
  });
  const coefficient = byCell(panel, (cell) => dates[cell] - (centres[panel.model[cell]] ?? dates[cell]));
  return perModel("model trend", panel, { coefficient, ridge, bounds: COVARIATE_BOUNDS });
}

export default defineStudy({
  id: "trends",
  title: "Objection 10: smooth trends by lab and by model",
  prefixes: ["objection.trend"],
  run(context): Specified {
    const headline = headlineOf(context);
    const { panel } = headline;
    const add = (variant: string, label: string, ...terms: Term[]): Refit =>
      refitBoth(variant, label, (structure) => fitWith(headline, structure, terms));

    const original = [
      add("linear", "A line for each main lab", labTrends(panel)),
      add("quadratic", "A parabola for each main lab", labTrends(panel), labCurves(panel)),
      add("by-side", "Pre and post lines for each main lab", ...slopesBySide(panel, centredDates(panel))),
      add("model-weak", "A line for each model, weak ridge", modelTrends(panel, WEAK_RIDGE)),
      add("model-firm", "A line for each model, firmer ridge", modelTrends(panel, FIRM_RIDGE)),
    ];

    // Lines in the benchmark's date measure the step at the middle year. Only lines in the gap measure it at release.
    const atRelease = slopesBySide(panel, panel.gap);
    // Small labs count in the contrast too. They need a ridge, as some have fewer cells than terms.
    const labs = termOf(headline.plain.design, "step").labels;
    const everyLab = [labTrends(panel, labs, WEAK_RIDGE), labCurves(panel, labs, WEAK_RIDGE)];
    const sounder = [
      add("at-release", "Pre and post lines that meet at release", ...atRelease),
      add("every-lab", "A parabola for every lab", ...everyLab),
    ];

    context.value("objection.trend.middle_year", middleYear(panel), { label: "The year on which trends are centred" });
    recordRange(context, "objection.trend.all", "beside smooth trends", [...original, ...sounder]);
    recordRange(context, "objection.trend.parabolas", "beside the labs' parabolas", [original[1], sounder[1]]);
    context.table("objection.trend.table", [
      ...recordRefits(context, "objection.trend", original).map((row) => ({ ...row, group: "As Barut ran them" })),
      ...recordRefits(context, "objection.trend", sounder).map((row) => ({ ...row, group: "Our additions" })),
    ]);
    return { specifications: specificationsOf("Smooth trends", original) };
  },
});
