import type { Command } from "commander";
import { notEmpty } from "../options.ts";

export function register(program: Command): void {
  program
    .command("init")
    .description("start a report of your own")
    .argument("<dir>", "the folder for it; no file there is overwritten", notEmpty)
    .action(async (folder: string) => (await import("../init/report.ts")).initReport(folder));
}
