import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, it } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SHARED = resolve(ROOT, "../shared");

/** A path under the folder of Epoch's snapshots. */
export const realData = (...parts) => resolve(SHARED, "data", ...parts);

/** A suite that needs Epoch's snapshots. Without them it is skipped with the reason, or fails where they are required. */
export function describeReal(name, suite) {
  if (existsSync(realData("2026-09-29"))) return describe(name, suite);
  const reason = "Epoch's snapshots are not in ../shared/data";
  return describe(name, () => {
    it("needs real data", (test) => {
      if (process.env.ECI_REQUIRE_DATA) throw new Error(`${reason}, and ECI_REQUIRE_DATA is set`);
      // The default reporter shows the reason for a skip only in slow files.
      console.log(`Skipped: ${reason}.`);
      test.skip(reason);
    });
  });
}
