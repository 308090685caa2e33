import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { ReportError } from "../../analysis/core/errors.ts";
import type { Site } from "../site/site.ts";
import { HOW_TO_GET_ONE } from "./browser.ts";
import { ORIGIN } from "./chapters.ts";
import { readDestinations } from "./destinations.ts";
import { composePaper } from "./paper.ts";

export type PaperSize = "a4" | "letter";

/** In CSS pixels: the width of A4, the narrower sheet, inside its margins. */
const COLUMN = 680;
const PAPER_FILE = "paper.html";

async function launch(executablePath: string): Promise<Browser> {
  try {
    // The command ends the browser itself, once it has cleared away what it wrote.
    const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
    return await chromium.launch({ executablePath, args: ["--font-render-hinting=none"], ...signals });
  } catch (error) {
    const [reason] = (error as Error).message.split("\n");
    throw new ReportError({
      message: `The browser ${executablePath} did not start (${reason}).`,
      hint: HOW_TO_GET_ONE,
    });
  }
}

/** The browser gets the site's files from here, and reaches no network. */
async function open(browser: Browser, folder: string, base: string, html: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: COLUMN, height: 1000 } });
  await page.route("**/*", (route) => {
    const { origin, pathname } = new URL(route.request().url());
    const file = decodeURI(pathname).slice(base.length);
    if (origin !== ORIGIN || !pathname.startsWith(base)) return route.abort();
    if (file === PAPER_FILE) return route.fulfill({ contentType: "text/html", body: html });
    return existsSync(join(folder, file)) ? route.fulfill({ path: join(folder, file) }) : route.abort();
  });
  await page.emulateMedia({ media: "print", colorScheme: "light" });
  await page.goto(ORIGIN + base + PAPER_FILE, { timeout: 0 });
  return page;
}

/** Runs in the page. Paper cannot scroll, and one wide table would make the browser shrink every page. */
async function shrinkToFit(): Promise<void> {
  await Promise.all([...document.fonts].map((face) => face.load().catch(() => undefined)));
  const wide = [...document.querySelectorAll<HTMLElement>(".scroll")].filter(
    (box) => box.scrollWidth > box.clientWidth + 1,
  );
  const scales = wide.map((box) => box.clientWidth / (box.scrollWidth + 4));
  for (const [index, box] of wide.entries()) (box.firstElementChild as HTMLElement).style.zoom = String(scales[index]);
}

/** Runs in the page. The room for each number is kept from the start, so that writing it moves nothing. */
function numberContents(pages: Record<string, number>): void {
  for (const slot of document.querySelectorAll<HTMLElement>("[data-page-of]"))
    slot.textContent = String(pages[slot.dataset.pageOf ?? ""] ?? "");
}

/** A rendered site as one paper. It is printed twice, since only the first printing tells the contents their pages. */
export async function printPaper(
  folder: string,
  site: Site,
  { browser: path, size }: { browser: string; size: PaperSize },
): Promise<Uint8Array> {
  const html = composePaper(folder, site, size);
  const browser = await launch(path);
  try {
    const page = await open(browser, folder, site.base, html);
    const options = { preferCSSPageSize: true, printBackground: true };
    await page.evaluate(shrinkToFit);
    await page.evaluate(numberContents, readDestinations(await page.pdf(options)));
    return await page.pdf({ ...options, outline: true, tagged: true });
  } finally {
    await browser.close();
  }
}
