import type { Element, ElementContent, Properties } from "hast";
import type { Node } from "mdast";

type Content = ElementContent | string | false | undefined;

/** An element. Strings among its children are text, never markup. */
export function h(tagName: string, properties: Properties, ...content: Content[]): Element {
  const children = content.flatMap((child): ElementContent[] =>
    typeof child === "string" ? [{ type: "text", value: child }] : child ? [child] : [],
  );
  return { type: "element", tagName, properties, children };
}

export function classOf({ data }: Node): string[] | undefined {
  return data?.role && [data.role];
}

/** What is too wide for the page scrolls inside this, by keyboard too. */
export function scroller(label: string, content: ElementContent): Element {
  return h("div", { className: ["scroll"], tabIndex: 0, role: "group", ariaLabel: label }, content);
}
