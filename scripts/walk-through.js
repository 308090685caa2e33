import { readFileSync } from "node:fs";

/** The files that a page of the docs has an author write: each code block that stands under a path. */
export function walkThroughFiles(name = "own-report") {
  const page = readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
  const blocks = page.matchAll(/^`([\w./-]+)`\n\n```\w+\n(.*?)^```$/gms);
  return Object.fromEntries([...blocks].map(([, path, code]) => [path, code]));
}
