import type { Results } from "../../analysis/artifacts/types.ts";
import type { Cell } from "../../analysis/core/cells.ts";
import type { Settings } from "../../analysis/core/settings.ts";
import { mergedLabs } from "../../analysis/model/groups.ts";
import { panelOf } from "../../analysis/model/panel.ts";
import type { Structure } from "../../analysis/model/under-test.ts";
import { compareNames } from "./filter.ts";
import { type Published, readPublished } from "./published.ts";

/** What the explorer's page carries for its script. The cells themselves are fetched from the artifacts. */
export interface ExplorerSetup {
  cellsUrl: string;
  solverUrl: string;
  settings: Settings;
  labs: string[];
  models: string[];
  benchmarks: string[];
  published: Record<Structure, Published>;
}

export function explorerSetup(
  results: Results,
  settings: Settings,
  cells: Cell[],
  urls: Pick<ExplorerSetup, "cellsUrl" | "solverUrl">,
): ExplorerSetup {
  const panel = panelOf(cells, settings);
  const [labs, models, benchmarks] = [mergedLabs(panel), panel.models, panel.benchmarks].map((names) =>
    [...new Set(names)].sort(compareNames),
  );
  return { ...urls, settings, labs, models, benchmarks, published: readPublished(results, labs) };
}
