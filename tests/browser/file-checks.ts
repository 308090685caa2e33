import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "node-html-parser";

export function readRoute(site, route) {
  return readFileSync(join(site.folder, route, route.endsWith(".html") ? "" : "index.html"), "utf8");
}

export function parseRoute(site, route) {
  return parse(readRoute(site, route));
}

const parsed = new Map();

/** A page as a document, which the tests share and must not change. */
export function documentOf(site, route) {
  const key = site.folder + route;
  if (!parsed.has(key)) parsed.set(key, parseRoute(site, route));
  return parsed.get(key);
}

/** Every page of a site as a document, by route. */
export function documentsOf(site) {
  return new Map(site.routes.map((route) => [route, documentOf(site, route)]));
}

/** Follows every link, script, style, font and image from every page, anchors included. */
export async function linkFaults(site) {
  const faults = new Set();
  const ids = new Map();
  const queue = [];
  for (const [route, document] of documentsOf(site)) {
    const from = site.url + route;
    ids.set(from, new Set(document.querySelectorAll("[id]").map((element) => element.getAttribute("id"))));
    for (const element of document.querySelectorAll("[href], [src], [data-details]")) {
      const address = ["href", "src", "data-details"].map((name) => element.getAttribute(name)).find(Boolean) ?? "";
      const fetched = element.tagName !== "A" && !/canonical|license|schema/.test(element.getAttribute("rel") ?? "");
      queue.push({ from, url: new URL(address, from), fetched });
    }
  }
  const found = new Map();
  for (const { from, url, fetched } of queue) {
    if (url.protocol === "data:") continue;
    if (url.origin !== new URL(site.url).origin) {
      if (fetched) faults.add(`${from} loads ${url} from another host`);
      continue;
    }
    const address = url.origin + url.pathname;
    if (!found.has(address)) {
      const style = address.endsWith(".css");
      const response = await fetch(address, { method: style ? "GET" : "HEAD" });
      found.set(address, response.ok);
      for (const [, path] of style ? (await response.text()).matchAll(/url\(["']?([^"')]+)/g) : []) {
        queue.push({ from: address, url: new URL(path, address), fetched: true });
      }
    }
    const anchor = decodeURIComponent(url.hash.slice(1));
    if (!found.get(address)) faults.add(`${from} links to ${url.pathname}, which is not there`);
    else if (anchor && ids.get(address)?.has(anchor) === false) faults.add(`${from} links to a missing anchor: ${url}`);
  }
  return [...faults];
}

/** The figures on one page of each kind, once each, with a reader of its files. */
export function figuresOf(site) {
  const routes = site.kinds.filter((route) => !route.startsWith("embed/"));
  const figures = routes.flatMap((route) =>
    documentOf(site, route)
      .querySelectorAll("[data-details]")
      .map((element) => {
        const id = element.getAttribute("data-figure");
        return { id, route, element, read: (ending) => readFileSync(join(site.folder, "figures", `${id}.${ending}`)) };
      }),
  );
  return [...new Map(figures.map((figure) => [figure.id, figure])).values()];
}

/** The posts' figures whose tables are cut short. */
export function longFiguresOf(site) {
  return figuresOf(site).filter(
    ({ route, element }) => route.startsWith("part-") && element.querySelector(".figure-more"),
  );
}
