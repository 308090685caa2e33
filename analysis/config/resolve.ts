import type { Cell, Credit } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import type { Facts, Settings } from "../core/settings.ts";
import type { Dataset } from "../data/dataset.ts";
import { resolveLabs } from "./labs.ts";
import { resolveScale } from "./scale.ts";
import type { Config } from "./schema.ts";
import type { SettingProblems } from "./setting-problems.ts";

export interface Resolved {
  settings: Settings;
  facts: Facts;
  credit: Credit | null;
  /** What was chosen because nobody set it, as whole sentences. */
  notices: string[];
}

export interface ResolveOptions {
  /** The data set that recognises the cells, if any does. */
  dataset: Dataset | null;
  /** From the command line. */
  focus?: string;
  configSource?: string;
}

/** Each setting comes from the command line, else the config, else the data set, else the cells themselves. */
export function resolveSettings(
  config: Config,
  cells: readonly Cell[],
  { dataset, focus: flag, configSource = "" }: ResolveOptions,
): Resolved {
  const findings: SettingProblems = { problems: [], notices: [], configSource };
  const { focus, labs } = resolveLabs(config, flag, dataset, cells, findings);
  const scale = resolveScale(config.scale, dataset, cells, findings);
  if (findings.problems.length > 0) throw new ReportError(findings.problems);
  const { seed, ridges, solver, significance, naming, thingPages } = config;
  const { minBenchmarks } = config.input;
  return {
    settings: { focus, seed, minBenchmarks, scale, labs, ridges, solver, significance, naming, thingPages },
    facts: { ...dataset?.facts, ...config.facts },
    credit: config.credit ?? dataset?.credit ?? null,
    notices: findings.notices,
  };
}
