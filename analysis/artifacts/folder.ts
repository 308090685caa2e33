import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { hostname, tmpdir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { ReportError } from "../errors.ts";
import { hashText } from "../names.ts";
import { checkOwnership, markFolder } from "./marker.ts";

/** Makes a folder that git passes over, whatever the project's .gitignore says. */
export function makeUntrackedFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
}

/** Where output really goes: a link stays, and the folder that it points to is replaced. */
function locate(target: string): string {
  const path = resolve(target);
  if (!existsSync(path)) {
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? resolve(dirname(path), readlinkSync(path)) : path;
  }
  const real = realpathSync(path);
  if (join(process.cwd(), sep).startsWith(join(real, sep))) {
    throw new ReportError({
      message: `${target} cannot be the output, because the command runs inside it and the output is replaced whole.`,
      hint: "Give --out a folder of its own, such as dist.",
    });
  }
  if (statSync(real).isDirectory() && statSync(real).dev !== statSync(dirname(real)).dev) {
    throw new ReportError({
      message: `${target} is a mount point, which cannot be replaced whole.`,
      hint: `Give --out a folder inside it, such as ${join(target, "site")}.`,
    });
  }
  return real;
}

/** The start of the name of a folder in which this machine prepares `folder`. The process's id comes next. */
function asidePrefix(folder: string): string {
  return `.${basename(folder)}.eci-report-${hashText(hostname()).toString(36)}-`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Clears up after killed runs. One that died between the two renames left the last good output aside. */
function recover(folder: string): void {
  const prefix = asidePrefix(folder);
  for (const name of readdirSync(dirname(folder))) {
    if (!name.startsWith(prefix) || isRunning(Number.parseInt(name.slice(prefix.length), 10))) continue;
    const aside = join(dirname(folder), name);
    const interrupted = existsSync(join(aside, "old")) && existsSync(join(aside, "new")) && !existsSync(folder);
    if (interrupted) renameSync(join(aside, "old"), folder);
    rmSync(aside, { recursive: true, force: true });
  }
}

/** Waits for another run to let go, or for the lock of a killed one to expire. Any other error is final. */
async function acquire(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(dirname(folder), `.${basename(folder)}.eci-report.lock`);
  for (;;) {
    try {
      return await lock(folder, { lockfilePath, realpath: false, stale: 5000 });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "ELOCKED") throw Object.assign(error as Error, { path: dirname(folder) });
      await setTimeout(50);
    }
  }
}

async function whileLocked(folder: string, action: () => void): Promise<void> {
  const release = await acquire(folder);
  try {
    action();
  } finally {
    await release();
  }
}

/** Throws what `replaceFolder` would, so that a command can refuse before minutes of work. */
export async function checkReplaceable(target: string): Promise<void> {
  const folder = locate(target);
  if (!existsSync(dirname(folder))) return;
  await whileLocked(folder, () => {
    recover(folder);
    checkOwnership(folder, target);
  });
}

function swap(folder: string, fresh: string, old: string): void {
  const replacing = existsSync(folder);
  if (replacing) renameSync(folder, old);
  try {
    renameSync(fresh, folder);
  } catch (error) {
    if (replacing) renameSync(old, folder);
    throw error;
  }
}

/**
 * Has `fill` write a new folder beside the target, then moves it into place. Whatever fails or is killed, the target
 * is never part old and part new, and nothing that we did not write is deleted.
 */
export async function replaceFolder(target: string, fill: (folder: string) => Promise<void>): Promise<void> {
  await checkReplaceable(target);
  const folder = locate(target);
  mkdirSync(dirname(folder), { recursive: true });
  const aside = mkdtempSync(join(dirname(folder), `${asidePrefix(folder)}${process.pid}-`));
  const clear = (): void => rmSync(aside, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", clear);
  try {
    const fresh = join(aside, "new");
    makeUntrackedFolder(aside);
    mkdirSync(fresh);
    await fill(fresh);
    markFolder(fresh);
    await whileLocked(folder, () => {
      checkOwnership(folder, target);
      swap(folder, fresh, join(aside, "old"));
    });
  } finally {
    process.off("exit", clear);
    clear();
  }
}

/** Runs `use` with a folder that is removed afterwards, even when the run is interrupted. */
export async function withTemporaryFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "eci-report-"));
  const clear = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", clear);
  try {
    return await use(folder);
  } finally {
    process.off("exit", clear);
    clear();
  }
}
