import type { Heading, RootContent } from "mdast";
import { z } from "zod";
import type { Faults } from "../../prose/faults.ts";
import { frontMatterSchema, parseText } from "../../prose/load.ts";
import type { Element } from "../../prose/nodes.ts";
import { normalize } from "../../prose/normalize.ts";
import { descendants, text } from "../../prose/tree.ts";
import { readYaml } from "../../prose/yaml.ts";
import { FINDINGS } from "../folder.ts";

const frontSchema = frontMatterSchema
  .pick({ authors: true, date: true })
  .extend({ title: z.string().min(1).optional(), url: z.url({ protocol: /^https?$/ }).optional() });

export interface Findings {
  front: z.infer<typeof frontSchema>;
  /** One section of the page, or nothing. */
  section: RootContent[];
}

/** The elements of a post that make sense here. */
const ELEMENTS = "V Claim Verdict When Otherwise If Else Needs Table Column Ref Note Const Name".split(" ");

/** Front matter, code, a formula, an escape, and a tag of those elements: where a `<` already means what it should. */
const KEPT = [
  /^---\n[\s\S]*?\n---/.source,
  /(?<fence>`+|~{3,})[\s\S]*?\k<fence>/.source,
  /\$\$[\s\S]*?\$\$|\$(?!\s)[^$\n]*(?<!\s)\$(?!\d)/.source,
  /\\./.source,
  `</?(?:${ELEMENTS.join("|")})(?=[\\s/>])(?:"[^"]*"|[^>"])*>?`,
];
const MARKUP = new RegExp(`${KEPT.join("|")}|<!--[\\s\\S]*?-->|<(?:https?|mailto):[^\\s<>]+>|<`, "g");

/** Findings quote what agents wrote, so any other tag is text. Lines keep their numbers. */
function toMdx(markdown: string): string {
  return markdown.replace(MARKUP, (found) => {
    if (found === "<") return "\\<";
    if (found.startsWith("<!--")) return found.replace(/[^\n]/g, "");
    return found.replace(/^<((?:https?|mailto):.*)>$/, "[$1]($1)");
  });
}

/** A lone top heading names the section. Otherwise it is called Findings, and every heading goes below that. */
function asSection(nodes: RootContent[]): RootContent[] {
  const headings = nodes.flatMap((node) => [node, ...descendants(node)]).filter((node) => node.type === "heading");
  const [first, ...others] = headings;
  const isNamed = first !== undefined && first === nodes[0] && others.every(({ depth }) => depth > first.depth);
  const depths = [...new Set(headings.map(({ depth }) => depth))].sort();
  for (const heading of headings)
    heading.depth = Math.min(6, depths.indexOf(heading.depth) + (isNamed ? 2 : 3)) as Heading["depth"];
  return isNamed ? nodes : [{ type: "heading", depth: 2, children: [text("Findings")] }, ...nodes];
}

/** Reads an author's findings: Markdown, in which values and claims work as they do in a post. */
export function parseFindings(markdown: string, route: string, faults: Faults): Findings {
  const parsed = parseText(toMdx(markdown), FINDINGS, faults);
  const [first] = parsed.children;
  const front = first?.type === "yaml" && readYaml(first.value, frontSchema, { file: FINDINGS, firstLine: 2 }, faults);
  const { children } = normalize(parsed, { file: FINDINGS, route });
  // A grader's own counts ("it missed 3 of the halls") have no key, so the ban on typed numerals is lifted.
  const section: Element = {
    type: "element",
    name: "Const",
    attributes: {},
    block: true,
    children: asSection(children),
  };
  return { front: front || {}, section: children.length > 0 ? [section] : [] };
}
