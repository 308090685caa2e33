import { slug } from "../../analysis/core/names.ts";
import { publicAddress } from "../site/addresses.ts";
import type { Site } from "../site/site.ts";
import { lastingAddress } from "./addresses.ts";
import { editionOf } from "./label.ts";

export interface Citation {
  authors: string[];
  title: string;
  edition?: string;
  year?: string;
  /** The data and their hash. */
  note: string;
  /** Of an edition, or else of a site that knows its own. It ends with a slash. */
  address?: string;
}

/** A post's authors stand for the report only if they wrote every post. */
export function sharedAuthors({ pages }: Site): string[] | undefined {
  const lists = pages.filter(({ kind }) => kind === "post").map(({ frontMatter }) => frontMatter.authors ?? []);
  return new Set(lists.map((list) => JSON.stringify(list))).size === 1 ? lists[0] : undefined;
}

/** How to cite a site as it stands: as an edition, if it is one. */
export function citationOf(site: Site): Citation {
  const { title, pages, source, sourceHash, siteUrl } = site;
  const edition = editionOf(site);
  const dates = pages.flatMap(({ frontMatter }) => frontMatter.date ?? []).sort();
  return {
    authors: site.authors.length > 0 ? site.authors : (sharedAuthors(site) ?? []),
    title,
    edition: edition?.name,
    year: (edition?.frozen ?? dates.at(-1))?.slice(0, 4),
    note: `${source}, hash ${sourceHash.slice(0, 8)}`,
    address: edition ? lastingAddress(site, edition.name) : siteUrl && publicAddress(site, "/"),
  };
}

/** `@misc` has no field for an edition that styles print, so the note gives it. */
export function toBibtex({ authors, title, edition, year, note, address }: Citation, hash: string): string {
  const given = {
    author: authors.join(" and "),
    title,
    year,
    note: edition ? `Edition ${edition}. ${note}` : note,
    url: address,
  };
  const fields = Object.entries(given).flatMap(([name, text]) =>
    text ? [`  ${name} = {${name === "url" ? text : text.replace(/[&%$#_{}]/g, "\\$&")}}`] : [],
  );
  return `@misc{${slug(title)}-${edition ?? hash.slice(0, 8)},\n${fields.join(",\n")}\n}`;
}
