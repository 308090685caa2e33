import { availableParallelism } from "node:os";
import { defaultServerConditions } from "vite";
import { defineConfig } from "vitest/config";

/** The tests that start the command line, Astro or a browser, or that run whole studies on the real data. */
const END_TO_END = ["tests/{browser,cli}/**/*.test.ts", "tests/**/*.e2e.test.ts"];

export default defineConfig({
  ssr: { resolve: { conditions: ["eci-report-source", ...defaultServerConditions] } },
  test: {
    projects: [
      // Sharing modules between files halves the time, and no unit test changes a module's state.
      { extends: true, test: { name: "unit", include: ["tests/**/*.test.ts"], exclude: END_TO_END, isolate: false } },
      { extends: true, test: { name: "e2e", include: END_TO_END } },
    ],
    // A zone west of UTC, so that code which reads a date in local time slips a day and fails.
    env: { TZ: "America/Los_Angeles", ASTRO_TELEMETRY_DISABLED: "1" },
    // Vitest leaves one core free by default, which halves a two-core machine.
    maxWorkers: Math.min(availableParallelism(), 4),
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
