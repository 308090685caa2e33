import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/** In milliseconds: how often a folder in use is touched, and how long after the last touch it counts as abandoned. */
const HEARTBEAT = { every: 1000, withoutProcess: 10_000, atMost: 86_400_000 };

/** Makes a folder that git passes over, whatever the project's .gitignore says. */
export function makeUntrackedFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A process id says little: ids are reused, and a run in another container has one that this one cannot see. */
function isAbandoned(folder: string, pid: number): boolean {
  const silence = Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  return silence > (isRunning(pid) ? HEARTBEAT.atMost : HEARTBEAT.withoutProcess);
}

/** A new folder in `parent`, which goes when the process ends if not before. Those that killed runs left go too. */
export function workFolder(parent: string, name: string): { path: string; remove(): void } {
  const clear = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  mkdirSync(parent, { recursive: true });
  for (const other of readdirSync(parent).filter((entry) => entry.startsWith(`${name}-`))) {
    const pid = /^(\d+)-\w{6}$/.exec(other.slice(name.length + 1))?.[1];
    if (pid && isAbandoned(join(parent, other), Number(pid))) clear(join(parent, other));
  }
  const path = realpathSync(mkdtempSync(join(parent, `${name}-${process.pid}-`)));
  const heartbeat = setInterval(
    () => existsSync(path) && utimesSync(path, new Date(), new Date()),
    HEARTBEAT.every,
  ).unref();
  const remove = (): void => {
    clearInterval(heartbeat);
    process.off("exit", remove);
    clear(path);
  };
  process.once("exit", remove);
  return { path, remove };
}
