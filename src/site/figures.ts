import { join } from "node:path";
import { bundle, bundleOptions } from "../../analysis/config/modules.ts";
import { isReportError, type Problem } from "../../analysis/core/errors.ts";
import type { Figure } from "../figure/define.ts";
import { figureFile, loadFigure } from "../figure/load.ts";
import type { Memo } from "../figure/memo.ts";
import { renderFigure } from "../figure/render.ts";
import { loadConditions } from "../prose/conditions.ts";
import { Faults } from "../prose/faults.ts";
import { PARTS } from "./registry.ts";
import type { Site, SiteContent } from "./site.ts";

export interface Drawn {
  figures: Site["figures"];
  problems: Problem[];
}

/** The code of a project's figures with all that they import, apart from the package's own. */
async function codeOf(root: string, ids: string[]): Promise<string[]> {
  const entryPoints = ids.map((id) => join(root, figureFile(id)));
  const { alias, ...options } = bundleOptions(root);
  const shape = { outdir: root, format: "esm", platform: "node", external: Object.keys(alias) } as const;
  return (await bundle({ ...options, ...shape, entryPoints })).outputFiles.map(({ text }) => text);
}

async function drawEach(
  content: SiteContent,
  ids: string[],
  given: Record<string, Figure>,
  memo: Memo,
): Promise<Drawn> {
  const drawn: Drawn = { figures: {}, problems: [] };
  for (const id of ids) {
    try {
      drawn.figures[id] = await renderFigure(id, given[id] ?? (await loadFigure(content, id)), content.results, {
        memo,
      });
    } catch (error) {
      if (!isReportError(error)) throw error;
      drawn.problems.push(...error.problems);
      drawn.figures[id] = { status: "unavailable", id, reason: error.message };
    }
  }
  return drawn;
}

/**
 * Draws the figures that the pages place, and those that the parts and the caller bring. While the results and the
 * figures' code stand, none is even loaded. After that, only a chart whose specification has changed is drawn again.
 */
export async function drawFigures(content: SiteContent, placed: string[], memo: Memo): Promise<Drawn> {
  const { root, results, cache } = content;
  const given: Record<string, Figure> = Object.assign(
    {},
    ...PARTS.map((part) => part.figures?.(content)),
    content.figures,
  );
  const ids = [...new Set([...placed, ...Object.keys(given)])];
  const draw = (): Promise<Drawn> => drawEach(content, ids, given, memo);
  if (!cache || content.figures) return draw();
  // A file that cannot be bundled is reported when it is loaded.
  const code = await codeOf(
    root,
    ids.filter((id) => !given[id]),
  ).catch(() => undefined);
  return code ? memo(["figures", ids, given, code, loadConditions(root, new Faults()), results], draw) : draw();
}
