import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Files, jsonFiles } from "../../analysis/artifacts/write.ts";
import type { Part, Route, Site, SiteSource } from "../site/site.ts";
import { CHANGES_PATH, FEED_PATH } from "./addresses.ts";
import { writeFeed } from "./feed.ts";
import { describeRenderer, RENDERER_FILE } from "./made-with.ts";
import { LIST_FILE } from "./read.ts";
import { servedFiles } from "./serve.ts";

const ROUTES: Route[] = [
  { route: "/editions/", view: "Editions", title: "Editions", nav: "Editions", order: 70 },
  { route: "/changes/", view: "Changes", title: "What changed", order: 71 },
];

/** A command that only reads the posts opens no edition, but their links to these pages must hold all the same. */
function hasEditions({ editions, root }: SiteSource): boolean {
  return editions ? Boolean(editions.frozen ?? editions.published[0]) : existsSync(join(root, LIST_FILE));
}

function editionFiles(site: Site): Files {
  const { published = [], changes } = site.editions ?? {};
  if (published.length === 0) return {};
  const routes = ["/", ...[...site.pages, ...site.routes].map(({ route }) => route)];
  return Object.assign(
    { [FEED_PATH.slice(1)]: () => writeFeed(published, site), ...jsonFiles({ [CHANGES_PATH.slice(1)]: changes }) },
    ...published.map((edition) => servedFiles(edition, { ...site, routes })),
  );
}

export default {
  routes: (source) => (hasEditions(source) ? ROUTES : []),
  files: (site) => ({ ...editionFiles(site), [RENDERER_FILE]: () => `${JSON.stringify(describeRenderer())}\n` }),
  assets: { editionsStyle: "src/editions/editions.css" },
} satisfies Part;
