import type { Command } from "commander";
import { wholeNumber } from "../options.ts";
import { terminalReporter } from "../progress.ts";

async function run({ check, threads }: { check?: boolean; threads?: number }): Promise<void> {
  const { findProject } = await import("../toolkit.ts");
  const { checkResultsFolder, writeResults } = await import("../review/results.ts");
  await (check ? checkResultsFolder : writeResults)(await findProject(), { threads, reporter: terminalReporter() });
}

export function register(program: Command): void {
  program
    .command("results")
    .description("rewrite results/, the committed baseline of estimates and claims")
    .option("--check", "write nothing, and exit 1 if it is out of date")
    .option("--threads <n>", "worker threads (default: one for each core, up to 8)", wholeNumber)
    .action(run);
}
