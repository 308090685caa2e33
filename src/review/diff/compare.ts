import type { Project } from "../../../analysis/config/project.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import { listCaveats } from "../../changes/caveats.ts";
import { type ClaimChange, compareClaims } from "../../changes/claims.ts";
import { compareModels, type ModelChanges } from "../../changes/models.ts";
import { compareNumbers, describeMove, hasMoves, type Move, type NumberChanges } from "../../changes/numbers.ts";
import { comparePassages, type PassageChange } from "../../changes/passages.ts";
import { type CodeChanges, compareCode, compareSettings, type SettingChange } from "../../changes/setup.ts";
import type { DataCause, Highlight, ReportKind, StoredReport } from "../kind.ts";
import { compareFigures, type Drawings, type FigureChanges } from "./figures.ts";
import { findReasons, type Reason } from "./reasons.ts";

export interface Side extends StoredReport {
  /** A git ref, or a folder's name. */
  name: string;
  drawings: Drawings;
}

export interface ExplainedChange extends ClaimChange {
  /** Empty unless it flipped under the same tests. */
  reasons: Reason[];
}

export interface Diff {
  old: string;
  new: string;
  /** The report's main estimate, moved or not; null where a side lacks it. */
  headline: (Move & { name: string }) | null;
  highlight: Highlight | null;
  claims: ExplainedChange[];
  /** Why the comparison may mislead. */
  caveats: string[];
  /** The passages outside claims that were edited; null where a side records none. */
  prose: PassageChange[] | null;
  /** Null where a side has no leaderboard. */
  models: ModelChanges | null;
  numbers: NumberChanges;
  cause: { data: DataCause; settings: SettingChange[]; code: CodeChanges };
  figures: FigureChanges;
}

function compareHeadline(before: Side, after: Side, { headline }: ReportKind): Diff["headline"] {
  if (!headline) return null;
  const [old, now] = [before.values[headline.key], after.values[headline.key]];
  return old && now ? { name: headline.name, ...describeMove(headline.key, old, now) } : null;
}

function explainClaims(before: Side, after: Side, moves: Move[]): ExplainedChange[] {
  return compareClaims(before.prose.claims, after.prose.claims, moves).map((change) => {
    const { changes, old, new: now } = change;
    const isByResults = old && now && changes.includes("flipped") && !changes.includes("test-changed");
    return { ...change, reasons: isByResults ? findReasons(old, now, before, after) : [] };
  });
}

export async function compareReports(before: Side, after: Side, kind: ReportKind, project: Project): Promise<Diff> {
  if (before.manifest.kind !== after.manifest.kind) {
    const kinds = `${before.name} is of the kind "${before.manifest.kind}" and ${after.name} of the kind "${after.manifest.kind}"`;
    throw new ReportError(`Only reports of one kind can be compared, but ${kinds}.`);
  }
  const numbers = compareNumbers(before, after);
  const code = compareCode(before.manifest, after.manifest);
  const all = compareSettings(kind.settingsOf(before.manifest), kind.settingsOf(after.manifest));
  // The replicate counts of a study that came or went are part of that change of code, and --quick sets them all.
  const isOwn = (change: SettingChange): boolean =>
    change.old !== null && change.new !== null && all.every(({ setting }) => setting !== "quick");
  const settings = all.filter((change) => !change.setting.startsWith("replicates.") || isOwn(change));
  return {
    old: before.name,
    new: after.name,
    headline: compareHeadline(before, after, kind),
    highlight: kind.highlight?.(before, after) ?? null,
    claims: explainClaims(before, after, numbers.moved),
    caveats: listCaveats(before, after),
    prose: comparePassages(before.prose, after.prose),
    models: compareModels(before, after),
    numbers,
    cause: { data: await kind.explain(before, after, project), settings, code },
    figures: compareFigures(before.drawings, after.drawings),
  };
}

/** Whether any finding differs. An edit of the prose does not count, nor code or settings that move nothing. */
export function hasChanges({ claims, numbers, figures }: Diff): boolean {
  return claims.length > 0 || hasMoves(numbers) || figures.changed.length > 0;
}
