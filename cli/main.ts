import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { basename } from "node:path";
import { Command } from "commander";
import { VERSION } from "../analysis/config/package.ts";
import { describeFailure } from "./failure.ts";

const COMMANDS = new URL("commands/", import.meta.url);

/** Each file in commands/ adds one command, and imports what is heavy only once that command runs. */
async function createProgram(): Promise<Command> {
  const program = new Command("eci-report")
    .description("Static reports on AI benchmark scores in which every published number comes from the code")
    .version(VERSION)
    .showHelpAfterError("Add --help to see the options.");
  const files = readdirSync(COMMANDS).filter((file) => /^\w[\w-]*\.ts$/.test(file));
  const modules: { register(program: Command): void }[] = await Promise.all(
    files.sort().map((file) => import(`./commands/${basename(file, ".ts")}.ts`)),
  );
  for (const { register } of modules) register(program);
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
