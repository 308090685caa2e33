import { slug } from "../../analysis/core/names.ts";
import { publicAddress } from "../site/addresses.ts";
import type { Site } from "../site/site.ts";
import { lastingAddress } from "./addresses.ts";

export interface Citation {
  key: string;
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

function describeData({ source, sourceHash }: Pick<Site, "source" | "sourceHash">): string {
  return `${source}, hash ${sourceHash.slice(0, 8)}`;
}

/** How to cite a site as it stands, which may change. */
export function citeSite(site: Site): Citation {
  const { title, pages, siteUrl, sourceHash } = site;
  const dates = pages.flatMap(({ frontMatter }) => frontMatter.date ?? []).sort();
  return {
    key: `${slug(title)}-${sourceHash.slice(0, 8)}`,
    authors: site.authors.length > 0 ? site.authors : (sharedAuthors(site) ?? []),
    title,
    year: dates.at(-1)?.slice(0, 4),
    note: describeData(site),
    address: siteUrl && publicAddress(site, "/"),
  };
}

/** How to cite the edition that a site is, or else its last. */
export function citeEdition(site: Site): Citation | undefined {
  const { frozen, published = [] } = site.editions ?? {};
  const edition = frozen ? { ...frozen, source: site.source, sourceHash: site.sourceHash } : published.at(-1);
  if (!edition) return undefined;
  const { name } = edition;
  return {
    ...citeSite(site),
    ...{ key: `${slug(site.title)}-${name}`, edition: name, year: edition.frozen.slice(0, 4) },
    ...{ note: describeData(edition), address: lastingAddress(site, name) },
  };
}

export function afterTitle({ edition, year, note, address }: Citation): string {
  return `${edition ? `, edition ${edition}` : ""}${year ? ` (${year})` : ""}. ${note}. ${address ?? ""}`;
}

/** `@misc` has no field for an edition that styles print, so the note gives it. */
export function toBibtex({ key, authors, title, edition, year, note, address }: Citation): string {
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
  return `@misc{${key},\n${fields.join(",\n")}\n}`;
}
