import { type Command, Option } from "commander";
import { notEmpty } from "../options.ts";

export function register(program: Command): void {
  program
    .command("init")
    .description("start a report of your own")
    .argument("[dir]", "the folder for it, by default this one if --data is given; no file is overwritten", notEmpty)
    .option("--data <path>", "write the config and the side tables for these scores", notEmpty)
    .addOption(
      new Option("--scorecard", "write starter grade sheets for a rubric evaluation instead").conflicts("data"),
    )
    .action(
      async (
        given: string | undefined,
        { data, scorecard }: { data?: string; scorecard?: boolean },
        command: Command,
      ) => {
        const folder = given ?? (data ? "." : command.error("error: missing required argument 'dir'"));
        return scorecard
          ? (await import("../scorecard/init.ts")).initScorecard(folder)
          : (await import("../init/report.ts")).initReport(folder, data);
      },
    );
}
