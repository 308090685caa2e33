import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CONFIG_FILE } from "../../../analysis/config/setting-problems.ts";
import { slug } from "../../../analysis/core/names.ts";
import { PACKAGE_ROOT } from "../../../analysis/core/package.ts";
import { dependencyFor, linkPackages } from "./install.ts";
import { CONFIG, GITIGNORE, packageFile, README, TSCONFIG } from "./templates.ts";
import { readFolder, writeStarter } from "./write.ts";

/** Starts a report as an editable copy of the package's own. The built-in studies stay in the package. */
export function initReport(folder: string): void {
  const root = resolve(folder);
  const report = {
    [CONFIG_FILE]: CONFIG,
    "snapshots.json": readFileSync(join(PACKAGE_ROOT, "snapshots.json")),
    ...readFolder(join(PACKAGE_ROOT, "content"), "content"),
  };
  writeStarter(folder, report, {
    "package.json": packageFile(slug(basename(root)) || "report", dependencyFor(root)),
    "astro.config.mjs": readFileSync(join(PACKAGE_ROOT, "astro.config.mjs")),
    "tsconfig.json": TSCONFIG,
    ".gitignore": GITIGNORE,
    "README.md": README,
  });
  linkPackages(root);
  const typed = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(
    [
      `Started a report in ${folder}. Next:`,
      ...(root === process.cwd() ? [] : [`  cd ${typed}`]),
      "  npx eci-report fetch          # Epoch AI's data; or set `data` in report.config.ts to your own table",
      "  npx eci-report dev --quick    # serve the site while you edit content/",
    ].join("\n"),
  );
}
