import { defineConfig } from "astro/config";
import eciReport from "eci-report/astro";

// What the analysis is asked is in report.config.ts.
export default defineConfig({
  integrations: [eciReport()],
});
