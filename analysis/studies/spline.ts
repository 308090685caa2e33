import {
  anchorsOf,
  attempt,
  correlation,
  covarianceOf,
  defineStudy,
  defineTask,
  type Fit,
  FOLDS,
  fit,
  fitsOf,
  fractionalYear,
  median,
  mergedLabs,
  modelDates,
  parameters,
  pick,
  range,
  rss,
  type StudyContext,
  termOf,
  Unavailable,
  unitOf,
} from "eci-report/study";
import { evenGrid } from "./curves/smoother.ts";
import { FOLD_ITERATIONS, KNOT_SHARES, type PinnedForm, pinnedModel } from "./curves/spline-model.ts";
import type { BaseErrors } from "./cv.ts";
import { coldStart, scoreFold, trainingOf } from "./folds/cold-folds.ts";
import { compareForms, type FoldItem } from "./folds/curve-folds.ts";
import { LATER_PARTITIONS, recordOverPartitions } from "./folds/partitions.ts";

const STARTS = 6;
const SPREADS = { loading: 0.01 };
const CURVE_POINTS = 60;
const NAMED_EXTREMES = 2;
const MAIN: PinnedForm = { holder: "model", ridge: null };
const FORMS: (PinnedForm & { name: string })[] = [
  ...[null, 0.01, 0.1, 1].map((ridge) => ({ name: "Each model", holder: "model" as const, ridge })),
  ...[null, 0.1].map((ridge) => ({ name: "Each lab", holder: "lab" as const, ridge })),
  ...[null, 0.1].map((ridge) => ({ ...MAIN, name: "Each model, zero before release", ridge, zeroBefore: true })),
];

const fitFold = defineTask("fit-fold", ({ snapshot, settings, random }) => {
  const { panel } = fitsOf({ snapshot, settings });
  return ({ form, partition, fold }: FoldItem<PinnedForm>) => {
    const training = trainingOf(panel, { partition, fold });
    const { model } = pinnedModel(training, form);
    const { weights, ridges } = training;
    const start = coldStart(model.terms, random("fold", partition, fold), SPREADS);
    return scoreFold(training, attempt(model, { weights, ridges, start, maxIterations: FOLD_ITERATIONS }));
  };
});

export default defineStudy({
  id: "spline",
  title: "Rung 5: one curve in the gap, with a coefficient for each model",
  prefixes: ["spline"],
  needs: ["cv"],
  tasks: [fitFold],
  async run(context) {
    const { panel } = fitsOf(context);
    const whole = trainingOf(panel);
    const { model, curveOf } = pinnedModel(whole, MAIN);
    context.value("spline.knots", KNOT_SHARES.length, { unit: "count", label: "Knots of the spline" });
    context.value("spline.extra_params", panel.models.length + KNOT_SHARES.length - 2, {
      unit: "count",
      label: "Parameters that the curve and its coefficients add",
    });
    const optima = range(STARTS)
      .map((start) => attempt(model, { start: coldStart(model.terms, context.random("start", start), SPREADS) }))
      .filter(({ status }) => status === "converged")
      .sort((a, b) => a.objective - b.objective);
    if (optima.length === 0) {
      throw new Unavailable("From every start the curve grows without limit, so this model has no fit on these data.");
    }
    const best = fit(model, { from: optima[0] });
    context.value("spline.rss", rss(best), { label: "Residual sum of squares with the pinned curve" });
    context.value("spline.starts", STARTS, { unit: "count", label: "Random starts" });
    context.value("spline.starts.best", optima.filter(({ objective }) => objective - best.objective < 2e-6).length, {
      unit: "count",
      label: "Starts that reach the best optimum",
    });
    recordCurve(context, best, curveOf(best));
    recordUnit(context, best);
    recordCoefficients(context, best);
    await crossValidate(context, whole.ridges.capability);
  },
});

