import { isUnavailable, Unavailable } from "../../core/errors.ts";
import { range } from "../../core/statistics.ts";
import { type Diagnostics, diagnose } from "../../sampler/diagnostics.ts";
import { momentsOf, orderOf } from "../../sampler/order.ts";
import type { Frame } from "../../sampler/posterior.ts";
import { CHAINS } from "../../sampler/run.ts";
import { anchorsOf, type Panel, SCORE_CLIP, subset } from "../panel.ts";
import { type Interval, intervalOf } from "./interval.ts";
import { rescale, scaleOfDraws } from "./scale.ts";

export interface Quantity extends Interval {
  draws: Float32Array;
  /** Null for an anchor, which is the same in every draw. */
  diagnostics: Diagnostics | null;
  /** The Monte Carlo error of the mean. */
  mcse: number;
}

/** Difficulties are on the index's scale, slopes in logits for one point of it, and noises in shares of full marks. */
export interface IndexPosterior {
  index: Quantity[];
  difficulty: Quantity[];
  slope: Quantity[];
  noise: Quantity[];
  /** The median noise, the spread of the noises' logarithms and that of the slopes'. */
  hyperparameters: Quantity[];
  anchored: boolean;
  worst: Diagnostics;
}

/**
 * The panel without the benchmarks that measure next to nothing, among whose parameters a sampler would lose its way.
 * Nothing bounds the difficulty of one whose scores are all nil or all full marks. A curve passes through any one or two
 * scores; benchmarks with two stay only in a table so sparse that it would otherwise lose a model.
 */
export function measuredPanel(panel: Panel): Panel {
  const scores: number[][] = panel.benchmarks.map(() => []);
  for (const [cell, j] of panel.benchmark.entries()) scores[j].push(panel.score[cell]);
  const varies = scores.map((own) => SCORE_CLIP.every((end) => own.some((score) => score !== end)));
  const withAtLeast = (fewest: number): Panel => {
    const kept = subset(
      panel,
      (cell) => varies[panel.benchmark[cell]] && scores[panel.benchmark[cell]].length >= fewest,
    );
    if (kept.benchmarks.length > 1) return kept;
    throw new Unavailable("An index with intervals needs at least two benchmarks that tell models apart.");
  };
  const lenient = withAtLeast(2);
  try {
    const strict = withAtLeast(3);
    return strict.models.length === lenient.models.length ? strict : lenient;
  } catch (error) {
    if (isUnavailable(error)) return lenient;
    throw error;
  }
}

function describe(draws: Float32Array): Quantity {
  const order = orderOf(draws);
  const diagnostics = diagnose(draws, CHAINS, order);
  const mcse = momentsOf(draws)[1] / Math.sqrt(diagnostics.bulk);
  return { ...intervalOf(draws, order), draws, diagnostics, mcse };
}

function constant(draws: Float32Array, value: number): Quantity {
  return { value, low: value, high: value, draws: draws.fill(value), diagnostics: null, mcse: 0 };
}

export function worstOf(quantities: Quantity[]): Diagnostics {
  const all = quantities.flatMap(({ diagnostics }) => diagnostics ?? []);
  return all.reduce((a, b) => ({
    rhat: Math.max(a.rhat, b.rhat),
    bulk: Math.min(a.bulk, b.bulk),
    tail: Math.min(a.tail, b.tail),
  }));
}

/** What the sampler's coordinates say of the index. It uses `series` up. */
export function summarisePosterior(panel: Panel, { pivots }: Frame, series: Float32Array[]): IndexPosterior {
  const [models, count] = [panel.models.length, panel.benchmarks.length];
  const capabilities = series.slice(0, models);
  const [levels, logSlopes, logPrecisions] = range(3).map((family) =>
    series.slice(models + family * count).slice(0, count),
  );
  const scale = scaleOfDraws(panel, capabilities);
  const { low, high } = panel.settings.scale;
  const anchors = new Map(scale.anchored ? anchorsOf(panel).map((model, end) => [model, [low, high][end].value]) : []);

  const parts = {
    index: capabilities.map((own, model) => {
      const fixed = anchors.get(model);
      return fixed === undefined ? describe(rescale(own, scale)) : constant(own, fixed);
    }),
    difficulty: levels.map((own, j) => {
      const raw = own.map((level, draw) => pivots[j] - level * Math.exp(-logSlopes[j][draw]));
      return describe(rescale(raw, scale));
    }),
    slope: logSlopes.map((own) => describe(own.map((log, draw) => Math.exp(log) / scale.units[draw]))),
    noise: logPrecisions.map((own) => describe(own.map((log) => 0.5 / Math.sqrt(1 + Math.exp(log))))),
    hyperparameters: series.slice(-3).map((own) => describe(own.map(Math.exp))),
  };
  return { ...parts, anchored: scale.anchored, worst: worstOf(Object.values(parts).flat()) };
}
