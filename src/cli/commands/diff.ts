import { type Command, Option } from "commander";
import type { DiffFlags } from "../diff.ts";
import { addAnalysisOptions, notEmpty } from "../options.ts";

/** As with diff(1), so that CI can tell a change from a failure to look for one. */
const STATUS = { same: 0, changed: 1, trouble: 2 };

async function run(old: string, now: string, flags: DiffFlags): Promise<void> {
  process.exitCode = STATUS.trouble;
  const { runDiff } = await import("../diff.ts");
  process.exitCode = (await runDiff(old, now, flags)) ? STATUS.changed : STATUS.same;
}

export function register(program: Command): void {
  const command = program
    .command("diff")
    .description("show what changed in the findings, and why")
    .argument("<old>", "a folder of artifacts, a built site, a git ref, or . for the project as it stands", notEmpty)
    .argument("<new>", "likewise", notEmpty)
    .addOption(
      new Option("--format <format>", "default: by the ending of --out, else only the short part").choices([
        "text",
        "markdown",
        "json",
        "html",
      ]),
    )
    .option("--out <file>", "write to a file; repeat it for several formats", (file, files: string[] = []) => [
      ...files,
      notEmpty(file),
    ])
    .addOption(
      new Option("--fail-on <what>", "exit 1 if a claim changed, or if any finding did").choices(["claims", "any"]),
    )
    .optionsGroup("For a side that is built:");
  addAnalysisOptions(command)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? STATUS.same : STATUS.trouble))
    .action(run);
}
