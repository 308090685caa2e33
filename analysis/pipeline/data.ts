import { resolve } from "node:path";
import type { Project } from "../config/project.ts";
import { namesIn, recognises } from "../config/recognise.ts";
import { type Resolved, resolveSettings } from "../config/resolve.ts";
import type { Config } from "../config/schema.ts";
import { reportSetting, type SettingProblems } from "../config/setting-problems.ts";
import type { Origin, Snapshot } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import { shownPath } from "../core/paths.ts";
import { type Catalogue, findSnapshot, originOf, readCatalogue } from "../data/catalogue.ts";
import type { Dataset } from "../data/dataset.ts";
import { filesBehind } from "../data/layout.ts";
import { loadBytes, loadSnapshot } from "../data/load.ts";
import type { LoadOptions } from "../data/options.ts";
import { BUILT_IN_SAMPLE, generateSample } from "../data/sample.ts";
import { isDataScript, runDataScript } from "../scripts/data.ts";
import type { Cache } from "./cache.ts";
import { remember } from "./remember.ts";

export interface DataOptions {
  /** In place of the config's data. Relative to the working folder. */
  data?: string;
  focus?: string;
}

/** What a report is on. */
export interface ReportData extends Resolved {
  snapshot: Snapshot;
  origin: Origin;
  dataset: Dataset | null;
  catalogue: Catalogue;
  /** No later snapshot or registration is read. */
  asOf: string | null;
}

/** Whether the data belong with the snapshots that the project lists. */
export function isOfListedSeries({ origin, dataset }: Pick<ReportData, "origin" | "dataset">): boolean {
  return origin.kind === "listed" || (origin.kind === "given" && dataset !== null);
}

export function snapshotFolders({ home, config }: Project): string[] {
  return config.snapshotFolders.map((folder) => resolve(home, folder));
}

export interface ReadOptions {
  /** The project's root, from which a data script's interpreter is sought. */
  root?: string;
  cache?: Cache;
  /** Takes what a data script writes to standard error. */
  note?(text: string): void;
}

/** Reads a file, a folder, or what a script prints. */
export async function readSnapshot(
  { input, datasets, scripts }: Config,
  path: string,
  { root = process.cwd(), cache, note }: ReadOptions = {},
): Promise<Snapshot> {
  const options: LoadOptions = {
    ...input,
    knownDates: Object.assign({}, ...datasets.toReversed().map(({ benchmarks }) => benchmarks)),
    recognises: (names) => datasets.some((dataset) => recognises(dataset, names)),
  };
  if (isDataScript(path)) {
    return loadBytes(`${path} (output)`, await runDataScript(path, { root, scripts }, { note }), options);
  }
  if (!cache) return loadSnapshot(path, options);
  const files = filesBehind(path, input);
  const given = ["snapshot", resolve(path), files, input, datasets];
  return remember(cache, given, async () => ({ value: await loadSnapshot(path, options), files }));
}

export function findDataset({ datasets }: Config, snapshot: Snapshot): Dataset | null {
  const names = namesIn(snapshot.cells);
  return datasets.find((dataset) => recognises(dataset, names)) ?? null;
}

/** The config less what it says of particular data, none of which could hold of the sample. */
export function withoutDataSettings(config: Config): Config {
  return { ...config, focus: undefined, scale: {}, labs: {}, facts: {}, credit: undefined };
}

/** Why a report is on the sample, and how to get real data. */
export function explainSample(project: Project, { current }: Catalogue): string {
  if (!current) return "The report has no data: set `data` in its config, or pass --data PATH.";
  const folders = project.config.snapshotFolders.join(" or ");
  return `The snapshot of ${current} is not in ${folders}. To get it, run: npx eci-report fetch`;
}

/** What was read, so that a slip in the path or a loss of rows shows before the studies run. */
export function describeData({ snapshot: { cells, dropped, rowsRead }, origin }: ReportData): string {
  const { models, benchmarks } = namesIn(cells);
  const source = origin.date ? `The snapshot of ${origin.date} has` : "The data have";
  const count = (number: number): string => number.toLocaleString("en");
  const size = `${source} ${count(cells.length)} scores of ${count(models.size)} models on ${benchmarks.size} benchmarks.`;
  const reasons = dropped.map(({ reason, rows }) => `${count(rows)} ${reason}`).join(", ");
  return reasons ? `${size} Left out of ${count(rowsRead)} rows: ${reasons}.` : size;
}

function resolveAsOf({ config, configSource }: Project, data: Pick<ReportData, "origin" | "dataset">): string | null {
  const { date } = data.origin;
  const asOf = config.asOf === "snapshot" ? date : (config.asOf ?? null);
  const findings: SettingProblems = { problems: [], notices: [], configSource };
  if (asOf !== null && date !== null && date > asOf) {
    const message = `it is ${asOf}, but the report's own snapshot is of ${date}.`;
    reportSetting(findings, ["asOf"], message, 'Move asOf on, or set it to "snapshot".');
  } else if (config.asOf === "snapshot" && date === null && isOfListedSeries(data)) {
    const message = 'it is "snapshot", but these data are not a listed snapshot, so they have no date.';
    reportSetting(findings, ["asOf"], message, "Give asOf a date.");
  }
  if (findings.problems.length > 0) throw new ReportError(findings.problems);
  return asOf;
}

/** Loads the data named on the command line, else in the config, else in snapshots.json, else the built-in sample. */
export async function loadData(
  project: Project,
  { data, focus }: DataOptions = {},
  reading: ReadOptions = {},
): Promise<ReportData> {
  const { root, config, configSource } = project;
  const catalogue = await readCatalogue(root);
  const current = catalogue.snapshots.find(({ date }) => date === catalogue.current);
  const given = data ?? (config.data && shownPath(resolve(root, config.data)));
  const listed = given === undefined && current ? await findSnapshot(current, snapshotFolders(project)) : null;
  const path = given ?? listed?.path;
  if (path === undefined) {
    const { snapshot, dataset } = generateSample(BUILT_IN_SAMPLE);
    const resolved = resolveSettings(withoutDataSettings(config), snapshot.cells, { dataset, focus });
    const origin: Origin = { kind: "sample", date: null, reconstruction: false };
    return { ...resolved, snapshot, origin, dataset, catalogue, asOf: null };
  }
  const snapshot = await readSnapshot(config, path, { ...reading, root });
  const origin = listed?.origin ?? (await originOf(catalogue, snapshot, path));
  const dataset = findDataset(config, snapshot);
  const resolved = resolveSettings(config, snapshot.cells, { dataset, focus, configSource });
  return { ...resolved, snapshot, origin, dataset, catalogue, asOf: resolveAsOf(project, { origin, dataset }) };
}
