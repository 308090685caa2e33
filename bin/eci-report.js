#!/usr/bin/env node
// Runs the TypeScript source, so there is no build to go stale.
import { existsSync } from "node:fs";
import { register } from "tsx/esm/api";

process.env.ASTRO_TELEMETRY_DISABLED = "1";

// Only a checkout has this script. The package ships with its kernel built.
const kernelScript = new URL("../scripts/build-kernel.js", import.meta.url);
if (existsSync(kernelScript)) await (await import(kernelScript.href)).ensureKernel();

register({ tsconfig: false });
const { main } = await import("../cli/main.ts");
await main(process.argv);
