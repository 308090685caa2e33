export type Attributes = Record<string, string>;

/** An element of Vega's SVG. Text and the values of attributes stay escaped. */
export interface SvgElement {
  name: string;
  attributes: Attributes;
  children: (SvgElement | string)[];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function unescapeXml(text: string): string {
  return text.replace(
    /&(?:#(\d+)|(amp|lt|gt|quot));/g,
    (_, code, name) => ENTITIES[name] ?? String.fromCodePoint(code),
  );
}

/** Vega escapes angle brackets and quotes in all that it writes, so whatever stands between a pair is a tag. */
export function readSvg(svg: string): SvgElement {
  const open: SvgElement[] = [{ name: "", attributes: {}, children: [] }];
  for (const [token, closes, name, rest] of svg.matchAll(/<(\/?)([\w:]+)((?:[^>"]|"[^"]*")*)>|[^<]+/g)) {
    const parent = open[open.length - 1];
    if (closes) open.pop();
    else if (!name) parent.children.push(token);
    else {
      const attributes = Object.fromEntries([...rest.matchAll(/([\w:-]+)="([^"]*)"/g)].map(([, ...pair]) => pair));
      const element = { name, attributes, children: [] };
      parent.children.push(element);
      if (!rest.endsWith("/")) open.push(element);
    }
  }
  return open[0].children[0] as SvgElement;
}

export function writeAttributes<Value>(
  attributes: Record<string, Value | undefined>,
  print: (value: Value) => string = String,
): string {
  let text = "";
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined) text += ` ${name}="${print(value)}"`;
  }
  return text;
}

export function writeSvg(node: SvgElement | string): string {
  if (typeof node === "string") return node;
  const start = `<${node.name}${writeAttributes(node.attributes)}`;
  return node.children.length > 0 ? `${start}>${node.children.map(writeSvg).join("")}</${node.name}>` : `${start}/>`;
}
