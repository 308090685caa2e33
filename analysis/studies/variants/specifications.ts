import type { Structure } from "eci-report/study";
import { byStructure } from "eci-report/study";
import { estimatesOf, type Refit } from "./refits.ts";

export type Family = "Inference" | "Structure" | "Data" | "Smooth trends";

/** One point of the specification curve under each structure; null where it could not be computed. */
export interface Specification {
  family: Family;
  /** It must make sense away from its own section. */
  label: string;
  z: Record<Structure, number | null>;
}

/** What a study returns if it adds to the specification curve. */
export interface Specified {
  specifications: Specification[];
}

export function specificationsOf(family: Family, refits: readonly Refit[]): Specification[] {
  return refits.map((refit) => ({
    family,
    label: refit.label,
    z: byStructure((structure) => estimatesOf(refit, structure)?.contrast.z ?? null),
  }));
}
