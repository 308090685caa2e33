import type { Command } from "commander";
import { notEmpty } from "../options.ts";

export function register(program: Command): void {
  program
    .command("init")
    .description("start a report of your own")
    .argument("<dir>", "the folder for it; no file there is overwritten", notEmpty)
    .option("--scorecard", "write starter grade sheets for a rubric evaluation instead")
    .action(async (folder: string, { scorecard }: { scorecard?: boolean }) =>
      scorecard
        ? (await import("../scorecard/init.ts")).initScorecard(folder)
        : (await import("../init/report.ts")).initReport(folder),
    );
}
