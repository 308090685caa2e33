import { spawnSync } from "node:child_process";
import { describe, it } from "vitest";

const PROBES = { Python: ["python3", "-c", "pass"], R: ["Rscript", "-e", "library(jsonlite)"] };
const found = {};

function isInstalled(language) {
  const [command, ...args] = PROBES[language];
  found[language] ??= spawnSync(command, args).status === 0;
  return found[language];
}

/** A suite that needs interpreters. Without them it is skipped with the reason, or fails where they are required. */
export function describeWith(languages, name, suite) {
  const missing = languages.filter((language) => !isInstalled(language));
  if (missing.length === 0) return describe(name, suite);
  const reason = `${missing.join(" and ").replace(/R$/, "R with jsonlite")} cannot be found`;
  return describe(name, () => {
    it("needs an interpreter", (test) => {
      if (process.env.ECI_REQUIRE_INTERPRETERS) throw new Error(`${reason}, and ECI_REQUIRE_INTERPRETERS is set`);
      console.log(`Skipped: ${reason}.`);
      test.skip(reason);
    });
  });
}
