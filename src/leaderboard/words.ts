import { format } from "d3-format";

export const points: (value: number) => string = format(",.1f");

/** The stored draws cannot tell a probability from certainty beyond this. */
export function chance(probability: number): string {
  if (probability > 0.99) return "over 99%";
  return probability < 0.01 ? "under 1%" : format(".0%")(probability);
}

/** The index's name, to stand as a noun. */
export function indexName(unit: string): string {
  return unit === "index" ? "Index" : unit;
}
