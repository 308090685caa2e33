import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../../analysis/config/package.ts";

/**
 * A folder for one run of Astro to take as its root. Astro writes caches and server code there, so it cannot be the
 * package's own folder; and it compiles only what lies under its root, so it gets a copy of our source and links to
 * our dependencies. The project needs none of its own.
 */
export async function createWorkspace(scratch: string): Promise<string> {
  const parent = join(scratch, "site");
  await mkdir(parent, { recursive: true });
  await removeAbandoned(parent);
  const workspace = await realpath(await mkdtemp(join(parent, `${process.pid}-`)));
  const copy = (name: string): Promise<void> =>
    cp(join(PACKAGE_ROOT, name), join(workspace, name), { recursive: true });
  await Promise.all(["package.json", "analysis", "src"].map(copy));
  // Without one here, the project's own would decide how our code is compiled.
  await writeFile(join(workspace, "tsconfig.json"), "{}");
  const manifestFile = join(PACKAGE_ROOT, "package.json");
  const { dependencies } = JSON.parse(await readFile(manifestFile, "utf8"));
  const folders = createRequire(manifestFile).resolve.paths("astro") ?? [];
  await Promise.all(
    Object.keys(dependencies).map(async (name) => {
      const installed = folders.map((folder) => join(folder, name)).find(existsSync);
      const link = join(workspace, "node_modules", name);
      await mkdir(dirname(link), { recursive: true });
      if (installed) await symlink(installed, link, "junction");
    }),
  );
  return workspace;
}

export function removeWorkspace(workspace: string): Promise<void> {
  return rm(workspace, { recursive: true, force: true, maxRetries: 3 });
}

/** A killed build leaves its folder behind. */
async function removeAbandoned(parent: string): Promise<void> {
  const abandoned = (await readdir(parent)).filter((name) => !isRunning(Number.parseInt(name, 10)));
  await Promise.allSettled(abandoned.map((name) => removeWorkspace(join(parent, name))));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