function recordCurve({ value, table }: StudyContext, best: Fit, curve: (gap: number) => number): void {
  const { gap, model } = best.design.panel;
  const sorted = gap.toSorted();
  const grid = evenGrid(sorted[0], sorted[sorted.length - 1], CURVE_POINTS);
  table(
    "spline.curve",
    grid.map((at) => ({ gap: at, curve: curve(at) })),
  );
  value("spline.f.minus3", curve(-3), { label: "The pinned curve three years before release" });
  value("spline.f.minus1", curve(-1), { label: "The pinned curve a year before release" });
  value("spline.f.plus7", curve(7), { label: "The pinned curve seven years after release" });

  const [unit, loadings] = [unitOf(best), parameters(best, "loading")];
  const effects = gap.map((at, cell) => Math.abs(unit * loadings[model[cell]] * curve(at)));
  value("spline.effect.median", median(effects), {
    unit: "index",
    label: "Median size of the pinned curve's effect on a cell",
  });
  value("spline.effect.max", effects.toSorted()[effects.length - 1], {
    unit: "index",
    label: "Largest effect of the pinned curve on a cell",
  });
}

/** The anchors' coefficients trade off against their capabilities, so this fit pins its own unit down poorly. */
function recordUnit({ value, settings: { scale } }: StudyContext, best: Fit): void {
  const [low, high] = anchorsOf(best.design.panel);
  const distance = { capability: pick(termOf(best.design, "capability"), high).with(low, -1) };
  const [unit, share] = [unitOf(best), covarianceOf(best).modelSe(distance) / (scale.high.value - scale.low.value)];
  value(
    "spline.unit",
    { value: unit, se: unit * share },
    { unit: "index", label: "Index points for one raw unit of the fit with the pinned curve" },
  );
}

function recordCoefficients({ value, table, unavailable }: StudyContext, best: Fit): void {
  const { panel } = best.design;
  const [unit, labs, dates] = [unitOf(best), mergedLabs(panel), modelDates(panel)];
  const coefficients = parameters(best, "loading").map((loading) => unit * loading);
  const sorted = coefficients.toSorted();
  const extremes = [...sorted.slice(0, NAMED_EXTREMES), ...sorted.slice(-NAMED_EXTREMES)];
  const rows = panel.models.map((model, i) => ({
    ...{ model, lab: labs[i], date: dates[i] },
    ...{ coefficient: coefficients[i], extreme: extremes.includes(coefficients[i]) },
  }));
  table("spline.models", rows);
  value("spline.coefficient.min", Math.min(...coefficients), { unit: "index", label: "Lowest coefficient of a model" });
  value("spline.coefficient.max", Math.max(...coefficients), {
    unit: "index",
    label: "Highest coefficient of a model",
  });
  if (new Set(dates).size < 2) unavailable("spline.corr", "All models have the same date.");
  else
    value("spline.corr.date", correlation(dates.map(fractionalYear), coefficients), {
      label: "Correlation of a model's coefficient with its date",
    });
}

async function crossValidate(context: StudyContext, baseRidge: number): Promise<void> {
  const runs = [
    ...FORMS.map((form) => ({ form, partition: 0 })),
    ...LATER_PARTITIONS.map((partition) => ({ form: MAIN, partition })),
  ];
  const compared = await compareForms(context, fitFold, runs, context.resultOf<BaseErrors>("cv").cold);
  const [sweep, main] = [compared.slice(0, FORMS.length), [compared[0], ...compared.slice(FORMS.length)]];
  context.table(
    "spline.cv",
    FORMS.map(({ name, ridge }, index) => ({ form: name, ridge: ridge ?? baseRidge, ...sweep[index] })),
  );
  context.value("spline.cv.best_change", Math.min(...sweep.map(({ change }) => change)), {
    label: "Best change in held-out squared error among the pinned forms",
  });
  context.value(
    "spline.cv.strongest_ridge.change",
    sweep[FORMS.findLastIndex(({ name }) => name === FORMS[0].name)].change,
    {
      label: "Change in held-out squared error under the strongest ridge on the models' coefficients",
    },
  );
  const record = (key: string, byPartition: number[], label: string): void =>
    recordOverPartitions(context, `spline.cv.${key}`, byPartition, { label: `${label} with the pinned curve` });
  record(
    "rmse",
    main.map(({ rmse }) => rmse),
    "Held-out root mean squared error",
  );
  record(
    "change",
    main.map(({ change }) => change),
    "Change in held-out squared error",
  );
  record(
    "folds_lost",
    main.map(({ folds_won }) => FOLDS - folds_won),
    "Folds predicted no better",
  );
}
