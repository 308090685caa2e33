import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { roundNumber } from "../../../analysis/artifacts/round.ts";
import type { AnalysisManifest, Results } from "../../../analysis/artifacts/types.ts";
import { findProject } from "../../../analysis/config/project.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import { type AnalyseOptions, compute } from "../../../analysis/pipeline/compute.ts";
import { whyUnavailable } from "../../prose/lookup.ts";
import { BOARD_TABLES, readBoard } from "../board.ts";
import { asText, describePlacement } from "./describe.ts";
import { placeModel } from "./placement.ts";

export interface PlaceOptions extends AnalyseOptions {
  /** Artifacts or a built site, to use in place of an analysis. */
  from?: string;
  format: "text" | "json";
}

async function readText(file: string): Promise<string> {
  try {
    return new TextDecoder().decode(file === "-" ? await buffer(process.stdin) : await readFile(file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      ENOENT: "There is no such file.",
      EISDIR: "This is a folder, not a file.",
    };
    throw new ReportError({ file, message: causes[code ?? ""] ?? `It cannot be read: ${message}` });
  }
}

async function resultsFor({ from, ...options }: PlaceOptions): Promise<Results> {
  const results = from
    ? await readArtifacts(from)
    : await compute(await findProject(), { ...options, only: ["index"] });
  if (BOARD_TABLES.every((name) => name in results.tables)) return results;
  const reason = whyUnavailable(results, "index.draws");
  throw new ReportError({
    message: reason ? `There is no index to place a model on. ${reason}` : `${from} does not hold the index's draws.`,
    hint: reason ? undefined : "Give a built site, or a folder that `eci-report analyse --only index` wrote.",
  });
}

function warningsOf({ manifest, values }: Results): string[] {
  return [
    (manifest as AnalysisManifest).origin.kind === "sample" &&
      "The index is that of the built-in sample, which is fictional.",
    values["index.converged"].value === false &&
      "The index's sampler missed its standard, so these figures may be off.",
  ].filter((warning) => warning !== false);
}

/** What `eci-report place` prints. */
export async function runPlace(file: string, options: PlaceOptions): Promise<string> {
  const text = await readText(file);
  if (text.includes("\0")) {
    throw new ReportError({
      file,
      message: "This is not UTF-8 text.",
      hint: "Save it as CSV in UTF-8, or as plain text.",
    });
  }
  const results = await resultsFor(options);
  const { settings, origin, cellsHash } = results.manifest as AnalysisManifest;
  const placed = placeModel(readBoard(results.tables), text, file === "-" ? "standard input" : file);
  const placement = { ...placed, notes: [...placed.notes, ...warningsOf(results)] };
  const { unit } = settings.scale;
  if (options.format === "text") return asText(describePlacement(placement, unit));
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? roundNumber(value) : value);
  return JSON.stringify({ unit, snapshot: origin.date, cellsHash, ...placement }, rounded, 2);
}
