import { sourcePath } from "../config/modules.ts";
import type { Project } from "../config/project.ts";
import { isReportError, type Problem } from "../core/errors.ts";
import { bundleStudies, hashCode, type SharedBundle, traceError } from "./bundle.ts";
import { type Cache, noCache } from "./cache.ts";
import { readDeclaration } from "./declaration.ts";
import { evaluateBundle } from "./evaluate.ts";
import { remember } from "./remember.ts";
import { loadScriptStudy, type ScriptStudy } from "./script-studies.ts";
import { findStudyFiles, isScript, noticeUnused } from "./study-files.ts";
import type { StudyInfo } from "./types.ts";

export interface BundledStudy extends StudyInfo {
  file: string;
  shared: SharedBundle;
}

export type LoadedStudy = BundledStudy | ScriptStudy;

export interface LoadedStudies {
  studies: LoadedStudy[];
  /** What is wrong with those that cannot be loaded. */
  problems: Problem[];
  notes: string[];
}

/** Rewords whatever a study threw so that it names the study and the line. */
export async function blameStudy(
  root: string,
  { file, shared }: { file: string; shared?: SharedBundle },
  lead: string,
  error: Error,
): Promise<Problem[]> {
  const source = sourcePath(root, file);
  const frames = await traceError(root, shared ?? file, error);
  const place = { file: source, line: frames.find((frame) => frame.file === source)?.line };
  if (isReportError(error)) {
    return error.problems.map((problem) =>
      problem.file ? problem : { ...problem, ...place, message: `${lead} ${problem.message}` },
    );
  }
  const trace = frames.length > 1 ? frames.map((frame) => `at ${frame.file}:${frame.line}`).join("\n  ") : undefined;
  const hint = /read only property|not extensible/.test(error.message)
    ? "A study's inputs cannot be changed. Work on a copy, as in [...snapshot.cells].sort(...)."
    : trace;
  return [{ ...place, message: `${lead} ${error.name}: ${error.message}`, hint }];
}

interface Declared {
  declared: Omit<BundledStudy, "shared">[];
  shared: SharedBundle;
  imported: string[];
  problems: Problem[];
}

async function declareBundled(root: string, files: string[]): Promise<Declared> {
  const { own, shared, imported, problems } = await bundleStudies(root, files);
  const declared: Declared["declared"] = [];
  for (const [file, code] of own) {
    try {
      declared.push({ ...readDeclaration(evaluateBundle(code), sourcePath(root, file), hashCode(code)), file });
    } catch (error) {
      problems.push(...(await blameStudy(root, { file }, "It failed as it was loaded.", error as Error)));
    }
  }
  return { declared, shared, imported, problems };
}

/** The project's studies. Nothing is bundled again while the files that they import stay as they were. */
export async function loadStudies(project: Project, cache: Cache = noCache): Promise<LoadedStudies> {
  const { root } = project;
  const files = findStudyFiles(project);
  const modules = files.filter((file) => !isScript(file));
  const { declared, shared, imported, problems } = await remember(cache, ["studies", root, modules], async () => {
    const value = await declareBundled(root, modules);
    return { value, files: value.problems.length === 0 ? value.imported : undefined };
  });
  const studies: LoadedStudy[] = declared.map((study) => ({ ...study, shared }));
  for (const file of files.filter(isScript)) {
    try {
      studies.push(await loadScriptStudy(root, file));
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
    }
  }
  const used = [...imported, ...studies.flatMap((study) => ("files" in study ? [...study.files.keys()] : []))];
  return { studies, problems, notes: problems.length === 0 ? noticeUnused(project, used) : [] };
}
