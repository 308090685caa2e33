// How loading grows with the data: npx tsx bench/loading.ts
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { groupBy } from "../analysis/snapshot/groups.ts";
import { loadSnapshot } from "../analysis/snapshot/load.ts";
import { sampleSnapshot } from "../analysis/snapshot/sample.ts";
import type { Cell, RawResult } from "../analysis/snapshot/types.ts";
import { writeCsv } from "../analysis/table/write.ts";

const SIZES = [270, 2700];
const WARM_UP = 3;
const RUNS = 7;

type Result = Cell & RawResult;

function asTable(results: Result[]): string {
  return writeCsv(
    results.map(({ model, lab, modelDate, benchmark, benchmarkDate, score }) => ({
      model,
      lab,
      model_date: modelDate,
      benchmark,
      benchmark_date: benchmarkDate,
      score,
    })),
  );
}

function asZip(results: Result[]): Uint8Array {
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

const folder = mkdtempSync(join(tmpdir(), "eci-bench-"));
try {
  console.log(`${cpus()[0].model}, Node ${process.versions.node}; median CPU time of ${RUNS} loads\n`);
  console.log("| Input | Models | Rows | Time | Per row |\n|---|---|---|---|---|");
  for (const [name, save] of Object.entries({ table: asTable, zip: asZip })) {
    for (const models of SIZES) {
      const results = sampleSnapshot({ models }).cells.flatMap((cell) =>
        (cell.results ?? []).map((result) => ({ ...cell, ...result })),
      );
      const path = join(folder, name);
      writeFileSync(path, save(results));
      const time = await timeLoad(path);
      const perRow = (1000 * time) / results.length;
      console.log(`| ${name} | ${models} | ${results.length} | ${time.toFixed(0)} ms | ${perRow.toFixed(0)} µs |`);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
