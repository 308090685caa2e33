import { createHash } from "node:crypto";
import type { Cell } from "./cells.ts";
import { compareText } from "./names.ts";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The SHA-256 of the cells in canonical order. Listings and registrations store it, so its form is fixed. */
export function cellsHash(cells: readonly Cell[]): string {
  const lines = cells.map((cell) =>
    JSON.stringify([
      cell.model,
      cell.benchmark,
      cell.lab,
      cell.modelDate,
      cell.benchmarkDate,
      cell.score,
      cell.sourceKind,
      cell.results?.map((result) => [result.score, result.sourceKind, result.shots]) ?? null,
    ]),
  );
  return sha256(lines.sort(compareText).join("\n"));
}
