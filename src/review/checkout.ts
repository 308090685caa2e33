import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { makeUntrackedFolder } from "../../analysis/artifacts/work-folder.ts";
import { loadProject, type Project } from "../../analysis/config/project.ts";
import type { Config } from "../../analysis/config/schema.ts";
import { CONFIG_FILE } from "../../analysis/config/setting-problems.ts";
import { isReportError, ReportError } from "../../analysis/core/errors.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { filesBehind } from "../../analysis/data/layout.ts";
import type { Reporter } from "../../analysis/pipeline/types.ts";

const run = promisify(execFile);

const BIN = "bin/eci-report.js";
const LOCKFILE = "package-lock.json";

async function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  return (await run("git", args, { cwd, env: { ...process.env, ...env } })).stdout.trim();
}

/** The commit that a ref names in the repository around a folder; null if there is no such ref, repository or git. */
export function findCommit(folder: string, ref: string): Promise<string | null> {
  return git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]).catch(() => null);
}

/**
 * Writes out a commit's files through an index of its own, so that git keeps no record of it. The copy lies as deep in
 * `scratch` as the repository does on the disk, which keeps a path such as ../data inside `scratch`.
 */
async function checkOut(home: string, commit: string, scratch: string): Promise<string> {
  const top = await git(home, ["rev-parse", "--show-toplevel"]);
  const copy = join(scratch, relative(parse(top).root, top));
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  await git(top, ["read-tree", "--no-sparse-checkout", commit], env);
  await git(top, ["checkout-index", "--all", `--prefix=${copy}/`], env);
  return resolve(copy, await git(home, ["rev-parse", "--show-prefix"]));
}

/** Makes what lies at `source` appear at `target`, wherever the commit has nothing of its own. */
function lend(source: string, target: string): void {
  if (!existsSync(source) || existsSync(target)) return;
  mkdirSync(dirname(target), { recursive: true });
  if (statSync(source).isDirectory()) symlinkSync(source, target, "junction");
  else copyFileSync(source, target);
}

/** The data file or folder, and the side tables that are read with it. */
function dataPaths({ data, input }: Config, home: string): string[] {
  if (!data || isAbsolute(data) || !existsSync(resolve(home, data))) return [];
  return [data, ...filesBehind(resolve(home, data), input).map((file) => relative(home, file))];
}

/** An interpreter such as `.venv/bin/python` works only inside its environment, which is two folders up. */
function environmentPaths({ scripts }: Config): string[] {
  return [scripts.python, scripts.r].flatMap((path) => (path ? [dirname(dirname(path))] : []));
}

/** Data and interpreters that git does not hold are the same for every commit. A file that it holds is the commit's own. */
async function lendData(project: Project, root: string, scratch: string): Promise<void> {
  const { config } = await loadProject(root).catch((error) => {
    // A config from another version of eci-report is for that version to judge.
    if (isReportError(error)) return project;
    throw error;
  });
  const entries = (folder: string): string[] => {
    const source = resolve(project.home, folder);
    return existsSync(source) ? readdirSync(source).map((name) => join(folder, name)) : [];
  };
  const own = [...dataPaths(config, project.home), ...environmentPaths(config)];
  for (const path of [...own, ...config.snapshotFolders.flatMap(entries)]) {
    const target = resolve(root, path);
    if (!isAbsolute(path) && target.startsWith(scratch + sep)) lend(resolve(project.home, path), target);
  }
}

async function installOffline(root: string): Promise<boolean> {
  const args = ["ci", "--offline", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  try {
    await run("npm", args, { cwd: root, shell: process.platform === "win32" });
    return true;
  } catch {
    await rm(join(root, "node_modules"), { recursive: true, force: true });
    return false;
  }
}

/** A commit with other dependencies gets its own from npm's cache, if they are there. */
async function provideDependencies(project: Project, root: string, ref: string, reporter: Reporter): Promise<void> {
  const [own, present] = [root, project.home].map((folder) => join(folder, LOCKFILE));
  const read = (file: string): string => readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  if (existsSync(own) && existsSync(present) && read(own) !== read(present)) {
    reporter.note(`${ref} has other dependencies. Installing them from npm's cache.`);
    if (await installOffline(root)) return;
    reporter.note(
      `Some are not in the cache, so the installed ones stand in. To cache them, run \`npm ci\` in a copy of ${ref}.`,
    );
    // A release may refuse to start unless it finds exactly the versions that it lists.
    const { dependencies, devDependencies, ...rest } = JSON.parse(read(join(root, "package.json")));
    writeFileSync(join(root, "package.json"), JSON.stringify(rest));
  }
  lend(join(project.home, "node_modules"), join(root, "node_modules"));
}

/** The commit itself where the report lives in eci-report's own repository, else the version that it depends on. */
function findProgram(root: string): string {
  const homes = [root, join(root, "node_modules/eci-report")];
  return join(homes.find((home) => existsSync(join(home, BIN))) ?? PACKAGE_ROOT, BIN);
}

export interface RefBuild {
  ref: string;
  commit: string;
  /** An empty folder, which the caller removes. */
  scratch: string;
  /** For `analyse`. Paths in them must be absolute. */
  args: string[];
  reporter: Reporter;
}

/** Analyses a commit with its own code and config, and the project's data and cache. The work tree is left alone. */
export async function buildCommit(
  project: Project,
  { ref, commit, scratch, args, reporter }: RefBuild,
): Promise<{ root: string; folder: string }> {
  reporter.note(`Building ${ref} (${commit.slice(0, 7)}).`);
  const root = await checkOut(project.home, commit, scratch);
  if (!existsSync(join(root, CONFIG_FILE)))
    throw new ReportError(`${ref} has no ${CONFIG_FILE}, so there is no report to build.`);
  await provideDependencies(project, root, ref, reporter);
  await lendData(project, root, scratch);
  makeUntrackedFolder(join(project.scratch, "cache"));
  lend(join(project.scratch, "cache"), join(root, ".eci-report/cache"));

  const folder = join(scratch, "artifacts");
  // Its standard output would mix with the diff's, and says only where it wrote.
  const child = spawn(process.execPath, [findProgram(root), "analyse", "--out", folder, ...args], {
    cwd: root,
    stdio: ["ignore", "ignore", "pipe"],
  });
  // The copy is gone by the time that a message is read. Without its start, a path in it is that of the project's file.
  createInterface(child.stderr).on("line", (line) => console.error(line.replaceAll(scratch, "")));
  const stop = (): void => void child.kill();
  process.once("exit", stop);
  const [status] = await once(child, "close");
  process.off("exit", stop);
  if (status !== 0) throw new ReportError(`${ref} could not be built, for the reason above.`);
  return { root, folder };
}
