import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ReportError } from "../core/errors.ts";
import { PACKAGE_ROOT } from "../core/package.ts";
import { validate } from "../core/validate.ts";
import { importModule } from "./modules.ts";
import { type Config, configSchema } from "./schema.ts";
import { CONFIG_FILE } from "./setting-problems.ts";

export interface Project {
  /** The folder that holds the config and `content/`. */
  root: string;
  /** Where output goes and data are sought by default: the root, unless the report is borrowed. */
  home: string;
  /** The folder for the cache and for temporary files. */
  scratch: string;
  /** Whether this is the package's own report, run from outside any project. Nothing is then written under `root`. */
  borrowed: boolean;
  config: Config;
  /** The config as written, so that a message can give a setting's line. */
  configSource: string;
}

export async function loadProject(folder: string): Promise<Project> {
  const root = resolve(folder);
  const file = join(root, CONFIG_FILE);
  if (!existsSync(file)) {
    throw new ReportError({
      message: `${root} has no ${CONFIG_FILE}.`,
      hint: "Start a report with: eci-report init DIR",
    });
  }
  const [module, configSource] = await Promise.all([importModule({ root }, file), readFile(file, "utf8")]);
  if (module.default === undefined) {
    throw new ReportError({
      file: CONFIG_FILE,
      message: "It has no default export.",
      hint: "End it with: export default defineConfig({ ... });",
    });
  }
  const config = validate(configSchema, module.default, { file: CONFIG_FILE, source: configSource });
  config.input.sideTables &&= resolve(root, config.input.sideTables);
  return { root, home: root, scratch: join(root, ".eci-report"), borrowed: false, config, configSource };
}

/** The project in or above a folder. Outside any, the package's own report, with that folder as its home. */
export async function findProject(from: string = process.cwd()): Promise<Project> {
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) return loadProject(folder);
    if (dirname(folder) === folder) break;
  }
  const scratch = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "eci-report");
  return { ...(await loadProject(PACKAGE_ROOT)), home: resolve(from), scratch, borrowed: true };
}
