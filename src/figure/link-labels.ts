const SVG = "http://www.w3.org/2000/svg";

/** A label may be broken over lines anywhere, or cut short. */
function addressOf(label: string, addresses: [name: string, address: string][]): string | undefined {
  const start = label.replace(/…$/, "");
  const found = addresses.filter(([name]) => (start === label ? name === label : name.startsWith(start)));
  return found.length === 1 ? found[0][1] : undefined;
}

/** Makes each name in a chart a link, for a pointer. The keyboard has the same links in its tooltips and table. */
export function linkLabels(chart: Element, links: Record<string, string>, href: (path: string) => string): void {
  const squeeze = (text: string): string => text.replace(/\s/g, "");
  const addresses = Object.entries(links).map(([name, path]): [string, string] => [squeeze(name), href(path)]);
  for (const text of chart.querySelectorAll(":not(a) > text")) {
    const address = addressOf(squeeze(text.textContent ?? ""), addresses);
    if (!address) continue;
    const link = document.createElementNS(SVG, "a");
    link.setAttribute("href", address);
    link.setAttribute("tabindex", "-1");
    text.replaceWith(link);
    link.append(text);
  }
}
