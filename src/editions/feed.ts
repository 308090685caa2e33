import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { sha256 } from "../../analysis/core/hash.ts";
import { escapeXml } from "../figure/svg/tree.ts";
import { publicAddress } from "../site/addresses.ts";
import { h } from "../site/html/html.ts";
import { editionPath, FEED_PATH, type Placed } from "./addresses.ts";
import type { Edition } from "./types.ts";
import { describeDates, noteHtml } from "./words.ts";

interface Publisher extends Placed {
  title: string;
  authors: string[];
}

/** XML has no way to write most control characters. */
function element(name: string, text: string, attributes = ""): string {
  return `<${name}${attributes}>${escapeXml(text.replace(/[\p{Cc}\ufffe\uffff]/gu, " "))}</${name}>`;
}

/** An id that outlasts a move of the site, so that no reader is told of an old edition twice. */
function idOf(part: string, { name, frozen, sourceHash }: Edition): string {
  const hex = sha256([part, name, frozen, sourceHash].join());
  return element("id", `urn:uuid:${hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5")}`);
}

function link(site: Publisher, path: string, rel: string): string {
  return `<link rel="${rel}" href="${escapeXml(publicAddress(site, path))}"/>`;
}

function entryOf(edition: Edition, site: Publisher): string {
  const { name, frozen, finding, source, changes } = edition;
  const paragraphs: Element[] = [
    h("p", {}, `${source}. The edition was ${describeDates(edition)}.`),
    h("p", {}, changes ? [changes.lead, ...changes.sentences].join(" ") : "It is the first."),
  ];
  const note = changes?.note ? noteHtml(changes.note, publicAddress(site, "/")) : "";
  const kind = changes?.note?.corrects.length ? ", a correction" : "";
  return [
    idOf("entry", edition),
    element("title", `Edition ${name}${kind}: ${finding}`),
    link(site, editionPath(name), "alternate"),
    element("published", frozen),
    element("updated", frozen),
    element("content", toHtml(paragraphs) + note, ' type="html"'),
  ].join("\n  ");
}

/** The Atom feed of one or more editions, which are given oldest first. */
export function writeFeed(editions: Edition[], site: Publisher): string {
  const authors = site.authors.length > 0 ? site.authors : [site.title];
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    idOf("feed", editions[0]),
    element("title", `${site.title}: editions`),
    element("updated", editions[editions.length - 1].frozen),
    ...authors.map((author) => `<author>${element("name", author)}</author>`),
    link(site, FEED_PATH, "self"),
    link(site, "/editions/", "alternate"),
    ...editions.toReversed().map((edition) => `<entry>\n  ${entryOf(edition, site)}\n</entry>`),
    "</feed>\n",
  ].join("\n");
}
