import type { Credit } from "../core/cells.ts";
import type { Facts, Settings } from "../core/settings.ts";

/**
 * What is known of one maker's data: the settings that suit it, its facts and its credit.
 * It applies only to data that it recognises, so none of it follows `--data` to another leaderboard.
 */
export interface Dataset {
  credit: Credit | null;
  /** Every benchmark that it knows, with its release date, or null where that is not known. */
  benchmarks: Record<string, string | null>;
  focus: string;
  scale: Settings["scale"];
  labs: Partial<Settings["labs"]>;
  facts: Facts;
}

export function defineDataset(dataset: Dataset): Dataset {
  return dataset;
}
