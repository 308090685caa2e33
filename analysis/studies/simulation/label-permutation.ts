import {
  allContrasts,
  cellsByModel,
  compareText,
  type Draws,
  type Fit,
  fitReplicate,
  type Grouping,
  hashText,
  mergedLabs,
  type Panel,
  permutation,
  type Simulated,
  type Structure,
  simulatedP,
  stepModel,
  stepWeights,
  withoutSteps,
} from "eci-report/study";

/** Labs with fewer models than this are left out of the reference's maximum. */
export const MIN_MODELS = 5;

/** What is shuffled: single models, or all that one lab released in a half-year. */
export type Shuffled = "models" | "families";

/** Models that keep one lab between them. */
interface Block {
  key: number;
  lab: string;
  models: number[];
}

export interface LabStatistics {
  /** The focus lab's. */
  contrast: number;
  z: number;
  /** Over the focus lab and those with `MIN_MODELS` models. */
  maxZ: number;
  maxAbsZ: number;
  /** Over every lab that has a step. */
  maxAbsZOfAll: number;
}

/** The blocks of each calendar half-year, by each model's latest date. */
function stratify(panel: Panel, shuffled: Shuffled): Block[][] {
  const labs = mergedLabs(panel);
  const strata = new Map<string, Map<string, Block>>();
  for (const [model, cells] of cellsByModel(panel).entries()) {
    const dates = cells.map((cell) => panel.cells[cell].modelDate).sort(compareText);
    const latest = dates[dates.length - 1];
    const half = `${latest.slice(0, 4)} ${latest.slice(5, 7) <= "06" ? 1 : 2}`;
    const name = shuffled === "models" ? panel.models[model] : `${labs[model]} ${half}`;
    const blocks = strata.get(half) ?? new Map<string, Block>();
    const block = blocks.get(name) ?? { key: hashText(name), lab: labs[model], models: [] };
    block.models.push(model);
    strata.set(half, blocks.set(name, block));
  }
  return [...strata.values()].map((blocks) => [...blocks.values()]);
}

/** Returns what deals the labs' names out again, within half-years. */
export function prepareShuffle(panel: Panel, shuffled: Shuffled): (random: Draws) => Grouping {
  const strata = stratify(panel, shuffled);
  return (random) => {
    const labs = new Array<string>(panel.models.length);
    for (const blocks of strata) {
      const keys = blocks.map(({ key }) => key);
      for (const [to, from] of permutation(random, keys).entries()) {
        for (const model of blocks[to].models) labs[model] = blocks[from].lab;
      }
    }
    return labs;
  };
}

/** Throws `Unavailable` if the focus lab has no step under this grouping. */
export function labStatistics(fit: Fit, groups: Grouping): LabStatistics {
  const { focus } = fit.design.panel.settings;
  const own = Array.from(stepWeights(fit).step).indexOf(1);
  const labs = allContrasts(fit).contrasts.map(({ label, value, se }) => ({ label, value, z: value / se }));
  const large = labs.filter(({ label }) => label === focus || groups.filter((g) => g === label).length >= MIN_MODELS);
  return {
    contrast: labs[own].value,
    z: labs[own].z,
    maxZ: Math.max(...large.map(({ z }) => z)),
    maxAbsZ: Math.max(...large.map(({ z }) => Math.abs(z))),
    maxAbsZOfAll: Math.max(...labs.map(({ z }) => Math.abs(z))),
  };
}

/** Returns what refits the step model under other labels, from the optimum without steps. */
export function prepareRelabelling(base: Fit, structure: Structure): (groups: Grouping) => LabStatistics {
  const { panel } = base.design;
  const model = withoutSteps(panel, structure);
  const from = model.terms.length === base.design.terms.length ? base : fitReplicate(model, { from: base });
  return (groups) => labStatistics(fitReplicate(stepModel(panel, { structure, groups }), { from }), groups);
}

export function permutationP(observed: number, shuffled: readonly number[]): Simulated {
  // A shuffle that changes nothing refits the observed data to a looser tolerance, and must still count as a tie.
  return simulatedP(shuffled.filter((statistic) => statistic >= observed - 1e-4).length, shuffled.length);
}
