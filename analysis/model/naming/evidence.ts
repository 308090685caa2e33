import { isFitError, isUnavailable } from "../../core/errors.ts";
import { draws, permutation } from "../../core/random.ts";
import { range } from "../../core/statistics.ts";
import type { AffinityFit } from "../affinity/fit.ts";
import { affinityModel, atSpreads } from "../affinity/model.ts";
import { type Fit, fitReplicate } from "../fit.ts";
import { mergedLabs, postCells } from "../groups.ts";
import { allContrasts } from "../inference/contrast.ts";
import type { Estimate } from "../inference/covariance.ts";
import { normalMaxima } from "../inference/normal-maximum.ts";
import { type Simulated, tailP } from "../inference/simulation.ts";
import { subset } from "../panel.ts";
import { stepModel } from "../under-test.ts";
import { type Evidence, isEligible, type Support, supportOf } from "./rule.ts";
import { prepareRedating, type Split } from "./shuffled-dates.ts";

export const SHUFFLES = 999;
const NORMAL_DRAWS = 20_000;

export interface EvidenceOptions extends Partial<Split> {
  shuffles?: number;
  /** The groups among which one was picked after a look at the data. By default, all that are eligible. */
  searched?: readonly string[];
}

export type LabContrast = Estimate & { label: string };

/** Each group's z in each of some shuffles of the benchmarks' dates. Every caller gets the same shuffles. */
export function shuffledZs(fit: Fit, split: Split, count: number): Map<string, number>[] {
  const { settings, benchmarkKeys } = fit.design.panel;
  const redate = prepareRedating(fit, split);
  return range(count).map((r) => redate(permutation(draws(settings.seed, "shuffled dates", r), benchmarkKeys)));
}

export function largestZ(zs: Map<string, number>, among: readonly string[]): number {
  return Math.max(0, ...among.map((group) => Math.abs(zs.get(group) ?? 0)));
}

/** Every group's contrast on rung 6 without one benchmark, at the same spreads. None where that cannot be fitted. */
export function contrastsWithout(
  { parent, fit, spreads }: AffinityFit,
  split: Split,
  benchmark: string,
): LabContrast[] {
  const { panel } = parent.design;
  const groupOf = new Map(panel.models.map((model, i) => [model, split.groups[i]]));
  try {
    const fallback = panel.settings.scale.fallbacks.leaveOneOut;
    const rest = subset(panel, (cell) => panel.cells[cell].benchmark !== benchmark, { fallback });
    const groups = rest.models.map((model) => groupOf.get(model) as string);
    const steps = fitReplicate(stepModel(rest, { groups, post: postCells(rest, split.cutoff) }), { from: parent });
    return allContrasts(fitReplicate(affinityModel(steps), { from: fit, ...atSpreads(steps, spreads) })).contrasts;
  } catch (error) {
    if (isUnavailable(error) || isFitError(error)) return [];
    throw error;
  }
}

function once<T>(compute: () => T): () => T {
  let kept: T | undefined;
  return () => {
    kept ??= compute();
    return kept;
  };
}

/** All that the rule weighs, for every group that has a step. Each costly part is computed when first asked for. */
export class NamingEvidence {
  readonly split: Split;
  readonly contrasts: LabContrast[];
  readonly support: Map<string, Support>;
  readonly eligible: string[];
  /** Each group's z, for each shuffle of the dates. */
  readonly shuffles: () => Map<string, number>[];
  /** The largest |z| among the searched groups, in draws of the steps from their covariance and in those shuffles. */
  readonly largest: Record<"normal" | "shuffled", () => ArrayLike<number>>;
  /** Every group's contrast without each benchmark, in the panel's order. */
  readonly deletions: () => LabContrast[][];

  /** Throws `Unavailable` unless two groups have a step. */
  constructor(rung: AffinityFit, options: EvidenceOptions = {}) {
    const { panel } = rung.fit.design;
    const { groups = mergedLabs(panel), cutoff = 0, shuffles = SHUFFLES } = options;
    const { contrasts, covariance } = allContrasts(rung.fit);
    const labels = contrasts.map(({ label }) => label);
    this.split = { groups, cutoff };
    this.contrasts = contrasts;
    this.support = supportOf(panel, groups, postCells(panel, cutoff));
    this.eligible = labels.filter((label) => isEligible(label, this.support.get(label) as Support, panel.settings));
    const { searched: names = this.eligible } = options;
    this.shuffles = once(() => shuffledZs(rung.fit, this.split, shuffles));
    this.largest = {
      normal: once(() => {
        const among = names.map((row) =>
          names.map((column) => covariance[labels.indexOf(row)][labels.indexOf(column)]),
        );
        return normalMaxima({ names, covariance: among }, draws(panel.settings.seed, "largest z"), NORMAL_DRAWS);
      }),
      shuffled: once(() => this.shuffles().map((zs) => largestZ(zs, names))),
    };
    this.deletions = once(() => panel.benchmarks.map((benchmark) => contrastsWithout(rung, this.split, benchmark)));
  }

  of(group: string): Evidence {
    const { value = 0, se = 1 } = this.contrasts.find(({ label }) => label === group) ?? {};
    const pAmong = (largest: ArrayLike<number>): Simulated => tailP(Math.abs(value / se), largest);
    const agrees = (others: LabContrast[]): boolean =>
      others.some((own) => own.label === group && own.value * value > 0);
    return {
      isEligible: this.eligible.includes(group),
      normalP: () => pAmong(this.largest.normal()),
      shuffledP: () => pAmong(this.largest.shuffled()),
      // A deletion that leaves nothing to fit, as by parting the anchors, says nothing of any lab.
      keepsSign: () => this.deletions().every((others) => others.length === 0 || agrees(others)),
    };
  }
}
