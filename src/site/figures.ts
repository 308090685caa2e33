import { join } from "node:path";
import { bundle, bundleOptions } from "../../analysis/config/modules.ts";
import { isReportError, type Problem, ReportError } from "../../analysis/core/errors.ts";
import { distinct, groupBy } from "../../analysis/core/groups.ts";
import { collectFor } from "../../analysis/pipeline/heap.ts";
import type { Figure } from "../figure/define.ts";
import { figureFile, loadFigure } from "../figure/load.ts";
import type { Memo } from "../figure/memo.ts";
import { renderFigure } from "../figure/render.ts";
import { loadConditions } from "../prose/conditions.ts";
import { Faults } from "../prose/faults.ts";
import type { FinishedPage } from "../prose/nodes.ts";
import { descendants } from "../prose/tree.ts";
import { PARTS } from "./registry.ts";
import type { Site, SiteContent } from "./site.ts";

export interface Drawn {
  figures: Site["figures"];
  problems: Problem[];
}

/** A figure in a page: its id, the file that defines it if that has another name, and its parameter. */
export interface Placement {
  id: string;
  from?: string;
  of?: string;
}

export function placementsIn(pages: FinishedPage[]): Placement[] {
  const slots: Placement[] = pages
    .flatMap(({ tree }) => descendants(tree))
    .filter((node) => node.type === "figureSlot");
  return slots.map(({ id, from, of }) => ({ id, from, of }));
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
  all: Placement[],
  given: Record<string, Figure>,
  memo: Memo,
): Promise<Drawn> {
  collectFor("drawing");
  const drawn: Drawn = { figures: {}, problems: [] };
  for (const [id, [{ from = id, of }, ...others]] of groupBy(all, ({ id }) => id)) {
    try {
      if (others.some((other) => (other.from ?? id) !== from || other.of !== of)) {
        throw new ReportError({ message: `Two different figures have the id "${id}".`, hint: "Give each its own." });
      }
      const figure = given[from] ?? (await loadFigure(content, from));
      const options = { memo, file: figureFile(from) };
      drawn.figures[id] = await renderFigure(
        id,
        { ...figure, parameter: of ?? figure.parameter },
        content.results,
        options,
      );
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
export async function drawFigures(content: SiteContent, placed: Placement[], memo: Memo): Promise<Drawn> {
  const { root, results, cache } = content;
  const given: Record<string, Figure> = Object.assign(
    {},
    ...PARTS.map((part) => part.figures?.(content)),
    content.figures,
  );
  const all: Placement[] = [...placed, ...Object.keys(given).map((id) => ({ id }))];
  const draw = (): Promise<Drawn> => drawEach(content, all, given, memo);
  if (!cache || content.figures) return draw();
  const files = distinct(placed.map(({ id, from = id }) => from)).filter((id) => !given[id]);
  // A file that cannot be bundled is reported when it is loaded.
  const code = await codeOf(root, files).catch(() => undefined);
  return code ? memo(["figures", all, given, code, loadConditions(root, new Faults()), results], draw) : draw();
}
