import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CLI = join(import.meta.dirname, "../bin/eci-report.js");
/** Makes the command's main thread report the process's peak resident size, workers included, as it exits. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log("peak", process.resourceUsage().maxRSS));
`)}`;

/** The whole analysis, cold and at full replicates, from the command's start to its exit. */
export function timeAnalysis(data: string[], threads: number): { seconds: number; megabytes: number } {
  const folder = mkdtempSync(join(tmpdir(), "eci-report-bench-"));
  const args = ["analyse", ...data, "--no-cache", "--threads", String(threads), "--out", join(folder, "results")];
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_PEAK, CLI, ...args], {
    encoding: "utf8",
  });
  const seconds = (performance.now() - began) / 1000;
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(`The analysis failed:\n${stderr}`);
  return { seconds, megabytes: Number(/^peak (\d+)$/m.exec(stdout)?.[1]) / 1024 };
}
