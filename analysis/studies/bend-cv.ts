import { attempt, defineStudy, defineTask, FOLDS, fit, panelOf, range } from "eci-report/study";
import type { BendFit } from "./bend.ts";
import { nullModel, withBend } from "./shared/bend-model.ts";
import { scoreFold, trainingOf } from "./shared/cold-folds.ts";
import { DEALS, recordComparison } from "./shared/deals.ts";

/** Held-out errors by fold, without the bend and with it. Nothing here is bounded, so unseen cells are not scored. */
const scoreDeal = defineTask("score-deal", ({ snapshot, settings }, { eraRidge, tau }: BendFit) => {
  const panel = panelOf(snapshot.cells, settings);
  const flat = fit(nullModel(panel, { eraRidge }));
  const bent = fit(withBend(flat.design, { tau, kink: 0 }), { from: flat });
  return (deal: number): number[][] => {
    const folds = range(FOLDS).map((fold) => trainingOf(panel, { deal, fold }));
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
  tasks: [scoreDeal],
  async run(context) {
    const deals = await context.map(scoreDeal, context.resultOf<BendFit>("bend"), DEALS);
    const [flat, bent] = [0, 1].map((model) => deals.map((deal) => deal[model]));
    recordComparison(context, "bend.cv", "the shared bend, against rung 4 without it", bent, flat);
  },
});
