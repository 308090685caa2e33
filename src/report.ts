import { report } from "virtual:eci-report";
import type { Credit, Prose, Results } from "../analysis/artifacts/types.ts";
import type { FinishedPage } from "../analysis/prose/nodes.ts";
import type { RenderedFigure } from "./figure/render.ts";

/** A page that is written in Astro, not in MDX. */
export interface Route {
  route: string;
  /** Its file in `src/pages/`. */
  file: string;
  title: string;
  /** Its name in the navigation, if it has a place there. */
  nav?: string;
}

export interface Banner {
  id: string;
  /** A warning says that the numbers are not to be quoted. */
  tone: "warning" | "note";
  title: string;
  text: string;
}

/** What sets one kind of report apart from another. */
export interface Profile {
  title: string;
  routes: Route[];
  /** Astro components that its pages place, each with its file under `src/`. */
  components?: Record<string, string>;
  banners: Banner[];
  /** The input in a few words, such as "Snapshot of 29 September 2026". */
  source: string;
  /** The hash that identifies the input. */
  sourceHash: string;
  credit: Credit | null;
  /** Whose work each post builds on. A part with a `url` is a link. */
  acknowledgement: { text: string; url?: string }[];
}

/** All that the pages are made from. It is plain JSON, prepared before Astro starts. */
export interface Report extends Profile {
  results: Results;
  prose: Prose;
  pages: FinishedPage[];
  figures: Record<string, RenderedFigure>;
  artifactsDir: string;
  /** Starts and ends with a slash. */
  base: string;
  siteUrl?: string;
}

export function currentReport(): Report {
  return report;
}
