import type { ReferenceFigure, Value } from "eci-report/study";

export type Published = Pick<ReferenceFigure, "value" | "se" | "kind" | "isBound">;
export type Ours = Pick<Value, "se" | "mcse" | "range" | "unit"> & { value: number };

export function decimalsOf(printed: string): number {
  return printed.split(".")[1]?.length ?? 0;
}

function errorAllowed({ kind, se }: Published, ours: Ours): number {
  if (kind === "simulated") return 3 * (ours.mcse ?? 0);
  if (kind === "folds") return 0;
  // A z has a standard error of 1 by construction.
  return (se === null ? (ours.se ?? Number(ours.unit === "z")) : Number(se)) / 10;
}

/**
 * The interval in which a published figure must lie to agree with ours. It always covers the rounding of the last
 * printed digit. An upper bound agrees with anything under it.
 */
export function agreementInterval(published: Published, ours: Ours): [low: number, high: number] {
  const margin = Math.max(10 ** -decimalsOf(published.value) / 2, errorAllowed(published, ours));
  const [low, high] = (published.kind === "folds" && ours.range) || [ours.value, ours.value];
  return [low - margin, published.isBound ? Infinity : high + margin];
}

export function agrees(published: Published, ours: Ours): boolean {
  const [low, high] = agreementInterval(published, ours);
  return Number(published.value) >= low && Number(published.value) <= high;
}
