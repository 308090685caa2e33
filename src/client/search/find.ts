import MiniSearch from "minisearch";
import { bestPatterns, type Place, patternsOf, spansOf, tokensOf } from "./words.ts";

export interface Hit extends Place {
  excerpt: string;
  /** What to highlight in its title and excerpt. */
  patterns: RegExp[];
}

const [BEFORE, AFTER] = [60, 140];

function excerptOf(text: string, patterns: RegExp[]): string {
  const [[start, end] = [0, 0]] = spansOf(text, patterns);
  const from = start > BEFORE ? start - BEFORE + text.slice(start - BEFORE, start).search(/(?<=\s)|$/) : 0;
  const to = end + AFTER < text.length ? end + text.slice(end, end + AFTER).search(/\s\S*$|$/) : text.length;
  const lines = text.slice(from, to).replace(/([.?!:])\n/g, "$1 ");
  return `${from > 0 ? "… " : ""}${lines.replaceAll("\n", " · ")}${to < text.length ? " …" : ""}`;
}

/**
 * A search that gives every place which holds all the words of a query, and no other. A page of that very name comes
 * first, then pages whose names hold the words, then places that have them as a phrase.
 */
export function createSearch(places: Place[]): (query: string) => Hit[] {
  const index = new MiniSearch({ fields: ["title", "text"], tokenize: tokensOf });
  index.addAll(places.map((place, id) => ({ ...place, id })));
  return (query) => {
    const [words, name] = [patternsOf(query), tokensOf(query.normalize()).join(" ")];
    const patternsFor = bestPatterns(query);
    const ranked = index.search(query.normalize(), { prefix: true, combineWith: "AND", boost: { title: 3 } });
    const hits = ranked.flatMap(({ id }) => {
      const place = places[id];
      const { title, text } = place;
      if (words.some((word) => spansOf(text || title, [word]).length === 0)) return [];
      const patterns = patternsFor(text || title);
      const isNamed = tokensOf(title).join(" ") === name;
      const rank = text ? (patterns.length === 1 ? 2 : 3) : isNamed ? 0 : 1;
      const body = text.startsWith(`${title}\n`) ? text.slice(title.length + 1) : text;
      return [{ rank, hit: { ...place, patterns, excerpt: excerptOf(body, patterns) } }];
    });
    return hits.sort((a, b) => a.rank - b.rank).map(({ hit }) => hit);
  };
}
