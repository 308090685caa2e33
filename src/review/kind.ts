import type { Artifacts, Manifest, Results } from "../../analysis/artifacts/types.ts";
import type { Project } from "../../analysis/config/project.ts";
import type { ThreadOptions } from "../../analysis/pipeline/compute.ts";
import type { Answer } from "../changes/answer.ts";
import type { SiteContent } from "../site/site.ts";
import type { Block, Section } from "./write/blocks.ts";

/** A folder of artifacts, once read. */
export interface StoredReport<Kind extends Manifest = Manifest> extends Artifacts {
  manifest: Kind;
  folder: string;
}

/** How the inputs of two reports differ, and what that did to their results. */
export interface DataCause {
  changed: boolean;
  /** A few words for the verdict, such as "1 cell added". */
  summary?: string;
  /** What it did to the headline, in a kind of report that has one. */
  answer?: Answer;
  /** For the JSON format. */
  details: object;
  /** For the formats that people read. */
  blocks: Block[];
}

/** What matters most in one kind of report, beyond its claims and numbers. */
export interface Highlight {
  /** A sentence that opens the verdict, such as "2 ranks changed." */
  summary: string;
  /** For the JSON format. */
  details: object;
  /** They follow the verdict. */
  sections: Section[];
}

/** Something in a report that is not what it should be. */
export interface Mismatch {
  /** Relative to the folder that is checked. */
  file: string;
  message: string;
}

export interface Findings {
  mismatches: Mismatch[];
  /** What a reader should know, or must still take on trust, as whole sentences. */
  notes: string[];
}

/** Its findings are about the carried inputs. */
export interface Recomputed extends Findings {
  results: Results;
}

export type KindOf = (manifest: Manifest) => ReportKind;

/** All that `diff` and `verify` need to know of one kind of report. Claims, values, tables and figures are common. */
export interface ReportKind<Kind extends Manifest = Manifest> {
  /** The value that the verdict of a diff quotes. */
  headline?: { key: string; name: string };
  /** What an author chose, as opposed to data and code. */
  settingsOf(manifest: Kind): Record<string, unknown>;
  /** What its site is rendered with, where that is not simply the project. Only `public/` is read in its `root`. */
  site?(report: StoredReport<Kind>): Omit<SiteContent, "results" | "carried">;
  highlight?(before: StoredReport<Kind>, after: StoredReport<Kind>): Highlight;
  explain(before: StoredReport<Kind>, after: StoredReport<Kind>, project: Project): Promise<DataCause>;
  /** Computes the results afresh from the inputs that the report carries, with the project's code and no cache. */
  recompute(report: StoredReport<Kind>, project: Project, options: ThreadOptions): Promise<Recomputed>;
}
