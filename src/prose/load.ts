import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Root, RootContent } from "mdast";
import { escapePath, globSync } from "tinyglobby";
import { z } from "zod";
import { ReportError } from "../../analysis/core/errors.ts";
import { compareText, slug } from "../../analysis/core/names.ts";
import type { Faults } from "./faults.ts";
import { markComponents, takeImports } from "./imports.ts";
import type { FrontMatter, Page, PageSource } from "./nodes.ts";
import { normalize } from "./normalize.ts";
import { parseMdx } from "./syntax.ts";
import { isElement, replaceChildren } from "./tree.ts";
import { addWordings, wordingsFile } from "./wordings.ts";
import { readYaml } from "./yaml.ts";

export const frontMatterSchema = z.strictObject({
  nav: z.union([z.string(), z.literal(false)]).optional(),
  number: z.int().nonnegative().optional(),
  authors: z.array(z.string()).optional(),
  date: z.iso.date().optional(),
  wide: z.boolean().optional(),
});

/** Parsing is most of the work of reading, and between two readings few files change. `normalize` copies the tree. */
export const lastParsed = new Map<string, { source: string; tree: Root }>();

/** The files directly in `content/posts/` and `content/pages/`. */
export function findSources(root: string): PageSource[] {
  return (["post", "page"] as const).flatMap((kind) =>
    matchFiles(join(root, "content", `${kind}s`, "*.mdx")).map((file) => {
      const name = slug(basename(file, ".mdx"));
      return { file, kind, route: name === "index" ? "/" : `/${name}/` };
    }),
  );
}

/** Parses a page, with the files that it includes in their places. */
export function loadPage(root: string, { content, ...source }: PageSource, faults: Faults): Page {
  let frontMatter: FrontMatter = {};

  const read = (path: string): { file: string; text: string; parsed: Root; tree: Root } => {
    const file = relative(root, path).split(sep).join("/");
    const text = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
    const parsed = parseOnce(path, text, file, faults);
    return { file, text, parsed, tree: normalize(parsed, { file, route: source.route }) };
  };

  const load = (path: string, including: string[]): RootContent[] => {
    const { file, text, parsed, tree } = read(path);
    const components = takeImports(tree, text, path, faults);
    const beside = wordingsFile(path);
    if (beside !== path && existsSync(beside)) addWordings(tree, read(beside).tree, faults);
    markComponents(tree, components);
    const [first] = parsed.children;
    if (first?.type === "yaml" && including.length === 0) {
      frontMatter = readYaml(first.value, frontMatterSchema, { file, firstLine: 2 }, faults) ?? {};
    }
    const expand = (node: RootContent): RootContent[] => {
      if (!isElement(node, "Include") || !node.attributes.file) return [replaceChildren(node, expand)];
      const pattern = node.attributes.file;
      const chain = [...including, path];
      const paths = faults.attempt(node, () => findIncluded(pattern, chain)) ?? [];
      return paths.flatMap((included) => load(included, chain));
    };
    return tree.children.flatMap(expand);
  };

  const path = resolve(root, source.file);
  const page = { ...source, file: path, name: source.route.slice(1, -1) || "index" };
  if (content) return { ...page, ...structuredClone(content) };
  const tree: Root = { type: "root", children: load(path, []) };
  return { ...page, frontMatter, tree };
}

function parseOnce(path: string, source: string, file: string, faults: Faults): Root {
  const last = lastParsed.get(path);
  const tree = last?.source === source ? last.tree : parseText(source, file, faults);
  if (tree.children.length > 0) lastParsed.set(path, { source, tree });
  return tree;
}

/** A text that cannot be parsed gives a fault and an empty tree. */
export function parseText(source: string, file: string, faults: Faults): Root {
  try {
    return parseMdx(source);
  } catch (error) {
    const { reason, line } = error as { reason?: string; line?: number };
    if (reason === undefined) throw error;
    const hint = /closing tag/.test(reason)
      ? "Open and close a tag inside one paragraph, or put both tags on lines of their own."
      : "For a less-than sign, write \\< or put a space after it. A comment is {/* … */}.";
    faults.add({ message: `${reason}.`, file, line: line ?? Number(/\((\d+):\d+/.exec(reason)?.[1] ?? 1), hint });
    return { type: "root", children: [] };
  }
}

function findIncluded(pattern: string, chain: string[]): string[] {
  const matches = matchFiles(resolve(dirname(chain[chain.length - 1]), pattern));
  const paths = matches.filter((path) => !path.endsWith(wordingsFile(".md")));
  if (paths.length === 0) {
    throw new ReportError({
      message: `No file matches "${pattern}".`,
      hint: "The path starts from this file's folder.",
    });
  }
  if (paths.some((path) => chain.includes(path))) throw new ReportError(`"${pattern}" would include itself.`);
  return paths;
}

/** A star stands for any part of a file's name. Hidden files, which editors leave beside open ones, never match. */
function matchFiles(pattern: string): string[] {
  const folder = dirname(pattern);
  const names = globSync(basename(pattern).split("*").map(escapePath).join("*"), {
    cwd: folder,
    expandDirectories: false,
  });
  // Padded, so that 2-steps.mdx comes before 10-curves.mdx.
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  return names.sort((a, b) => compareText(padded(a), padded(b))).map((name) => join(folder, name));
}
