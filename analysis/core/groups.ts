import { compareText } from "./names.ts";

interface Link {
  model: string;
  benchmark: string;
}

export interface ConnectedGroup {
  models: string[];
  benchmarks: string[];
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function distinct(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort(compareText);
}

/** The distinct texts, most frequent first and then in alphabetical order, so that row order plays no part. */
export function byFrequency(texts: Iterable<string>): string[] {
  return [...groupBy(texts, (text) => text)]
    .sort(([a, usesOfA], [b, usesOfB]) => usesOfB.length - usesOfA.length || compareText(a, b))
    .map(([text]) => text);
}

export function compareCells(a: Link, b: Link): number {
  return compareText(a.model, b.model) || compareText(a.benchmark, b.benchmark);
}

/** The sets of models that shared benchmarks link, largest first. */
export function connectedGroups(links: readonly Link[]): ConnectedGroup[] {
  const byModel = groupBy(links, (link) => link.model);
  const unvisited = groupBy(links, (link) => link.benchmark);
  const groups: ConnectedGroup[] = [];
  for (const start of distinct(unvisited.keys())) {
    if (!unvisited.has(start)) continue;
    const models = new Set<string>();
    // A set's loop also visits what is added during it, which makes this a breadth-first search.
    const benchmarks = new Set([start]);
    for (const benchmark of benchmarks) {
      for (const { model } of unvisited.get(benchmark) ?? []) {
        if (models.has(model)) continue;
        models.add(model);
        for (const link of byModel.get(model) ?? []) benchmarks.add(link.benchmark);
      }
      unvisited.delete(benchmark);
    }
    groups.push({ models: distinct(models), benchmarks: distinct(benchmarks) });
  }
  return groups.sort((a, b) => b.models.length - a.models.length);
}
