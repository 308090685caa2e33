import type { Command } from "commander";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import { wholeNumber } from "../options.ts";

async function run({ check, threads }: { check?: boolean; threads?: number }): Promise<void> {
  const { findProject } = await import("../../../analysis/config/project.ts");
  const { checkResultsFolder, writeResults } = await import("../../review/baseline-folder.ts");
  const [project, options] = [await findProject(), { threads, reporter: terminalReporter() }];
  if (check) await checkResultsFolder(project, options);
  else (await import("../summary.ts")).summarise(...(await writeResults(project, options)));
}

export function register(program: Command): void {
  program
    .command("results")
    .description("rewrite results/, the committed baseline of estimates and claims")
    .option("--check", "write nothing, and exit 1 if it is out of date")
    .option("--threads <n>", "worker threads (default: one for each core, up to 8)", wholeNumber)
    .action(run);
}
