import type { Draws } from "../core/random.ts";
import { range, sum } from "../core/statistics.ts";
import { advance, type Chain, type Stint, warmUp } from "./chain.ts";
import type { Diagnostics } from "./diagnostics.ts";
import type { Start } from "./mode.ts";
import { Posterior, type Scores } from "./posterior.ts";
import { STANDARD } from "./standard.ts";

export const CHAINS = 4;

/** With fewer draws a chain, the largest of some hundred R-hats passes 1.01 by chance alone. */
const FEWEST_DRAWS = 500;
/** No further round is begun that would take a chain past these. */
const MOST = { steps: 500_000, draws: 16_000 };

/** What one chain is to do in one round. Without a `chain`, it warms up first. */
export interface Order {
  number: number;
  round: number;
  draws: number;
  chain?: Chain;
}

export interface Run<Summary> {
  summary: Summary;
  converged: boolean;
  /** Over all chains. */
  draws: number;
  divergences: number;
  stepsPerDraw: number;
  rounds: number;
}

/** What carries out orders. It keeps nothing from one to the next, so they can go to any thread. */
export function prepareChains(
  cells: Scores,
  start: Start,
  random: (...names: (string | number)[]) => Draws,
): (order: Order) => Stint {
  const posterior = new Posterior(cells);
  return ({ number, round, draws, chain }) => {
    const warm = chain ?? warmUp(posterior, start, (stage) => random("chain", number, stage));
    return advance(posterior, warm, draws, random("chain", number, round));
  };
}

/** For each coordinate, its draws, one chain after another. */
function pool(rounds: Stint[][]): Float32Array[] {
  const stints = range(CHAINS).flatMap((number) => rounds.map((round) => round[number]));
  const dimension = stints[0].chain.position.length;
  const total = sum(stints.map(({ points }) => points.length / dimension));
  return range(dimension).map((k) => {
    const series = new Float32Array(total);
    let at = 0;
    for (const { points } of stints) {
      const draws = points.length / dimension;
      series.set(points.subarray(k * draws, (k + 1) * draws), at);
      at += draws;
    }
    return series;
  });
}

/**
 * Samples until the standard is met or the budget is spent. Too few effective draws, or chains that disagree, double the
 * draws. More draws cannot undo a divergence, so after one the chains halve their steps and draw afresh.
 */
export async function sampleToStandard<Summary extends { worst: Diagnostics }>(
  drawsPerChain: number,
  carryOut: (orders: Order[]) => Stint[] | Promise<Stint[]>,
  summarise: (series: Float32Array[]) => Summary,
): Promise<Run<Summary>> {
  const first = 2 * Math.ceil(Math.max(drawsPerChain, FEWEST_DRAWS) / 2);
  let orders: Order[] = range(CHAINS).map((number) => ({ number, round: 0, draws: first }));
  let kept: Stint[][] = [];
  let [held, spent] = [0, 0];
  for (let round = 1; ; round++) {
    const stints = await carryOut(orders);
    kept.push(stints);
    held += orders[0].draws;
    spent += sum(stints.map(({ steps }) => steps)) / CHAINS;
    const divergences = sum(kept.flat().map((stint) => stint.divergences));
    const stepsPerDraw = sum(kept.flat().map(({ steps }) => steps)) / (CHAINS * held);
    const diverged = divergences > 0;
    const canGoOn =
      spent + (diverged ? 2 : 1) * held * stepsPerDraw <= MOST.steps && (diverged || 2 * held <= MOST.draws);
    if (!diverged || !canGoOn) {
      const summary = summarise(pool(kept));
      const { rhat, bulk, tail } = summary.worst;
      const converged = !diverged && rhat <= STANDARD.rhat && Math.min(bulk, tail) >= STANDARD.effectiveSize;
      if (converged || !canGoOn) {
        return { summary, converged, draws: CHAINS * held, divergences, stepsPerDraw, rounds: round };
      }
    }
    orders = stints.map(({ chain }, number) => {
      return { number, round, draws: held, chain: diverged ? { ...chain, stepSize: chain.stepSize / 2 } : chain };
    });
    if (diverged) [kept, held] = [[], 0];
  }
}
