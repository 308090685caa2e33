import type { Cell } from "./cells.ts";

/** The latest date of a model or a benchmark. Data without a date of their own count as of this day. */
export function lastRelease(cells: readonly Cell[]): string {
  const dates = cells.flatMap(({ modelDate, benchmarkDate }) => [modelDate, benchmarkDate]).sort();
  return dates[dates.length - 1];
}
