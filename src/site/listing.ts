import type { Route, Site } from "./site.ts";

/** A page, written or generated. */
export interface ListedPage extends Pick<Route, "route" | "title" | "parent" | "unlisted"> {
  nav?: string | false;
  figures?: string[];
}

/** Every page of the site. One without a front page of its own gets a list of its pages there. */
export function listPages({ pages, routes, title }: Site): ListedPage[] {
  const listed: ListedPage[] = [...pages, ...routes];
  return listed.some(({ route }) => route === "/") ? listed : [{ route: "/", title }, ...listed];
}

/** The pages that the sitemap gives and search finds. */
export function findablePages(site: Site): ListedPage[] {
  return listPages(site).filter(({ unlisted }) => !unlisted);
}

/** The pages that a list of the report's contents names. The others are reached through these. */
export function mainPages(site: Site): ListedPage[] {
  return findablePages(site).filter(({ parent }) => !parent);
}
