import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { importModule } from "../../analysis/config/modules.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { loadConditions } from "../prose/conditions.ts";
import { Faults } from "../prose/faults.ts";
import type { Figure } from "./define.ts";

const FOLDER = "content/figures";
const REQUIRED = { table: "string", title: "function", alt: "function", chart: "function" } as const;

/** The ids of a project's figures. Code that figures share goes in a subfolder, or in a file whose name starts with `_`. */
export function listFigures(project: { root: string }): string[] {
  return globSync("[^_]*.ts", { cwd: join(project.root, FOLDER) })
    .map((name) => basename(name, ".ts"))
    .sort();
}

export function figureFile(id: string): string {
  return `${FOLDER}/${id}.ts`;
}

export async function loadFigure(project: { root: string }, id: string): Promise<Figure> {
  const file = figureFile(id);
  const { default: figure } = await importModule<{ default?: Figure }>(project, join(project.root, file));
  if (!figure)
    throw new ReportError({ file, message: "No figure.", hint: "Write: export default defineFigure({ … })" });
  const problems = Object.entries(REQUIRED)
    .filter(([name, type]) => typeof figure[name as keyof Figure] !== type)
    .map(([name, type]) => ({ file, message: `The figure needs "${name}", a ${type}.` }));
  if (!figure.columns) problems.push({ file, message: 'The figure needs "columns", with a heading for each.' });
  if (problems.length > 0) throw new ReportError(problems);
  // A fault in the conditions is reported with those of the posts.
  return { ...figure, conditions: loadConditions(project.root, new Faults()) };
}
