import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { sourcePath } from "../config/modules.ts";
import type { Project } from "../config/project.ts";
import { CONFIG_FILE } from "../config/setting-problems.ts";
import { type Problem, ReportError } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { SOURCE_EXPORTS } from "../core/package.ts";
import { didYouMean } from "../core/suggest.ts";
import { lineOf } from "../core/validate.ts";
import { languageOf } from "../scripts/interpreter.ts";
import { headerOf, readScript } from "../scripts/source.ts";

const BUILT_IN = "eci-report/studies";
const OWN_STUDIES = "content/studies";
const NEVER_STUDIES = ["**/*.{d,test}.ts", "**/*.md", "**/{__pycache__,node_modules,venv}"];

export function isScript(file: string): boolean {
  return (languageOf(file) ?? "node") !== "node";
}

/** A script without a header is code that studies share. */
function studiesIn(folder: string): string[] {
  return globSync("*.{ts,py,R,r}", { cwd: folder, ignore: NEVER_STUDIES })
    .filter((name) => !isScript(name) || headerOf(readScript(join(folder, name))) !== undefined)
    .sort(compareText);
}

/** The files that the config's `studies` names. `FOLDER/*` is every study directly in that folder. */
export function findStudyFiles({ root, config, configSource }: Project): string[] {
  const problems: Problem[] = [];
  const files = config.studies.flatMap((entry) => {
    const builtIn = entry.startsWith(`${BUILT_IN}/`);
    const path = builtIn ? join(SOURCE_EXPORTS[BUILT_IN], entry.slice(BUILT_IN.length)) : resolve(root, entry);
    const folder = dirname(path);
    const ending = /\/\*(\.\w+)?$/.exec(entry);
    if (ending) {
      return studiesIn(folder).flatMap((name) => (name.endsWith(ending[1] ?? "") ? join(folder, name) : []));
    }
    const file = [`${path}.ts`, path].find((candidate) => languageOf(candidate) && existsSync(candidate));
    if (file) return [file];
    const beside = studiesIn(folder).map((name) => entry.replace(/[^/]*$/, builtIn ? name.slice(0, -3) : name));
    problems.push({
      file: CONFIG_FILE,
      line: lineOf(configSource, ["studies"]),
      message: `There is no study at "${entry}".`,
      hint:
        didYouMean(entry, beside) ??
        'Name a .ts, .py or .R file, or all those in a folder, as in "./content/studies/*".',
    });
    return [];
  });
  if (problems.length > 0) throw new ReportError(problems);
  return [...new Set(files)];
}

function whyNotRun(file: string): string | undefined {
  const unlisted = "Add it to `studies` in the config.";
  if (isScript(file)) {
    return headerOf(readScript(file)) === undefined ? 'To make it a study, start it with "#| title: ...".' : unlisted;
  }
  if (!languageOf(file)) return "A study is a .ts, .py or .R file.";
  // A module of types alone is imported without leaving a trace.
  return /\bexport\s+default\b/.test(readFileSync(file, "utf8")) ? unlisted : undefined;
}

/** A note for each file among the project's own studies that none is, imports or declares. */
export function noticeUnused({ root, config }: Project, used: string[]): string[] {
  const known = new Set(config.data ? [...used, resolve(root, config.data)] : used);
  return globSync("**", { cwd: join(root, OWN_STUDIES), ignore: NEVER_STUDIES })
    .sort(compareText)
    .map((name) => join(root, OWN_STUDIES, name))
    .filter((file) => !known.has(file) && !known.has(realpathSync(file)))
    .flatMap((file) => {
      const why = whyNotRun(file);
      return why ? `${sourcePath(root, file)} is not run, and no study uses it. ${why}` : [];
    });
}
