import type { AnalysisManifest, Manifest } from "../../analysis/artifacts/types.ts";
import { formatValue } from "../prose/format.ts";
import type { Banner, Profile, Route } from "./site.ts";

export const NUMBERS_ROUTE: Route = { route: "/numbers/", view: "Numbers", title: "Every number in this report" };

/** What a site says of itself, unless its caller says otherwise. */
export function defaultProfile(manifest: Manifest): Profile {
  if (manifest.kind === "analysis") return analysisProfile(manifest);
  const plain = { banners: [], credit: null, authors: [] };
  return { ...plain, title: "Report", routes: [NUMBERS_ROUTE], source: "Input files", sourceHash: manifest.inputHash };
}

function analysisProfile(manifest: AnalysisManifest): Profile {
  return {
    title: "Benchmark report",
    routes: [
      { route: "/explore/", view: "Explore", title: "Explore the data", nav: "Explore" },
      { route: "/data/", view: "Data", title: "The data behind this report", nav: "Data" },
      NUMBERS_ROUTE,
    ],
    banners: bannersOf(manifest),
    source: describeOrigin(manifest),
    sourceHash: manifest.cellsHash,
    credit: manifest.credit,
    authors: [],
  };
}

function describeOrigin({ origin }: AnalysisManifest): string {
  if (origin.kind === "sample") return "Built-in fictional sample";
  if (!origin.date) return "Scores supplied by the author";
  const day = formatValue({ value: origin.date }, "date");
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
