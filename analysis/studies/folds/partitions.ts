import { mean, range, type StudyContext, sum, type ValueDetails } from "eci-report/study";

/** The partitions of cells into folds. Figures are those of the first; the others show how much the partition matters. */
export const PARTITIONS = range(5);
export const LATER_PARTITIONS = PARTITIONS.slice(1);

/** Held-out errors by partition, then by fold. */
export type PartitionErrors = number[][];

/** Records the first partition's figure, with the range over all the partitions given. */
export function recordOverPartitions(
  { value }: StudyContext,
  key: string,
  byPartition: readonly number[],
  details: ValueDetails,
): void {
  const spread: ValueDetails =
    byPartition.length > 1 ? { range: [Math.min(...byPartition), Math.max(...byPartition)] } : {};
  value(key, byPartition[0], { ...details, ...spread });
}

export function foldsWon(errors: readonly number[], rival: readonly number[]): number {
  return errors.filter((error, fold) => error < rival[fold]).length;
}

/** Records how a model's held-out error compares with a rival's: `change`, `change.mean`, `change_pct`, `folds_won`. */
export function recordComparison(
  context: StudyContext,
  prefix: string,
  what: string,
  errors: PartitionErrors,
  rival: PartitionErrors,
): void {
  const changes = errors.map((folds, partition) => sum(folds) - sum(rival[partition]));
  const label = `Change in held-out squared error from ${what}`;
  recordOverPartitions(context, `${prefix}.change`, changes, { label });
  if (changes.length > 1) context.value(`${prefix}.change.mean`, mean(changes), { label: `${label}, mean over deals` });
  const shares = changes.map((change, partition) => (100 * change) / sum(rival[partition]));
  recordOverPartitions(context, `${prefix}.change_pct`, shares, { unit: "percent", label: `${label}, in percent` });
  const won = errors.map((folds, partition) => foldsWon(folds, rival[partition]));
  recordOverPartitions(context, `${prefix}.folds_won`, won, {
    unit: "count",
    label: `Folds predicted better with ${what}`,
  });
}

// The names under which `eci-report/studies/shared/deals` exports these.
export type { PartitionErrors as DealErrors };
export { LATER_PARTITIONS as LATER_DEALS, PARTITIONS as DEALS, recordOverPartitions as recordOverDeals };
