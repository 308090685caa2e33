import { readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { globSync } from "tinyglobby";
import { ReportError } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import { compareText } from "../core/names.ts";
import { lineOf } from "../core/validate.ts";

/** A script and the files that it declares, by path. They are read once, so what is hashed is what is run. */
export type ScriptFiles = Map<string, Buffer>;

const HEADER_LINE = /^#\| ?/;

export function readScript(file: string): string {
  return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
}

/** The YAML in the `#|` comments above a script's code, with every other line blank. Undefined where it has none. */
export function headerOf(code: string): string | undefined {
  const lines = code.split("\n");
  const firstCode = lines.findIndex((line) => /^\s*[^#\s]/.test(line));
  const top = firstCode < 0 ? lines : lines.slice(0, firstCode);
  if (!top.some((line) => HEADER_LINE.test(line))) return undefined;
  return top.map((line) => (HEADER_LINE.test(line) ? line.replace(HEADER_LINE, "") : "")).join("\n");
}

export async function parseHeader(header: string, source: string): Promise<unknown> {
  const document = (await import("yaml")).parseDocument(header);
  const problems = document.errors.map(({ message, linePos }) => ({
    file: source,
    line: linePos?.[0].line,
    message: `Its header is not YAML: ${message.replace(/ at line \d+.*/s, "")}.`,
    hint: 'Put quotes around a text that has ": " or starts with "*".',
  }));
  if (problems.length > 0) throw new ReportError(problems);
  return document.toJS() ?? {};
}

/** Each of `declared` is a file, a folder or a glob, from the script's folder. */
export function gatherFiles(file: string, code: string, declared: string[], source: string): ScriptFiles {
  const cwd = dirname(file);
  const found = declared.map((entry) =>
    statSync(resolve(cwd, entry), { throwIfNoEntry: false })?.isFile()
      ? [entry]
      : globSync(entry, { cwd, ignore: ["**/__pycache__"] }),
  );
  const missing = declared.filter((_, index) => found[index].length === 0);
  if (missing.length > 0) {
    const [line, hint] = [lineOf(code, ["files"]), "Paths start from the script's own folder."];
    throw new ReportError(
      missing.map((entry) => ({ file: source, line, message: `It declares "${entry}", which is not there.`, hint })),
    );
  }
  const paths = found.flat().map((path) => resolve(cwd, path));
  return new Map(paths.sort(compareText).map((path) => [path, readFileSync(path)])).set(file, Buffer.from(code));
}

export function hashFiles(file: string, files: ScriptFiles): string {
  const named = [...files].map(([path, bytes]) => [relative(dirname(file), path).replaceAll(sep, "/"), sha256(bytes)]);
  return sha256(JSON.stringify(named));
}
