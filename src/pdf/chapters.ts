import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type HTMLElement, parse } from "node-html-parser";
import { changesOf } from "../editions/label.ts";
import type { Site } from "../site/site.ts";

/** Where the browser is told that the site lies. No such host can exist. */
export const ORIGIN = "http://report.invalid";

/** One page of the site, as a part of the paper. */
export interface Chapter {
  route: string;
  /** Its short name, for the head of each sheet. */
  name: string;
  main: HTMLElement;
  /** Its style sheets, as HTML. */
  styles: string[];
}

/** What works only on a screen. */
const SCREEN_ONLY = [
  "script, noscript, form, button, dialog, nav, summary",
  ".next, .to-verdicts, .screen-only, .table-source, .beside-formula, .margin-note, .back",
  '.figure-views, [data-view]:not([data-view="chart"]), [data-size="narrow"]',
  // A screen reader would get each formula twice, and so would a search.
  ".katex-mathml",
].join(", ");

/** The generated pages that the paper has, each without the sections that are tools or lists of the site's files. */
export const GENERATED: Record<string, string[] | undefined> = {
  "/leaderboard/": ["compare", "place"],
  "/changes/": [],
  "/data/": ["artifacts", "studies"],
};

function dropSection(heading: HTMLElement): void {
  for (let next = heading.nextElementSibling; next && next.tagName !== "H2"; next = heading.nextElementSibling)
    next.remove();
  heading.remove();
}

function readChapter(folder: string, route: string, name: string, without: string[] = []): Chapter[] {
  const html = readFileSync(join(folder, route, "index.html"), "utf8");
  const page = parse(html, { blockTextElements: { script: true, style: true } });
  const main = page.querySelector("main");
  if (!main) return [];
  for (const element of main.querySelectorAll(SCREEN_ONLY)) element.remove();
  for (const details of main.querySelectorAll("details")) details.tagName = "div";
  // It tells what the site carries.
  if (route === "/data/") main.querySelector(".lede")?.remove();
  for (const heading of main.querySelectorAll("h2")) if (without.includes(heading.id)) dropSection(heading);
  for (const heading of main.querySelectorAll("h1, h2, h3, h4"))
    heading.innerHTML = heading.innerHTML.trim().replace(/[ \n\t]+/g, " ");
  for (const image of main.querySelectorAll("img")) image.removeAttribute("loading");
  return [{ route, name, main, styles: page.querySelectorAll('head link[rel="stylesheet"], head style').map(String) }];
}

/** The front page, the other written pages in their order, and the generated ones that are for reading. */
export function readChapters(folder: string, site: Site): Chapter[] {
  const { pages } = site;
  const routes = site.routes.filter(({ route }) => route !== "/changes/" || changesOf(site));
  const [front, rest] = [true, false].map((isFront) => pages.filter(({ route }) => (route === "/") === isFront));
  return [
    ...front.flatMap(({ route }) => readChapter(folder, route, "Summary")),
    ...rest.flatMap(({ route, nav, title }) => readChapter(folder, route, nav || title)),
    ...routes.flatMap(({ route, nav, title }) =>
      GENERATED[route] ? readChapter(folder, route, nav ?? title, GENERATED[route]) : [],
    ),
  ];
}

/**
 * Makes the chapters one document. Ids repeat between pages, so each gets a new one. A link leads to its place in the
 * paper if it has one, else to the published site at `address`, and without that it is only text.
 */
export function joinLinks(chapters: Chapter[], base: string, address?: string): void {
  const ids = new Map<string, string>();
  for (const { route, main } of chapters) {
    for (const element of [main, ...main.querySelectorAll("[id], h1, h2").filter((one) => !one.closest("svg"))]) {
      const id = `at-${ids.size}`;
      ids.set(`${route}#${element === main ? "" : element.id || id}`, id);
      element.setAttribute("id", id);
    }
  }
  for (const { route, main } of chapters) {
    for (const link of main.querySelectorAll("a[href]")) {
      const url = URL.parse(link.getAttribute("href") ?? "", ORIGIN + base + route.slice(1));
      if (url?.origin !== ORIGIN) continue;
      // From an edition, a link may lead out of its base and into the current report.
      const path = url.pathname.startsWith(base) ? url.pathname.slice(base.length - 1) : undefined;
      const id = ids.get(`${path}#${decodeURIComponent(url.hash.slice(1))}`);
      const onSite = address && path && address + path.slice(1) + url.search + url.hash;
      const target = id ? `#${id}` : onSite || (ids.has(`${path}#`) && `#${ids.get(`${path}#`)}`);
      if (target) link.setAttribute("href", target);
      else link.removeAttribute("href");
    }
  }
}
