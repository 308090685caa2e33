import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { escapePath, globSync } from "tinyglobby";
import type { PrintedValue, Results } from "../../../analysis/artifacts/types.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { compareText } from "../../../analysis/core/names.ts";
import { count, someOf } from "../../../analysis/core/words.ts";
import { RENDERER_FILE } from "../../editions/made-with.ts";
import { editionsIn } from "../../editions/read.ts";
import type { Findings, Mismatch } from "../kind.ts";
import type { CheckedClaim } from "./claims.ts";
import { checkPage, excerpt, isRenumbered, type PageCheck } from "./page.ts";

const PAGE = /\.html?$/i;
const TEXT = /\.(html?|csv|json|svg)$/i;
const FIGURE_FILE = /^figures\//;
const DATA_FILE = /\.(csv|json)$/i;
const NOT_ARTIFACT = /^(?!results\/)/;

/** A change to a shared part shows on every page, and there may be hundreds. */
const MOST_NOTED = 10;

/** What a site's pages must agree with. */
export interface Truth {
  results: Results;
  claims: CheckedClaim[];
  printed: PrintedValue[];
  /** The folder of the site that the project itself renders from those results. */
  ownSite: string;
  /** Whether other code rendered the site, so that its charts and wording cannot be expected to be those. */
  byOtherCode?: boolean;
}

export interface SiteFindings extends Findings {
  checked: { pages: number; numbers: number; figureFiles: number };
  /** What departs from the project's rendering, and went unchecked since other code rendered it. */
  unchecked: number;
}

/** The editions that a site serves are reports of their own. */
function listFiles(folder: string, pattern: RegExp): string[] {
  return globSync("**", { cwd: folder, ignore: editionsIn(folder).map((name) => `editions/${escapePath(name)}/**`) })
    .filter((path) => pattern.test(path))
    .sort(compareText);
}

export function hasPages(folder: string): boolean {
  return listFiles(folder, PAGE).length > 0;
}

/** Empty where there is no such file. Git may have changed the line ends of a site that is kept in it. */
export function readText(folder: string, file: string): string {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, TEXT.test(file) ? "utf8" : "latin1").replaceAll("\r\n", "\n") : "";
}

/** Where a site was built to be served: its icon's link starts with the base, and its preview's with the full address. */
export function findAddress(site: string): { base: string; siteUrl?: string; hasPdf: boolean } {
  const page = parse(readText(site, "index.html"));
  const icon = page.querySelector('link[rel="icon"]')?.getAttribute("href") ?? "";
  const card = page.querySelector('meta[property="og:image"]')?.getAttribute("content") ?? "";
  return {
    base: /^(?:\/[\w~@+-][\w.~@+-]*)*\//.exec(icon)?.[0] ?? "/",
    siteUrl: /^https?:/.test(card) && URL.canParse(card) ? new URL("..", card).href : undefined,
    hasPdf: page.querySelector('meta[name="citation_pdf_url"]') !== null,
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

/** What a script shows, such as a ranking or a search result, comes from a file of data. */
function dataFileFaults(text: string, own: string): string[] {
  return isRenumbered(text, own) ? [`It has ${excerpt(text, own)}, not ${excerpt(own, text)}.`] : [];
}

/** Checks every page, every figure's downloads and every file of data, and points out others that differ. None is run. */
export function checkSite(site: string, { results, claims, printed, ownSite, byOtherCode }: Truth): SiteFindings {
  const read = (file: string): [string, string] => [readText(site, file), readText(ownSite, file)];
  const inFile = (file: string, messages: string[]): Mismatch[] => messages.map((message) => ({ file, message }));
  const pages = new Map(listFiles(site, PAGE).map((file) => [file, checkPage(...read(file), results, claims)]));
  const others = listFiles(site, NOT_ARTIFACT).filter((file) => !pages.has(file));
  const figureFiles = others.filter((file) => FIGURE_FILE.test(file));
  const inFiles = others.flatMap((file) => {
    if (FIGURE_FILE.test(file)) return inFile(file, figureFileFaults(file, ...read(file)));
    return DATA_FILE.test(file) && file !== RENDERER_FILE ? inFile(file, dataFileFaults(...read(file))) : [];
  });
  const ofPages = (field: "faults" | "departures"): Mismatch[] =>
    [...pages].flatMap(([file, page]) => inFile(file, page[field]));
  // A figure's table holds the same numbers whatever draws it.
  const isSure = ({ file }: Mismatch): boolean =>
    !byOtherCode || (file.endsWith(".csv") && isRenumbered(...read(file)));
  const departures = [...ofPages("departures"), ...inFiles];
  const unchecked = departures.filter((one) => !isSure(one));
  const mismatches = [
    ...ofPages("faults"),
    ...missingMarkers(printed, [...pages.values()]),
    ...departures.filter(isSure),
  ];
  const numbers = [...pages.values()].reduce((sum, page) => sum + page.numbers, 0);
  const checked = { pages: pages.size, numbers, figureFiles: figureFiles.length };

  const wording = [...pages].map(([file, page]) => ({ file, notes: noteWording(file, page) }));
  const reworded = wording.filter(({ notes }) => notes.length > 0);
  const explained = new Set([...mismatches, ...unchecked, ...reworded].map(({ file }) => file));
  if (byOtherCode) {
    const files = [...new Set([...reworded, ...unchecked].map(({ file }) => file))];
    const what = "their marked numbers and claims are checked, but not their charts and other text";
    const notes =
      files.length > 0
        ? [`${count(files.length, "file is", "files are")} not as this code renders, so ${what}: ${someOf(files, 5)}.`]
        : [];
    return { checked, mismatches, notes, unchecked: files.length };
  }
  const differing = listFiles(site, NOT_ARTIFACT).filter(
    (file) => !explained.has(file) && new Set(read(file)).size > 1,
  );
  const lacking = listFiles(ownSite, NOT_ARTIFACT).filter((file) => !existsSync(join(site, file)));
  return {
    ...{ checked, mismatches, unchecked: 0 },
    notes: [
      ...reworded.slice(0, MOST_NOTED).flatMap(({ notes }) => notes),
      ...(reworded.length > MOST_NOTED
        ? [`The words of ${count(reworded.length - MOST_NOTED, "other page")} differ too.`]
        : []),
      ...(differing.length > 0
        ? [
            `These files are not as this project writes them, and what they make a browser show is not checked: ${someOf(differing, 5)}.`,
          ]
        : []),
      ...(lacking.length > 0 ? [`It lacks files that this project's site has: ${someOf(lacking, 5)}.`] : []),
    ],
  };
}
