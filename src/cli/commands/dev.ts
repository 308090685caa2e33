import { type Command, InvalidArgumentError } from "commander";
import { type AnalysisFlags, addAnalysisOptions, givenFlags } from "../options.ts";

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

async function run(flags: AnalysisFlags & { port?: number; base?: string }): Promise<void> {
  const { findProject } = await import("../../../analysis/config/project.ts");
  const url = await (await import("../../integration/run.ts")).serveSite(await findProject(), givenFlags(flags));
  console.log(`Serving ${url} (Ctrl+C stops it).`);
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("dev"))
    .description("serve the site on this machine, and rerun what an edit touches")
    .option("--port <n>", "the port on 127.0.0.1, or 0 for any free one", portNumber, 4321)
    .option("--base <path>", "the path under which to serve the site (default: Astro's base)")
    .action(run);
}
