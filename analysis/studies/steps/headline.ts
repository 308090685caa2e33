import { contrastWeights, type Fits, fitsOf, requireData, type StudyInputs } from "eci-report/study";

export type Headline = Fits;

/** What every objection starts from. Throws `Unavailable` if the data give no contrast for it to object to. */
export function headlineOf(inputs: Pick<StudyInputs, "snapshot" | "settings">): Headline {
  requireData(inputs, "dates", "labs");
  const fits = fitsOf(inputs);
  contrastWeights(fits.plain);
  return fits;
}
