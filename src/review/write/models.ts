import { signed } from "../../../analysis/core/words.ts";
import type { ModelChanges, Standing } from "../../changes/models.ts";
import { formatValue } from "../../prose/format.ts";
import { ifAny, type Line, type Section } from "./blocks.ts";

function show(standing: Standing | null): string {
  if (!standing) return "";
  const { index, low, high, rank } = standing;
  const [middle, from, to] = [index, low, high].map((value) => value !== null && formatValue({ value }, "1"));
  return `${middle}${from && to ? ` (${from} to ${to})` : ""}, rank ${rank}`;
}

function row(change: string, old: Standing | null, now: Standing | null): Line[] {
  return [(now ?? old)?.model ?? "", change, show(old), show(now)];
}

export function outlineModels(models: ModelChanges | null): Section {
  const { entered = [], left = [], moved = [] } = models ?? {};
  const rows = [
    ...entered.map((standing) => row("entered", null, standing)),
    ...moved.map(({ old, new: now }) => row(`moved by ${signed(now.index - old.index, 1)}`, old, now)),
    ...left.map((standing) => row("left", standing, null)),
  ];
  return {
    title: "Models that entered, left or moved beyond their interval",
    count: rows.length,
    blocks: ifAny(rows, { type: "table", headings: ["Model", "Change", "Old index", "New index"], labels: 2, rows }),
  };
}
