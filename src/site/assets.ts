import { readFile } from "node:fs/promises";
import { basename, join, parse } from "node:path";
import type { Plugin } from "esbuild";
import { bundle } from "../../analysis/config/modules.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { PARTS } from "./registry.ts";
import type { Site } from "./site.ts";

const ENTRIES: Record<string, string> = Object.assign({}, ...PARTS.map(({ assets }) => assets));

/** Font packages list three formats of each face. Every browser that can show the site reads the first. */
const onlyWoff2: Plugin = {
  name: "only-woff2",
  setup: (bundler) =>
    bundler.onLoad({ filter: /node_modules.*\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/,\s*url\([^)]*\.(woff|ttf)\) format\([^)]*\)/g, ""),
      loader: "css",
    })),
};

/** The site's own style sheet, fonts and scripts. Astro's bundler takes ten times as long over Vega. */
export async function bundleAssets(): Promise<Pick<Site, "assets" | "files">> {
  const { outputFiles } = await bundle({
    entryPoints: ENTRIES,
    absWorkingDir: PACKAGE_ROOT,
    outdir: join(PACKAGE_ROOT, "assets"),
    entryNames: "[name].[hash]",
    loader: { ".woff2": "file" },
    plugins: [onlyWoff2],
    ...{ bundle: true, splitting: true, minify: true, write: false, format: "esm", tsconfigRaw: {} },
  });
  const paths = outputFiles.map(({ path }) => `assets/${basename(path)}`);
  const entryOf = (path: string): string => parse(parse(path).name).name;
  return {
    assets: Object.fromEntries(
      paths.filter((path) => entryOf(path) in ENTRIES).map((path) => [entryOf(path), `/${path}`]),
    ),
    files: Object.fromEntries(paths.map((path, index) => [path, () => outputFiles[index].contents])),
  };
}
