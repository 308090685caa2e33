import { existsSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../../analysis/config/package.ts";
import { cardPath, publicAddress } from "../base.ts";
import { writeFigureFiles } from "../figure/files.ts";
import { renderPng } from "../figure/png.ts";
import { escapeXml } from "../figure/standalone.ts";
import type { Report } from "../report.ts";
import { cardSvg } from "./card.ts";

/** Writes all of a site that is not a page: artifacts, static files, downloads, social cards and the sitemap. */
export async function writeSiteFiles(report: Report, root: string, outDir: string): Promise<void> {
  const write = async (path: string, content: string | Uint8Array): Promise<void> => {
    await mkdir(dirname(join(outDir, path)), { recursive: true });
    await writeFile(join(outDir, path), content);
  };
  const pages = listPages(report);
  await write("sitemap.xml", sitemap(report, pages));
  if (report.siteUrl) await write("robots.txt", `Sitemap: ${publicAddress(report, "/sitemap.xml")}\n`);
  await copyStaticFiles(root, outDir);
  const results = join(outDir, "results");
  if (report.artifactsDir !== results) await cp(report.artifactsDir, results, { recursive: true, filter: isVisible });
  await writeFigureFiles(report.figures, report.results, outDir);
  for (const page of pages) await write(cardPath(page.route), await renderPng(cardSvg(page, report)));
}

/** The project's files come last, so that its own icon replaces ours. */
async function copyStaticFiles(root: string, outDir: string): Promise<void> {
  for (const folder of new Set([join(PACKAGE_ROOT, "public"), join(root, "public")])) {
    if (existsSync(folder)) await cp(folder, outDir, { recursive: true, dereference: true });
  }
}

function isVisible(_source: string, destination: string): boolean {
  return !/[\\/]\.[^\\/]*$/.test(destination);
}

function listPages({ pages, routes, title }: Report): { route: string; title: string; figures?: string[] }[] {
  const listed = [...pages, ...routes];
  return listed.some(({ route }) => route === "/") ? listed : [{ route: "/", title }, ...listed];
}

function sitemap(report: Report, pages: { route: string }[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    ...(report.siteUrl ? [] : ["<!-- Search engines need full addresses: set site.url in report.config.ts. -->"]),
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...pages.map(({ route }) => `  <url><loc>${escapeXml(encodeURI(publicAddress(report, route)))}</loc></url>`),
    "</urlset>\n",
  ].join("\n");
}
