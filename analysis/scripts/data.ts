import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { workFolder } from "../artifacts/work-folder.ts";
import { ReportError } from "../core/errors.ts";
import { shownPath } from "../core/paths.ts";
import { execute, lastLines } from "./execute.ts";
import { findInterpreter, languageOf, type ScriptHost } from "./interpreter.ts";

export function isDataScript(path: string): boolean {
  return languageOf(path) !== undefined;
}

/** Runs a script that prints a table, and returns what it printed. It may read anything, so it is never cached. */
export async function runDataScript(
  path: string,
  host: ScriptHost,
  { note, signal }: { note?(text: string): void; signal?: AbortSignal } = {},
): Promise<Uint8Array> {
  if (!existsSync(path)) throw new ReportError({ file: path, message: "There is no such file." });
  const interpreter = await findInterpreter(path, host);
  const { path: folder, remove } = workFolder(tmpdir(), "eci-report-data");
  try {
    const { timeLimit } = host.scripts;
    const file = realpathSync(path);
    const { stdout, stderr } = await execute({ interpreter, file, folder, shown: shownPath, timeLimit, signal });
    for (const line of lastLines(stderr)) note?.(`${path}: ${line}`);
    if (stdout.toString().trim()) return stdout;
    const hint = "A data script prints its table to standard output, as CSV or JSON.";
    throw new ReportError({ file: path, message: "It printed nothing.", hint });
  } finally {
    remove();
  }
}
