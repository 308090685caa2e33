import { availableParallelism } from "node:os";
import { defaultServerConditions } from "vite";
import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["eci-report-source", ...defaultServerConditions] } },
  test: {
    include: ["tests/**/*.test.ts"],
    // A zone west of UTC, so that code which reads a date in local time slips a day and fails.
    env: { TZ: "America/Los_Angeles", ASTRO_TELEMETRY_DISABLED: "1" },
    // Vitest leaves one core free by default, which halves a two-core machine.
    maxWorkers: Math.min(availableParallelism(), 4),
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
