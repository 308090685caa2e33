import { defineStudy, defineTask, fitsOf, range, type StudyContext, Unavailable } from "eci-report/study";
import { type Form, fitStarts, GAPS, type Optima, optimaOf, STARTS, WEIGHTS } from "./curves/nuclear-optima.ts";
import { FOLD_ITERATIONS, nuclearModel } from "./curves/spline-model.ts";
import type { BaseErrors } from "./cv.ts";
import { scoreFold, trainingOf } from "./folds/cold-folds.ts";
import { type Comparison, compareForms, type FoldItem } from "./folds/curve-folds.ts";
import { LATER_PARTITIONS, recordOverPartitions } from "./folds/partitions.ts";

const FORMS: Form[] = (["lab", "model"] as const).flatMap((holder) => WEIGHTS.map((weight) => ({ holder, weight })));

const findOptima = defineTask("find-optima", ({ snapshot, settings, random }) => {
  const { panel } = fitsOf({ snapshot, settings });
  return (form: Form) =>
    optimaOf(
      panel,
      form,
      range(STARTS.all).map((start) => random("start", start)),
    );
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
