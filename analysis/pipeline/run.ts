import { releaseBundler } from "../config/modules.ts";
import type { Project } from "../config/project.ts";
import { ReportError } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import { bundleWorker, hashCode } from "./bundle.ts";
import type { Cache } from "./cache.ts";
import { declaredInputs } from "./context.ts";
import { decode, encode } from "./json.ts";
import { rankStudies, replicatesOf, totalReplicates } from "./plan.ts";
import { Pool } from "./pool.ts";
import { openScriptRunner } from "./script-studies.ts";
import { type BundledStudy, blameStudy, type LoadedStudy } from "./studies.ts";
import type { Handover, Inputs, Job, Outcome, Reporter, StudyInfo } from "./types.ts";

export interface RunOptions {
  inputs: Inputs;
  /** By `study.name`. */
  replicates: Record<string, number>;
  threads: number;
  cache: Cache;
  reporter: Reporter;
  signal?: AbortSignal;
}

function whenAborted(signal?: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

function handOver({ values, result, reason }: Outcome): Handover {
  return { values, result, reason };
}

/** Makes cache keys from everything that can change a study's outcome. Each large input is hashed once. */
function createKeys(inputs: Inputs, workerCode: string): (study: StudyInfo, job: Job, more: unknown[]) => string {
  const hashes = new Map<unknown, string>();
  const hashOf = (data: unknown): string => {
    if (!hashes.has(data)) hashes.set(data, sha256(encode(data)));
    return hashes.get(data) as string;
  };
  // The last digits of Math.pow and its kin differ between versions of V8.
  const runner = [hashCode(workerCode), process.versions.v8, process.arch];
  return (study, { replicates, upstream }, more) => {
    const read = [...Object.values(declaredInputs(study, inputs)), ...Object.values(upstream), ...more].map(hashOf);
    return `${study.id}-${sha256(JSON.stringify([runner, study.codeHash, replicates, read])).slice(0, 40)}`;
  };
}

/** Runs studies, given each after its needs, as soon as those are met. The first failure stops the rest. */
export async function runStudies(
  project: Project,
  ordered: LoadedStudy[],
  { inputs, replicates, threads, cache, reporter, signal }: RunOptions,
): Promise<Map<string, Outcome>> {
  const ended = new AbortController();
  const inScripts = ordered.filter((study) => "files" in study);
  const scripts = await openScriptRunner(project, inScripts, { inputs, threads, reporter, signal: ended.signal });
  const workerCode = await bundleWorker(cache);
  releaseBundler();
  const keyOf = createKeys(inputs, workerCode);
  const code = ordered.find((study) => "shared" in study)?.shared.code ?? "";
  const pool = new Pool({ threads, workerCode, workerData: { inputs, code }, reporter });
  const ranked = rankStudies(ordered, replicates);
  const pending = new Map<string, Promise<Handover>>();
  const outcomes = new Map<string, Outcome>();

  async function compute(study: BundledStudy, job: Job): Promise<string> {
    try {
      return await pool.run(study.id, study.file, job, ranked.indexOf(study));
    } catch (error) {
      await pool.close();
      throw new ReportError(await blameStudy(project.root, study, `The study "${study.id}" stopped.`, error as Error));
    }
  }

  async function obtain(study: LoadedStudy): Promise<Handover> {
    const upstream = await Promise.all(study.needs.map(async (id) => [id, await pending.get(id)]));
    const job: Job = { replicates: replicatesOf(study, replicates), upstream: Object.fromEntries(upstream) };
    const needed = study.needs.map((id) => outcomes.get(id) as Outcome);
    const key = keyOf(study, job, "files" in study ? [study.id, scripts.describe(study, needed)] : []);
    const cached = cache.read(key);
    const text = cached ?? (await ("files" in study ? scripts.run(study, job, needed) : compute(study, job)));
    if (!cached) cache.write(key, text);
    reporter.progress({ type: "finished", study: study.id, cached: Boolean(cached) });
    // From the text in both cases, so that nothing can tell a cached outcome from a fresh one.
    const outcome = decode<Outcome>(text);
    outcomes.set(study.id, outcome);
    return handOver(outcome);
  }

  const studies = ordered.map((study) => ({ id: study.id, replicates: totalReplicates(study, replicates) }));
  reporter.progress({ type: "planned", studies, threads });
  try {
    for (const study of ordered) pending.set(study.id, obtain(study));
    await Promise.race([Promise.all(pending.values()), whenAborted(signal)]);
    cache.prune();
    return outcomes;
  } finally {
    reporter.progress({ type: "ended" });
    ended.abort();
    await pool.close();
  }
}
