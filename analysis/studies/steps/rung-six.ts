import { type AffinityFit, fitAffinities, fitsOf, type Spreads, type StudyInputs } from "eci-report/study";

/** What the study `affinity` returns. */
export interface FoundSpreads {
  lasting: Spreads;
  fading?: Spreads;
}

/** Rung 6 on a study's data. Given the spreads that the study `affinity` found, it does not estimate them again. */
export function rungSix(
  { snapshot, settings }: Pick<StudyInputs, "snapshot" | "settings">,
  spreads?: Spreads,
): AffinityFit {
  return fitAffinities(fitsOf({ snapshot, settings }).plain, { spreads });
}
