import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Nodes } from "hast";
import { toHtml } from "hast-util-to-html";
import type { RootContent } from "mdast";
import { toHast } from "mdast-util-to-hast";
import { globSync } from "tinyglobby";
import { z } from "zod";
import type { Results } from "../../analysis/artifacts/types.ts";
import { type Problem, ReportError } from "../../analysis/core/errors.ts";
import { Faults } from "../prose/faults.ts";
import { parseText } from "../prose/load.ts";
import { normalize } from "../prose/normalize.ts";
import { readPages } from "../prose/pages.ts";
import { descendants, replaceChildren, text } from "../prose/tree.ts";
import { readYaml } from "../prose/yaml.ts";
import { withBase } from "../site/addresses.ts";
import { handlers } from "../site/html/handlers.ts";
import { SITE_ROOT } from "./addresses.ts";
import type { Note } from "./types.ts";

export const NOTES_FOLDER = "content/changes";

/** No page has it, so that a note can link to any. */
const ROUTE = "/changes/note/";

/** A note is also shown in a list and in a feed, away from any page's figures, claims and footnotes. */
const NEEDS_A_PAGE = ["heading", "claimed", "note", "figureSlot", "placed", "captionedTable"];

/** A note whose name is mistyped would never be shown. */
export function checkNoteNames(root: string, names: string[]): void {
  const problems = globSync("*.{md,mdx}", { cwd: join(root, NOTES_FOLDER) })
    .filter((file) => !names.includes(basename(file, ".md")))
    .map(
      (file): Problem => ({
        file: `${NOTES_FOLDER}/${file}`,
        message: "No edition has the name of this note.",
        hint: `Name a note after the edition that it follows: ${names.at(-1)}.md tells what changed since the last.`,
      }),
    );
  if (problems.length > 0) throw new ReportError(problems);
}

/** The note outlives the results that it was read against, so its numbers are plain text and not links to them. */
function settle(node: RootContent): RootContent[] {
  if (node.type === "printed") return [text(node.value)];
  if (node.type === "link" || node.type === "image") node.url = withBase(SITE_ROOT, node.url);
  return [replaceChildren(node, settle)];
}

/**
 * The author's note on what changed since the last of `names`. It is written as a post is, and prints that edition's
 * results as `{before.KEY}`.
 */
export function readNote(
  root: string,
  names: string[],
  { before, after }: Record<"before" | "after", Results>,
  routes: string[],
): Note | undefined {
  const file = `${NOTES_FOLDER}/${names.at(-1)}.md`;
  if (!existsSync(join(root, file))) return undefined;
  const faults = new Faults();
  const parsed = parseText(
    new TextDecoder().decode(readFileSync(join(root, file))).replace(/\r\n?/g, "\n"),
    file,
    faults,
  );
  const name = z.coerce.string().refine((given) => names.includes(given), `The editions are ${names.join(", ")}`);
  const schema = z.strictObject({ corrects: z.preprocess((given) => [given].flat(), z.array(name)).optional() });
  const [first] = parsed.children;
  const front = first?.type === "yaml" ? readYaml(first.value, schema, { file, firstLine: 2 }, faults) : undefined;

  const earlier = Object.entries(before.values).map(([key, value]) => [`before.${key}`, value]);
  const results = { ...after, values: { ...after.values, ...Object.fromEntries(earlier) } };
  const content = { frontMatter: {}, tree: normalize(parsed, { file, route: ROUTE }) };
  const { pages, problems } = readPages(root, results, {
    sources: [{ file, route: ROUTE, kind: "page", content }],
    routes,
  });
  const [{ tree }] = pages;
  for (const node of descendants(tree).filter(({ type }) => NEEDS_A_PAGE.includes(type)))
    faults.add({ file, line: node.position?.start.line, message: "A note holds only text, lists, links and values." });
  const all = [...faults.list(), ...problems];
  if (all.length > 0) throw new ReportError(all);

  const html = toHtml(toHast(replaceChildren(tree, settle), { handlers }) as Nodes, { allowDangerousHtml: true });
  if (!html.trim()) throw new ReportError({ file, message: "The note says nothing.", hint: "Write it, or delete it." });
  return { html, corrects: front?.corrects ?? [] };
}
