import {
  baseModel,
  byStructure,
  type Cell,
  compareText,
  contrastOf,
  covarianceOf,
  type Estimate,
  type Fit,
  fit,
  fitAffinities,
  headlineFit,
  mergedLabs,
  modelDates,
  type Panel,
  panelOf,
  postCells,
  type Registration,
  type Settings,
  type Structure,
  type StudyInputs,
  stepModel,
  straddlers,
  termOf,
  Unavailable,
} from "eci-report/study";
import { lastRelease } from "../../core/last-release.ts";
import { orReason } from "../variants/refits.ts";

/** No lab's name has a line break, so these cannot be taken for one. */
export const [NEW_FOCUS, NEW_OTHERS] = ["new\nfocus", "new\nothers"];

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

/** A test on rungs 1 and 2 has one estimate for each structure, and a test on rung 6 has one with affinities. */
export type Statistic = Partial<Record<Structure | "affinity", Estimate>>;

export function cohortFit({ panel, base, groups }: Cohort, structure: Structure): Fit {
  return fit(stepModel(panel, { structure, groups }), { from: base });
}

function newStepsApart(fitted: Fit): Estimate {
  const { labels } = termOf(fitted.design, "step");
  const weights = { step: labels.map((label) => Number(label === NEW_FOCUS) - Number(label === NEW_OTHERS)) };
  const covariance = covarianceOf(fitted);
  return { value: covariance.value(weights), se: covariance.modelSe(weights) };
}

/** The step of the focus lab's new models less that of all other new models, with its model-based error. */
export function statisticOf(cohort: Cohort, rung?: 6): Statistic {
  const { panel, focus, others } = cohort;
  for (const [models, whose] of [
    [focus, panel.settings.focus],
    [others, "another lab"],
  ] as const) {
    if (models.length === 0) throw new Unavailable(`No new model of ${whose} is in the data yet.`);
    if (countInformative(panel, models) === 0) {
      throw new Unavailable(`No new model of ${whose} has both pre and post cells yet.`);
    }
  }
  if (rung === 6) return { affinity: newStepsApart(fitAffinities(cohortFit(cohort, "plain")).fit) };
  return byStructure((structure) => newStepsApart(cohortFit(cohort, structure)));
}

/** The rule must hold in every fit, so the least precise says when to decide. */
function largerSe(statistic: Statistic): number {
  return Math.max(...Object.values(statistic).map(({ se }) => se));
}

export type Status = "undecided" | "replicated" | "not replicated";

export function statusOf({ rule }: Registration, statistic: Statistic | null): Status {
  if (!statistic || largerSe(statistic) > rule.maxStandardError) return "undecided";
  return Object.values(statistic).every(({ value, se }) => value / se >= rule.minZ) ? "replicated" : "not replicated";
}

interface Dated {
  date: string;
  cells: readonly Cell[];
}

/** A registration on one snapshot. `note` says why the statistic is missing. */
export interface Look {
  date: string;
  cohort: Cohort | null;
  statistic: Statistic | null;
  status: Status;
  note: string | null;
}

/** Data that are not listed count as of the last date that they hold. */
export function ownDate({ snapshot, origin }: StudyInputs): string {
  return origin?.date ?? lastRelease(snapshot.cells);
}

/** Oldest first. */
export function snapshotsAtHand(inputs: StudyInputs): Dated[] {
  const listed = inputs.others.map(({ date, snapshot }) => ({ date, cells: snapshot.cells }));
  return [...listed, { date: ownDate(inputs), cells: inputs.snapshot.cells }].sort((a, b) =>
    compareText(a.date, b.date),
  );
}

/** At each snapshot after the freeze, or at the newest where there is none. */
export function looksAt(registration: Registration, snapshots: Dated[], settings: Settings): Look[] {
  const later = snapshots.filter(({ date }) => date > registration.snapshot.date);
  return (later.length > 0 ? later : snapshots.slice(-1)).map(({ date, cells }) => {
    const cohort = orReason(() => cohortOf(registration, cells, settings));
    const found = "reason" in cohort ? cohort : orReason(() => statisticOf(cohort, registration.rule.rung));
    const [statistic, note] = "reason" in found ? [null, found.reason] : [found, null];
    const status = statusOf(registration, statistic);
    return { date, cohort: "reason" in cohort ? null : cohort, statistic, status, note };
  });
}

/** Looking again after a decision would give chance more than one try. */
export function decidingLook(looks: Look[]): Look {
  return looks.find(({ status }) => status !== "undecided") ?? looks[looks.length - 1];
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
  const headline = orReason(() => {
    const steps = headlineFit(panel, "plain", base);
    return contrastOf(rule.rung === 6 ? fitAffinities(steps).fit : steps);
  });
  if ("reason" in headline) return null;
  const own = mergedLabs(panel).flatMap((lab, model) => (lab === panel.settings.focus ? model : []));
  return more(countInformative(panel, own), headline.contrast.se);
}
