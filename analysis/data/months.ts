import type { Cell } from "../core/cells.ts";
import { count } from "../core/words.ts";
import type { Ledger } from "./ledger.ts";

const MONTH_LENGTH = "YYYY-MM".length;
const isMonth = (date: string): boolean => date.length === MONTH_LENGTH;

/** A month alone counts as its middle, which is never more than 16 days off. */
export const dayOf = (date: string): string => (isMonth(date) ? `${date}-15` : date);

/** Gives every date a day, and says how many cells that may have put on the wrong side of a benchmark's release. */
export function settleMonths(cells: Cell[], ledger: Ledger): Cell[] {
  const vague = cells.filter(({ modelDate, benchmarkDate }) => isMonth(modelDate) || isMonth(benchmarkDate));
  if (vague.length === 0) return cells;
  const tallies = (["model", "benchmark"] as const).flatMap((kind) => {
    const { size } = new Set(vague.filter((cell) => isMonth(cell[`${kind}Date`])).map((cell) => cell[kind]));
    return size > 0 ? count(size, kind) : [];
  });
  const inDoubt = vague.filter(
    (cell) => cell.modelDate.slice(0, MONTH_LENGTH) === cell.benchmarkDate.slice(0, MONTH_LENGTH),
  );
  const effect =
    inDoubt.length === 0
      ? "no cell in doubt"
      : `${count(inDoubt.length, "cell")} in doubt, where a model and a benchmark came out in one month and either may be the earlier`;
  ledger.notices.push(
    `The date of ${tallies.join(" and ")} is a month alone, which counts as its 15th. That leaves ${effect}.`,
  );
  return cells.map((cell) => ({ ...cell, modelDate: dayOf(cell.modelDate), benchmarkDate: dayOf(cell.benchmarkDate) }));
}
