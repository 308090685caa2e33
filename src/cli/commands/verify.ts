import type { Command } from "commander";
import { notEmpty, wholeNumber } from "../options.ts";

async function run(dir: string, { threads }: { threads?: number }): Promise<void> {
  const { runVerify } = await import("../../review/verify/examine.ts");
  if (!(await runVerify(dir, (await import("../kinds.ts")).kindOf, threads))) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command("verify")
    .description("recompute a built site from the data that it carries, and check every number")
    .argument("<dir>", "a built site, or a folder of artifacts", notEmpty)
    .option("--threads <n>", "worker threads (default: one for each core, up to 8)", wholeNumber)
    .action(run);
}
