import { FOLDS, range, type StudyContext, sum, type Task } from "eci-report/study";
import { type FoldScore, rootMeanError } from "./cold-folds.ts";
import { foldsWon } from "./deals.ts";

export interface FoldItem<Form> {
  form: Form;
  deal: number;
  fold: number;
}

/** How a form of rung 5 predicts on one deal, against the base model. */
export type Comparison = Record<"rmse" | "change" | "change_pct" | "folds_won" | "stopped", number>;

/** Cross-validates each form on its deal. `base` is by deal and fold. */
export async function compareForms<Form>(
  { map }: StudyContext,
  task: Task<undefined, FoldItem<Form>, FoldScore>,
  runs: { form: Form; deal: number }[],
  base: FoldScore[][],
): Promise<Comparison[]> {
  const items = runs.flatMap((run) => range(FOLDS).map((fold) => ({ ...run, fold })));
  const scores = await map(task, undefined, items);
  return runs.map(({ deal }, index) => {
    const folds = scores.slice(index * FOLDS, (index + 1) * FOLDS);
    const [own, rival] = [folds, base[deal]].map((all) => all.map(({ error }) => error));
    return {
      rmse: rootMeanError(folds),
      change: sum(own) - sum(rival),
      change_pct: 100 * (sum(own) / sum(rival) - 1),
      folds_won: foldsWon(own, rival),
      stopped: folds.filter(({ converged }) => !converged).length,
    };
  });
}
