import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ReportError } from "../../analysis/core/errors.ts";
import type { RunOptions } from "../integration/run.ts";
import { requireBrowser } from "./browser.ts";
import { PDF_PATH } from "./path.ts";
import { type PaperSize, printPaper } from "./print.ts";

/** The options of a build that also prints its site. Without a browser it throws now, and not after the analysis. */
export function withPdf(size: PaperSize = "a4"): Pick<RunOptions, "pdf"> {
  const browser = requireBrowser();
  return {
    pdf: {
      path: PDF_PATH,
      async write(folder, site) {
        if (existsSync(join(folder, PDF_PATH)))
          throw new ReportError({
            message: `The site has a ${PDF_PATH} of its own.`,
            hint: "Rename the one in public/.",
          });
        console.error("Printing the PDF.");
        await writeFile(join(folder, PDF_PATH), await printPaper(folder, site, { browser, size }));
      },
    },
  };
}
