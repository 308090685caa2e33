import { FOLDS, range, type StudyContext, sum, type Task } from "eci-report/study";
import { type FoldScore, rootMeanError } from "./cold-folds.ts";
import { foldsWon } from "./partitions.ts";

export interface FoldItem<Form> {
  form: Form;
  partition: number;
  fold: number;
}

/** How a form of rung 5 predicts on one partition, against the base model. */
export type Comparison = Record<"rmse" | "change" | "change_pct" | "folds_won" | "stopped", number>;

/** Cross-validates each form on its partition. `base` is by partition and fold. */
export async function compareForms<Form>(
  { map }: StudyContext,
  task: Task<undefined, FoldItem<Form>, FoldScore>,
  runs: { form: Form; partition: number }[],
  base: FoldScore[][],
): Promise<Comparison[]> {
  const items = runs.flatMap((run) => range(FOLDS).map((fold) => ({ ...run, fold })));
  const scores = await map(task, undefined, items);
  return runs.map(({ partition }, index) => {
    const folds = scores.slice(index * FOLDS, (index + 1) * FOLDS);
    const [own, rival] = [folds, base[partition]].map((all) => all.map(({ error }) => error));
    return {
      rmse: rootMeanError(folds),
      change: sum(own) - sum(rival),
      change_pct: 100 * (sum(own) / sum(rival) - 1),
      folds_won: foldsWon(own, rival),
      stopped: folds.filter(({ converged }) => !converged).length,
    };
  });
}
