import { fetchJson, href } from "../base.ts";
import { element } from "../dom.ts";
import { createSearch, type Hit } from "./find.ts";
import { FIND, INDEX_PATH, type Place, spansOf } from "./words.ts";

function marked(text: string, patterns: RegExp[]): (string | HTMLElement)[] {
  const cuts = [0, ...spansOf(text, patterns).flat(), text.length];
  const runs = cuts.slice(1).map((end, index) => text.slice(cuts[index], end));
  return runs.map((run, index) => (index % 2 ? element("mark", {}, run) : run));
}

function listItem({ path, title, within, text, excerpt, patterns }: Hit, query: string): HTMLElement {
  const address = new URL(href(path), location.href);
  if (text) address.searchParams.set(FIND, query);
  return element(
    "li",
    {},
    element("a", { href: address.href }, ...marked(title, patterns)),
    element("small", {}, within),
    ...marked(excerpt, patterns),
  );
}

/** Loads the index, and gives a function that lists a query's hits. */
export async function loadSearch(): Promise<(query: string) => HTMLElement[]> {
  const search = createSearch(await fetchJson<Place[]>(href(INDEX_PATH)));
  return (query) => search(query).map((hit) => listItem(hit, query));
}
