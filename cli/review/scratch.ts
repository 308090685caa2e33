import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeUntrackedFolder } from "../../analysis/artifacts/folder.ts";
import type { Project } from "../../analysis/config/project.ts";

/** A new folder in the project's scratch space, which goes when the process ends. */
export function temporaryFolder({ scratch }: Project, purpose: string): string {
  makeUntrackedFolder(scratch);
  const folder = mkdtempSync(join(scratch, `${purpose}-`));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
