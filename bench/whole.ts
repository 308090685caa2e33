import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SIZES, writeSample } from "./samples.ts";

const CLI = join(import.meta.dirname, "../bin/eci-report.js");
/** Makes the command's main thread report the process's peak resident size, workers included, as it exits. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log("peak", process.resourceUsage().maxRSS));
`)}`;

export interface Cost {
  seconds: number;
  /** At the peak, where it is measured. */
  megabytes?: number;
}

/** One command, from its start to its exit. */
export function timeCommand(args: string[], cwd?: string): Cost {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_PEAK, CLI, ...args], {
    cwd,
    encoding: "utf8",
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`eci-report ${args[0]} failed:\n${stderr}`);
  return { seconds, megabytes: Number(/^peak (\d+)$/m.exec(stdout)?.[1]) / 1024 };
}

function inScratch<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "eci-report-bench-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A cold analysis with these options. */
export function timeAnalysis(options: string[], threads = 2): Cost {
  const args = ["analyse", ...options, "--no-cache", "--threads", String(threads)];
  return inScratch((folder) => timeCommand([...args, "--out", join(folder, "results")]));
}

/** The time of a cold analysis of the sample with ten times the models, over that at its usual size. */
export function analysisGrowth(options: string[]): number {
  const [usual, tenfold] = SIZES.map((models) =>
    inScratch((folder) => timeAnalysis([...options, "--data", writeSample(folder, models)]).seconds),
  );
  return tenfold / usual;
}
