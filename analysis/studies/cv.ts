import {
  defineStudy,
  defineTask,
  FOLDS,
  fitReplicate,
  fitsOf,
  foldsOf,
  heldOutErrors,
  mean,
  range,
  sum,
} from "eci-report/study";
import { coldStart, type FoldScore, rootMeanError, scoreFold, trainingOf } from "./folds/cold-folds.ts";
import { PARTITIONS, type PartitionErrors, recordOverPartitions } from "./folds/partitions.ts";

/** The base model's held-out errors by partition and fold, under the rules of rungs 1 to 3 and under those of rung 5. */
export interface BaseErrors {
  warm: PartitionErrors;
  cold: FoldScore[][];
}

const scorePartition = defineTask("score-deal", ({ snapshot, settings, random }) => {
  const { panel, base } = fitsOf({ snapshot, settings });
  return (partition: number) => ({
    warm: heldOutErrors(base, foldsOf(panel, partition)),
    cold: range(FOLDS).map((fold) => {
      const training = trainingOf(panel, { partition, fold });
      const start = coldStart(base.design.terms, random(partition, fold));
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
  requires: [],
  tasks: [scorePartition],
  async run(context): Promise<BaseErrors> {
    const partitions = await context.map(scorePartition, undefined, PARTITIONS);
    const [warm, cold] = [partitions.map((partition) => partition.warm), partitions.map((partition) => partition.cold)];
    const label = "Held-out sum of squared errors of the base model";
    context.value("cv.folds", FOLDS, { unit: "count", label: "Folds" });
    context.value("cv.deals", PARTITIONS.length, { unit: "count", label: "Deals of the cells into folds" });
    recordOverPartitions(context, "cv.base.sse", warm.map(sum), { label });
    context.value("cv.base.sse.mean", mean(warm.map(sum)), { label: `${label}, mean over deals` });
    recordOverPartitions(context, "cv.base.rmse", cold.map(rootMeanError), {
      label: "Held-out root mean squared error of the base model, from cold starts",
    });
    return { warm, cold };
  },
});
