import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { describeFailure } from "../../analysis/core/failure.ts";
import { PACKAGE_ROOT, VERSION } from "../../analysis/core/package.ts";

/** Each file in commands/ adds one command, and imports what is heavy only once that command runs. */
async function createProgram(): Promise<Command> {
  const program = new Command("eci-report")
    .description("Static reports on AI benchmark scores in which every published number comes from the code")
    .version(VERSION)
    .showHelpAfterError("Add --help to see the options.");
  for (const file of readdirSync(join(PACKAGE_ROOT, "src/cli/commands")).sort()) {
    (await import(`./commands/${file}`)).register(program);
  }
  return program;
}

export async function main(argv: string[]): Promise<void> {
  // An orderly exit, so that unfinished output is cleared away.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  // Node ignores this signal so that the write fails with an error, but the lock library would die of it.
  process.on("SIGXFSZ", () => {});
  // A reader that has seen enough, as `head` has, is no failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  try {
    await (await createProgram()).parseAsync(argv);
  } catch (error) {
    console.error(describeFailure(error));
    process.exitCode ||= 1;
  }
}
