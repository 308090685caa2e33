import {
  byCell,
  COVARIATE_BOUNDS,
  type Fit,
  fit,
  type Model,
  mean,
  mergedLabs,
  type Panel,
  perGroup,
  postCells,
  type Structure,
  stepModel,
  type Term,
} from "eci-report/study";
import type { Headline } from "../steps/headline.ts";

/** The ridges at which the method fits families of terms that the cells alone do not identify. */
export const WEAK_RIDGE = 1e-3;
export const FIRM_RIDGE = 1e-2;

/** The merged lab of each cell. */
export function cellLabs(panel: Panel): string[] {
  const labs = mergedLabs(panel);
  return Array.from(panel.model, (model) => labs[model]);
}

/** The whole year nearest to the benchmarks' mean release date. Trends in that date are centred on it. */
export function middleYear(panel: Panel): number {
  return Math.round(mean(panel.benchmarkYears));
}

/** Each cell's benchmark date, in years from the middle year. */
export function centredDates(panel: Panel): Float64Array {
  const middle = middleYear(panel);
  return byCell(panel, (cell) => panel.benchmarkYears[panel.benchmark[cell]] - middle);
}

/** A coefficient on a covariate for each of some labs. A lab whose covariate is 0 throughout gets none. */
export function perLab(
  name: string,
  panel: Panel,
  labs: readonly string[],
  covariate: ArrayLike<number>,
  ridge = 0,
): Term {
  const [labOf, chosen] = [cellLabs(panel), new Set(labs)];
  const groupOf = (cell: number): string | null =>
    covariate[cell] !== 0 && chosen.has(labOf[cell]) ? labOf[cell] : null;
  return perGroup(name, panel, groupOf, { coefficient: covariate, ridge, bounds: COVARIATE_BOUNDS });
}

/** A slope in the benchmark's date for each of the labs. */
export function labTrends(panel: Panel, labs: readonly string[] = panel.settings.labs.main, ridge = 0): Term {
  return perLab("trend", panel, labs, centredDates(panel), ridge);
}

/** The square of the benchmark's date for each of the labs. With their trends, it gives each a parabola. */
export function labCurves(panel: Panel, labs: readonly string[] = panel.settings.labs.main, ridge = 0): Term {
  const squares = centredDates(panel).map((date) => date ** 2);
  return perLab("curvature", panel, labs, squares, ridge);
}

/** An indicator for each pair of one of the labs and a benchmark that has at least `minCells` cells. */
export function labBenchmarks(
  panel: Panel,
  ridge: number,
  labs: readonly string[] = panel.settings.labs.main,
  minCells = 2,
): Term {
  const [labOf, chosen] = [cellLabs(panel), new Set(labs)];
  const pairs = labOf.map((lab, cell) => `${lab}\n${panel.benchmarks[panel.benchmark[cell]]}`);
  const counts = new Map<string, number>();
  for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  const groupOf = (cell: number): string | null =>
    chosen.has(labOf[cell]) && (counts.get(pairs[cell]) as number) >= minCells ? pairs[cell] : null;
  return perGroup("pair", panel, groupOf, { ridge, bounds: COVARIATE_BOUNDS });
}

/** The step model with further terms, in which the focus lab has no step. */
export function withoutFocusStep(panel: Panel, structure: Structure, extra: Term[]): Model {
  const labOf = cellLabs(panel);
  const post = postCells(panel).map((isPost, cell) => (labOf[cell] === panel.settings.focus ? 0 : isPost));
  return stepModel(panel, { structure, post, extra });
}

/** The headline's model with further terms, on its own cells or on others. */
export function fitWith(headline: Headline, structure: Structure, extra: Term[], panel = headline.panel): Fit {
  return fit(stepModel(panel, { structure, extra }), { from: headline[structure] });
}
