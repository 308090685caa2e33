import {
  ceilingTerm,
  defineTask,
  extend,
  type Fit,
  fit,
  fitsOf,
  foldsOf,
  type Grouping,
  heldOutErrors,
  labYears,
  type Model,
  mergedLabs,
  type Panel,
  type StudyContext,
  type StudyInputs,
  splitLabs,
  stepModel,
  sum,
} from "eci-report/study";

/** The ridges of rungs 1 to 3. Infinity removes a term. */
export type Ridges = Record<"step" | "drift" | "shortfall", number>;
export type RidgeGrid = Record<keyof Ridges, readonly number[]>;

/** Some ridges with their held-out error on each fold of one partition. */
export interface Trial {
  ridges: Ridges;
  errors: number[];
}

export const BASE_ONLY: Ridges = { step: Infinity, drift: Infinity, shortfall: Infinity };
export const STEP_RIDGES = [1e-3, 0.1, 1, 3, 10, 30, 100, 1e3];
const TERMS = ["step", "drift", "shortfall"] as const;

const GROUPINGS = {
  common: (panel: Panel): Grouping => panel.models.map(() => "all"),
  raw: (panel: Panel): Grouping => panel.labs,
  merged: mergedLabs,
  split: splitLabs,
  years: labYears,
};

export type GroupingName = keyof typeof GROUPINGS;

/** Fits all the cells at any ridges, from the base optimum. Removed terms are left out of the model, which is faster. */
export function ridgeFitter(
  { snapshot, settings }: Pick<StudyInputs, "snapshot" | "settings">,
  grouping: GroupingName = "merged",
): (ridges: Ridges) => Fit {
  const { panel, base } = fitsOf({ snapshot, settings });
  const terms = stepModel(panel, {
    structure: "drift",
    groups: GROUPINGS[grouping](panel),
    extra: [ceilingTerm(panel, 0)],
  }).terms.slice(base.design.terms.length);
  const models = new Map<string, Model>();
  return (ridges) => {
    const kept = terms.filter(({ name }) => ridges[name as keyof Ridges] !== Infinity);
    if (kept.length === 0) return base;
    const name = `model with terms for ${kept.map((term) => term.name).join(" and ")}`;
    const model = models.get(name) ?? extend(base.design, name, ...kept);
    models.set(name, model);
    return fit(model, { from: base, ridges });
  };
}

function errorsOf(full: Fit, partition: number): number[] {
  return heldOutErrors(full, foldsOf(full.design.panel, partition));
}

export function sameRidges(a: Ridges, b: Ridges): boolean {
  return TERMS.every((term) => a[term] === b[term]);
}

/** The first of the trials with the least total error, among those whose ridges pass. */
export function bestTrial(trials: readonly Trial[], keep: (ridges: Ridges) => boolean = () => true): Trial {
  return trials
    .filter(({ ridges }) => keep(ridges))
    .reduce((best, trial) => (sum(trial.errors) < sum(best.errors) ? trial : best));
}

export const scoreRidges = defineTask("score-ridges", (inputs, grouping: GroupingName) => {
  const fitAt = ridgeFitter(inputs, grouping);
  return ({ ridges, partition }: { ridges: Ridges; partition: number }): Trial => ({
    ridges,
    errors: errorsOf(fitAt(ridges), partition),
  });
});

/** Cross-validates every point of a grid on the first partition. Points among `known` are not fitted again. */
export async function searchGrid(
  { map }: StudyContext,
  grid: Partial<RidgeGrid>,
  { grouping = "merged", known = [] }: { grouping?: GroupingName; known?: readonly Trial[] } = {},
): Promise<Trial[]> {
  const points = TERMS.reduce(
    (partial, term) => partial.flatMap((ridges) => (grid[term] ?? [Infinity]).map((at) => ({ ...ridges, [term]: at }))),
    [BASE_ONLY],
  );
  const fresh = points.filter((point) => !known.some(({ ridges }) => sameRidges(ridges, point)));
  const items = fresh.map((ridges) => ({ ridges, partition: 0 }));
  const trials = [...known, ...(await map(scoreRidges, grouping, items))];
  return points.map((point) => trials.find(({ ridges }) => sameRidges(ridges, point)) as Trial);
}

/** What another partition makes of the first partition's choice, and what it would choose itself. */
export interface Repartition {
  errors: number[];
  chosen: Ridges;
}

/**
 * On another partition, moves from the first partition's choice to its best neighbour on the grid until none is better. The error
 * is smooth in the ridges, so this finds that partition's choice at a small part of the whole grid's cost.
 */
export const repartition = defineTask(
  "redeal",
  (inputs, { grouping, grid, from }: { grouping?: GroupingName; grid: Partial<RidgeGrid>; from: Ridges }) => {
    const fitAt = ridgeFitter(inputs, grouping);
    const neighbours = (ridges: Ridges): Ridges[] =>
      TERMS.flatMap((term) => {
        const axis = grid[term] ?? [];
        const at = axis.indexOf(ridges[term]);
        return axis.filter((_, index) => Math.abs(index - at) === 1).map((next) => ({ ...ridges, [term]: next }));
      });
    return (partition: number): Repartition => {
      const trials: Trial[] = [];
      for (let untried = [from]; untried.length > 0; ) {
        trials.push(...untried.map((ridges) => ({ ridges, errors: errorsOf(fitAt(ridges), partition) })));
        untried = neighbours(bestTrial(trials).ridges).filter(
          (next) => !trials.some(({ ridges }) => sameRidges(ridges, next)),
        );
      }
      return { errors: trials[0].errors, chosen: bestTrial(trials).ridges };
    };
  },
);

// Its name under `eci-report/studies/shared/ridge-search`.
export { repartition as redeal };
