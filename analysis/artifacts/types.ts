import type { Credit, Origin } from "../core/cells.ts";
import type { Problem } from "../core/errors.ts";
import type { Facts, Settings } from "../core/settings.ts";

export const FORMAT_VERSION = 1;

/** A number, a name that the results picked, a list of names, or a flag. Infinity is the string `"Infinity"`. */
export type Scalar = number | string | boolean | string[];

/** `index`: points of the report's index. `score`: percentage points of a score. `share`: 0..1. `p`: a p-value. */
export type Unit = "index" | "index/year" | "score" | "years" | "percent" | "share" | "p" | "z" | "count";

export interface Value {
  value: Scalar;
  se?: number;
  /** The Monte Carlo error of a simulated value. */
  mcse?: number;
  /** The lowest and highest value over deals of the folds. */
  range?: [number, number];
  unit?: Unit;
  /** What the value is, in a few words, for readers. */
  label?: string;
  /** The id of the study that made it. */
  study: string;
}

export type Values = Record<string, Value>;

export type Row = Record<string, string | number | boolean | null>;

export interface Table {
  study: string;
  /** Whether it holds single cells' scores or residuals. Such tables stay out of the committed baseline. */
  cellLevel: boolean;
  rows: Row[];
}

export interface ReplicateCount {
  requested: number;
  /** Fits that did not converge. */
  failed: number;
  /** Replicates that the method itself sets aside, such as a resample without the focus lab. */
  discarded: number;
}

export interface StudyRecord {
  title: string;
  /** The study's file, relative to the package or the project. */
  source: string;
  codeHash: string;
  prefixes: string[];
  replicates: Record<string, ReplicateCount>;
}

interface ManifestBase {
  formatVersion: number;
  /** The version of eci-report that wrote it. */
  version: string;
  studies: Record<string, StudyRecord>;
  /** Key prefix to the reason why nothing under it could be computed. */
  unavailable: Record<string, string>;
  /** Warnings from the loader and the studies, as whole sentences. */
  notices: string[];
}

export interface AnalysisManifest extends ManifestBase {
  kind: "analysis";
  /** SHA-256 of the cells in canonical order. */
  cellsHash: string;
  origin: Origin;
  credit: Credit | null;
  /** The other snapshots that a study read. */
  others: { date: string; cellsHash: string }[];
  settings: Settings;
  facts: Facts;
  /** Replicate counts by `study.name`, after the config and `--quick`. */
  replicates: Record<string, number>;
  quick: boolean;
}

/** The manifest of any other kind of report that is built on values, tables and claims. */
export interface OtherManifest extends ManifestBase {
  kind: "scorecard";
  inputHash: string;
  settings: Record<string, unknown>;
}

export type Manifest = AnalysisManifest | OtherManifest;

export interface Place {
  /** Relative to the project's root, with forward slashes. */
  file: string;
  line: number;
  /** The heading above it, as plain text. */
  section: string;
}

export interface Claim {
  id: string;
  /** Whether it is a section's verdict or a title, and not one sentence among others. */
  verdict: boolean;
  /** The test of each wording, in order; null for a wording that needs none. */
  tests: (string | null)[];
  /** `holds`: the first wording is shown. `reworded`: a later one. `fails`: none is true, and the page says so. */
  outcome: "holds" | "reworded" | "fails" | "unavailable";
  /** Which wording is shown, from 0; null where none is true. */
  wording: number | null;
  /** The sentence as the reader sees it, numbers filled in. */
  sentence: string;
  /** Every wording with keys in place of numbers, so that an edit can be told from a moved number. */
  templates: string[];
  /** A small move in one of its results would change the verdict. */
  close?: boolean;
  /** It is the text of an `<If>`, which has no id of its own. */
  context?: boolean;
  place: Place;
}

/** One place where a value is printed. */
export interface PrintedValue {
  key: string;
  /** Which part of the value, in which rounding; `formatValue` turns the two into text. */
  format: string;
  text: string;
  place: Place;
}

/** A paragraph, heading or table as its author wrote it, with keys in place of numbers and "[…]" in place of claims. */
export interface Passage {
  text: string;
  place: Place;
}

/** `claims.json`: what the posts say, read without rendering them. */
export interface Prose {
  claims: Claim[];
  printed: PrintedValue[];
  /** Older artifacts have none. */
  passages?: Passage[];
}

/** What the studies produce, and all that a post, a figure or a diff may read. */
export interface Results {
  manifest: Manifest;
  values: Values;
  tables: Record<string, Table>;
}

export interface Artifacts extends Results {
  prose: Prose;
}

/** The outcome of reading the posts. Any problem fails a build. */
export interface ProseReading {
  prose: Prose;
  problems: Problem[];
}
