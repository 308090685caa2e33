// The command line and the integration run from their TypeScript source, which jiti compiles once for each user.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

// Building and serving never use the network.
Object.assign(process.env, { ASTRO_TELEMETRY_DISABLED: "1", ASTRO_DISABLE_UPDATE_CHECK: "true" });

// Only a checkout has scripts/. The package ships with its kernel built.
const kernelScript = new URL("../scripts/build-kernel.js", import.meta.url);
if (existsSync(kernelScript)) await (await import(kernelScript.href)).ensureKernel();

const { createJiti } = await import("jiti");
const fsCache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "eci-report/compiled");

// Node itself loads the dependencies. jiti would hand a CommonJS one to its second importer without a default export.
const nativeModules = Object.keys(JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).dependencies);

// Load one module at a time: of two loads that overlap, one can be handed a module that has not finished.
export const { import: load } = createJiti(import.meta.url, { fsCache, nativeModules, interopDefault: false });
