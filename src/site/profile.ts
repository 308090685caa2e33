import type { AnalysisManifest, Manifest } from "../../analysis/artifacts/types.ts";
import type { Origin } from "../../analysis/core/cells.ts";
import { formatValue } from "../prose/format.ts";
import type { Banner, Profile } from "./site.ts";

/** What a site says of itself, unless its caller says otherwise. */
export function defaultProfile(manifest: Manifest): Omit<Profile, "routes"> {
  if (manifest.kind === "analysis") return analysisProfile(manifest);
  const plain = { banners: [], credit: null, authors: [] };
  return { ...plain, title: "Report", source: "Input files", sourceHash: manifest.inputHash };
}

function analysisProfile(manifest: AnalysisManifest): Omit<Profile, "routes"> {
  return {
    title: "Benchmark report",
    banners: bannersOf(manifest),
    source: describeOrigin(manifest),
    sourceHash: manifest.cellsHash,
    credit: manifest.credit,
    authors: [],
  };
}

/** A listed snapshot's date, and which table it is where a date names several. */
export function snapshotDay({ date, variant }: Origin): string | null {
  return date && formatValue({ value: date }, "date") + (variant ? ` (${variant})` : "");
}

function describeOrigin({ origin }: AnalysisManifest): string {
  if (origin.kind === "sample") return "Built-in fictional sample";
  const day = snapshotDay(origin);
  if (!day) return "Scores supplied by the author";
  return origin.reconstruction ? `Snapshot of ${day}, reconstructed` : `Snapshot of ${day}`;
}

function bannersOf({ origin, quick, credit }: AnalysisManifest): Banner[] {
  const banners: (Banner | false)[] = [
    origin.kind === "sample" && {
      id: "sample",
      tone: "warning",
      title: "Sample data.",
      text: "Every model, lab and score here is fictional, and the effects were planted. Nothing here is a finding.",
    },
    quick && {
      id: "quick",
      tone: "warning",
      title: "Quick build.",
      text: "Simulations ran with fewer replicates, so their p-values and intervals are rough. Do not quote them.",
    },
    origin.reconstruction && {
      id: "reconstruction",
      tone: "note",
      title: "Reconstructed data.",
      text: `These scores are a reconstruction of the snapshot, not ${credit ? `${credit.by}’s` : "its makers’"} own file.`,
    },
  ];
  return banners.filter((banner) => banner !== false);
}
