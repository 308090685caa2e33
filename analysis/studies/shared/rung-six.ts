import {
  type AffinityFit,
  baseModel,
  fit,
  fitAffinities,
  headlineFit,
  panelOf,
  type Spreads,
  type StudyInputs,
} from "eci-report/study";

/** What the study `affinity` returns. */
export type FoundSpreads = Record<"lasting" | "fading", Spreads>;

/** Rung 6 on a study's data. Given the spreads that the study `affinity` found, it does not estimate them again. */
export function rungSix(
  { snapshot, settings }: Pick<StudyInputs, "snapshot" | "settings">,
  spreads?: Spreads,
): AffinityFit {
  const panel = panelOf(snapshot.cells, settings);
  return fitAffinities(headlineFit(panel, "plain", fit(baseModel(panel))), { spreads });
}
