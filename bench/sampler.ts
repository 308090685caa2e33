// The parts of the benchmark that measure the index. docs/method-index.md has their results.
import { worstOf } from "../analysis/model/index/bayesian.ts";
import { place, placedInterval } from "../analysis/model/index/place.ts";
import { STORED, thin } from "../analysis/model/index/stored-draws.ts";
import { anchorsOf, cellsByModel, median, type Panel, quantile, range, subset } from "../analysis/study/index.ts";
import { installPeers } from "./peers.ts";
import { fitIndex } from "./sampler/fit.ts";
import { type Efficiency, sampleWithStan } from "./sampler/stan.ts";

type Print = (measure: string, result: string) => void;

const SEEDS = 3;
const PLACED = 50;

const rateOf = ({ effective, seconds }: Efficiency): number => effective / seconds;

function describe(own: Efficiency): string {
  const cost = `${own.effective.toFixed(0)} in ${own.seconds.toFixed(1)} s, ${own.stepsPerDraw.toFixed(0)} steps a draw`;
  return `${rateOf(own).toPrecision(3)} effective draws a CPU second (${cost}, ${own.divergences} divergences)`;
}

/** Ours at the median of some seeds. */
export async function measureSampler(panel: Panel): Promise<Efficiency> {
  const runs: Efficiency[] = [];
  for (const seed of range(SEEDS)) {
    const run = await fitIndex(panel, { seed });
    runs.push({ ...run, effective: worstOf(run.summary.index).bulk });
  }
  return runs.sort((a, b) => rateOf(a) - rateOf(b))[(SEEDS - 1) / 2];
}

export async function compareSamplers(panel: Panel, print: Print): Promise<void> {
  installPeers();
  const ours = await measureSampler(panel);
  print("Sampling, eci-report", describe(ours));
  const rates = (["diag_e", "dense_e"] as const).map((metric) => {
    const stan = sampleWithStan(panel, metric);
    print(`Sampling, Stan with ${metric}`, describe(stan));
    return rateOf(stan);
  });
  print("Ours over Stan's better", `${(rateOf(ours) / Math.max(...rates)).toFixed(0)}×`);
}

/** Leaves out models spread evenly from the weakest to the strongest, one at a time, and places each by its scores. */
export async function checkPlacing(whole: Panel, print: Print): Promise<void> {
  const { panel, summary: full } = await fitIndex(whole);
  const cells = cellsByModel(panel);
  const ranked = range(cells.length)
    .filter((model) => !anchorsOf(panel).includes(model))
    .sort((a, b) => full.index[a].value - full.index[b].value);
  const chosen = new Set(range(PLACED).map((k) => ranked[Math.round((k * (ranked.length - 1)) / (PLACED - 1))]));
  const outcomes: { points: number; share: number; width: number }[] = [];
  for (const model of chosen) {
    const rest = await fitIndex(
      subset(panel, (cell) => panel.model[cell] !== model),
      { perChain: 0 },
    );
    const benchmarks = rest.panel.benchmarks.map((_, j) => {
      const [difficulty, slope, noise] = (["difficulty", "slope", "noise"] as const).map((kind) =>
        Float64Array.from(thin(rest.summary[kind][j].draws, STORED[kind])),
      );
      return { difficulty, slope, noise };
    });
    const scores = cells[model]
      .map((cell) => ({
        draws: benchmarks[rest.panel.benchmarks.indexOf(panel.cells[cell].benchmark)],
        score: panel.score[cell],
      }))
      .filter((score) => score.draws);
    const [placed, own] = [placedInterval(place(scores, benchmarks).placed), full.index[model]];
    const points = Math.abs(placed.value - own.value);
    const reach = placed.value > own.value ? own.high - own.value : own.value - own.low;
    outcomes.push({ points, share: points / reach, width: (placed.high - placed.low) / (own.high - own.low) });
  }
  const spread = (field: "points" | "share"): string => {
    const [middle, most] = [0.5, 1].map((share) =>
      quantile(
        outcomes.map((own) => own[field]),
        share,
      ).toFixed(2),
    );
    return `${middle} at the median, ${most} at most`;
  };
  print(`Placing ${chosen.size} models, each left out: points from the full fit`, spread("points"));
  print("The same, as a share of the way to its interval's end", spread("share"));
  print("The placed interval's width over the full fit's", median(outcomes.map(({ width }) => width)).toFixed(2));
}
