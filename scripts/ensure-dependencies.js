// Installs the dependencies unless they are there, so that `npm run build` and `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

function readManifest(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

/** The direct dependencies that are absent or not at their pinned version. */
export function missingDependencies() {
  const { dependencies, devDependencies } = readManifest(ROOT);
  return Object.entries({ ...dependencies, ...devDependencies })
    .filter(([name, wanted]) => {
      const { version } = readManifest(join(ROOT, "node_modules", name));
      return !version || (/^\d/.test(wanted) && version !== wanted);
    })
    .map(([name]) => name);
}

if (process.argv[1] === fileURLToPath(import.meta.url) && missingDependencies().length > 0) {
  console.error("Installing the dependencies with npm ci.");
  process.exitCode = spawnSync("npm ci --include=dev", { cwd: ROOT, shell: true, stdio: "inherit" }).status ?? 1;
}
