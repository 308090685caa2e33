import {
  baseModel,
  contrastWeights,
  type Fit,
  fit,
  headlineFit,
  type Panel,
  panelOf,
  type Structure,
  type StudyInputs,
} from "eci-report/study";
import { byStructure } from "./refits.ts";

/** What every objection starts from: the cells, the base fit and the step model under each structure. */
export interface Headline extends Record<Structure, Fit> {
  panel: Panel;
  base: Fit;
}

const headlines = new WeakMap<StudyInputs["snapshot"], WeakMap<StudyInputs["settings"], Headline>>();

function fitHeadline({ snapshot, settings }: Pick<StudyInputs, "snapshot" | "settings">): Headline {
  const panel = panelOf(snapshot.cells, settings);
  const base = fit(baseModel(panel));
  const fits = byStructure((structure) => headlineFit(panel, structure, base));
  // Without a contrast there is nothing to object to.
  contrastWeights(fits.plain);
  return { panel, base, ...fits };
}

/** Fitted once for a study and its tasks. Throws `Unavailable` if the data give no contrast for the focus lab. */
export function headlineOf(inputs: Pick<StudyInputs, "snapshot" | "settings">): Headline {
  const known = headlines.get(inputs.snapshot) ?? new WeakMap();
  const headline = known.get(inputs.settings) ?? fitHeadline(inputs);
  headlines.set(inputs.snapshot, known.set(inputs.settings, headline));
  return headline;
}
