import { availableParallelism } from "node:os";
import type { AnalysisManifest } from "../artifacts/types.ts";
import type { Project } from "../config/project.ts";
import { reportSetting, type SettingProblems } from "../config/setting-problems.ts";
import { isReportError, type Problem, ReportError } from "../core/errors.ts";
import { didYouMean } from "../core/suggest.ts";
import { someOf } from "../core/words.ts";
import { type Cache, noCache, openCache } from "./cache.ts";
import { type DataOptions, describeData, explainSample, loadData, type ReportData } from "./data.ts";
import type { CarriedInputs } from "./inputs.ts";
import { loadOthers } from "./other-snapshots.ts";
import { countReplicates, matchStudies, orderStudies } from "./plan.ts";
import { loadRegistrations } from "./registrations/store.ts";
import { type AnalysisResults, collectResults } from "./results.ts";
import { runStudies } from "./run.ts";
import { type LoadedStudy, loadStudies } from "./studies.ts";
import { type Inputs, type Reporter, silentReporter } from "./types.ts";

/** Each thread has its own heap, and beyond this many there is little work left to share. */
const MOST_THREADS = 8;

export interface ThreadOptions {
  /** By default one for each core, up to eight. */
  threads?: number;
  reporter?: Reporter;
}

export interface AnalyseOptions extends DataOptions, ThreadOptions {
  /** Fewer replicates. */
  quick?: boolean;
  /** False neither reads nor writes the cache. */
  cache?: boolean;
  /** Key prefixes. Only what they need is run, and the posts are not read. */
  only?: string[];
  /** False makes it an error to fall back on the built-in sample. */
  sample?: boolean;
  /** Stops the run. The studies that had finished stay in the cache. */
  signal?: AbortSignal;
}

export interface Computed extends AnalysisResults {
  inputs: CarriedInputs;
}

function defaultThreads(): number {
  return Math.min(availableParallelism(), MOST_THREADS);
}

function checkOverrides({ config, configSource }: Project, studies: LoadedStudy[]): void {
  const declared = Object.keys(countReplicates(studies, {}, false));
  const findings: SettingProblems = { problems: [], notices: [], configSource };
  for (const name of Object.keys(config.replicates).filter((given) => !declared.includes(given))) {
    const hint = didYouMean(name, declared) ?? `The counts are ${someOf(declared, 60) || "none"}.`;
    reportSetting(findings, ["replicates", name], "no study declares this count.", hint);
  }
  if (findings.problems.length > 0) throw new ReportError(findings.problems);
}

/** A study that cannot be loaded stops a run only if the run might need it. */
function chooseStudies(studies: LoadedStudy[], broken: Problem[], only?: string[]): LoadedStudy[] {
  if (!only && broken.length > 0) throw new ReportError(broken);
  try {
    return orderStudies(only ? matchStudies(studies, only) : studies, studies);
  } catch (error) {
    throw isReportError(error) ? new ReportError([...broken, ...error.problems]) : error;
  }
}

async function gatherInputs(
  project: Project,
  data: ReportData,
  studies: LoadedStudy[],
  { reporter, cache }: { reporter: Reporter; cache: Cache },
): Promise<Inputs> {
  const used = new Set(studies.flatMap(({ uses }) => uses));
  const { snapshot, settings, origin, facts } = data;
  const others = used.has("others") ? await loadOthers(project, data, reporter, cache) : [];
  const registrations = used.has("registrations") ? await loadRegistrations(project, data) : [];
  return { snapshot, settings, origin, facts, others, registrations };
}

/** Runs a project's studies, without reading its posts. */
export async function compute(project: Project, options: AnalyseOptions = {}): Promise<Computed> {
  const { only, quick = false, threads = defaultThreads(), reporter = silentReporter, signal } = options;
  const cache = options.cache === false ? noCache : openCache(project.scratch, reporter.note);
  const [{ studies, problems, notes }, data] = await Promise.all([
    loadStudies(project, cache),
    loadData(project, options, { cache, note: reporter.note }),
  ]);
  const chosen = chooseStudies(studies, problems, only);
  if (problems.length === 0) checkOverrides(project, studies);
  for (const { file, message } of problems) reporter.note(`Going on without a study. ${file}: ${message}`);
  for (const note of notes) reporter.note(note);
  if (data.origin.kind === "sample") {
    const why = explainSample(project, data.catalogue);
    if (options.sample === false)
      throw new ReportError({ message: "The built-in sample is not for publishing.", hint: why });
    reporter.note(`Using the built-in sample, whose scores are fictional. ${why}`);
  } else {
    reporter.note(describeData(data));
  }
  const said = [...data.snapshot.notices, ...data.notices];
  for (const notice of said) reporter.note(notice);

  const inputs = await gatherInputs(project, data, chosen, { reporter, cache });
  const replicates = countReplicates(chosen, project.config.replicates, quick);
  const outcomes = await runStudies(project, chosen, { inputs, replicates, threads, cache, reporter, signal });
  const results = collectResults(studies, outcomes, inputs, { ...data, replicates, quick });
  for (const notice of results.manifest.notices) if (!said.includes(notice)) reporter.note(notice);
  return { ...results, inputs };
}

/**
 * Computes a manifest's results afresh from its own settings and the given inputs, with no cache. The code is the
 * project's: a study that the manifest names and the project lacks is absent from the result.
 */
export async function recompute(
  project: Project,
  manifest: AnalysisManifest,
  carried: CarriedInputs,
  { threads = defaultThreads(), reporter = silentReporter }: ThreadOptions = {},
): Promise<AnalysisResults> {
  const { studies, problems } = await loadStudies(project);
  if (problems.length > 0) throw new ReportError(problems);
  const named = studies.filter(({ id }) => Object.hasOwn(manifest.studies, id));
  const chosen = orderStudies(named, studies);
  const inputs: Inputs = { ...carried, settings: manifest.settings, origin: manifest.origin, facts: manifest.facts };
  const replicates = { ...countReplicates(chosen, {}, manifest.quick), ...manifest.replicates };
  const outcomes = await runStudies(project, chosen, { inputs, replicates, threads, cache: noCache, reporter });
  return collectResults(studies, outcomes, inputs, { ...manifest, replicates, notices: [] });
}
