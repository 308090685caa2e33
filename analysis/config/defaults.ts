import type { Cell } from "../core/cells.ts";
import { byFrequency, groupBy } from "../core/groups.ts";
import { NO_LAB } from "../core/names.ts";
import { roughFit } from "../data/rough-fit.ts";

const MAIN_LABS = 7;

/** The lab of each model that has scores both before and after a benchmark's release, as only those measure a step. */
export function straddlingLabs(cells: readonly Cell[]): string[] {
  const isPost = (cell: Cell): boolean => cell.modelDate > cell.benchmarkDate;
  return [...groupBy(cells, ({ model }) => model).values()]
    .filter((own) => own.some(isPost) && !own.every(isPost))
    .map(([{ lab }]) => lab);
}

export function pickFocus(cells: readonly Cell[]): string {
  return [...byFrequency(straddlingLabs(cells)), ...pickMainLabs(cells)].find((lab) => lab !== NO_LAB) ?? NO_LAB;
}

export function pickMainLabs(cells: readonly Cell[]): string[] {
  return byFrequency(cells.map(({ lab }) => lab))
    .filter((lab) => lab !== NO_LAB)
    .slice(0, MAIN_LABS);
}

export function pickPinned(cells: readonly Cell[]): string {
  return byFrequency(cells.map(({ benchmark }) => benchmark))[0];
}

/** The best-measured model of the weakest third and of the strongest, so that the unit is neither small nor noisy. */
export function pickAnchors(cells: readonly Cell[]): { low: string; high: string } {
  const ranked = [...roughFit(cells).abilities].sort(([, a], [, b]) => a - b).map(([model]) => model);
  const third = Math.max(1, Math.floor(ranked.length / 3));
  const counts = groupBy(cells, ({ model }) => model);
  const size = (model: string): number => counts.get(model)?.length ?? 0;
  // Ties go to the model nearest the middle of its third, since those at the ends may have saturated scores.
  const best = (models: string[]): string => {
    const offCentre = (model: string): number => Math.abs(models.indexOf(model) - (models.length - 1) / 2);
    const most = Math.max(...models.map(size));
    return models.filter((model) => size(model) === most).sort((a, b) => offCentre(a) - offCentre(b))[0];
  };
  return { low: best(ranked.slice(0, third)), high: best(ranked.slice(-third)) };
}
