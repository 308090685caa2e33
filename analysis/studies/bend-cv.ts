import { attempt, defineStudy, defineTask, FOLDS, fit, fitsOf, range } from "eci-report/study";
import type { BendFit } from "./bend.ts";
import { nullModel, withBend } from "./curves/bend-model.ts";
import { scoreFold, trainingOf } from "./folds/cold-folds.ts";
import { PARTITIONS, recordComparison } from "./folds/partitions.ts";

/** Held-out errors by fold, without the bend and with it. Nothing here is bounded, so unseen cells are not scored. */
const scorePartition = defineTask("score-deal", ({ snapshot, settings }, { eraRidge, tau }: BendFit) => {
  const { panel } = fitsOf({ snapshot, settings });
  const flat = fit(nullModel(panel, { eraRidge }));
  const bent = fit(withBend(flat.design, { tau, kink: 0 }), { from: flat });
  return (partition: number): number[][] => {
    const folds = range(FOLDS).map((fold) => trainingOf(panel, { partition, fold }));
    return [flat, bent].map((from) =>
      folds.map((fold) => scoreFold(fold, attempt(from.design, { from, weights: fold.weights })).error),
    );
  };
});

export default defineStudy({
  id: "bend-cv",
  title: "Rung 4: whether the shared bend predicts",
  prefixes: ["bend.cv"],
  needs: ["bend"],
  tasks: [scorePartition],
  async run(context) {
    const partitions = await context.map(scorePartition, context.resultOf<BendFit>("bend"), PARTITIONS);
    const [flat, bent] = [0, 1].map((model) => partitions.map((partition) => partition[model]));
    recordComparison(context, "bend.cv", "the shared bend, against rung 4 without it", bent, flat);
  },
});
