import type { Node, PhrasingContent, Root, RootContent, Table } from "mdast";
import type { Claim } from "../../analysis/artifacts/types.ts";

/** A tag that an author wrote. None is left in a finished page, except plain HTML such as `<sub>`. */
export interface Element extends Node {
  type: "element";
  name: string;
  /** An attribute without a value is the empty string. */
  attributes: Record<string, string | undefined>;
  /** Whether it stands between paragraphs, so that its children are blocks too. */
  block: boolean;
  children: RootContent[];
}

/** Words in braces, such as `{step.focus pm}`, before it is known whether they name a result. */
export interface ShortForm extends Node {
  type: "shortForm";
  value: string;
}

/** Text that came from the results. */
export interface Printed extends Node {
  type: "printed";
  value: string;
  /** Where it came from, as `data-` attributes that `checkPrintedNumbers` reads back. */
  source: Record<string, string>;
  /** The key whose facts it opens to. Names and cells of recorded tables have none. */
  opens?: string;
}

/** Stands in for what the data cannot give. */
export interface Missing extends Node {
  type: "missing";
  /** `block` and `sentence` print the reason; `value` only points to it. */
  extent: "block" | "sentence" | "value";
  value: string;
  reason: string;
}

/** What a page says beside a claim that has no true wording. */
export const FAILED_CLAIM = "does not hold on these data";

/** What it says beside a verdict that a slightly different result would change. */
export const CLOSE_CALL = "a close call";

/** The wording that a claim's tests chose. */
export interface Claimed extends Node {
  type: "claimed";
  id: string;
  outcome: Claim["outcome"];
  block: boolean;
  verdict: boolean;
  short?: string;
  close?: boolean;
  /** Absent where the claim is only repeated. */
  record?: Pick<Claim, "tests" | "wording" | "templates" | "context"> & { sentence?: string };
  children: RootContent[];
}

export interface Note extends Node {
  type: "note";
  number: number;
  /** From 1. Only the first use of a footnote holds its text. */
  use: number;
  children: PhrasingContent[];
}

/** Its children are the caption. */
export interface FigureSlot extends Node {
  type: "figureSlot";
  id: string;
  /** The figure that defines it, if not that of its id, and that figure's parameter. */
  from?: string;
  of?: string;
  children: PhrasingContent[];
}

/** An Astro component: a built-in one by its name, or any other by its file. */
export interface Placed extends Node {
  type: "placed";
  component: string;
  props: Record<string, unknown>;
  /** Whether a post imported it. */
  imported?: boolean;
  children: RootContent[];
}

export interface CaptionedTable extends Node {
  type: "captionedTable";
  id: string;
  /** The recorded table that it prints. */
  from?: string;
  /** Whether only its caption shows until a reader opens it. */
  fold: boolean;
  children: [{ type: "paragraph"; children: PhrasingContent[] }, Table | Missing];
}

export interface Reference {
  id: string;
  authors: string[];
  year: number;
  /** Tells apart the works of one author and year that a page cites. */
  letter?: string;
  title: string;
  venue?: string;
  url?: string;
}

/** A file that becomes a page. */
export interface PageSource {
  /** Absolute, or relative to the project's root. */
  file: string;
  route: string;
  kind: "post" | "page";
  /** Stands in for what the file holds, where the caller puts a page together from several sources. */
  content?: Pick<Page, "frontMatter" | "tree">;
}

export interface FrontMatter {
  nav?: string | false;
  number?: number;
  authors?: string[];
  date?: string;
  wide?: boolean;
}

export interface Page extends PageSource {
  /** The name by which `<Ref>` knows it. */
  name: string;
  frontMatter: FrontMatter;
  tree: Root;
}

/** A page with every element resolved. */
export interface FinishedPage extends Page {
  nav: string | false;
  title: string;
  description: string;
  contents: { id: string; number?: string; text: string }[];
  references: Reference[];
  figures: string[];
}

declare module "mdast" {
  interface Data {
    /** Where the node was written: a file relative to the project's root, and the route of the page that holds it. */
    origin?: { file: string; route: string };
    /** The anchor and number of a section, equation, figure or table. */
    id?: string;
    number?: string;
    unnumbered?: boolean;
    /** A claim that is recorded, though the passage that holds it gave way to a notice. */
    hidden?: boolean;
    /** The values printed inside a formula. */
    printed?: Printed[];
    /** A formula as plain text. */
    text?: string;
    role?: "lede" | "credit" | "highlight" | "group" | "citation";
    /** The id of the table that lists a verdict. */
    listedIn?: string;
    /** The file of an element that the post imported. */
    component?: string;
    /** The same for each use of one footnote. */
    footnote?: string;
    columnSpan?: number;
  }
  interface PhrasingContentMap {
    element: Element;
    printed: Printed;
    missing: Missing;
    claimed: Claimed;
    note: Note;
    shortForm: ShortForm;
    placed: Placed;
  }
  interface RootContentMap {
    element: Element;
    printed: Printed;
    missing: Missing;
    claimed: Claimed;
    note: Note;
    shortForm: ShortForm;
    figureSlot: FigureSlot;
    placed: Placed;
    captionedTable: CaptionedTable;
  }
}
