import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// By the package's own name, which finds it from the source and from lib/ alike.
const manifestFile = createRequire(import.meta.url).resolve("eci-report/package.json");
export const MANIFEST: Record<"dependencies" | "devDependencies", Record<string, string>> & {
  version: string;
  exports: Record<string, string | Record<string, string>>;
} = JSON.parse(readFileSync(manifestFile, "utf8"));

export const PACKAGE_ROOT = dirname(manifestFile);
export const ASTRO_ROOT = dirname(createRequire(import.meta.url).resolve("astro/package.json"));
export const VERSION = MANIFEST.version;

/** Each public import ("eci-report/study") with its source file, or its folder where the export is a pattern. */
export const SOURCE_EXPORTS: Record<string, string> = Object.fromEntries(
  Object.entries(MANIFEST.exports).map(([name, target]) => {
    const source = typeof target === "string" ? target : target["eci-report-source"];
    const withoutPattern = (path: string): string => path.replace(/\/\*.*/, "");
    return [`eci-report${withoutPattern(name).slice(1)}`, join(PACKAGE_ROOT, withoutPattern(source))];
  }),
);
