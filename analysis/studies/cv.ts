import {
  baseModel,
  defineStudy,
  defineTask,
  FOLDS,
  fit,
  fitReplicate,
  foldsOf,
  heldOutErrors,
  mean,
  panelOf,
  range,
  sum,
} from "eci-report/study";
import { coldStart, type FoldScore, rootMeanError, scoreFold, trainingOf } from "./shared/cold-folds.ts";
import { DEALS, type DealErrors, recordOverDeals } from "./shared/deals.ts";

/** The base model's held-out errors by deal and fold, under the rules of rungs 1 to 3 and under those of rung 5. */
export interface BaseErrors {
  warm: DealErrors;
  cold: FoldScore[][];
}

const scoreDeal = defineTask("score-deal", ({ snapshot, settings, random }) => {
  const panel = panelOf(snapshot.cells, settings);
  const base = fit(baseModel(panel));
  return (deal: number) => ({
    warm: heldOutErrors(base, foldsOf(panel, deal)),
    cold: range(FOLDS).map((fold) => {
      const training = trainingOf(panel, { deal, fold });
      const start = coldStart(base.design.terms, random(deal, fold));
      return scoreFold(
        training,
        fitReplicate(base.design, { weights: training.weights, ridges: training.ridges, start }),
      );
    }),
  });
});

export default defineStudy({
  id: "cv",
  title: "Held-out error of the base model",
  prefixes: ["cv"],
  tasks: [scoreDeal],
  async run(context): Promise<BaseErrors> {
    const deals = await context.map(scoreDeal, undefined, DEALS);
    const [warm, cold] = [deals.map((deal) => deal.warm), deals.map((deal) => deal.cold)];
    const label = "Held-out sum of squared errors of the base model";
    context.value("cv.folds", FOLDS, { unit: "count", label: "Folds" });
    context.value("cv.deals", DEALS.length, { unit: "count", label: "Deals of the cells into folds" });
    recordOverDeals(context, "cv.base.sse", warm.map(sum), { label });
    context.value("cv.base.sse.mean", mean(warm.map(sum)), { label: `${label}, mean over deals` });
    recordOverDeals(context, "cv.base.rmse", cold.map(rootMeanError), {
      label: "Held-out root mean squared error of the base model, from cold starts",
    });
    return { warm, cold };
  },
});
