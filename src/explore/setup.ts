import type { AnalysisManifest, Results } from "../../analysis/artifacts/types.ts";
import type { Cell } from "../../analysis/core/cells.ts";
import { type Coverage, coverageOf } from "../../analysis/core/coverage.ts";
import { NO_LAB } from "../../analysis/core/names.ts";
import type { Settings } from "../../analysis/core/settings.ts";
import { mergedLabs } from "../../analysis/model/groups.ts";
import { panelOf } from "../../analysis/model/panel.ts";
import { type Directory, thingPages } from "../things/addresses.ts";
import { compareNames } from "./filter.ts";
import { readPublished } from "./published.ts";
import { type Estimates, thinLabs } from "./refit.ts";
import type { Form } from "./state.ts";

/** What the explorer's page carries for its script. The cells themselves are fetched from the artifacts. */
export interface ExplorerSetup {
  cellsUrl: string;
  solverUrl: string;
  settings: Settings;
  coverage: Coverage;
  labs: string[];
  /** Those that can be the focus. The models that name no lab are no lab. */
  focusLabs: string[];
  models: string[];
  benchmarks: string[];
  directory: Directory;
  /** Why these data allow no refit, as a sentence for readers; null where they do. */
  whyNoRefit: string | null;
  published: Record<Form, Estimates>;
  /** The labs that the report names on a registered test. */
  registered: string[];
  /** How often the build shuffled the dates. */
  shuffles?: number;
}

function whyNoRefit({ dates, labs }: Coverage, labCount: number): string | null {
  if (!dates)
    return "A step needs the release dates of the models and of the benchmarks, which these data do not give.";
  if (!labs) return "A contrast compares labs, and these data do not say which lab made each model.";
  return labCount > 1 ? null : "A contrast compares labs, and these data have only one.";
}

export function explorerSetup(
  results: Results,
  cells: Cell[],
  urls: Pick<ExplorerSetup, "cellsUrl" | "solverUrl">,
): ExplorerSetup {
  const { settings, replicates } = results.manifest as AnalysisManifest;
  const [panel, coverage] = [panelOf(cells, settings), coverageOf(cells, settings)];
  const [labs, models, benchmarks] = [coverage.labs ? mergedLabs(panel) : [], panel.models, panel.benchmarks].map(
    (names) => [...new Set(names)].sort(compareNames),
  );
  return {
    ...{ ...urls, settings, coverage, labs, models, benchmarks },
    focusLabs: labs.filter((lab) => lab !== NO_LAB),
    directory: thingPages(results).directory,
    whyNoRefit: whyNoRefit(coverage, labs.length),
    published: readPublished(results, labs, thinLabs(panel)),
    registered: (results.values["verdict.registered"]?.value as string[] | undefined) ?? [],
    shuffles: replicates["affinity-evidence.shuffles"],
  };
}
