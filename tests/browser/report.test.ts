import { cpSync, existsSync } from "node:fs";
import { expect } from "vitest";
import { BASE, useSite } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";
import { realData } from "../support/real-data.ts";
import { describeExplorer } from "./suites/explorer.ts";
import { describeMedia } from "./suites/media.ts";
import { describePages } from "./suites/pages.ts";
import { describeReading } from "./suites/reading.ts";
import { describeSearch } from "./suites/search.ts";
import { describeTracing } from "./suites/trails.ts";

// The report itself, built once for all the suites. ECI_SITE names one that is already built with --base /a/b/.
const site = useSite(async (folder) => {
  if (process.env.ECI_SITE) return cpSync(process.env.ECI_SITE, folder, { recursive: true });
  const data = existsSync(realData("2026-09-29")) ? ["--data", realData("2026-09-29")] : [];
  const { status, output } = await startCli(["build", "--quick", "--base", BASE, "--out", folder, ...data]).ended;
  expect(status, output).toBe(0);
});

describePages(site);
describeReading(site);
describeMedia(site);
describeTracing(site);
describeSearch(site);
describeExplorer(site);
