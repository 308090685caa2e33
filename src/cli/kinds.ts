import type { Manifest } from "../../analysis/artifacts/types.ts";
import { analysisKind } from "../review/data/kind.ts";
import type { ReportKind } from "../review/kind.ts";
import { scorecardKind } from "../scorecard/review.ts";

/** A new kind of report joins `diff` and `verify` here. */
const KINDS: Record<Manifest["kind"], ReportKind> = { analysis: analysisKind, scorecard: scorecardKind };

export function kindOf({ kind }: Manifest): ReportKind {
  return KINDS[kind];
}
