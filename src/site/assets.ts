import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, parse, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { bundle } from "../../analysis/config/modules.ts";
import { sha256 } from "../../analysis/core/hash.ts";
import { MANIFEST, PACKAGE_ROOT } from "../../analysis/core/package.ts";
import type { Cache } from "../../analysis/pipeline/cache.ts";
import { themeCss } from "../figure/theme.ts";
import { PARTS } from "./registry.ts";
import type { Site } from "./site.ts";

interface Bundled {
  /** The files that went into it, and what they were like then. */
  inputs: string[];
  stamp: string;
  /** In base 64, by path. */
  outputs: Record<string, string>;
}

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

function stampOf(inputs: string[]): string {
  const stats = inputs.map((path) => statSync(resolve(PACKAGE_ROOT, path), { throwIfNoEntry: false }));
  return sha256(stats.map((one) => `${one?.size} ${one?.ctimeMs}`).join());
}

async function bundleAfresh(): Promise<Bundled> {
  const { outputFiles, metafile } = await bundle({
    entryPoints: ENTRIES,
    absWorkingDir: PACKAGE_ROOT,
    outdir: join(PACKAGE_ROOT, "assets"),
    entryNames: "[name].[hash]",
    loader: { ".woff2": "file" },
    banner: { css: themeCss },
    plugins: [onlyWoff2],
    ...{ bundle: true, splitting: true, minify: true, write: false, metafile: true, format: "esm", tsconfigRaw: {} },
  });
  const inputs = ["src/site/assets.ts", ...Object.keys(metafile.inputs)];
  const outputs = outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents).toString("base64")]);
  return { inputs, stamp: stampOf(inputs), outputs: Object.fromEntries(outputs) };
}

/** The site's own style sheet, fonts and scripts. Astro's bundler takes ten times as long over Vega. */
export async function bundleAssets(cache: Cache): Promise<Pick<Site, "assets" | "files">> {
  const key = `site-${sha256(JSON.stringify([PACKAGE_ROOT, ENTRIES, themeCss, MANIFEST.dependencies]))}`;
  const kept: Bundled | null = JSON.parse(cache.read(key) ?? "null");
  const bundled = kept && kept.stamp === stampOf(kept.inputs) ? kept : await bundleAfresh();
  if (bundled !== kept) cache.write(key, JSON.stringify(bundled));
  const names = Object.keys(bundled.outputs);
  const entryOf = (name: string): string => parse(parse(name).name).name;
  return {
    assets: Object.fromEntries(
      names.filter((name) => entryOf(name) in ENTRIES).map((name) => [entryOf(name), `/assets/${name}`]),
    ),
    files: Object.fromEntries(
      names.map((name) => [`assets/${name}`, () => Buffer.from(bundled.outputs[name], "base64")]),
    ),
  };
}
