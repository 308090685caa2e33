import type { Manifest } from "../../analysis/artifacts/types.ts";
import { editionLabel } from "../editions/label.ts";
import type { Imprint } from "../figure/standalone.ts";
import { snapshotDay } from "./profile.ts";
import type { Site } from "./site.ts";

function dataLine(manifest: Manifest): string {
  if (manifest.kind !== "analysis") return "Made with eci-report.";
  const { credit, origin, quick, cellsHash } = manifest;
  const date = snapshotDay(origin);
  const snapshot = `${origin.reconstruction ? "reconstructed " : ""}snapshot ${date ? `of ${date}` : cellsHash.slice(0, 12)}`;
  const source = `Data source: ${credit ? `${credit.by}, ${credit.name}, ` : ""}${snapshot}.`;
  const terms = credit?.licence ? `Licence: ${credit.licence}.` : "The data state no licence.";
  return [
    origin.kind === "sample"
      ? "Data source: the built-in sample. Its labs, models and scores are fictional."
      : `${source} ${terms}`,
    quick ? "Quick run with fewer replicates." : "",
    "Made with eci-report.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Keeps apart who made the finding and who made the data. */
export function imprintOf(site: Site): Imprint {
  const { publisher, title, results, edition = editionLabel(site) } = site;
  const by = publisher && publisher !== title ? `${publisher}, in “${title}”` : `“${title}”`;
  return {
    analysis: `Analysis by ${by}. ${edition ?? "Current version, which may change"}.`,
    data: dataLine(results.manifest),
  };
}
