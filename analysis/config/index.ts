import type { UserConfig } from "./schema.ts";

export { type Dataset, defineDataset } from "../data/dataset.ts";
export type { UserConfig } from "./schema.ts";

/** Gives a config its types. It is checked when it is loaded. */
export function defineConfig(config: UserConfig): UserConfig {
  return config;
}
