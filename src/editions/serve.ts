import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toHtml } from "hast-util-to-html";
import type { Files } from "../../analysis/artifacts/write.ts";
import { publicAddress, withBase } from "../site/addresses.ts";
import { h } from "../site/html/html.ts";
import { editionPath, OWN_ADDRESS, type Placed, SITE_ROOT } from "./addresses.ts";
import { type Contents, textOf, unpack } from "./archive.ts";
import { EDITION_FILE } from "./read.ts";
import type { StoredEdition } from "./types.ts";
import { day, isCorrected } from "./words.ts";

/** The site that serves an edition, and the routes of its own pages. */
export interface Host extends Placed {
  routes: string[];
}

/** It brings its own style, since the edition's style sheet may be of any age. */
const NOTICE_STYLE = [
  "padding:.5rem max(1rem,(100% - 70rem)/2)",
  "font:.8125rem/1.45 Inter,system-ui,sans-serif",
  "background:light-dark(#e6effa,#1b2a3d)",
  "color:light-dark(#1b2029,#e4e7ec)",
].join(";");

const NOTICE = /<aside [^>]*data-edition-notice[^>]*>.*?<\/aside>/s;

/** The base of the site that serves an edition, and the edition's own address there. */
export interface Whereabouts {
  base: string;
  address: string;
}

/** A build that does not know the site's address, as a preview may not, keeps the one that the edition gives. */
function whereaboutsOf({ name, address }: StoredEdition, host: Placed): Whereabouts {
  return { base: host.base, address: (!host.siteUrl && address) || publicAddress(host, editionPath(name)) };
}

function noticeFor(edition: StoredEdition, route: string, host: Host): string {
  const [{ name, frozen }, { base, routes, editions }] = [edition, host];
  const link = (path: string, text: string) => h("a", { href: withBase(base, path) }, text);
  const isOutdated = editions?.published.at(-1)?.name !== name || editions.changes?.changed;
  const content = [
    h("b", {}, `Edition ${name}`),
    `, frozen on ${day(frozen)}. `,
    ...(isCorrected(name, editions)
      ? [h("b", {}, link(`/editions/#${name}`, "It has been corrected.")), " "]
      : [isOutdated ? "The report has changed since. " : ""]),
    link(routes.includes(route) ? route : "/", "Read the current report"),
    ...(isOutdated ? [" · ", link("/changes/", "What changed")] : []),
    " · ",
    link("/editions/", "All editions"),
  ];
  const marks = {
    "data-edition-notice": name,
    "data-base": base,
    "data-address": whereaboutsOf(edition, host).address,
  };
  return toHtml(h("aside", { ariaLabel: "Edition", ...marks, style: NOTICE_STYLE }, ...content));
}

export function withoutNotice(html: string): string {
  return html.replace(NOTICE, "");
}

/** An edition's pages with the addresses of the site that serves them. Nothing else in them changes. */
export function relocate(pages: Contents, edition: StoredEdition, { base, address }: Whereabouts): Contents {
  const moved = Object.entries(pages).map(([path, bytes]) => {
    const frozen = textOf(path, bytes);
    const text = frozen
      ?.replaceAll(edition.address ?? OWN_ADDRESS, OWN_ADDRESS)
      .replaceAll(OWN_ADDRESS, () => address)
      .replaceAll(SITE_ROOT, () => base);
    return [path, text === undefined || text === frozen ? bytes : Buffer.from(text)];
  });
  return Object.fromEntries(moved);
}

function withNotice(path: string, bytes: Uint8Array, edition: StoredEdition, host: Host): string | Uint8Array {
  // An embedded figure lies in somebody else's page, and names its edition itself.
  if (!path.endsWith(".html") || path.startsWith("embed/")) return bytes;
  const route = `/${path.replace(/index\.html$/, "")}`;
  return Buffer.from(bytes)
    .toString()
    .replace(/<body\b[^>]*>/, (tag) => tag + noticeFor(edition, route, host));
}

/** An edition as a site serves it: its pages, and its stored files so that a reader can verify it. */
export function servedFiles(edition: StoredEdition, host: Host): Files {
  const pages = Object.entries(relocate(unpack(edition.folder), edition, whereaboutsOf(edition, host)));
  const stored = [EDITION_FILE, ...Object.keys(edition.files)];
  const at = (path: string): string => editionPath(edition.name).slice(1) + path;
  return Object.fromEntries([
    ...pages.map(([path, bytes]) => [at(path), () => withNotice(path, bytes, edition, host)]),
    ...stored.map((path) => [at(path), () => readFileSync(join(edition.folder, path))]),
  ]);
}
