import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { parse } from "node-html-parser";
import type { PrintedValue, Results } from "../../artifacts/types.ts";
import { compareText } from "../../names.ts";
import { groupBy } from "../../snapshot/groups.ts";
import type { Findings, Mismatch } from "../kind.ts";
import { count, someOf } from "../words.ts";
import type { CheckedClaim } from "./claims.ts";
import { checkPage, excerpt, type PageCheck } from "./page.ts";

const PAGE = /\.html?$/i;
const FIGURE_FILE = /^figures\//;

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
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.split(sep).join("/"))
    .filter((path) => pattern.test(path) && !/(^|\/)\./.test(path) && statSync(join(folder, path)).isFile())
    .sort(compareText);
}

export function hasPages(folder: string): boolean {
  return listFiles(folder, PAGE).length > 0;
}

/** Empty where there is no such file. Git may have changed the line ends of a site that is kept in it. */
function readText(folder: string, file: string): string {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, file.endsWith(".png") ? "base64" : "utf8").replaceAll("\r\n", "\n") : "";
}

/** The path that a site was built to be served under, which every page's link to its icon starts with. */
export function findBase(site: string): string {
  const icon = parse(readText(site, "index.html")).querySelector('link[rel="icon"]')?.getAttribute("href");
  return /^(?:\/[\w~@+-][\w.~@+-]*)*\//.exec(icon ?? "")?.[0] ?? "/";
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

/** Checks every page and every figure's downloads. They are only read as text. */
export function checkSite(site: string, { results, claims, printed, ownSite }: Truth): SiteFindings {
  const [pageFiles, figureFiles] = [
    listFiles(site, PAGE),
    listFiles(site, FIGURE_FILE).filter((file) => !PAGE.test(file)),
  ];
  const pages = pageFiles.map((file) => checkPage(readText(site, file), readText(ownSite, file), results, claims));
  const lacking = [PAGE, FIGURE_FILE]
    .flatMap((pattern) => listFiles(ownSite, pattern))
    .filter((file) => !existsSync(join(site, file)));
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
      ...(lacking.length > 0 ? [`It lacks files that this project's site has: ${someOf(lacking, 5)}.`] : []),
    ],
  };
}
