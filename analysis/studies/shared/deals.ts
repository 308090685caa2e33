import { mean, range, type StudyContext, sum, type ValueDetails } from "eci-report/study";

/** The deals of cells into folds. Figures are those of the first; the others show how much the deal matters. */
export const DEALS = range(5);
export const LATER_DEALS = DEALS.slice(1);

/** Held-out errors by deal, then by fold. */
export type DealErrors = number[][];

/** Records the first deal's figure, with the range over all the deals given. */
export function recordOverDeals(
  { value }: StudyContext,
  key: string,
  byDeal: readonly number[],
  details: ValueDetails,
): void {
  const spread: ValueDetails = byDeal.length > 1 ? { range: [Math.min(...byDeal), Math.max(...byDeal)] } : {};
  value(key, byDeal[0], { ...details, ...spread });
}

export function foldsWon(errors: readonly number[], rival: readonly number[]): number {
  return errors.filter((error, fold) => error < rival[fold]).length;
}

/** Records how a model's held-out error compares with a rival's: `change`, `change.mean`, `change_pct`, `folds_won`. */
export function recordComparison(
  context: StudyContext,
  prefix: string,
  what: string,
  errors: DealErrors,
  rival: DealErrors,
): void {
  const changes = errors.map((folds, deal) => sum(folds) - sum(rival[deal]));
  const label = `Change in held-out squared error from ${what}`;
  recordOverDeals(context, `${prefix}.change`, changes, { label });
  if (changes.length > 1) context.value(`${prefix}.change.mean`, mean(changes), { label: `${label}, mean over deals` });
  const shares = changes.map((change, deal) => (100 * change) / sum(rival[deal]));
  recordOverDeals(context, `${prefix}.change_pct`, shares, { unit: "percent", label: `${label}, in percent` });
  const won = errors.map((folds, deal) => foldsWon(folds, rival[deal]));
  recordOverDeals(context, `${prefix}.folds_won`, won, { unit: "count", label: `Folds predicted better with ${what}` });
}
