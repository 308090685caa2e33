import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that is removed when the running test ends. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "eci-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** The text of every file below a folder, by its path. */
export function readFiles(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

/** A fictional leaderboard: twelve models of three labs, "Model 1" the weakest, on six benchmarks. */
export function tinyTable() {
  const labs = ["Acorn", "Birch Labs", "Cedar"];
  const rows = ["model,lab,model_date,benchmark,benchmark_date,score"];
  for (let model = 1; model <= 12; model++) {
    for (let benchmark = 1; benchmark <= 6; benchmark++) {
      const score = 1 / (1 + Math.exp(benchmark * 0.4 - model * 0.25 + 0.2 * Math.sin(model * benchmark * 7)));
      const modelDate = `2024-${String(model).padStart(2, "0")}-15`;
      const benchmarkDate = `2024-${String(2 * benchmark - 1).padStart(2, "0")}-01`;
      rows.push(
        [`Model ${model}`, labs[model % 3], modelDate, `Test ${benchmark}`, benchmarkDate, score.toFixed(4)].join(),
      );
    }
  }
  return `${rows.join("\n")}\n`;
}

export function configFile(config = {}) {
  return `export default ${JSON.stringify({ data: "scores.csv", studies: ["./content/studies/*"], ...config }, null, 2)};\n`;
}

/** A project on the tiny table with only its own studies, for the running test. `files` add to it or replace. */
export function makeProject(files = {}) {
  return writeFiles(temporaryFolder(), { "report.config.ts": configFile(), "scores.csv": tinyTable(), ...files });
}
