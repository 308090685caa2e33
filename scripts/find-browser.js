import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser for the tests: the one that ECI_BROWSER names, one on PATH, or Playwright's own. */
export function findBrowser() {
  const named = process.env.ECI_BROWSER;
  if (named && !existsSync(named)) throw new Error(`ECI_BROWSER is "${named}", but there is no such file.`);
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return named || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}
