import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { ASTRO_ROOT, PACKAGE_ROOT } from "../../../analysis/core/package.ts";

const NAME = "eci-report";

function localDependency(folder: string, path: string): string {
  return `file:${relative(folder, path).replaceAll(sep, "/")}`;
}

/** How a new project's package.json should ask for this package: as the project that installed it does, else by path. */
export function dependencyFor(folder: string): string {
  const host = resolve(PACKAGE_ROOT, "../..");
  const hostFile = join(host, "package.json");
  if (basename(dirname(PACKAGE_ROOT)) === "node_modules" && existsSync(hostFile)) {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(hostFile, "utf8"));
    const given: string | undefined = dependencies?.[NAME] ?? devDependencies?.[NAME];
    if (given) return given.startsWith("file:") ? localDependency(folder, resolve(host, given.slice(5))) : given;
  }
  return localDependency(folder, PACKAGE_ROOT);
}

function isInstalledAbove(folder: string, name: string): boolean {
  return (
    existsSync(join(folder, "node_modules", name)) ||
    (dirname(folder) !== folder && isInstalledAbove(dirname(folder), name))
  );
}

/** Links this copy of the package, and its Astro, into a project that would not find them, so that `npx` works there at once. */
export function linkPackages(folder: string): void {
  const commands = join(folder, "node_modules/.bin");
  for (const [name, root, command] of [
    [NAME, PACKAGE_ROOT, `bin/${NAME}.js`],
    ["astro", ASTRO_ROOT, "astro.js"],
  ]) {
    if (isInstalledAbove(realpathSync(folder), name)) continue;
    mkdirSync(commands, { recursive: true });
    symlinkSync(root, join(folder, "node_modules", name), "junction");
    if (process.platform === "win32")
      writeFileSync(join(commands, `${name}.cmd`), `@node "%~dp0/../${name}/${command}" %*\r\n`);
    else symlinkSync(`../${name}/${command}`, join(commands, name));
  }
}
