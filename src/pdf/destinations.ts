/**
 * The page, from 1, of each id that a link in a PDF leads to. It reads only what Chromium writes, whose dictionaries
 * are never compressed.
 */
export function readDestinations(pdf: Uint8Array): Record<string, number> {
  const text = Buffer.from(pdf).toString("latin1");
  const nodes = text.matchAll(/(\d+) 0 obj\s*<<\/Type \/Pages\b[^>]*?\/Kids \[([^\]]*)\]/g);
  const kids = new Map([...nodes].map(([, node, list]) => [node, list.match(/\d+(?= 0 R)/g) ?? []]));
  const leavesOf = (node: string): string[] => kids.get(node)?.flatMap(leavesOf) ?? [node];
  const pages = leavesOf(/\/Type \/Catalog\s*\/Pages (\d+)/.exec(text)?.[1] ?? "");
  // A bookmark gives its place in the same form, under the key Dest.
  const destinations = text.matchAll(/\/(?!Dest )([\w-]+) \[(\d+) 0 R \/XYZ/g);
  return Object.fromEntries(
    [...destinations].flatMap(([, id, page]) => (pages.includes(page) ? [[id, pages.indexOf(page) + 1]] : [])),
  );
}
