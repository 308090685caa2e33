import { statSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { shownPath } from "../../../analysis/core/paths.ts";
import { type AnalysisFlags, addAnalysisOptions, givenFlags } from "../options.ts";

async function run(name: string, { pdf, ...flags }: AnalysisFlags & { pdf?: boolean }): Promise<void> {
  const { findProject } = await import("../../../analysis/config/project.ts");
  const printing = pdf ? (await import("../../pdf/build.ts")).withPdf() : {};
  const options = { ...givenFlags(flags), ...printing };
  const { folder, files, cells, address } = await (await import("../freeze.ts")).freeze(
    await findProject(),
    name,
    options,
  );
  const bytes = Object.keys(files).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  if (!address)
    console.error("note: The site has no address, so a citation can give only a path. Set site.url in the config.");
  console.log(
    `Froze ${shownPath(folder)}: ${(bytes / 1e6).toFixed(1)} MB, ${cells ? "with" : "without"} single scores.\n` +
      `Commit it and editions.json. From the next build on, the site serves it at ${address ?? `/editions/${name}/`}`,
  );
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("edition"))
    .description(
      "freeze the report in editions/NAME, for later builds to serve unchanged; it refuses what --strict does",
    )
    .argument("<name>", "the last part of its address, such as 2026-09")
    .option("--pdf", "keep the report as a PDF in it too")
    .action(run);
}
