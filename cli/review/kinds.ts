import type { Manifest } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/errors.ts";
import { analysisKind } from "../../analysis/review/data/kind.ts";
import type { Report, ReportKind } from "../../analysis/review/kind.ts";
import type { SiteOptions } from "../../src/build/prepare.ts";
import { scorecardKind } from "../scorecard/kind.ts";

export interface KindSite extends Pick<SiteOptions, "sources" | "figures" | "profile" | "title" | "siteUrl"> {
  /** A folder whose `public/` holds the pages' images. Nothing else in it is read. */
  root?: string;
}

export interface Kind extends ReportKind {
  /** What its site is rendered with, where that is not simply the project. */
  site?(report: Report): Promise<KindSite>;
}

/** A new kind of report joins `diff` and `verify` here. */
const KINDS: Partial<Record<Manifest["kind"], Kind>> = { analysis: analysisKind, scorecard: scorecardKind };

export function kindOf({ kind }: Manifest): Kind {
  const found = KINDS[kind];
  if (!found) throw new ReportError(`This command cannot read a report of the kind "${kind}".`);
  return found;
}
