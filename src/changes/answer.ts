import type { Artifacts, Place } from "../../analysis/artifacts/types.ts";
import type { Snapshot } from "../../analysis/core/cells.ts";
import { cellsHash } from "../../analysis/core/hash.ts";
import { type Analysed, tellCause } from "./cause.ts";
import { listCaveats } from "./caveats.ts";
import { type DataChanges, splitMoves } from "./cells/split.ts";
import { compareClaims, isFlip, rankClaims } from "./claims.ts";
import { compareEstimates, tellEstimates } from "./estimates.ts";
import { compareHeadlines, type HeadlineChange, isOnFrontPage, tellHeadline } from "./headline.ts";
import { compareModels, type ModelChanges, tellModels } from "./models.ts";
import { compareNumbers, hasMoves } from "./numbers.ts";
import { comparePassages } from "./passages.ts";

/** Whether the headline changed, by how much, and why. No sentence gives a single cell's score. */
export interface Answer {
  /** Null for a report that has neither the naming rule nor a claim as its front page's title. */
  headline: HeadlineChange | null;
  /** The first sentence; empty where there is no headline. */
  lead: string;
  /** By how much the estimates moved, and the main cause. */
  sentences: string[];
}

export interface Flip {
  id: string;
  place: Place;
  front: boolean;
  verdict: boolean;
  before: string;
  after: string;
}

export interface ShortAnswer extends Answer {
  /** Whether a claim, a value or a table differs. */
  changed: boolean;
  caveats: string[];
  /** Ranked, the front page's first. */
  flips: Flip[];
  models: ModelChanges | null;
  modelsSentence: string;
  /** Passages outside the claims that were added, removed or edited. */
  editedPassages: number;
}

/** What happened to the cells, by refitting. Null unless both sides' cells are among the snapshots, and differ. */
export function traceData(before: Analysed, after: Analysed, snapshots: Snapshot[]): DataChanges | null {
  if (before.manifest.cellsHash === after.manifest.cellsHash) return null;
  const byHash = new Map(snapshots.map(({ cells }) => [cellsHash(cells), cells]));
  const [old, now] = [before, after].map(({ manifest: { cellsHash, settings } }) => {
    const cells = byHash.get(cellsHash);
    return cells && { cells, settings };
  });
  return old && now ? splitMoves(old, now, compareEstimates(before, after)) : null;
}

export function answerOf(before: Analysed & Artifacts, after: Analysed & Artifacts, data: DataChanges | null): Answer {
  const headline = compareHeadlines(before, after);
  const [lead = "", ...titles] = headline ? tellHeadline(headline) : [];
  const estimates = compareEstimates(before, after);
  const cause = tellCause(before, after, estimates, data);
  return { headline, lead, sentences: [...titles, ...tellEstimates(before, after, estimates), cause].filter(Boolean) };
}

function isAnalysis(report: Artifacts): report is Analysed & Artifacts {
  return report.manifest.kind === "analysis";
}

/**
 * What a reader should know of the change from one report to another. `snapshots` are any cells at hand: where both
 * sides' are among them the cause is found by refitting, and else from the sides' tables, which need hold no cells.
 */
export function shortAnswer(before: Artifacts, after: Artifacts, snapshots: Snapshot[] = []): ShortAnswer {
  const numbers = compareNumbers(before, after);
  const claims = compareClaims(before.prose.claims, after.prose.claims, numbers.moved);
  const flips = rankClaims(claims.filter(isFlip)).flatMap(({ id, old, new: now }): Flip[] => {
    if (!old || !now) return [];
    const { place, verdict, sentence } = now;
    return [{ id, place, front: isOnFrontPage(place), verdict, before: old.sentence, after: sentence }];
  });
  const models = compareModels(before, after);
  return {
    ...(isAnalysis(before) && isAnalysis(after)
      ? answerOf(before, after, traceData(before, after, snapshots))
      : { headline: null, lead: "", sentences: [] }),
    changed: claims.length > 0 || hasMoves(numbers),
    caveats: listCaveats(before, after),
    flips,
    models,
    modelsSentence: tellModels(models),
    editedPassages: comparePassages(before.prose, after.prose)?.length ?? 0,
  };
}
