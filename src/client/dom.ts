import { href } from "./base.ts";

/** A name, as a link if it has a page. */
export function nameLink(text: string, links: Record<string, string> = {}): Node | string {
  return Object.hasOwn(links, text) ? element("a", { className: "thing", href: href(links[text]) }, text) : text;
}

/** Strings among the children are text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
