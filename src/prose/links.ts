import { existsSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import type { Results } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import type { Label } from "./labels.ts";
import type { Page } from "./nodes.ts";

/** All that a link inside the site may lead to. */
export interface Targets {
  root: string;
  results: Results;
  pages: Page[];
  labels: Label[];
  /** The routes that no author writes, such as `/data/`. */
  routes: string[];
}

const SITE = "https://site.invalid";
const ARTIFACT_FILES = ["manifest", "values", "claims", "cells"];

/** Checks a link on the page at `route`. One that stays inside the site comes back as a path from the site's root. */
export function resolveLink(address: string, route: string, targets: Targets): string {
  const url = URL.canParse(address, SITE) ? new URL(address, SITE + route) : undefined;
  if (!url || !["https:", "http:", "mailto:"].includes(url.protocol)) {
    throw new ReportError(`The link "${address}" is not a web or mail address.`);
  }
  if (url.origin !== SITE) return address;
  const path = decode(url.pathname);
  if (isFile(path, targets)) return url.pathname + url.hash;

  const wanted = path.endsWith("/") ? path : `${path}/`;
  if (isAstroPage(wanted, targets) || isFile(`${wanted}index.html`, targets)) return wanted + url.search + url.hash;
  if (!targets.routes.includes(wanted) && isEmptyFolder(wanted, targets)) {
    const hint = `A web server shows a folder's index.html. Add public${wanted}index.html, or link to a file.`;
    throw new ReportError({ message: `The link "${address}" leads to a folder that has no page.`, hint });
  }
  const routes = [...targets.pages.map((page) => page.route), ...targets.routes];
  if (!routes.includes(wanted)) {
    const hint = didYouMean(wanted, routes) ?? `The pages are: ${routes.join(", ")}.`;
    throw new ReportError({ message: `The link "${address}" leads nowhere.`, hint });
  }
  const id = decode(url.hash.slice(1));
  if (!id || targets.routes.includes(wanted)) return wanted + url.search + url.hash;
  const labels = targets.labels.filter(({ page }) => page.route === wanted);
  const label = labels.find((label) => label.id === id);
  if (label) return label.shown ? `${wanted}#${id}` : wanted;
  const ids = labels.map((label) => label.id);
  throw new ReportError({ message: `The link "${address}" names no id of that page.`, hint: didYouMean(id, ids) });
}

function decode(part: string): string {
  return new URLSearchParams(`part=${part.replace(/[+&]/g, encodeURIComponent)}`).get("part") ?? part;
}

/** An author's own page, in `src/pages/`. A part of its name in square brackets stands for any. */
function isAstroPage(route: string, { root }: Targets): boolean {
  const files = globSync("**/*.{astro,md,mdx,html}", { cwd: join(root, "src/pages"), ignore: ["\\[...*"] });
  const patterns = files.map((file) => `/${file.replace(/(^|\/)index\.\w+$|\.\w+$/, "")}/`.replace("//", "/"));
  return patterns.some((pattern) =>
    new RegExp(`^${pattern.replace(/\[[^\]]*\]|[^\w/]/g, (part) => (part.length > 1 ? ".+" : "."))}$`).test(route),
  );
}

function isFile(path: string, { root, results }: Targets): boolean {
  const artifacts = [...ARTIFACT_FILES, ...Object.keys(results.tables).map((name) => `tables/${name}`)];
  if (artifacts.some((name) => path === `/results/${name}.json`)) return true;
  return inPublic(path, root)?.isFile() ?? false;
}

function isEmptyFolder(route: string, { root, pages }: Targets): boolean {
  return !pages.some((page) => page.route === route) && inPublic(route, root)?.isDirectory() === true;
}

function inPublic(path: string, root: string): Stats | undefined {
  return existsSync(join(root, "public", path)) ? statSync(join(root, "public", path)) : undefined;
}
