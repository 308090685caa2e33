/** How far a z may move and still count as the same evidence: a fifth of a standard error. */
const NEAR_Z = 0.2;
/** The same for a p-value and for a share, as a part of its size. */
const NEAR_P = 0.3;
const NEAR_SHARE = 0.03;

/** A result is near a threshold if it is within this of it: two Monte Carlo errors, or a margin that suits its unit. */
export function slack({
  value,
  se,
  mcse = 0,
  unit,
}: {
  value: number;
  se?: number;
  mcse?: number;
  unit?: string;
}): number {
  const margins: Record<string, number> = { z: NEAR_Z, p: NEAR_P * value, share: NEAR_SHARE * Math.abs(value) };
  return Math.max(2 * mcse, NEAR_Z * (se ?? 0), margins[unit ?? ""] ?? 0);
}
