import {
  attempt,
  type Draws,
  defineStudy,
  defineTask,
  type Fit,
  type FitOptions,
  fitsOf,
  indexOf,
  isUnavailable,
  type Model,
  range,
  type StudyContext,
  Unavailable,
} from "eci-report/study";
import { FOLD_ITERATIONS, type Holder, nuclearModel } from "./curves/spline-model.ts";
import type { BaseErrors } from "./cv.ts";
import { coldStart, scoreFold, trainingOf } from "./folds/cold-folds.ts";
import { type Comparison, compareForms, type FoldItem } from "./folds/curve-folds.ts";
import { LATER_PARTITIONS, recordOverPartitions } from "./folds/partitions.ts";

interface Form {
  holder: Holder;
  weight: number;
}

/** What the starts of one form found on all the cells. */
interface Optima {
  optima: number;
  /** The largest difference in a model's index between the best optimum and another. */
  shift: number | null;
  /** f / f(1) at each of the gaps shown, or null where the penalty removes the curve. */
  curve: number[] | null;
}

const FORMS: Form[] = (["lab", "model"] as const).flatMap((holder) =>
  [0.01, 0.1, 1].map((weight) => ({ holder, weight })),
);
const STARTS = { all: 8, fold: 4 };
const GAPS = { minus3: -3, minus1: -1, zero: 0, half: 0.5, plus1: 1, plus2: 2, plus4: 4, plus7: 7 };
/** Optima are distinct when half their objectives differ by more than this. */
const DISTINCT = 1e-6;
/** A curve this small at a gap of one year has been shrunk to nothing, and has no shape. */
const VANISHED = 1e-4;

/** Best first. The coefficients and the curve start away from 0, which is a saddle. */
function fitStarts(model: Model, starts: Draws[], options: FitOptions = {}): Fit[] {
  return starts
    .map((random) =>
      attempt(model, { ...options, start: coldStart(model.terms, random, { loading: 0.1, curve: 0.1 }) }),
    )
    .sort((a, b) => a.objective - b.objective);
}

function largestShift([best, ...others]: Fit[]): number | null {
  try {
    const index = indexOf(best);
    return Math.max(0, ...others.map((other) => Math.max(...indexOf(other).map((own, i) => Math.abs(own - index[i])))));
  } catch (error) {
    if (isUnavailable(error)) return null;
    throw error;
  }
}

const findOptima = defineTask("find-optima", ({ snapshot, settings, random }) => {
  const training = trainingOf(fitsOf({ snapshot, settings }).panel);
  return ({ holder, weight }: Form): Optima => {
    const { model, curveOf } = nuclearModel(training, holder, weight);
    const starts = range(STARTS.all).map((start) => random("start", start));
    const optima = fitStarts(model, starts)
      .filter(({ status }) => status === "converged")
      .filter(({ objective }, i, fits) => i === 0 || (objective - fits[i - 1].objective) / 2 > DISTINCT);
    if (optima.length === 0) return { optima: 0, shift: null, curve: null };
    const curve = curveOf(optima[0]);
    return {
      optima: optima.length,
      shift: largestShift(optima),
      curve: Math.abs(curve(1)) < VANISHED ? null : Object.values(GAPS).map((gap) => curve(gap) / curve(1)),
    };
  };
});

const fitFold = defineTask("fit-fold", ({ snapshot, settings, random }) => {
  const { panel } = fitsOf({ snapshot, settings });
  return ({ form, partition, fold }: FoldItem<Form>) => {
    const training = trainingOf(panel, { partition, fold });
    const { model } = nuclearModel(training, form.holder, form.weight);
    const { weights, ridges } = training;
    const starts = range(STARTS.fold).map((start) => random("fold", partition, fold, start));
    return scoreFold(training, fitStarts(model, starts, { weights, ridges, maxIterations: FOLD_ITERATIONS })[0]);
  };
});

type Result = Form & Optima & Comparison;

