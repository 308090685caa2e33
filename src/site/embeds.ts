import type { DrawnFigure } from "../figure/render.ts";
import { escapeXml } from "../figure/svg/tree.ts";
import { WIDTHS } from "../figure/theme.ts";
import { publicAddress } from "./addresses.ts";
import type { ListedPage } from "./listing.ts";
import type { Route, Site } from "./site.ts";

/** The frame's margins, and its room for the title, the views, the caveat and the imprint. In pixels. */
const [MARGINS, WORDS] = [32, 260];

export function embedPath(id: string): string {
  return `/embed/${id}/`;
}

/** Each figure alone on a page, for other sites to frame. It links to the first of `pages` that shows it. */
export function embedRoutes(figures: Site["figures"], pages: ListedPage[]): Route[] {
  const homes = new Map(
    pages.toReversed().flatMap(({ route, figures = [] }) => figures.map((id) => [id, `${route}#${id}`])),
  );
  return Object.values(figures)
    .filter((figure) => figure.status === "drawn")
    .map(({ id, title }) => ({
      route: embedPath(id),
      view: "Embed",
      title,
      props: { id, home: homes.get(id) },
      unlisted: true,
    }));
}

export function embedSnippet(site: Site, { id, title, charts }: DrawnFigure): string {
  const address = escapeXml(encodeURI(publicAddress(site, embedPath(id))));
  const height = Math.ceil((Math.max(charts.wide.height, charts.narrow.height) + WORDS) / 10) * 10;
  const style = `width:100%;max-width:${WIDTHS.wide + MARGINS}px;border:0`;
  return `<iframe src="${address}" title="${escapeXml(title)}" height="${height}" style="${style}" loading="lazy"></iframe>`;
}
