import type { ProseReading, Results } from "../../analysis/artifacts/types.ts";
import { type ProseOptions, readPages } from "./pages.ts";

export type { PageSource } from "./nodes.ts";
export type { ProseOptions };

/** Reads a project's posts against its results, without rendering them: their claims, printed values and faults. */
export async function readProse(root: string, results: Results, options?: ProseOptions): Promise<ProseReading> {
  const { prose, problems } = readPages(root, results, options);
  return { prose, problems };
}
