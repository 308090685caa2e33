import {
  baseModel,
  type Cell,
  contrastOf,
  covarianceOf,
  type Estimate,
  type Fit,
  fit,
  headlineFit,
  mergedLabs,
  modelDates,
  type Panel,
  panelOf,
  postCells,
  type Registration,
  type Settings,
  type Structure,
  stepModel,
  straddlers,
  termOf,
  Unavailable,
} from "eci-report/study";
import { byStructure, orReason } from "./refits.ts";

/** No lab's name has a line break, so these cannot be taken for one. */
const [NEW_FOCUS, NEW_OTHERS] = ["new\nfocus", "new\nothers"];

/** One snapshot as a registration sees it. */
export interface Cohort {
  panel: Panel;
  base: Fit;
  /** Each model's group: its lab, or one of the two groups of new models. */
  groups: string[];
  /** The positions of the new models. */
  focus: number[];
  others: number[];
}

/** The snapshot, fitted whole. A model is new if it is absent from the frozen list and dated after the freeze. */
export function cohortOf(registration: Registration, cells: readonly Cell[], settings: Settings): Cohort {
  const { focus: lab, snapshot, models } = registration;
  const panel = panelOf(cells, { ...settings, focus: lab }, { fallback: settings.scale.fallbacks.objections });
  const [frozen, dates] = [new Set(models), modelDates(panel)];
  const groups = mergedLabs(panel).map((own, model) => {
    if (frozen.has(panel.models[model]) || dates[model] <= snapshot.date) return own;
    return own === lab ? NEW_FOCUS : NEW_OTHERS;
  });
  const members = (group: string): number[] => [...groups.keys()].filter((model) => groups[model] === group);
  return { panel, base: fit(baseModel(panel)), groups, focus: members(NEW_FOCUS), others: members(NEW_OTHERS) };
}

/** How many of some models have both pre and post cells. */
export function countInformative(panel: Panel, models: number[]): number {
  const straddles = straddlers(panel, postCells(panel));
  return models.filter((model) => straddles[model]).length;
}

export type Statistic = Record<Structure, Estimate>;

/** The step of the focus lab's new models less that of all other new models, with its model-based error. */
export function statisticOf({ panel, base, groups, focus, others }: Cohort): Statistic {
  for (const [models, whose] of [
    [focus, panel.settings.focus],
    [others, "another lab"],
  ] as const) {
    if (models.length === 0) throw new Unavailable(`No new model of ${whose} is in the data yet.`);
    if (countInformative(panel, models) === 0) {
      throw new Unavailable(`No new model of ${whose} has both pre and post cells yet.`);
    }
  }
  return byStructure((structure) => {
    const fitted = fit(stepModel(panel, { structure, groups }), { from: base });
    const { labels } = termOf(fitted.design, "step");
    const weights = { step: labels.map((label) => Number(label === NEW_FOCUS) - Number(label === NEW_OTHERS)) };
    const covariance = covarianceOf(fitted);
    return { value: covariance.value(weights), se: covariance.modelSe(weights) };
  });
}

/** The rule must hold under both structures, so the less precise of the two says when to decide. */
function largerSe({ plain, drift }: Statistic): number {
  return Math.max(plain.se, drift.se);
}

export type Status = "undecided" | "replicated" | "not replicated";

export function statusOf({ rule }: Registration, statistic: Statistic | null): Status {
  if (!statistic || largerSe(statistic) > rule.maxStandardError) return "undecided";
  return Object.values(statistic).every(({ value, se }) => value / se >= rule.minZ) ? "replicated" : "not replicated";
}

/**
 * About how many more informative models the focus lab must release, if the error falls with the root of their number
 * and the other labs keep pace. Until the statistic exists, the lab's own contrast says what a model is worth.
 */
export function modelsNeeded({ rule }: Registration, cohort: Cohort, statistic: Statistic | null): number | null {
  const { panel, base, focus } = cohort;
  const have = countInformative(panel, focus);
  const more = (models: number, se: number): number =>
    Math.max(Math.ceil(models * (se / rule.maxStandardError) ** 2) - have, 1);
  if (statistic) return more(have, largerSe(statistic));
  const headline = orReason(() => contrastOf(headlineFit(panel, "plain", base)));
  if ("reason" in headline) return null;
  const own = mergedLabs(panel).flatMap((lab, model) => (lab === panel.settings.focus ? model : []));
  return more(countInformative(panel, own), headline.contrast.se);
}
