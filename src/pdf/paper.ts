import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import type { HTMLElement } from "node-html-parser";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { editionPath, OWN_ADDRESS } from "../editions/addresses.ts";
import { citeSite } from "../editions/citation.ts";
import { editionLabel, editionOf } from "../editions/label.ts";
import { describeDates } from "../editions/words.ts";
import { joinNames } from "../prose/format.ts";
import { publicAddress } from "../site/addresses.ts";
import { h } from "../site/html/html.ts";
import type { Site } from "../site/site.ts";
import { type Chapter, GENERATED, joinLinks, readChapters } from "./chapters.ts";

/** Where the pages that the paper was printed from are published. */
function addressOf(site: Site): string | undefined {
  const edition = site.editions?.frozen ? undefined : editionOf(site);
  return site.siteUrl && publicAddress(site, edition ? editionPath(edition.name) : "/");
}

function titlePage(site: Site, address?: string): Element {
  const { title, source, sourceHash, credit, banners, pages, results } = site;
  const [edition, { authors }] = [editionOf(site), citeSite(site)];
  const finding = pages.find(({ route }) => route === "/")?.title;
  const link = (text: string, href?: string): Element => h("a", { href }, text);
  const terms = credit?.licence ? [", under ", link(credit.licence, credit.licenceUrl)] : [];
  const facts: [string, (Element | string)[] | undefined][] = [
    ["Edition", edition ? [`${edition.name}, ${describeDates(edition)}`] : [editionLabel(site) ?? ""]],
    ["Data", [source]],
    ["Source", credit ? [`${credit.by}, `, link(credit.name, credit.url), ...terms] : undefined],
    ["SHA-256 of the data", [h("code", {}, sourceHash)]],
    ["Online", address ? [link(address, address)] : undefined],
    ["Computed by", [`eci-report ${results.manifest.version}`]],
  ];
  const pairs = facts.flatMap(([term, content]) => (content?.[0] ? [h("dt", {}, term), h("dd", {}, ...content)] : []));
  return h(
    "header",
    { className: ["title-page"] },
    h("p", { className: ["paper-title"] }, title),
    finding !== title && finding && h("p", { className: ["paper-finding"] }, finding),
    authors.length > 0 && h("p", { className: ["paper-authors"] }, joinNames(authors)),
    h("dl", { className: ["pairs"] }, ...pairs),
    ...banners.map(({ tone, title: lead, text }) =>
      h("p", { className: ["banner", tone] }, h("b", {}, lead), ` ${text}`),
    ),
  );
}

function entry(heading: HTMLElement, kind: string, label: string): Element {
  const number = heading.querySelector(".number");
  const text = heading.childNodes.filter((node) => node !== number).map((node) => node.text);
  const page = h("span", { "data-page-of": heading.id });
  const link = h("a", { href: `#${heading.id}` }, h("span", {}, label), h("span", {}, text.join("").trim()), page);
  return h("li", { className: [kind] }, link);
}

function contents(chapters: Chapter[]): Element {
  const entries = chapters.flatMap(({ route, name, main }) => [
    ...main
      .querySelectorAll("h1")
      .slice(0, 1)
      .map((heading) => entry(heading, "chapter", heading.text.startsWith(name) ? "" : name)),
    ...main
      .querySelectorAll("h2")
      .filter((heading) => !GENERATED[route] && !heading.closest(".appendix"))
      .map((heading) => entry(heading, "section", heading.querySelector(".number")?.text ?? "")),
  ]);
  return h("nav", { className: ["paper-contents"] }, h("h1", {}, "Contents"), h("ol", {}, ...entries));
}

function cssString(text: string): string {
  return `"${text.replace(/["\\<\p{Cc}]/gu, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;
}

/** Every sheet says what it is from, as it may be passed on alone. */
function sheetStyles(site: Site, chapters: Chapter[], size: string): string {
  const warnings = site.banners.filter(({ tone }) => tone === "warning").map(({ title }) => title.replace(/\.$/, ""));
  const origin = [...warnings, editionLabel(site) ?? site.source, site.sourceHash.slice(0, 8)].join(" · ");
  return [
    `@page{size:${size};@top-left{content:${cssString(site.title)}}@bottom-left{content:${cssString(origin)}}}`,
    ...chapters.map(
      ({ name, main }) => `#${main.id}{page:${main.id}}@page ${main.id}{@top-right{content:${cssString(name)}}}`,
    ),
    readFileSync(join(PACKAGE_ROOT, "src/pdf/paper.css"), "utf8"),
  ].join("\n");
}

/** The pages of a rendered site as one document, with a title page and contents. */
export function composePaper(folder: string, site: Site, size: string): string {
  const [chapters, address] = [readChapters(folder, site), addressOf(site)];
  joinLinks(chapters, site.base, address);
  const styles = [...new Set(chapters.flatMap((chapter) => chapter.styles))].join("");
  const head = `<meta charset="utf-8">${toHtml(h("title", {}, site.title))}${styles}<style>${sheetStyles(site, chapters, size)}</style>`;
  const body = toHtml([titlePage(site, address), contents(chapters)]) + chapters.map(({ main }) => main).join("");
  const own = address ?? editionPath(site.editions?.frozen?.name ?? "");
  return `<!doctype html><html lang="en"><head>${head}</head><body>${body.replaceAll(OWN_ADDRESS, () => own)}</body></html>`;
}
