import {
  baseModel,
  ceilingTerm,
  defineTask,
  driftTerm,
  extend,
  type Fit,
  fit,
  foldsOf,
  type Grouping,
  heldOutErrors,
  labYears,
  type Model,
  mergedLabs,
  type Panel,
  panelOf,
  type StudyContext,
  type StudyInputs,
  splitLabs,
  stepTerm,
  sum,
} from "eci-report/study";

/** The ridges of rungs 1 to 3. Infinity removes a term. */
export type Ridges = Record<"step" | "drift" | "shortfall", number>;
export type RidgeGrid = Record<keyof Ridges, readonly number[]>;

/** Some ridges with their held-out error on each fold of one deal. */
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
  const panel = panelOf(snapshot.cells, settings);
  const base = fit(baseModel(panel));
  const terms = [stepTerm(panel, GROUPINGS[grouping](panel)), driftTerm(panel), ceilingTerm(panel, 0)];
  const models = new Map<string, Model>();
  return (ridges) => {
    const kept = terms.filter((_, index) => ridges[TERMS[index]] < Infinity);
    if (kept.length === 0) return base;
    const name = `model with terms for ${kept.map((term) => term.name).join(" and ")}`;
    const model = models.get(name) ?? extend(base.design, name, ...kept);
    models.set(name, model);
    return fit(model, { from: base, ridges });
  };
}

function errorsOf(full: Fit, deal: number): number[] {
  return heldOutErrors(full, foldsOf(full.design.panel, deal));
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
  return ({ ridges, deal }: { ridges: Ridges; deal: number }): Trial => ({
    ridges,
    errors: errorsOf(fitAt(ridges), deal),
  });
});

/** Cross-validates every point of a grid on the first deal. Points among `known` are not fitted again. */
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
  const items = fresh.map((ridges) => ({ ridges, deal: 0 }));
  const trials = [...known, ...(await map(scoreRidges, grouping, items))];
  return points.map((point) => trials.find(({ ridges }) => sameRidges(ridges, point)) as Trial);
}

/** What another deal makes of the first deal's choice, and what it would choose itself. */
export interface Redeal {
  errors: number[];
  chosen: Ridges;
}

/**
 * On another deal, moves from the first deal's choice to its best neighbour on the grid until none is better. The error
 * is smooth in the ridges, so this finds that deal's choice at a small part of the whole grid's cost.
 */
export const redeal = defineTask(
  "redeal",
  (inputs, { grouping, grid, from }: { grouping?: GroupingName; grid: Partial<RidgeGrid>; from: Ridges }) => {
    const fitAt = ridgeFitter(inputs, grouping);
    const neighbours = (ridges: Ridges): Ridges[] =>
      TERMS.flatMap((term) => {
        const axis = grid[term] ?? [];
        const at = axis.indexOf(ridges[term]);
        return axis.filter((_, index) => Math.abs(index - at) === 1).map((next) => ({ ...ridges, [term]: next }));
      });
    return (deal: number): Redeal => {
      const trials: Trial[] = [];
      for (let untried = [from]; untried.length > 0; ) {
        trials.push(...untried.map((ridges) => ({ ridges, errors: errorsOf(fitAt(ridges), deal) })));
        untried = neighbours(bestTrial(trials).ridges).filter(
          (next) => !trials.some(({ ridges }) => sameRidges(ridges, next)),
        );
      }
      return { errors: trials[0].errors, chosen: bestTrial(trials).ridges };
    };
  },
);
