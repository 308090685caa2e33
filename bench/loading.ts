// How loading and rendering grow with the data: npx tsx --conditions=eci-report-source bench/loading.ts [load | render]
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import type { Cell } from "../analysis/core/cells.ts";
import { groupBy } from "../analysis/core/groups.ts";
import { loadSnapshot } from "../analysis/data/load.ts";
import { generateSample } from "../analysis/data/sample.ts";
import { writeCsv } from "../analysis/data/table/write.ts";
import { asTable, SIZES } from "./samples.ts";

const ROOT = join(import.meta.dirname, "..");
/** The studies' cache stays here between runs. Delete the folder to time a cold analysis. */
const FOLDER = join(ROOT, ".eci-report/bench");
const WARM_UP = 3;
const RUNS = 7;

function asZip(results: Cell[]): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const benchmarks = [...groupBy(results, (result) => result.benchmark)].map(([benchmark, own]) => {
    files[`${benchmark}.csv`] = Buffer.from(
      writeCsv(own.map(({ model, score }) => ({ "Model version": model, score }))),
    );
    const scoring = { score_column: "score", scale: 1, random_baseline: 0, score_ceiling: 1 };
    return { benchmark, source_file: `${benchmark}.csv`, release_date: own[0].benchmarkDate, ...scoring };
  });
  const models = [...groupBy(results, (result) => result.model)].map(([model, [{ modelDate, lab }]]) => ({
    model_version: model,
    model_group: model,
    date: modelDate,
    organization: lab,
  }));
  files["benchmark_metadata.csv"] = Buffer.from(writeCsv(benchmarks));
  files["model_metadata.csv"] = Buffer.from(writeCsv(models));
  return zipSync(files);
}

/** The median over the runs, in milliseconds of this process's CPU time. */
async function timeLoad(path: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < WARM_UP + RUNS; run++) {
    const start = process.cpuUsage();
    await loadSnapshot(path, { outOfRange: "clip" });
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return times.slice(WARM_UP).sort((a, b) => a - b)[RUNS >> 1];
}

async function reportLoading(): Promise<void> {
  console.log("| Loading | Models | Rows | CPU time | Per row |\n|---|---|---|---|---|");
  for (const [name, save] of Object.entries({ table: asTable, zip: asZip })) {
    for (const models of SIZES) {
      const results = generateSample({ models }).snapshot.cells.flatMap((cell) =>
        (cell.results ?? []).map((result) => ({ ...cell, ...result })),
      );
      const path = join(FOLDER, name);
      writeFileSync(path, save(results));
      const time = await timeLoad(path);
      const perRow = (1000 * time) / results.length;
      console.log(`| ${name} | ${models} | ${results.length} | ${time.toFixed(0)} ms | ${perRow.toFixed(0)} µs |`);
    }
  }
}

/** This report's posts and figures, on a sample of that many models with its facts and its published index. */
function writeProject(models: number): { root: string; cells: number } {
  const root = join(FOLDER, String(models));
  const { snapshot, dataset } = generateSample({ models });
  rmSync(join(root, "content"), { recursive: true, force: true });
  cpSync(join(ROOT, "content"), join(root, "content"), { recursive: true });
  const published = snapshot.published.map(({ low, high, ...row }) => ({ ...row, eci_ci_low: low, eci_ci_high: high }));
  writeFileSync(join(root, "eci_scores.csv"), writeCsv(published));
  writeFileSync(join(root, "scores.csv"), asTable(snapshot.cells));
  writeFileSync(
    join(root, "report.config.ts"),
    `export default ${JSON.stringify({ data: ".", datasets: [dataset] })};`,
  );
  return { root, cells: snapshot.cells.length };
}

/** Seconds of CPU time, by the shell's `times`, which counts the processes that the command starts as well. */
function timeCommand(root: string, command: string): number {
  const script = `"$0" "$1" ${command} --quick >&2 && times`;
  const args = ["-c", script, process.execPath, join(ROOT, "bin/eci-report.js")];
  const times = execFileSync("sh", args, { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + 60 * +minutes + +seconds,
    0,
  );
}

function reportRendering(): void {
  const rows = SIZES.map((models) => {
    const { root, cells } = writeProject(models);
    const times = ["analyse", "build"].map((command) => `${timeCommand(root, command).toFixed(0)} s`);
    const files = readdirSync(join(root, "dist"), { recursive: true, encoding: "utf8" });
    const bytes = files.reduce((sum, file) => sum + statSync(join(root, "dist", file)).size, 0);
    return `| ${models} | ${cells} | ${times.join(" | ")} | ${(bytes / 1e6).toFixed(0)} MB |`;
  });
  console.log("| Models | Cells | `analyse --quick` | Then `build` | Site |\n|---|---|---|---|---|");
  console.log(rows.join("\n"));
}

const PARTS: Record<string, () => unknown> = { load: reportLoading, render: reportRendering };
mkdirSync(FOLDER, { recursive: true });
console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
