import { type Command, InvalidArgumentError } from "commander";

/** The options that every command which runs the analysis shares. */
export interface AnalysisFlags {
  data?: string;
  focus?: string;
  quick?: boolean;
  threads?: number;
  cache: boolean;
}

/** Commander sets `cache` even where no flag was given, and that must not override the Astro config. */
export function givenFlags<Flags extends AnalysisFlags>(flags: Flags): Omit<Flags, "cache"> & { cache?: false } {
  return { ...flags, cache: flags.cache ? undefined : false };
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

/** An empty value is usually a shell variable that was not set, and must not pass for an option left out. */
export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function commaList(text: string, earlier: string[] = []): string[] {
  const items = text.split(",").map((item) => item.trim());
  notEmpty(items.join(""));
  return [...earlier, ...items.filter(Boolean)];
}

export function addAnalysisOptions(command: Command): Command {
  return command
    .option(
      "--data <path>",
      "a table of scores (CSV, .xlsx, JSON), its folder, a script that prints one, or Epoch's zip",
      notEmpty,
    )
    .option("--focus <lab>", "the lab under test", notEmpty)
    .option("--quick", "run fewer replicates")
    .option("--threads <n>", "worker threads (default: one for each core, up to 8)", wholeNumber)
    .option("--no-cache", "neither read nor write the cache");
}
