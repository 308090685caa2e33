import { isDeepStrictEqual } from "node:util";
import type { AnalysisManifest } from "../../../analysis/artifacts/types.ts";
import type { Project } from "../../../analysis/config/project.ts";
import type { Snapshot } from "../../../analysis/core/cells.ts";
import { count } from "../../../analysis/core/words.ts";
import { type CarriedInputs, readInputs } from "../../../analysis/pipeline/inputs.ts";
import { answerOf, traceData } from "../../changes/answer.ts";
import { cellOf } from "../../changes/cells/changes.ts";
import { findCells } from "../../changes/cells/find.ts";
import type { DataChanges, SharedPart } from "../../changes/cells/split.ts";
import { joinNames } from "../../prose/format.ts";
import type { DataCause, StoredReport } from "../kind.ts";
import type { Block } from "../write/blocks.ts";
import { outlineParts, summariseParts } from "./describe.ts";

export const HEADLINE = { key: "step.contrast", name: "headline contrast" };

type Analysis = StoredReport<AnalysisManifest>;

interface Side extends Analysis {
  inputs: CarriedInputs | null;
  snapshot: Snapshot | null;
}

/** A baseline carries no cells, but the other side or the project often has them. */
async function withCells(reports: Analysis[], project: Project): Promise<Side[]> {
  const carried = await Promise.all(reports.map(({ folder }) => readInputs(folder)));
  const given = carried.flatMap((inputs) => (inputs ? [inputs, ...inputs.others].map(({ snapshot }) => snapshot) : []));
  const isSame = reports[0].manifest.cellsHash === reports[1].manifest.cellsHash;
  return Promise.all(
    reports.map(async (report, side) => {
      const inputs = carried[side];
      const snapshot = inputs?.snapshot ?? (isSame ? null : await findCells(report.manifest.cellsHash, given, project));
      return { ...report, inputs, snapshot };
    }),
  );
}

/** What studies read beside the cells. A part that one side does not carry is not compared. */
function otherChanges(before: Side, after: Side): string[] {
  const own = [before, after].map(({ manifest }) => manifest.cellsHash);
  const parts: Record<string, (side: Side) => unknown> = {
    "the published index": ({ snapshot }) => snapshot?.published,
    // When the cells change, so does the count of rows, and that is no news.
    "the rows left out": ({ snapshot }) => (own[0] === own[1] ? snapshot?.dropped : undefined),
    "the other snapshots at hand": ({ manifest }) =>
      manifest.others.filter(({ cellsHash }) => !own.includes(cellsHash)),
    "the registrations": ({ inputs }) => inputs?.registrations,
    "the snapshot's origin": ({ manifest }) => (own[0] === own[1] ? { ...manifest.origin, variant: null } : undefined),
  };
  return Object.keys(parts).filter((name) => {
    const [old, now] = [before, after].map(parts[name]);
    return old !== undefined && now !== undefined && !isDeepStrictEqual(old, now);
  });
}

function nameData({ manifest: { origin, cellsHash }, snapshot }: Side): string {
  const name = { listed: `the snapshot of ${origin.date}`, sample: "the built-in sample", given: "an unlisted input" }[
    origin.kind
  ];
  const size = snapshot ? count(snapshot.cells.length, "cell") : `cells hash ${cellsHash.slice(0, 12)}`;
  return `${name} (${origin.variant ?? size})`;
}

function lead(...sentences: string[]): Block {
  return { type: "paragraph", line: [{ strong: "Data:" }, ` ${sentences.filter(Boolean).join(" ")}`] };
}

function toJson({ changes, ...part }: SharedPart): object {
  const cells = changes.map((change) => {
    const { model, benchmark } = cellOf(change);
    return { model, benchmark, old: change.old, new: change.new };
  });
  return { ...part, cells };
}

function describeData(before: Side, after: Side, data: DataChanges | null): DataCause {
  const other = otherChanges(before, after);
  const between = `From ${nameData(before)} to ${nameData(after)}.`;
  const also = other.length > 0 ? `Changed too: ${joinNames(other)}.` : "";

  if (before.manifest.cellsHash === after.manifest.cellsHash) {
    const blocks = other.length > 0 ? [lead(`The cells are the same, but not ${joinNames(other)}.`)] : [];
    return {
      changed: other.length > 0,
      summary: joinNames(other),
      details: { available: true, parts: [], headline: null, other },
      blocks,
    };
  }
  if (!data) {
    const lacking = before.snapshot ? "the new side" : after.snapshot ? "the old side" : "either side";
    const reason = `The cause is unavailable: the cells of ${lacking} are neither among its artifacts nor among this project's snapshots.`;
    return {
      changed: true,
      summary: "details unavailable",
      details: { available: false, reason, other },
      blocks: [lead(between, reason, also)],
    };
  }
  const { parts = data.parts, totals = null } = data.splits.find(({ estimate }) => estimate.method === "step") ?? {};
  const splits = data.splits.map(({ estimate, parts, totals }) => ({
    ...{ method: estimate.method, lab: estimate.labs.new, ...totals },
    parts: parts.map(({ kind, names, move }) => ({ kind, names, move })),
  }));
  return {
    changed: true,
    summary: summariseParts(parts, totals),
    details: { available: true, parts: parts.map(toJson), headline: totals, splits, other },
    blocks: [lead(between, also), ...outlineParts(data)],
  };
}

/** What happened to the data, and which of it moved the estimates behind the headline. */
export async function explainData(old: Analysis, now: Analysis, project: Project): Promise<DataCause> {
  const [before, after] = await withCells([old, now], project);
  const snapshots = [before, after].flatMap(({ snapshot }) => snapshot ?? []);
  const data = traceData(before, after, snapshots);
  return { ...describeData(before, after, data), answer: answerOf(before, after, data) };
}
