import { copyFileSync, existsSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { retryWhileBusy } from "../../../analysis/core/busy.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import { PDF_PATH } from "../../pdf/path.ts";
import type { PaperSize } from "../../pdf/print.ts";
import { type AnalysisFlags, addAnalysisOptions, givenFlags, notEmpty } from "../options.ts";

interface Flags extends AnalysisFlags {
  out: string;
  paper: PaperSize;
  strict?: boolean;
}

/** Whatever is at the path gets replaced, so a slip must not cost a file of another kind. */
function checkTarget(out: string): void {
  const isFolder = existsSync(out) && statSync(out).isDirectory();
  if (/\.pdf$/i.test(out) && !isFolder) return;
  const message = isFolder ? `${out} is a folder.` : `${out} does not end in .pdf.`;
  throw new ReportError({ message, hint: "Give --out the name of a file, such as report.pdf." });
}

async function run({ out, paper, ...flags }: Flags): Promise<void> {
  checkTarget(out);
  const { withPdf } = await import("../../pdf/build.ts");
  const printing = withPdf(paper);
  const { findProject } = await import("../../../analysis/config/project.ts");
  const { withTemporaryFolder } = await import("../../../analysis/artifacts/folder.ts");
  const { workFolder } = await import("../../../analysis/artifacts/work-folder.ts");
  const { buildSite } = await import("../../integration/run.ts");
  const project = await findProject();
  await withTemporaryFolder(async (scratch) => {
    const site = await buildSite(project, { ...givenFlags(flags), ...printing, out: join(scratch, "site") });
    const aside = join(workFolder(dirname(out), `.${basename(out)}`).path, "new.pdf");
    copyFileSync(join(site, PDF_PATH), aside);
    await retryWhileBusy(() => renameSync(aside, out));
  });
  const { results, prose } = (await import("../../site/site.ts")).currentSite();
  (await import("../summary.ts")).summarise({ ...results, prose }, out);
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("pdf"))
    .description("write the whole report as one paper; it needs Chrome, Chromium or Edge")
    .option("--out <file>", "where it goes", notEmpty, "report.pdf")
    .addOption(new Option("--paper <size>", "the size of its sheets").choices(["a4", "letter"]).default("a4"))
    .option("--strict", "refuse what build --strict refuses")
    .action(run);
}
