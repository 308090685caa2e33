import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { close, createIndex } from "pagefind";

/** Writes Pagefind's index of a built site to its `pagefind/` folder. */
export async function indexSite(outDir: string): Promise<void> {
  try {
    const { index, errors } = await createIndex({
      excludeSelectors: [
        ".equation",
        ".katex-html",
        "annotation",
        ".number",
        ".note-mark",
        ".table-source",
        "thead",
        "summary",
      ],
    });
    const added = await index?.addDirectory({ path: outDir });
    const written = await index?.getFiles();
    const faults = [...errors, ...(added?.errors ?? []), ...(written?.errors ?? [])];
    if (faults.length) throw new Error(`Pagefind could not index the site: ${faults.join("; ")}`);
    // The site has a search box of its own, so Pagefind's stay out.
    for (const { path, content } of (written?.files ?? []).filter(({ path }) => !/-(ui|highlight)\./.test(path))) {
      const file = join(outDir, "pagefind", path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
    }
  } finally {
    await close();
  }
}
