import type { Command } from "commander";
import { notEmpty, wholeNumber } from "../options.ts";

async function run(dir: string, options: { threads?: number; data?: string[] }): Promise<void> {
  const { runVerify } = await import("../../review/verify/run.ts");
  if (!(await runVerify(dir, (await import("../kinds.ts")).kindOf, options))) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command("verify")
    .description("recompute a built site or an edition from its data, and check every number")
    .argument("<dir>", "a built site, an edition, or a folder of artifacts", notEmpty)
    .option("--data <path...>", "the data of an edition that carries none, if the project no longer has them")
    .option("--threads <n>", "worker threads (default: one for each core, up to 8)", wholeNumber)
    .action(run);
}
