import {
  baseModel,
  defineStudy,
  defineTask,
  fit,
  fitAffinities,
  foldsOf,
  heldOutErrors,
  type Spreads,
  sum,
} from "eci-report/study";
import { PARTITIONS, recordComparison, recordOverPartitions } from "./folds/partitions.ts";
import { type FoundSpreads, rungSix } from "./steps/rung-six.ts";

const scorePartition = defineTask("score-deal", (inputs, spreads: Spreads) => {
  const { parent, fit: withAffinities } = rungSix(inputs, spreads);
  const { panel } = parent.design;
  const fits = [fit(baseModel(panel)), fitAffinities(parent, { spreads: { affinity: 0 } }).fit, withAffinities];
  return (partition: number) => fits.map((full) => heldOutErrors(full, foldsOf(panel, partition)));
});

export default defineStudy({
  id: "affinity-cv",
  title: "Rung 6: whether the affinities predict",
  prefixes: ["affinity.cv"],
  requires: [],
  needs: ["affinity"],
  tasks: [scorePartition],
  async run(context) {
    const partitions = await context.map(
      scorePartition,
      context.resultOf<FoundSpreads>("affinity").lasting,
      PARTITIONS,
    );
    const [base, without, own] = [0, 1, 2].map((model) => partitions.map((errors) => errors[model]));
    recordOverPartitions(context, "affinity.cv.sse", own.map(sum), { label: "Held-out squared error with affinities" });
    recordComparison(context, "affinity.cv", "rung 6", own, base);
    recordComparison(context, "affinity.cv.without", "noise by score and drift alone", without, base);
    recordComparison(context, "affinity.cv.added", "the affinities, beside noise by score and drift", own, without);
  },
});
