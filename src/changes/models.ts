import type { Results } from "../../analysis/artifacts/types.ts";
import { count } from "../../analysis/core/words.ts";
import { joinNames } from "../prose/format.ts";
import { agree } from "./tolerance.ts";

/** A model's place on the leaderboard. The ends of its interval are null where it has none, as an anchor may not. */
export interface Standing {
  model: string;
  lab: string | null;
  index: number;
  low: number | null;
  high: number | null;
  rank: number;
}

export interface ModelChanges {
  /** Best first. */
  entered: Standing[];
  left: Standing[];
  /** Those whose index now lies outside its old interval, the furthest first. */
  moved: { model: string; old: Standing; new: Standing }[];
}

function standingsOf({ tables }: Results): Map<string, Standing> | null {
  const rows = tables["index.models"]?.rows as unknown as Standing[] | undefined;
  const standings = rows?.map(({ model, lab, index, low, high, rank }) => ({ model, lab, index, low, high, rank }));
  return standings ? new Map(standings.sort((a, b) => b.index - a.index).map((one) => [one.model, one])) : null;
}

function hasLeftInterval({ low, high }: Standing, { index }: Standing): boolean {
  if (typeof low !== "number" || typeof high !== "number") return false;
  return (index < low && !agree(index, low)) || (index > high && !agree(index, high));
}

/** Null unless both sides have a leaderboard. */
export function compareModels(before: Results, after: Results): ModelChanges | null {
  const [old, now] = [before, after].map(standingsOf);
  if (!old || !now) return null;
  const size = (move: ModelChanges["moved"][number]): number => Math.abs(move.new.index - move.old.index);
  const moved = [...now].flatMap(([model, standing]) => {
    const earlier = old.get(model);
    return earlier && hasLeftInterval(earlier, standing) ? [{ model, old: earlier, new: standing }] : [];
  });
  return {
    entered: [...now.values()].filter(({ model }) => !old.has(model)),
    left: [...old.values()].filter(({ model }) => !now.has(model)),
    moved: moved.sort((a, b) => size(b) - size(a)),
  };
}

/** Empty where no model entered, left or moved. */
export function tellModels(changes: ModelChanges | null): string {
  if (!changes) return "";
  const { entered, left, moved } = changes;
  const groups: [{ model: string }[], string, string][] = [
    [entered, "entered", `entered (led by ${entered[0]?.model})`],
    [left, "left", "left"],
    [moved, "moved beyond its interval", "moved beyond their intervals"],
  ];
  const clauses = groups
    .filter(([models]) => models.length > 0)
    .map(([models, one, many]) =>
      models.length === 1 ? `${models[0].model} ${one}` : `${count(models.length, "model")} ${many}`,
    );
  return clauses.length > 0 ? `On the leaderboard, ${joinNames(clauses)}.` : "";
}
