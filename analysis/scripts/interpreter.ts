import { execFile } from "node:child_process";
import { extname, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Config } from "../config/schema.ts";
import { ReportError } from "../core/errors.ts";
import { PACKAGE_ROOT } from "../core/package.ts";

/** What it takes to run a project's scripts. */
export interface ScriptHost {
  root: string;
  scripts: Config["scripts"];
}

export interface Interpreter {
  command: string;
  version: string;
  /** The program that runs a script and reports where it failed. The language's helper lies beside it. */
  runner: string;
}

const LANGUAGES = {
  python: { name: "Python", commands: ["python3", "python"], runner: "python/run.py" },
  r: { name: "R", commands: ["Rscript"], runner: "r/run.R" },
  node: { name: "Node", commands: [process.execPath], runner: "node/run.js" },
};

export type Language = keyof typeof LANGUAGES;

const VERSION_SECONDS = 60;

export function languageOf(file: string): Language | undefined {
  const extension = extname(file).toLowerCase();
  if (extension === ".py") return "python";
  if (extension === ".r") return "r";
  return /^\.[cm]?[jt]s$/.test(extension) ? "node" : undefined;
}

/** The interpreter that the config names for a script's language, or else the one on the PATH. */
export async function findInterpreter(file: string, { root, scripts }: ScriptHost): Promise<Interpreter> {
  const language = languageOf(file) as Language;
  const { name, commands } = LANGUAGES[language];
  const runner = join(PACKAGE_ROOT, "analysis/scripts", LANGUAGES[language].runner);
  if (language === "node") return { command: process.execPath, version: process.version, runner };
  const setting = scripts[language];
  let why = setting ? `scripts.${language} is "${setting}", which is not there` : `${commands[0]} is not on the PATH`;
  for (const given of setting ? [setting] : commands) {
    const command = /[/\\]/.test(given) ? resolve(root, given) : given;
    try {
      const said = await promisify(execFile)(command, ["--version"], { cwd: root, timeout: VERSION_SECONDS * 1000 });
      return { command, version: said.stdout + said.stderr, runner };
    } catch (error) {
      const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
      if (code !== "ENOENT") why = `${given} does not start (${(stderr || message).trim()})`;
    }
  }
  throw new ReportError({
    file,
    message: `It needs ${name}, and ${why}.`,
    hint: `Install ${name}, or set scripts.${language} in the config to the path of its ${commands[0]}.`,
  });
}
