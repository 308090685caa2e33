import type { Snapshot } from "../core/cells.ts";
import type { Settings } from "../core/settings.ts";
import { validate } from "../core/validate.ts";
import { namesIn, recognises } from "./recognise.ts";
import { resolveSettings } from "./resolve.ts";
import { configSchema, type UserConfig } from "./schema.ts";

/** The settings that a report with this config would use on a snapshot, for fitting it without a report. */
export function settingsFor({ cells }: Snapshot, config: UserConfig = {}): Settings {
  const checked = validate(configSchema, config, { file: "config" });
  const dataset = checked.datasets.find((candidate) => recognises(candidate, namesIn(cells))) ?? null;
  return resolveSettings(checked, cells, { dataset }).settings;
}
