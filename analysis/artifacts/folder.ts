import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { isBusy, retryWhileBusy } from "../core/busy.ts";
import { ReportError } from "../core/errors.ts";
import { checkOwnership, markFolder } from "./marker.ts";
import { makeUntrackedFolder, workFolder } from "./work-folder.ts";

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

function asideName(folder: string): string {
  return `.${basename(folder)}.eci-report`;
}

/** Only under the lock, so whatever lies aside is a killed run's. One that died between the two renames left the last good output there. */
function recover(folder: string): void {
  for (const name of readdirSync(dirname(folder)).filter((entry) => entry.startsWith(`${asideName(folder)}-`))) {
    const [aside, old, fresh] = ["", "old", "new"].map((part) => join(dirname(folder), name, part));
    if (existsSync(old) && existsSync(fresh) && !existsSync(folder)) renameSync(old, folder);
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

/** Runs `action` with the lock held, on a folder that is ours to replace. */
async function whileLocked(folder: string, target: string, action?: () => Promise<void>): Promise<void> {
  const release = await acquire(folder);
  try {
    recover(folder);
    checkOwnership(folder, target);
    await action?.();
  } finally {
    await release();
  }
}

/** Throws what `replaceFolder` would, so that a command can refuse before minutes of work. */
export async function checkReplaceable(target: string): Promise<void> {
  const folder = locate(target);
  if (existsSync(dirname(folder))) await whileLocked(folder, target);
}

/** Where the last good output cannot be moved back, it can still be read. */
function putBack(old: string, folder: string): void {
  try {
    renameSync(old, folder);
  } catch {
    cpSync(old, folder, { recursive: true });
  }
}

/** Synchronous, and undone if it fails, so that nothing waits or is interrupted while there is no output. */
function swap(folder: string, fresh: string, old: string): void {
  const replacing = existsSync(folder);
  if (replacing) {
    rmSync(old, { recursive: true, force: true });
    renameSync(folder, old);
  }
  try {
    renameSync(fresh, folder);
  } catch (error) {
    if (replacing) putBack(old, folder);
    throw error;
  }
}

async function moveIntoPlace(folder: string, target: string, aside: string): Promise<void> {
  try {
    await retryWhileBusy(() => {
      checkOwnership(folder, target);
      swap(folder, join(aside, "new"), join(aside, "old"));
    });
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new ReportError({
      message: `${target} cannot be replaced: a file in it is open, or it is not yours to change (${error.code}).`,
      hint: "Close any server, editor or window that uses it, and run this again. The last good output is untouched.",
    });
  }
}

/**
 * Has `fill` write a new folder beside the target, then moves it into place. Whatever fails or is killed, the target
 * is never part old and part new, and nothing that we did not write is deleted.
 */
export async function replaceFolder(target: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const folder = locate(target);
  mkdirSync(dirname(folder), { recursive: true });
  await whileLocked(folder, target, async () => {
    const { path: aside, remove } = workFolder(dirname(folder), asideName(folder));
    try {
      const fresh = join(aside, "new");
      makeUntrackedFolder(aside);
      mkdirSync(fresh);
      await fill(fresh);
      markFolder(fresh);
      await moveIntoPlace(folder, target, aside);
    } finally {
      remove();
    }
  });
}

/** Runs `use` with a folder that is removed afterwards, even when the run is interrupted. */
export async function withTemporaryFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const { path, remove } = workFolder(tmpdir(), `eci-report-${process.getuid?.() ?? 0}`);
  try {
    return await use(path);
  } finally {
    remove();
  }
}
