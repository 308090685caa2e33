import {
  attempt,
  correlation,
  defineStudy,
  defineTask,
  type Fit,
  FOLDS,
  fit,
  fractionalYear,
  median,
  mergedLabs,
  modelDates,
  panelOf,
  parameters,
  range,
  rss,
  type StudyContext,
  Unavailable,
  unitOf,
} from "eci-report/study";
import type { BaseErrors } from "./cv.ts";
import { coldStart, scoreFold, trainingOf } from "./shared/cold-folds.ts";
import { compareForms, type FoldItem } from "./shared/curve-folds.ts";
import { LATER_DEALS, recordOverDeals } from "./shared/deals.ts";
import { evenGrid } from "./shared/smoother.ts";
import { FOLD_ITERATIONS, KNOT_SHARES, type PinnedForm, pinnedModel } from "./shared/spline-model.ts";

const STARTS = 6;
const SPREADS = { loading: 0.01 };
const CURVE_POINTS = 60;
const MAIN: PinnedForm = { holder: "model", ridge: null };
const FORMS: (PinnedForm & { name: string })[] = [
  ...[null, 0.01, 0.1, 1].map((ridge) => ({ name: "Each model", holder: "model" as const, ridge })),
  ...[null, 0.1].map((ridge) => ({ name: "Each lab", holder: "lab" as const, ridge })),
  ...[null, 0.1].map((ridge) => ({ ...MAIN, name: "Each model, zero before release", ridge, zeroBefore: true })),
];

const fitFold = defineTask("fit-fold", ({ snapshot, settings, random }) => {
  const panel = panelOf(snapshot.cells, settings);
  return ({ form, deal, fold }: FoldItem<PinnedForm>) => {
    const training = trainingOf(panel, { deal, fold });
    const { model } = pinnedModel(training, form);
    const { weights, ridges } = training;
    const start = coldStart(model.terms, random("fold", deal, fold), SPREADS);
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
    const panel = panelOf(context.snapshot.cells, context.settings);
    const { model, curveOf } = pinnedModel(trainingOf(panel), MAIN);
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
    recordCoefficients(context, best);
    await crossValidate(context);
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
  value("spline.effect.median", median(effects), { unit: "index", label: "Median size of a cell's effect" });
  value("spline.effect.max", effects.toSorted()[effects.length - 1], { unit: "index", label: "Largest effect" });
  const before = effects.filter((_, cell) => gap[cell] <= 0);
  value("spline.effect.pre", before.length > 0 ? median(before) : 0, {
    unit: "index",
    label: "Median size of the effect on pre cells, where exposure is impossible",
  });
}

function recordCoefficients({ value, table }: StudyContext, best: Fit): void {
  const { panel } = best.design;
  const [unit, labs, dates] = [unitOf(best), mergedLabs(panel), modelDates(panel)];
  const coefficients = parameters(best, "loading").map((loading) => unit * loading);
  const rows = panel.models.map((model, i) => ({ model, lab: labs[i], date: dates[i], coefficient: coefficients[i] }));
  table("spline.models", rows);
  value("spline.corr.date", new Set(dates).size > 1 ? correlation(dates.map(fractionalYear), coefficients) : 0, {
    label: "Correlation of a model's coefficient with its date",
  });
}

async function crossValidate(context: StudyContext): Promise<void> {
  const runs = [...FORMS.map((form) => ({ form, deal: 0 })), ...LATER_DEALS.map((deal) => ({ form: MAIN, deal }))];
  const compared = await compareForms(context, fitFold, runs, context.resultOf<BaseErrors>("cv").cold);
  const [sweep, main] = [compared.slice(0, FORMS.length), [compared[0], ...compared.slice(FORMS.length)]];
  context.table(
    "spline.cv",
    FORMS.map(({ name, ridge }, index) => ({ form: name, ridge, ...sweep[index] })),
  );
  context.value("spline.cv.best_change", Math.min(...sweep.map(({ change }) => change)), {
    label: "Best change in held-out squared error among the pinned forms",
  });
  const record = (key: string, byDeal: number[], label: string): void =>
    recordOverDeals(context, `spline.cv.${key}`, byDeal, { label: `${label} with the pinned curve` });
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
