import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative, sep } from "node:path";
import { makeUntrackedFolder, workFolder } from "../artifacts/work-folder.ts";
import { isReportError, ReportError } from "../core/errors.ts";
import { type Execution, execute, lastLines } from "./execute.ts";
import type { ScriptFiles } from "./source.ts";

export interface ScriptRun extends Pick<Execution, "interpreter" | "file" | "timeLimit" | "signal"> {
  root: string;
  scratch: string;
  files: ScriptFiles;
  input: unknown;
  /** Is given each line that the script printed. */
  note(text: string): void;
}

const NOT_FOUND = /FileNotFoundError|ModuleNotFoundError|cannot open|does not exist/;
const ONLY_DECLARED = "Of the project's files, a study sees only those in its header, as in: #| files: [weights.csv]";

/**
 * Runs a study's script and returns its output. It runs among copies of the files that it declares and no others, so
 * reading one that its cache key cannot see is an error and not a stale result.
 */
export async function runScript({ root, scratch, files, input, note, ...execution }: ScriptRun): Promise<string> {
  // Below the project, where a version manager finds the same interpreter as it did for the cache key.
  makeUntrackedFolder(join(scratch, "scripts"));
  const { path: folder, remove } = workFolder(join(scratch, "scripts"), "study");
  const copyOf = (path: string): string => join(folder, "files", relative(parse(path).root, path));
  const env = { ECI_REPORT_INPUT: join(folder, "input.json"), ECI_REPORT_OUTPUT: join(folder, "output.jsonl") };
  const shown = (path: string): string => relative(copyOf(root), path).replaceAll(sep, "/");
  const asInProject = (text: string): string => text.replaceAll(copyOf(root) + sep, "");
  try {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(copyOf(path)), { recursive: true });
      writeFileSync(copyOf(path), bytes);
    }
    writeFileSync(env.ECI_REPORT_INPUT, JSON.stringify(input));
    writeFileSync(env.ECI_REPORT_OUTPUT, "");
    const { stdout, stderr } = await execute({ ...execution, file: copyOf(execution.file), folder, shown, env });
    for (const line of [stdout.toString(), stderr].flatMap(lastLines)) note(asInProject(line));
    return readFileSync(env.ECI_REPORT_OUTPUT, "utf8");
  } catch (error) {
    if (!isReportError(error)) throw error;
    const [{ message, hint, ...place }] = error.problems;
    const hints = [hint, NOT_FOUND.test(message) && ONLY_DECLARED].filter(Boolean);
    throw new ReportError({ ...place, message: asInProject(message), hint: asInProject(hints.join("\n  ")) });
  } finally {
    remove();
  }
}
