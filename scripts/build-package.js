// Builds what the package ships beside its sources: the kernel, the library with its types, and the command line.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildCli } from "./build-cli.js";
import { ensureKernel } from "./build-kernel.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");

await ensureKernel();
rmSync(join(ROOT, "lib"), { recursive: true, force: true });
execFileSync(process.execPath, [compiler, "--project", join(ROOT, "scripts/tsconfig.lib.json")], { stdio: "inherit" });
await buildCli(join(ROOT, "lib/cli"));
