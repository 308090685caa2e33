import { readFile } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type BuildFailure,
  type BuildOptions,
  type BuildResult,
  build,
  type Message,
  type Plugin,
  type SameShape,
  stop,
} from "esbuild";
import { isReportError, type Problem, ReportError } from "../core/errors.ts";
import { PACKAGE_ROOT, SOURCE_EXPORTS } from "../core/package.ts";

/** A path as messages and artifacts give it: from the package or else the project, with forward slashes. */
export function sourcePath(root: string, file: string): string {
  const fromPackage = relative(PACKAGE_ROOT, file);
  return (fromPackage.startsWith(`analysis${sep}`) ? fromPackage : relative(root, file)).split(sep).join("/");
}

const textFiles: Plugin = {
  name: "text-files",
  setup(bundler) {
    bundler.onLoad({ filter: /\.(csv|tsv|txt)$/ }, async ({ path }) => ({
      contents: new TextDecoder().decode(await readFile(path)).replaceAll("\r\n", "\n"),
      loader: "text",
    }));
  },
};

/** Leaves installed packages to Node, by their full address, so that they load once and find their own files. */
const installedPackages: Plugin = {
  name: "installed-packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z][^:]*$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || /^eci-report(\/|$)/.test(path)) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      const isScript = !found.external && /\.[cm]?js$/.test(found.path);
      return isScript ? { path: pathToFileURL(found.path).href, external: true } : undefined;
    });
  },
};

/** How any file of a project is bundled: `eci-report/*` is this package's source, installed there or not. */
export function bundleOptions(root: string) {
  return {
    absWorkingDir: root,
    alias: SOURCE_EXPORTS,
    bundle: true,
    write: false,
    logLevel: "silent",
    target: "es2023",
    // A tsconfig.json above the project would otherwise change the code, and so its hash.
    tsconfigRaw: {},
    plugins: [textFiles],
  } satisfies BuildOptions;
}

let buildsRunning = 0;

export async function bundle<Options extends BuildOptions>(
  options: SameShape<BuildOptions, Options>,
): Promise<BuildResult<Options>> {
  buildsRunning++;
  try {
    return await build(options);
  } finally {
    buildsRunning--;
  }
}

/** Ends esbuild's process, which would otherwise hold some 250 MB while the studies run. It restarts when needed. */
export function releaseBundler(): void {
  if (buildsRunning === 0) void stop();
}

export function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && "errors" in error && "warnings" in error;
}

export function bundleProblem(root: string, { text, location }: Message): Problem {
  if (!location) return { message: text };
  const file = sourcePath(root, resolve(root, location.file));
  return { message: text, file, line: location.line, column: location.column + 1 };
}

/** Runs a TypeScript file of a project as it now stands, and returns its exports. */
export async function importModule<Module = { default?: unknown }>(
  { root }: { root: string },
  file: string,
): Promise<Module> {
  const entry = resolve(root, file);
  const options = bundleOptions(root);
  try {
    const { outputFiles } = await bundle({
      ...options,
      entryPoints: [entry],
      format: "esm",
      platform: "node",
      conditions: [],
      define: { "import.meta.url": JSON.stringify(pathToFileURL(entry).href) },
      footer: { js: `//# sourceURL=${pathToFileURL(entry).href}` },
      plugins: [...options.plugins, installedPackages],
    });
    const address = `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`;
    return await import(/* @vite-ignore */ address);
  } catch (error) {
    if (isBuildFailure(error)) throw new ReportError(error.errors.map((message) => bundleProblem(root, message)));
    if (isReportError(error)) throw error;
    throw new ReportError({ file: sourcePath(root, entry), message: `It failed as it was loaded: ${error}` });
  }
}
