import type { Cell } from "../core/cells.ts";
import { byFrequency, groupBy } from "../core/groups.ts";
import { NO_LAB } from "../core/names.ts";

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

/** Each model's effect in an additive model of the scores' log-odds: rough, but it needs no settings. */
export function roughAbilities(cells: readonly Cell[]): Map<string, number> {
  const logit = ({ score }: Cell): number => Math.log((score + 0.02) / (1.02 - score));
  const means = (groups: Map<string, Cell[]>, of: (cell: Cell) => number): Map<string, number> =>
    new Map([...groups].map(([name, own]) => [name, own.reduce((sum, cell) => sum + of(cell), 0) / own.length]));
  const byModel = groupBy(cells, ({ model }) => model);
  const byBenchmark = groupBy(cells, ({ benchmark }) => benchmark);
  let abilities = new Map<string, number>();
  for (let pass = 0; pass < 20; pass++) {
    const ease = means(byBenchmark, (cell) => logit(cell) - (abilities.get(cell.model) ?? 0));
    abilities = means(byModel, (cell) => logit(cell) - (ease.get(cell.benchmark) ?? 0));
  }
  return abilities;
}

/** The best-measured model of the weakest third and of the strongest, so that the unit is neither small nor noisy. */
export function pickAnchors(cells: readonly Cell[]): { low: string; high: string } {
  const ranked = [...roughAbilities(cells)].sort(([, a], [, b]) => a - b).map(([model]) => model);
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
