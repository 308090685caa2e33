import { hashText } from "../../core/names.ts";
import type { Draws } from "../../core/random.ts";

export type AffinityKind = "lasting" | "fading" | "heavy-tailed";

/** A model on a benchmark. `pair` names its lab and that benchmark, and `time` is in years. */
export interface Encounter {
  pair: string;
  model: number;
  time: number;
}

/** The affinity in each encounter, with a variance of 1. */
export function drawAffinities(encounters: Encounter[], kind: AffinityKind, random: Draws): number[] {
  const affinities = new Array<number>(encounters.length);
  const last = new Map<string, { time: number; affinity: number }>();
  for (const index of [...encounters.keys()].sort((a, b) => encounters[a].time - encounters[b].time)) {
    const { pair, model, time } = encounters[index];
    const [key, before] = [hashText(pair), last.get(pair)];
    let affinity = random.normal(key);
    if (kind === "heavy-tailed") affinity /= Math.hypot(...[1, 2, 3].map((turn) => random.normal(key, turn)));
    if (kind === "fading" && before) {
      const kept = Math.exp(before.time - time);
      affinity = kept * before.affinity + Math.sqrt(1 - kept ** 2) * random.normal(key, 4 + model);
    }
    last.set(pair, { time, affinity });
    affinities[index] = affinity;
  }
  return affinities;
}
