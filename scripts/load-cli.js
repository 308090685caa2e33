// How bin/eci-report.js gets the command line in a checkout, where the sources may have changed since the last run.
import { pathToFileURL } from "node:url";
import { ensureCli } from "./build-cli.js";
import { ensureKernel } from "./build-kernel.js";
import { missingDependencies } from "./ensure-dependencies.js";

export async function loadCli() {
  if (missingDependencies().length > 0) {
    console.error("error: The dependencies are not installed, or are out of date.\n  Run: npm ci");
    process.exit(1);
  }
  await ensureKernel();
  const bundle = await ensureCli().catch(() => null);
  if (bundle) return import(pathToFileURL(bundle).href);
  // Some source does not compile, or the disk takes no bundle. Run from source, that stops only the commands it must.
  (await import("tsx/esm/api")).register({ tsconfig: false });
  return import("../cli/main.ts");
}
