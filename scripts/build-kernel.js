// Compiles the AssemblyScript kernels into a module that the engine and the sampler import, so that they travel inside
// every bundle.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ANALYSIS = fileURLToPath(new URL("../analysis/", import.meta.url));
const SOURCES = {
  KERNEL_BASE64: join(ANALYSIS, "engine/kernel"),
  SAMPLER_BASE64: join(ANALYSIS, "sampler/kernel"),
};
const TARGET = join(ANALYSIS, "engine/kernel.generated.ts");
/** Pages cost nothing until they are used, and once a memory has grown V8 checks every use of every typed array. */
const PAGES = 1024;
const FLAGS = [
  "-O3",
  "--converge",
  "--noAssert",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--initialMemory",
  `${PAGES}`,
];

function sourceHash(folder) {
  const hash = createHash("sha256").update(FLAGS.join(" "));
  for (const file of readdirSync(folder).sort()) hash.update(readFileSync(join(folder, file)));
  return hash.digest("hex");
}

async function compile(folder) {
  const { default: compiler } = await import("assemblyscript/asc");
  let binary;
  const { error, stderr } = await compiler.main(["index.ts", "--baseDir", folder, "--outFile", "out.wasm", ...FLAGS], {
    writeFile: (_, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`The kernel in ${folder} does not compile:\n${stderr}`);
  return Buffer.from(binary).toString("base64");
}

/** Rebuilds each kernel unless it was built from its present sources. */
export async function ensureKernel() {
  const before = existsSync(TARGET) ? readFileSync(TARGET, "utf8") : "";
  let text = "// Built by scripts/build-kernel.js. Each line ends with the hash of its sources.\n";
  for (const [name, folder] of Object.entries(SOURCES)) {
    const hash = sourceHash(folder);
    const built = before.split("\n").find((line) => line.endsWith(` // ${hash}`));
    text += `${built ?? `export const ${name}: string = "${await compile(folder)}"; // ${hash}`}\n`;
  }
  if (text === before) return;
  const aside = `${TARGET}.${process.pid}`;
  writeFileSync(aside, text);
  renameSync(aside, TARGET);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await ensureKernel();
