import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CONFIG_FILE } from "../../../analysis/config/setting-problems.ts";
import { slug } from "../../../analysis/core/names.ts";
import { PACKAGE_ROOT } from "../../../analysis/core/package.ts";
import { describeStart, startFromData } from "./data.ts";
import { dependencyFor, linkPackages } from "./install.ts";
import { CONFIG, GITIGNORE, packageFile, README, TSCONFIG } from "./templates.ts";
import { readFolder, writeStarter } from "./write.ts";

/** Starts a report as an editable copy of the package's own. The built-in studies stay in the package. */
export async function initReport(folder: string, data?: string): Promise<void> {
  const root = resolve(folder);
  const starter = data === undefined ? undefined : await startFromData(root, data);
  const dependency = dependencyFor(root);
  const report = {
    [CONFIG_FILE]: starter?.config ?? CONFIG,
    "snapshots.json": readFileSync(join(PACKAGE_ROOT, "snapshots.json")),
    ...readFolder(join(PACKAGE_ROOT, "content"), "content"),
  };
  writeStarter(folder, report, {
    "package.json": packageFile(slug(basename(root)) || "report", dependency),
    // npm 12 refuses a dependency from git unless it is allowed.
    ...(/^(git[+:]|github:)/.test(dependency) && { ".npmrc": "allow-git=root\n" }),
    ...starter?.sideTables,
    "astro.config.mjs": readFileSync(join(PACKAGE_ROOT, "astro.config.mjs")),
    "tsconfig.json": TSCONFIG,
    ".gitignore": GITIGNORE,
    "README.md": README,
  });
  linkPackages(root);
  const typed = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(
    [
      ...(starter ? await describeStart(root, starter) : []),
      `Started a report in ${folder}. Next:`,
      ...(root === process.cwd() ? [] : [`  cd ${typed}`]),
      ...(starter
        ? []
        : ["  npx eci-report fetch          # Epoch AI's data; or set `data` in report.config.ts to your own table"]),
      "  npx eci-report dev --quick    # serve the site while you edit content/",
    ].join("\n"),
  );
}
