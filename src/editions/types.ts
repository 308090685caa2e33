import type { Artifacts } from "../../analysis/artifacts/types.ts";
import type { Snapshot } from "../../analysis/core/cells.ts";

export const EDITION_FORMAT = 1;

/** What the author says of a change, as HTML whose links start with `SITE_ROOT`. */
export interface Note {
  html: string;
  /** The editions that it corrects. */
  corrects: string[];
}

/** A statement that reads differently, and where it is. A side on which it is not made is empty. */
export interface Flip {
  section: string;
  path?: string;
  before: string;
  after: string;
}

/** What a report changed from an edition. All of it but the note is plain text. */
export interface Changes {
  since: string;
  /** False where a reader would find no difference. */
  changed: boolean;
  lead: string;
  sentences: string[];
  caveats: string[];
  /** Whether the edition's cells were at hand, so that the cause could be found by refitting. */
  refitted: boolean;
  /** Ranked, the front page's first. */
  flips: Flip[];
  editedPassages: number;
  note?: Note;
}

/** What an edition's pages say of it. */
export interface Imprint {
  name: string;
  /** When it was frozen, in UTC. */
  frozen: string;
  /** It read no data later than this day. Null where the data have no date. */
  asOf: string | null;
  /** Whether it carries single scores. */
  cells: boolean;
  /** Null in the first edition. */
  changes: Changes | null;
}

/** `edition.json`. */
export interface Edition extends Imprint {
  formatVersion: number;
  /** The title of its front page. */
  finding: string;
  source: string;
  sourceHash: string;
  /** The version of eci-report, and the hash of the project's `content/`. */
  madeWith: { version: string; content: string };
  /** The full address that its pages give for it, if the site had one. */
  address?: string;
  /** The path of its PDF, if it has one. */
  pdf?: string;
  /** The SHA-256 of each of its other files. */
  files: Record<string, string>;
}

export interface StoredEdition extends Edition {
  folder: string;
}

/** What a site knows of editions. */
export interface Editions {
  /** Those that it serves, oldest first. */
  published: StoredEdition[];
  /** Since the last of them. */
  changes: Changes | null;
  /** What `changes` is worked out from once the posts are read: the last edition, its cells and the report's. */
  basis?: { artifacts: Artifacts; earlier: Snapshot | null; now: Snapshot };
  /** Present where the site is itself an edition. */
  frozen?: Imprint;
}
