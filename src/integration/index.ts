import type { AstroIntegration } from "astro";
import { type ReportOptions, reportIntegration } from "./hooks.ts";

export type { ReportOptions };

/** Adds the report of the `report.config.ts` beside `astro.config.mjs` to an Astro site. */
export default function eciReport(options: ReportOptions = {}): AstroIntegration {
  return reportIntegration(options);
}
