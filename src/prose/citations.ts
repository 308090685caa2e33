import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { PhrasingContent, Root } from "mdast";
import { z } from "zod";
import { ReportError } from "../../analysis/core/errors.ts";
import { compareText } from "../../analysis/core/names.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import type { Faults } from "./faults.ts";
import { joinNames } from "./format.ts";
import type { Element, Reference } from "./nodes.ts";
import { descendants, isElement, text } from "./tree.ts";
import { readYaml } from "./yaml.ts";

const FILE = "content/references.yaml";

const referencesSchema = z.record(
  z.string(),
  z.strictObject({
    authors: z.array(z.string()).min(1),
    year: z.int(),
    title: z.string(),
    venue: z.string().optional(),
    url: z.url({ protocol: /^https?$/ }).optional(),
  }),
);

export function loadReferences(root: string, faults: Faults): Map<string, Reference> {
  const path = join(root, FILE);
  const source = existsSync(path) ? readFileSync(path, "utf8") : "";
  const entries = Object.entries(readYaml(source, referencesSchema, { file: FILE }, faults) ?? {});
  return new Map(entries.map(([id, entry]) => [id, { id, ...entry }]));
}

function idsOf({ attributes }: Element): string[] {
  return (attributes.id ?? "").split(/[\s,;]+/).filter(Boolean);
}

/** In the order of the list of references, lettered where a citation would not say which work it means. */
export function worksCited(tree: Root, references: Map<string, Reference>): Reference[] {
  const ids = new Set(descendants(tree).flatMap((node) => (isElement(node, "Cite") ? idsOf(node) : [])));
  const order = ({ authors }: Reference): string => authors.join(" ").toLowerCase();
  const works = [...ids]
    .flatMap((id) => references.get(id) ?? [])
    .sort((a, b) => compareText(order(a), order(b)) || a.year - b.year || compareText(a.title, b.title));
  return works.map((work) => {
    const alike = works.filter((other) => other.year === work.year && shortAuthors(other) === shortAuthors(work));
    return alike.length > 1 ? { ...work, letter: (10 + alike.indexOf(work)).toString(36) } : work;
  });
}

export function findCited(element: Element, references: Map<string, Reference>): Reference[] {
  const ids = idsOf(element);
  const unknown = ids.filter((id) => !references.has(id));
  if (unknown.length === 0) return ids.flatMap((id) => references.get(id) ?? []);
  throw new ReportError(
    unknown.map((id) => ({
      message: `Unknown citation "${id}".`,
      hint: didYouMean(id, [...references.keys()]) ?? `Add it to ${FILE}.`,
    })),
  );
}

export function writeCitation({ attributes }: Element, cited: Reference[]): PhrasingContent[] {
  const narrative = "narrative" in attributes;
  const links = cited.flatMap((reference, index): PhrasingContent[] => {
    const year = `${reference.year}${reference.letter ?? ""}`;
    const label = `${shortAuthors(reference)} ${narrative ? `(${year})` : year}`;
    const separator = !narrative ? "; " : index === cited.length - 1 ? " and " : ", ";
    const data = { role: "citation" } as const;
    const link: PhrasingContent = { type: "link", url: `#ref:${reference.id}`, data, children: [text(label)] };
    return index === 0 ? [link] : [text(separator), link];
  });
  return narrative || "bare" in attributes ? links : [text("("), ...links, text(")")];
}

function shortAuthors({ authors }: Reference): string {
  const families = authors.map((author) => author.split(",")[0]);
  return families.length > 2 ? `${families[0]} et al.` : joinNames(families);
}
