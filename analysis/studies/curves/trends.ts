import { type Fit, mean, type Panel, residuals, standardDeviation, sum } from "eci-report/study";

const MIN_CELLS = 12;
/** In years. */
const MIN_SPREAD = 0.1;

export function cellsByBenchmark({ benchmarks, benchmark }: Panel): number[][] {
  const lists: number[][] = benchmarks.map(() => []);
  for (const [cell, j] of benchmark.entries()) lists[j].push(cell);
  return lists;
}

/**
 * Regresses the residuals on the gap within each benchmark that has enough cells and spread, and counts the slopes
 * that are two or more of their heteroskedasticity-robust (HC0) errors from zero.
 */
export function countTrends(fitted: Fit): { tested: number; found: number } {
  const { panel } = fitted.design;
  const errors = residuals(fitted);
  const tested = cellsByBenchmark(panel).filter(
    (cells) => cells.length >= MIN_CELLS && standardDeviation(cells.map((cell) => panel.gap[cell])) >= MIN_SPREAD,
  );
  const found = tested.filter((cells) => {
    const [x, y] = [panel.gap, errors].map((column) => {
      const centre = mean(cells.map((cell) => column[cell]));
      return cells.map((cell) => column[cell] - centre);
    });
    const squares = sum(x.map((gap) => gap * gap));
    const slope = sum(x.map((gap, i) => gap * y[i])) / squares;
    const se = Math.sqrt(sum(x.map((gap, i) => (gap * (y[i] - slope * gap)) ** 2))) / squares;
    return Math.abs(slope) >= 2 * se;
  });
  return { tested: tested.length, found: found.length };
}
