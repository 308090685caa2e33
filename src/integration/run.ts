import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { cp, readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import type { AstroInlineConfig } from "astro";
import { globSync } from "tinyglobby";
import { checkReplaceable, replaceFolder } from "../../analysis/artifacts/folder.ts";
import { workFolder } from "../../analysis/artifacts/work-folder.ts";
import { findProject, type Project } from "../../analysis/config/project.ts";
import { ASTRO_ROOT } from "../../analysis/core/package.ts";
import { shownPath } from "../../analysis/core/paths.ts";
import { normalizeBase } from "../site/addresses.ts";
import { currentSite } from "../site/site.ts";
import { servedBase } from "./dev.ts";
import { type Invocation, type ReportOptions, reportIntegration } from "./hooks.ts";

/** Where a command works: a project, or any folder with a `public/`. */
type Place = Pick<Project, "root" | "home" | "scratch" | "borrowed">;

export interface RunOptions extends ReportOptions, Pick<Invocation, "content" | "adapt" | "pdf"> {
  base?: string;
  /** The address at which the site will be published. */
  site?: string;
}

/** Astro writes under its root. A report with no Astro config of its own therefore gets a scratch root. */
function configFor(
  { root, home, borrowed }: Place,
  scratch: string,
  options: RunOptions,
  invocation: Invocation,
): AstroInlineConfig {
  const { base, site, content, adapt, pdf, ...rest } = options;
  const integration = reportIntegration(rest, { ...invocation, content, adapt, pdf, project: () => findProject() });
  const shared = {
    integrations: [integration],
    logLevel: "silent" as const,
    ...(base && { base: normalizeBase(base) }),
    ...(site && { site }),
  };
  if (!borrowed && globSync("astro.config.{js,mjs,cjs,ts,mts,cts}", { cwd: root }).length > 0)
    return { ...shared, root };
  // Without one here, the project's own would decide how our code is compiled.
  writeFileSync(join(scratch, "tsconfig.json"), "{}");
  mkdirSync(join(scratch, "node_modules"));
  symlinkSync(ASTRO_ROOT, join(scratch, "node_modules/astro"), "junction");
  const folders = { root: scratch, publicDir: join(root, "public"), outDir: join(home, "dist") };
  return { ...shared, ...folders, configFile: false, devToolbar: { enabled: false } };
}

/** What cannot be moved, as to another disk, is copied. */
async function moveContents(from: string, to: string): Promise<void> {
  for (const name of await readdir(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    await rename(source, target).catch(() => cp(source, target, { recursive: true }));
  }
}

/** Builds aside, since Astro empties its output folder first, and then moves the site into place. Returns where. */
export async function buildSite(place: Place, { out, ...options }: RunOptions & { out?: string }): Promise<string> {
  const from = process.cwd();
  const scratch = workFolder(place.scratch, "site");
  const staging = join(scratch.path, "site");
  let target = out ?? "";
  const config = configFor(place, scratch.path, options, {
    async redirect(outDir) {
      target ||= shownPath(outDir.replace(/[\\/]$/, ""));
      await checkReplaceable(target);
      return staging;
    },
  });
  // Astro renders from the working folder if its output lies elsewhere. Paths that the user gave are read before this.
  const enterRoot = {
    name: "eci-report:root",
    hooks: { "astro:config:done": () => process.chdir(config.root as string) },
  };
  try {
    const { build } = await import("astro");
    await build({ ...config, integrations: [...(config.integrations ?? []), enterRoot] }).finally(() =>
      process.chdir(from),
    );
    await options.pdf?.write(staging, currentSite());
    await replaceFolder(target, (folder) => moveContents(staging, folder));
    return target;
  } finally {
    scratch.remove();
  }
}

/** Serves the site on loopback until the process ends, and returns its address. */
export async function serveSite(place: Place, { port, ...options }: RunOptions & { port?: number }): Promise<string> {
  const config = configFor(place, workFolder(place.scratch, "site").path, options, {});
  const { dev } = await import("astro");
  const { address } = await dev({ ...config, logLevel: "error", server: { host: "127.0.0.1", port } });
  return `http://127.0.0.1:${address.port}${servedBase()}`;
}
