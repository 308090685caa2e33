import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { sourcePath } from "../config/modules.ts";
import type { Project } from "../config/project.ts";
import { CONFIG_FILE } from "../config/setting-problems.ts";
import { isReportError, type Problem, ReportError } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { SOURCE_EXPORTS } from "../core/package.ts";
import { didYouMean } from "../core/suggest.ts";
import { lineOf } from "../core/validate.ts";
import { bundleStudies, hashCode, type SharedBundle, traceError } from "./bundle.ts";
import { readDeclaration } from "./declaration.ts";
import { evaluateBundle } from "./evaluate.ts";
import type { StudyInfo } from "./types.ts";

export interface BundledStudy extends StudyInfo {
  file: string;
  shared: SharedBundle;
}

const BUILT_IN = "eci-report/studies";

function studiesIn(folder: string): string[] {
  return globSync("*.ts", { cwd: folder, ignore: ["*.{d,test}.ts"] }).sort(compareText);
}

/** The files that the config's `studies` names. `FOLDER/*` is every .ts file directly in that folder. */
export function findStudyFiles({ root, config, configSource }: Project): string[] {
  const problems: Problem[] = [];
  const files = config.studies.flatMap((entry) => {
    const builtIn = entry.startsWith(`${BUILT_IN}/`);
    const path = builtIn ? join(SOURCE_EXPORTS[BUILT_IN], entry.slice(BUILT_IN.length)) : resolve(root, entry);
    const folder = join(path, "..");
    if (/\/\*(\.ts)?$/.test(entry)) return studiesIn(folder).map((name) => join(folder, name));
    const file = [`${path}.ts`, path].find((candidate) => /\.[cm]?[jt]s$/.test(candidate) && existsSync(candidate));
    if (file) return [file];
    const beside = studiesIn(folder).map((name) => entry.replace(/[^/]*$/, builtIn ? name.slice(0, -3) : name));
    problems.push({
      file: CONFIG_FILE,
      line: lineOf(configSource, ["studies"]),
      message: `There is no study at "${entry}".`,
      hint: didYouMean(entry, beside) ?? 'Name a .ts file, or all those in a folder, as in "./content/studies/*".',
    });
    return [];
  });
  if (problems.length > 0) throw new ReportError(problems);
  return [...new Set(files)];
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

/** The project's studies, and what is wrong with those that cannot be loaded. */
export async function loadStudies(project: Project): Promise<{ studies: BundledStudy[]; problems: Problem[] }> {
  const { root } = project;
  const { own, shared, problems } = await bundleStudies(root, findStudyFiles(project));
  const studies: BundledStudy[] = [];
  for (const [file, code] of own) {
    try {
      studies.push({ ...readDeclaration(evaluateBundle(code), sourcePath(root, file), hashCode(code)), file, shared });
    } catch (error) {
      problems.push(...(await blameStudy(root, { file }, "It failed as it was loaded.", error as Error)));
    }
  }
  return { studies, problems };
}
