import {
  covarianceOf,
  defineStudy,
  type Effect,
  fit,
  type Row,
  rss,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  selector,
  stepModel,
  Unavailable,
} from "eci-report/study";
import { type Headline, headlineOf } from "../steps/headline.ts";
import { labCurves, labTrends, withoutFocusStep } from "../variants/lab-terms.ts";
import { orReason } from "../variants/refits.ts";

/** What the focus lab has beside its line. The two middle rivals cost one parameter each. */
const SHAPES = [
  { name: "neither", label: "Line only", hasStep: false, hasCurve: false },
  { name: "step", label: "Line and step", hasStep: true, hasCurve: false },
  { name: "curve", label: "Parabola", hasStep: false, hasCurve: true },
  { name: "both", label: "Parabola and step", hasStep: true, hasCurve: true },
];

const COEFFICIENTS = ["step", "trend", "curvature"] as const;

type Coefficients = Record<(typeof COEFFICIENTS)[number], Effect | null>;

function fitShape(
  headline: Headline,
  structure: Structure,
  { hasStep, hasCurve }: (typeof SHAPES)[number],
  othersCurve: boolean,
): Coefficients & { rss: number } {
  const { panel } = headline;
  const { focus, labs } = panel.settings;
  const curved = labs.main.filter((lab) => (lab === focus ? hasCurve : othersCurve));
  const extra = [labTrends(panel), labCurves(panel, curved)];
  const model = hasStep ? stepModel(panel, { structure, extra }) : withoutFocusStep(panel, structure, extra);
  const fitted = fit(model, { from: headline[structure] });
  const [step, trend, curvature] = COEFFICIENTS.map((term) => {
    const weights = selector(fitted, term, focus);
    return weights && covarianceOf(fitted).effect(weights);
  });
  return { rss: rss(fitted), step, trend, curvature };
}

export default defineStudy({
  id: "step-or-curve",
  title: "Objection 10: a step against a parabola",
  prefixes: ["objection.step-curve"],
  run(context) {
    const headline = headlineOf(context);
    const rows: Row[] = [];
    const margins: number[] = [];
    for (const structure of STRUCTURES) {
      const where = STRUCTURE_NAMES[structure];
      for (const othersCurve of [false, true]) {
        const group = `${where}; ${othersCurve ? "parabolas" : "lines"} for the other main labs`;
        const fits = SHAPES.map((shape) => orReason(() => fitShape(headline, structure, shape, othersCurve)));
        for (const [index, outcome] of fits.entries()) {
          const [found, note] = "reason" in outcome ? [null, outcome.reason] : [outcome, null];
          const columns = COEFFICIENTS.flatMap((term) => [
            [term, found?.[term]?.value ?? null],
            [`${term}_se`, found?.[term]?.se ?? null],
          ]);
          rows.push({
            group,
            shape: SHAPES[index].label,
            rss: found?.rss ?? null,
            ...Object.fromEntries(columns),
            note,
          });
        }
        const [, step, curve] = fits;
        if ("reason" in step || "reason" in curve) continue;
        // In units of the residual variance the margin is a difference of deviances, which can be judged.
        margins.push((step.rss - curve.rss) / covarianceOf(headline[structure]).variance);
      }
    }
    if (margins.length === 0) throw new Unavailable("The focus lab has too few cells to fit both a step and a curve.");
    context.table("objection.step-curve.table", rows);
    const label = "fall in the sum of squares from a step to a parabola, in residual variances";
    context.value("objection.step-curve.margin.min", Math.min(...margins), { label: `The smallest ${label}` });
    context.value("objection.step-curve.margin.max", Math.max(...margins), { label: `The largest ${label}` });
  },
});
