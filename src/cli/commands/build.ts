import { type Command, InvalidArgumentError } from "commander";
import { type AnalysisFlags, addAnalysisOptions, givenFlags, notEmpty } from "../options.ts";

interface Flags extends AnalysisFlags {
  out?: string;
  base?: string;
  site?: string;
  strict?: boolean;
  pdf?: boolean;
}

function webAddress(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? "")) return text;
  throw new InvalidArgumentError("Give a whole address, such as https://example.org.");
}

async function run({ pdf, ...flags }: Flags): Promise<void> {
  const { findProject } = await import("../../../analysis/config/project.ts");
  const options = { ...givenFlags(flags), ...(pdf && (await import("../../pdf/build.ts")).withPdf()) };
  const out = await (await import("../../integration/run.ts")).buildSite(await findProject(), options);
  const { results, prose } = (await import("../../site/site.ts")).currentSite();
  (await import("../summary.ts")).summarise({ ...results, prose }, out);
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("build"))
    .description("run the studies and render the site")
    .option("--out <dir>", "where the site goes (default: Astro's outDir, which is dist)", notEmpty)
    .option("--base <path>", "the path under which the site will be served (default: Astro's base)")
    .option(
      "--site <url>",
      "its address, for link previews and citations (default: site.url in the config)",
      webAddress,
    )
    .option("--strict", "for publishing: refuse an untrue claim, an unconverged index, --quick and the built-in sample")
    .option("--pdf", "also print the report as report.pdf, and link it from every page; this needs a browser")
    .action(run);
}
