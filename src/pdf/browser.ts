import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ReportError } from "../../analysis/core/errors.ts";
import { MANIFEST } from "../../analysis/core/package.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

/** Where macOS and Windows install browsers, which is not on PATH. */
function installed({ LOCALAPPDATA, PROGRAMFILES, "PROGRAMFILES(X86)": older }: NodeJS.ProcessEnv): string[] {
  const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
  return [
    ...["Google Chrome", "Chromium", "Microsoft Edge"].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...[LOCALAPPDATA, PROGRAMFILES, older].flatMap((folder) =>
      folder ? programs.map((one) => join(folder, one)) : [],
    ),
  ];
}

/** The browser that ECI_BROWSER names, one on PATH, Playwright's own, or one in its usual place. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const named = env.ECI_BROWSER;
  if (named && !existsSync(named)) throw new ReportError(`ECI_BROWSER is "${named}", but there is no such file.`);
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return named || [...onPath, chromium.executablePath(), ...installed(env)].find((path) => existsSync(path));
}

export const HOW_TO_GET_ONE =
  "Install Chrome, Chromium or Edge, or set ECI_BROWSER to the path of one. To download one for this alone, run: " +
  `npx playwright-core@${MANIFEST.dependencies["playwright-core"]} install chromium`;

export function requireBrowser(): string {
  const path = findBrowser();
  if (!path)
    throw new ReportError({ message: "A PDF is printed by a browser, and none was found.", hint: HOW_TO_GET_ONE });
  return path;
}
