import { type IndexPosterior, measuredPanel, summarisePosterior } from "../../analysis/model/index/bayesian.ts";
import { findStart } from "../../analysis/sampler/mode.ts";
import { prepareChains, type Run, sampleToStandard } from "../../analysis/sampler/run.ts";
import study from "../../analysis/studies/index.ts";
import { draws, type Panel } from "../../analysis/study/index.ts";

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The Bayesian fit on this thread. As with Stan, `seconds` counts the start, warm-up and draws but not the summary. */
export async function fitIndex(
  whole: Panel,
  { seed = 1, perChain = study.replicates?.draws ?? 0 } = {},
): Promise<Run<IndexPosterior> & { panel: Panel; seconds: number }> {
  const panel = measuredPanel(whole);
  let seconds = -cpuSeconds();
  const start = findStart(panel);
  const chains = prepareChains(panel, start, (...names) => draws(seed, "index", ...names));
  const run = await sampleToStandard(
    perChain,
    (orders) => orders.map(chains),
    (series) => {
      seconds += cpuSeconds();
      const posterior = summarisePosterior(panel, start.frame, series);
      seconds -= cpuSeconds();
      return posterior;
    },
  );
  return { ...run, panel, seconds: seconds + cpuSeconds() };
}
