// When the report may say that a lab stands out. Every page, the explorer and the diff get their answer from here.

import { NO_LAB } from "../../core/names.ts";
import { type Settings, withDefaults } from "../../core/settings.ts";
import { type Grouping, straddlers } from "../groups.ts";
import type { Simulated } from "../inference/simulation.ts";
import type { Panel } from "../panel.ts";

export type Standing = "named" | "not named" | "too little evidence";

/** What a lab's step rests on. */
export interface Support {
  /** Its models that have both pre and post cells. */
  models: number;
  /** The benchmarks that its pre cells cover, and its post cells. */
  preBenchmarks: number;
  postBenchmarks: number;
}

/** About one lab's contrast on rung 6. The p-values allow for the search over labs. */
export interface Evidence {
  isEligible: boolean;
  normalP(): Simulated;
  shuffledP(): Simulated;
  /** Whether the contrast has the same sign whichever benchmark is left out. */
  keepsSign(): boolean;
}

export function supportOf(panel: Panel, groups: Grouping, post: ArrayLike<number>): Map<string, Support> {
  const tallies = new Map(groups.map((group) => [group, { models: 0, sides: [new Set<number>(), new Set<number>()] }]));
  const tallyOf = (model: number) => tallies.get(groups[model]) as { models: number; sides: Set<number>[] };
  for (const [model, straddles] of straddlers(panel, post).entries()) tallyOf(model).models += Number(straddles);
  for (let cell = 0; cell < panel.size; cell++) tallyOf(panel.model[cell]).sides[post[cell]].add(panel.benchmark[cell]);
  return new Map(
    [...tallies].map(([group, { models, sides }]) => [
      group,
      { models, preBenchmarks: sides[0].size, postBenchmarks: sides[1].size },
    ]),
  );
}

/** The models that name no lab are no lab, however many they are. */
export function isEligible(lab: string, support: Support, settings: Settings): boolean {
  const { minModels, minBenchmarks } = withDefaults(settings).naming;
  const benchmarks = Math.min(support.preBenchmarks, support.postBenchmarks);
  return lab !== NO_LAB && support.models >= minModels && benchmarks >= minBenchmarks;
}

/** The larger of the two p-values: one trusts the model of the noise, and the other does not. */
export function searchP({ normalP, shuffledP }: Evidence): Simulated {
  return normalP().value > shuffledP().value ? normalP() : shuffledP();
}

/** The checks run from the cheapest to the dearest, and stop at the first that fails. */
export function standingOf(evidence: Evidence, settings: Settings): Standing {
  if (!evidence.isEligible) return "too little evidence";
  const { significance } = withDefaults(settings);
  const isRare = [evidence.normalP, evidence.shuffledP].every((p) => p().value <= significance);
  return isRare && evidence.keepsSign() ? "named" : "not named";
}
