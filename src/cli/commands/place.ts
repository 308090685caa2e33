import { type Command, Option } from "commander";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import type { PlaceOptions } from "../../leaderboard/place/run.ts";
import { addAnalysisOptions, notEmpty } from "../options.ts";

async function run(file: string, flags: PlaceOptions): Promise<void> {
  const { runPlace } = await import("../../leaderboard/place/run.ts");
  console.log(await runPlace(file, { ...flags, reporter: terminalReporter() }));
}

export function register(program: Command): void {
  const from = new Option("--from <dir>", "use the index of a built site or of artifacts, and run no analysis");
  addAnalysisOptions(program.command("place"))
    .description("give a new model its index and rank, from its scores")
    .argument("<file>", 'one benchmark and score a line, as in "GPQA diamond, 87.3%"; - for standard input', notEmpty)
    .addOption(from.argParser(notEmpty).conflicts(["data", "focus", "quick"]))
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .action(run);
}
