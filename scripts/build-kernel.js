// Compiles the AssemblyScript kernel into a module that the engine imports, so that it travels inside every bundle.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../analysis/engine/kernel/", import.meta.url));
const TARGET = join(SOURCE, "../kernel.generated.ts");
const FLAGS = ["-O3", "--converge", "--noAssert", "--enable", "simd", "--runtime", "stub"];

function sourceHash() {
  const hash = createHash("sha256").update(FLAGS.join(" "));
  for (const file of readdirSync(SOURCE).sort()) hash.update(readFileSync(join(SOURCE, file)));
  return hash.digest("hex");
}

async function compile() {
  const { default: compiler } = await import("assemblyscript/asc");
  let binary;
  const { error, stderr } = await compiler.main(["index.ts", "--baseDir", SOURCE, "--outFile", "out.wasm", ...FLAGS], {
    writeFile: (_, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return Buffer.from(binary);
}

/** Rebuilds the kernel unless it was built from the present sources. */
export async function ensureKernel() {
  const header = `// Built by scripts/build-kernel.js from sources with the hash ${sourceHash()}.\n`;
  if (existsSync(TARGET) && readFileSync(TARGET, "utf8").startsWith(header)) return;
  const aside = `${TARGET}.${process.pid}`;
  writeFileSync(aside, `${header}export const KERNEL_BASE64: string = "${(await compile()).toString("base64")}";\n`);
  renameSync(aside, TARGET);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await ensureKernel();
