import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { globSync } from "tinyglobby";
import type { PrintedValue, Results } from "../../../analysis/artifacts/types.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { compareText } from "../../../analysis/core/names.ts";
import { count, someOf } from "../../../analysis/core/words.ts";
import type { Findings, Mismatch } from "../kind.ts";
import type { CheckedClaim } from "./claims.ts";
import { checkPage, excerpt, type PageCheck } from "./page.ts";

const PAGE = /\.html?$/i;
const TEXT = /\.(html?|csv|json|svg)$/i;
const FIGURE_FILE = /^figures\//;
const NOT_ARTIFACT = /^(?!results\/)/;

/** What a site's pages must agree with. */
export interface Truth {
  results: Results;
  claims: CheckedClaim[];
  printed: PrintedValue[];
  /** The folder of the site that the project itself renders from those results. */
  ownSite: string;
}

export interface SiteFindings extends Findings {
  checked: { pages: number; numbers: number; figureFiles: number };
}

function listFiles(folder: string, pattern: RegExp): string[] {
  return globSync("**", { cwd: folder })
    .filter((path) => pattern.test(path))
    .sort(compareText);
}

export function hasPages(folder: string): boolean {
  return listFiles(folder, PAGE).length > 0;
}

/** Empty where there is no such file. Git may have changed the line ends of a site that is kept in it. */
function readText(folder: string, file: string): string {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, TEXT.test(file) ? "utf8" : "latin1").replaceAll("\r\n", "\n") : "";
}

/** Where a site was built to be served: its icon's link starts with the base, and its preview's with the full address. */
export function findAddress(site: string): { base: string; siteUrl?: string } {
  const page = parse(readText(site, "index.html"));
  const icon = page.querySelector('link[rel="icon"]')?.getAttribute("href") ?? "";
  const card = page.querySelector('meta[property="og:image"]')?.getAttribute("content") ?? "";
  return {
    base: /^(?:\/[\w~@+-][\w.~@+-]*)*\//.exec(icon)?.[0] ?? "/",
    siteUrl: /^https?:/.test(card) && URL.canParse(card) ? new URL("..", card).href : undefined,
  };
}

function figureFileFaults(file: string, text: string, own: string): string[] {
  if (text === own) return [];
  if (own === "") return ["This project draws no such figure from the results, so the file cannot be checked."];
  if (file.endsWith(".png")) return ["It is not the image that this project draws from the results."];
  const [lines, ownLines] = [text, own].map((whole) => whole.split("\n"));
  const at = [...lines, undefined].findIndex((line, index) => line !== ownLines[index]);
  return [
    `Line ${at + 1} has ${excerpt(lines[at] ?? "", ownLines[at])}, not ${excerpt(ownLines[at] ?? "", lines[at])}.`,
  ];
}

/** A name that lost its marker is no numeral, so only a count of the markers can miss it. */
function missingMarkers(printed: PrintedValue[], pages: PageCheck[]): Mismatch[] {
  const found = groupBy(
    pages.flatMap(({ keys }) => keys),
    (key) => key,
  );
  return [...groupBy(printed, ({ key }) => key)].flatMap(([key, uses]) => {
    const marked = found.get(key)?.length ?? 0;
    const message = `It records ${count(uses.length, "use")} of ${key}, but the pages mark ${marked}.`;
    return marked < uses.length ? [{ file: "results/claims.json", message }] : [];
  });
}

function noteWording(file: string, { reworded, missing }: PageCheck): string[] {
  const sample = (texts: string[], others: string[]): string =>
    someOf(
      texts.map((text, index) => excerpt(text, others[index])),
      2,
    );
  return [
    reworded.length > 0
      ? `${file} has ${count(reworded.length, "passage")} that this project's page does not, and whose words are not checked: ${sample(reworded, missing)}.`
      : "",
    missing.length > 0
      ? `${file} lacks ${count(missing.length, "passage")} of this project's page: ${sample(missing, reworded)}.`
      : "",
  ].filter(Boolean);
}

/** Checks every page and every figure's downloads, and points out other files that differ. None is run. */
export function checkSite(site: string, { results, claims, printed, ownSite }: Truth): SiteFindings {
  const [pageFiles, figureFiles] = [
    listFiles(site, PAGE),
    listFiles(site, FIGURE_FILE).filter((file) => !PAGE.test(file)),
  ];
  const pages = pageFiles.map((file) => checkPage(readText(site, file), readText(ownSite, file), results, claims));
  const lacking = listFiles(ownSite, NOT_ARTIFACT).filter((file) => !existsSync(join(site, file)));
  const isExplained = (file: string): boolean => {
    const { faults = [], reworded = [], missing = [] } = pages[pageFiles.indexOf(file)] ?? {};
    return figureFiles.includes(file) || faults.length + reworded.length + missing.length > 0;
  };
  const differing = listFiles(site, NOT_ARTIFACT).filter(
    (file) => !isExplained(file) && readText(site, file) !== readText(ownSite, file),
  );
  const inFile = (file: string, messages: string[]): Mismatch[] => messages.map((message) => ({ file, message }));
  return {
    checked: {
      pages: pages.length,
      numbers: pages.reduce((sum, { numbers }) => sum + numbers, 0),
      figureFiles: figureFiles.length,
    },
    mismatches: [
      ...pages.flatMap(({ faults }, index) => inFile(pageFiles[index], faults)),
      ...missingMarkers(printed, pages),
      ...figureFiles.flatMap((file) =>
        inFile(file, figureFileFaults(file, readText(site, file), readText(ownSite, file))),
      ),
    ],
    notes: [
      ...pages.flatMap((page, index) => noteWording(pageFiles[index], page)),
      ...(differing.length > 0
        ? [
            `These files are not as this project writes them, and what they make a browser show is not checked: ${someOf(differing, 5)}.`,
          ]
        : []),
      ...(lacking.length > 0 ? [`It lacks files that this project's site has: ${someOf(lacking, 5)}.`] : []),
    ],
  };
}
