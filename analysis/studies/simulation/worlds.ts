import {
  byCell,
  type Fit,
  fit,
  logistic,
  logit,
  type Model,
  mean,
  parameters,
  range,
  residuals,
  type Structure,
  stepModel,
  termOf,
  Unavailable,
} from "eci-report/study";
import type { Headline } from "../steps/headline.ts";
import { cellLabs, labBenchmarks, labCurves, labTrends, WEAK_RIDGE, withoutFocusStep } from "../variants/lab-terms.ts";

/** A hump rises from release to this gap, in years, and then falls for as long as its world says. */
const HUMP_PEAK = 0.9;

/** Scores as they would be if one account of the focus lab were the truth, with the fit that lends its residuals. */
export interface World {
  means: Float64Array;
  source: Fit;
  residuals: Float64Array;
}

function worldOf(source: Fit, means: Float64Array = source.fitted): World {
  return { means, source, residuals: residuals(source) };
}

/** The headline fit with the focus lab's step replaced by a triangle of the same mean over the lab's post cells. */
function humpWorld(headline: Fit, fall: number): World {
  const { panel } = headline.design;
  const { focus } = panel.settings;
  const labs = cellLabs(panel);
  const triangle = (gap: number): number => Math.max(0, Math.min(gap / HUMP_PEAK, 1 - (gap - HUMP_PEAK) / fall));
  const hasStep = (cell: number): boolean => labs[cell] === focus && panel.gap[cell] > 0;
  const level = mean(range(panel.size).flatMap((cell) => (hasStep(cell) ? triangle(panel.gap[cell]) : [])));
  if (!(level > 0)) throw new Unavailable(`${focus} has no cells at the gaps where the hump would lie.`);
  const step = parameters(headline, "step")[termOf(headline.design, "step").labels.indexOf(focus)];
  const slopes = parameters(headline, "slope");
  const means = byCell(panel, (cell) => {
    if (!hasStep(cell)) return headline.fitted[cell];
    const change = step * (triangle(panel.gap[cell]) / level - 1);
    return logistic(logit(headline.fitted[cell]) + slopes[panel.benchmark[cell]] * change);
  });
  return worldOf(headline, means);
}

function curveWorld(headline: Headline, structure: Structure): World {
  const { panel } = headline;
  const model = withoutFocusStep(panel, structure, [labTrends(panel), labCurves(panel)]);
  return worldOf(fit(model, { from: headline[structure] }));
}

export const WORLDS = {
  step: { label: "A step", build: (headline, structure) => worldOf(headline[structure]) },
  curve: { label: "A parabola, no step", build: curveWorld },
  hump: { label: "A narrow hump", build: (headline, structure) => humpWorld(headline[structure], 0.9) },
  "wide-hump": { label: "A wide hump", build: (headline, structure) => humpWorld(headline[structure], 2) },
} satisfies Record<string, { label: string; build(headline: Headline, structure: Structure): World }>;

export const DESIGNS = {
  step: { label: "Steps alone", build: ({ panel }, structure) => stepModel(panel, { structure }) },
  quadratic: {
    label: "With parabolas",
    build: ({ panel }, structure) => stepModel(panel, { structure, extra: [labTrends(panel), labCurves(panel)] }),
  },
  "same-benchmark": {
    label: "Same benchmark",
    build: ({ panel }, structure) => stepModel(panel, { structure, extra: [labBenchmarks(panel, WEAK_RIDGE)] }),
  },
} satisfies Record<string, { label: string; build(headline: Headline, structure: Structure): Model }>;
