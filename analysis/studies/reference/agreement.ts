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
  const [low, high] = (published.kind !== "exact" && ours.range) || [ours.value, ours.value];
  return [low - margin, published.isBound ? Infinity : high + margin];
}

/** The same, cut to the values that such a figure can take. */
export function possibleInterval(published: Published, ours: Ours): [low: number, high: number] {
  const [low, high] = agreementInterval(published, ours);
  const whole = ours.unit === "percent" && published.kind === "simulated" ? 100 : undefined;
  const most = { count: Infinity, p: 1, share: 1 }[ours.unit as string] ?? whole;
  if (most === undefined) return [low, high];
  if (ours.unit === "count" && decimalsOf(published.value) === 0)
    return [Math.max(Math.ceil(low), 0), Math.floor(high)];
  return [Math.max(low, 0), Math.min(high, most)];
}

/** Removing a cause confirms it if the figure then agrees, or if nine tenths of the gap goes with it. */
export function confirms(published: Published, ours: Ours, without: Ours): boolean {
  const gap = ({ value }: Ours): number => Math.abs(value - Number(published.value));
  return agrees(published, without) || gap(without) <= gap(ours) / 10;
}

export function agrees(published: Published, ours: Ours): boolean {
  const [low, high] = agreementInterval(published, ours);
  return Number(published.value) >= low && Number(published.value) <= high;
}
