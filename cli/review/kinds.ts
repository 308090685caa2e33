import type { Manifest } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/errors.ts";
import { analysisKind } from "../../analysis/review/data/kind.ts";
import type { ReportKind } from "../../analysis/review/kind.ts";

/** A new kind of report joins `diff` and `verify` here. */
const KINDS: Partial<Record<Manifest["kind"], ReportKind>> = { analysis: analysisKind };

export function kindOf({ kind }: Manifest): ReportKind {
  const found = KINDS[kind];
  if (!found) throw new ReportError(`This command cannot read a report of the kind "${kind}".`);
  return found;
}
