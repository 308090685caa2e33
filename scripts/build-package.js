// Builds what the package ships beside its sources: the kernel, and the library with its types.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { ensureKernel } from "./build-kernel.js";

await ensureKernel();
// In a checkout, npm 10 runs this before every `npx eci-report`, which needs no library.
if (process.env.npm_command !== "exec") {
  rmSync(new URL("../lib", import.meta.url), { recursive: true, force: true });
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const project = fileURLToPath(new URL("tsconfig.lib.json", import.meta.url));
  execFileSync(process.execPath, [compiler, "--project", project], { stdio: "inherit" });
}
