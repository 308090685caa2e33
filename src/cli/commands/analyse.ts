import { join } from "node:path";
import type { Command } from "commander";
import { shownPath } from "../../../analysis/core/paths.ts";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import { type AnalysisFlags, addAnalysisOptions, commaList, notEmpty } from "../options.ts";
import { summarise } from "../summary.ts";

interface Flags extends AnalysisFlags {
  out?: string;
  only?: string[];
}

async function run(flags: Flags): Promise<void> {
  const { checkReplaceable, replaceFolder } = await import("../../../analysis/artifacts/folder.ts");
  const { findProject } = await import("../../../analysis/config/project.ts");
  const { analyse, writeAnalysis } = await import("../../analyse.ts");
  const project = await findProject();
  const out = flags.out ?? shownPath(join(project.home, "artifacts"));
  await checkReplaceable(out);
  const analysis = await analyse(project, { ...flags, reporter: terminalReporter() });
  await replaceFolder(out, (folder) => writeAnalysis(folder, analysis));
  summarise(analysis, out);
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("analyse").alias("analyze"))
    .description("run the studies and write the artifacts")
    .option("--out <dir>", "where the artifacts go (default: artifacts, in the project)", notEmpty)
    .option("--only <prefixes>", "run just what the keys with these prefixes need, as in data,step", commaList)
    .action(run);
}
