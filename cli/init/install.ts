import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { PACKAGE_ROOT } from "../../analysis/config/package.ts";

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

function isInstalledAbove(folder: string): boolean {
  return (
    existsSync(join(folder, "node_modules", NAME)) || (dirname(folder) !== folder && isInstalledAbove(dirname(folder)))
  );
}

/** Links this copy of the package into a project that would not find one, so that `npx eci-report` works there at once. */
export function linkPackage(folder: string): void {
  if (isInstalledAbove(realpathSync(folder))) return;
  const commands = join(folder, "node_modules/.bin");
  mkdirSync(commands, { recursive: true });
  symlinkSync(PACKAGE_ROOT, join(folder, "node_modules", NAME), "junction");
  if (process.platform === "win32")
    writeFileSync(join(commands, `${NAME}.cmd`), `@node "%~dp0\\..\\${NAME}\\bin\\${NAME}.js" %*\r\n`);
  else symlinkSync(`../${NAME}/bin/${NAME}.js`, join(commands, NAME));
}