export default defineStudy({
  id: "nuclear",
  title: "Rung 5: the curve and its coefficients under the nuclear norm",
  prefixes: ["nuclear"],
  needs: ["cv"],
  uses: ["facts"],
  tasks: [findOptima, fitFold],
  async run(context) {
    const base = context.resultOf<BaseErrors>("cv").cold;
    const found = await context.map(findOptima, undefined, FORMS);
    const compared = await compareForms(
      context,
      fitFold,
      FORMS.map((form) => ({ form, partition: 0 })),
      base,
    );
    const results = FORMS.map((form, index) => ({ ...form, ...found[index], ...compared[index] }));
    context.value("nuclear.starts", STARTS.all, { unit: "count", label: "Random starts for each setting" });
    context.table(
      "nuclear.forms",
      results.map(({ holder, curve: _, ...row }) => ({ form: `Each ${holder}`, ...row })),
    );
    const [byLab, byModel] = ["lab", "model"].map((holder) => results.filter((result) => result.holder === holder));
    recordPerModel(context, byModel);

    const best = byLab.reduce((a, b) => (b.change < a.change ? b : a));
    const form = { holder: best.holder, weight: best.weight };
    const later = await compareForms(
      context,
      fitFold,
      LATER_PARTITIONS.map((partition) => ({ form, partition })),
      base,
    );
    recordPerLab(context, best, [best, ...later]);
    await context.part("nuclear.lab.f", () => recordShape(context, "nuclear.lab.f", best));
    await context.part("nuclear.reference", () => {
      const reference = byLab.find(({ weight }) => weight === context.facts.referenceRidges?.nuclear);
      if (!reference) throw new Unavailable("No earlier analysis of these data chose a weight for this penalty.");
      context.value("nuclear.reference.weight", reference.weight, { label: "The original's weight on the penalty" });
      recordShape(context, "nuclear.reference.f", reference);
    });
  },
});

function recordPerModel({ value, unavailable }: StudyContext, results: Result[]): void {
  const counts = results.map(({ optima }) => optima);
  const words = "with a coefficient for each model";
  value("nuclear.model.optima.min", Math.min(...counts), { unit: "count", label: `Fewest distinct optima ${words}` });
  value("nuclear.model.optima.max", Math.max(...counts), { unit: "count", label: `Most distinct optima ${words}` });
  const shifts = results.flatMap(({ shift }) => shift ?? []);
  if (shifts.length === 0) unavailable("nuclear.model.max_eci_shift", "No optimum keeps the two anchors in order.");
  else
    value("nuclear.model.max_eci_shift", Math.max(...shifts), {
      unit: "index",
      label: `Largest difference in a model's index between optima ${words}`,
    });
  value("nuclear.model.cv.change", Math.min(...results.map(({ change }) => change)), {
    label: `Best change in held-out squared error ${words}`,
  });
}

function recordPerLab(context: StudyContext, best: Result, partitions: Comparison[]): void {
  const words = "with a coefficient for each lab";
  context.value("nuclear.lab.weight", best.weight, { label: `Weight on the penalty that predicts best ${words}` });
  context.value("nuclear.lab.optima", best.optima, { unit: "count", label: `Distinct optima ${words}` });
  const rootGain = ({ change_pct }: Comparison): number => 100 * (1 - Math.sqrt(1 + change_pct / 100));
  const figures = [
    ["change", partitions.map(({ change }) => change), "Change in held-out squared error", undefined],
    ["gain_pct", partitions.map(({ change_pct }) => -change_pct), "Fall in held-out squared error", "percent"],
    ["rmse_gain_pct", partitions.map(rootGain), "Fall in held-out root mean squared error", "percent"],
    ["folds_won", partitions.map(({ folds_won }) => folds_won), "Folds predicted better", "count"],
  ] as const;
  for (const [key, byPartition, label, unit] of figures) {
    recordOverPartitions(context, `nuclear.lab.cv.${key}`, byPartition, { unit, label: `${label} ${words}` });
  }
}

function recordShape({ value }: StudyContext, prefix: string, { curve, weight }: Result): void {
  if (!curve) throw new Unavailable("At this weight the penalty shrinks the labs' curve to nothing.");
  for (const [index, [key, gap]] of Object.entries(GAPS).entries()) {
    value(`${prefix}.${key}`, curve[index], {
      label: `The labs' curve at a gap of ${gap} over its value at 1, with a weight of ${weight}`,
    });
  }
}
