import type { OtherManifest } from "../../../analysis/artifacts/types.ts";
import { count } from "../../../analysis/core/words.ts";
import type { DataCause, Highlight, StoredReport } from "../../review/kind.ts";
import { type Block, type Item, ifAny } from "../../review/write/blocks.ts";
import { rowsOf } from "../tables.ts";
import { type Changes, compareScorecards, type RunChange } from "./changes.ts";
import {
  describeOvertaking,
  describeRank,
  describeRuns,
  describeSetup,
  percent,
  summariseChanges,
} from "./describe.ts";

type Side = StoredReport<OtherManifest>;

/** A longer list has its tail folded away. */
const OPEN_ITEMS = 10;

function list(items: Item[]): Block[] {
  const rest = items.slice(OPEN_ITEMS);
  return [
    ...ifAny(items, { type: "list", items: items.slice(0, OPEN_ITEMS) }),
    ...ifAny(rest, { type: "fold", summary: `${rest.length} more`, blocks: [{ type: "list", items: rest }] }),
  ];
}

/** A rank can change through another model's grades, so those of the models that it changed places with count too. */
function runsBehind({ ranks, runs }: Changes, before: Side, after: Side): RunChange[] {
  const [old, now] = [before, after].map(
    (side) => new Map(rowsOf(side, "ranking").map((row) => [row.model, row.rank])),
  );
  const order = (ranksOf: typeof old, a: string, b: string): number =>
    Math.sign((ranksOf.get(a) ?? Number.NaN) - (ranksOf.get(b) ?? Number.NaN));
  const isInvolved = (model: string): boolean =>
    ranks.some(
      (change) =>
        change.model === model || Math.abs(order(old, model, change.model) - order(now, model, change.model)) > 0,
    );
  return runs.filter((run) => run.old?.score !== run.new?.score && isInvolved(run.model));
}

export function highlightRanks(before: Side, after: Side): Highlight {
  const changes = compareScorecards(before, after);
  const { ranks } = changes;
  const runs = runsBehind(changes, before, after);
  const rows = ranks.map((change) => {
    const overtaking = describeOvertaking(change);
    return [
      [{ strong: change.model }, overtaking && `, ${overtaking}`],
      ...[change.old, change.new].map(describeRank),
      ...[change.old, change.new].map((standing) => percent(standing?.overall)),
    ];
  });
  const headings = ["Model", "Old rank", "New rank", "Old score", "New score"];
  return {
    summary: ranks.length > 0 ? `${count(ranks.length, "rank")} changed.` : "No rank changed.",
    details: { ranks, runs },
    sections: [
      {
        title: "Ranks that changed",
        count: ranks.length,
        blocks: ifAny(ranks, { type: "table", headings, labels: 1, rows }),
      },
      {
        title: "The grades behind them",
        blocks: ifAny(ranks, ...list([...describeSetup(changes), ...describeRuns(runs)])),
      },
    ],
  };
}

/** What changed in the sheets, less what the ranks have already shown. */
export function explainSheets(before: Side, after: Side): DataCause {
  if (before.manifest.inputHash === after.manifest.inputHash) return { changed: false, details: {}, blocks: [] };
  const changes = compareScorecards(before, after);
  const { ranks, ...details } = changes;
  const shown = new Set(runsBehind(changes, before, after));
  const others = [
    ...(ranks.length > 0 ? [] : describeSetup(changes)),
    ...describeRuns(changes.runs.filter((run) => !shown.has(run))),
  ];
  const summary = summariseChanges(changes);
  const more = ranks.length > 0 && others.length > 0 ? " These changed no rank:" : "";
  return {
    changed: true,
    summary,
    details,
    blocks: [{ type: "paragraph", line: [{ strong: "Grade sheets:" }, ` ${summary}.${more}`] }, ...list(others)],
  };
}
