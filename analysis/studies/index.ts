import { defineStudy, defineTask, fitsOf, panelOf, type StudyContext, type StudyInputs } from "eci-report/study";
import { someOf } from "../core/words.ts";
import { type IndexPosterior, measuredPanel, summarisePosterior } from "../model/index/bayesian.ts";
import { bootstrapIntervals, prepareBootstrap } from "../model/index/least-squares.ts";
import { findStart, type Start } from "../sampler/mode.ts";
import { CHAINS, prepareChains, type Run, sampleToStandard } from "../sampler/run.ts";
import { STANDARD } from "../sampler/standard.ts";
import { compareWithPublished } from "./index/published.ts";
import { benchmarkRows, drawRows, modelRows } from "./index/tables.ts";

const chains = defineTask("chains", ({ snapshot, settings, random }: StudyInputs, start: Start) =>
  prepareChains(measuredPanel(panelOf(snapshot.cells, settings)), start, random),
);

const bootstrap = defineTask("bootstrap", (inputs: StudyInputs, _: null) => {
  const replicate = prepareBootstrap(fitsOf(inputs).base);
  return (number: number) => replicate(inputs.random("bootstrap", number));
});

export default defineStudy({
  id: "index",
  title: "Every model's index, with its interval",
  prefixes: ["index"],
  requires: [],
  uses: ["facts"],
  replicates: { draws: 1500, bootstrap: 500 },
  tasks: [chains, bootstrap],
  async run(context) {
    const { value, table, replicates } = context;
    const whole = panelOf(context.snapshot.cells, context.settings);
    const panel = measuredPanel(whole);
    const unused = whole.benchmarks.filter((name) => !panel.benchmarks.includes(name));
    if (unused.length > 0) {
      context.notice(
        `The leaderboard leaves out benchmarks whose scores are too few or too extreme to measure by: ${someOf(unused)}.`,
      );
    }
    const start = findStart(panel);
    const [run, squares] = await Promise.all([
      sampleToStandard(
        replicates.draws,
        (orders) => context.map(chains, start, orders),
        (series) => summarisePosterior(panel, start.frame, series),
      ),
      context.part("index.squares", async () => {
        const refits = await context.replicate("bootstrap", bootstrap, null, replicates.bootstrap);
        value("index.squares.replicates", refits.length, {
          unit: "count",
          label: "Bootstraps of the least-squares index",
        });
        const kept = new Set(panel.models);
        return bootstrapIntervals(fitsOf(context).base, refits).filter((_, model) => kept.has(whole.models[model]));
      }),
    ]);
    const posterior = run.summary;
    const models = modelRows(context, panel, posterior, squares);
    table("index.models", models);
    table("index.benchmarks", benchmarkRows(context, panel, posterior));
    table("index.draws", drawRows(panel, posterior), { cellLevel: true });
    value("index.method", "bayesian", { label: "The method of the leaderboard's index" });
    value("index.top_model", models[0].model, { label: "The model with the highest Bayesian index" });
    value("index.unused", unused, { label: "Benchmarks whose scores are too few or too extreme to measure by" });
    value("index.anchored", posterior.anchored, { label: "Whether the anchors have their values in every draw" });
    recordRun(context, run);
    await context.part("index.published", () =>
      compareWithPublished(context, panel.models, {
        bayesian: posterior.index,
        ...(squares && { "least-squares": squares }),
      }),
    );
  },
});

function recordRun({ value, notice }: StudyContext, run: Run<IndexPosterior>): void {
  const { rhat, bulk, tail } = run.summary.worst;
  const least = Math.floor(Math.min(bulk, tail));
  const count = (key: string, amount: number, label: string): void => value(key, amount, { unit: "count", label });
  count("index.sampler.chains", CHAINS, "Chains of the sampler");
  count("index.sampler.draws", run.draws, "Draws from the posterior, over all chains");
  count("index.sampler.rounds", run.rounds, "Rounds of sampling");
  value("index.sampler.steps", run.stepsPerDraw, { label: "Leapfrog steps for one draw" });
  count("index.divergences", run.divergences, "Draws whose trajectory diverged");
  count("index.ess.bulk", Math.floor(bulk), "Least bulk effective sample size of any parameter");
  count("index.ess.tail", Math.floor(tail), "Least tail effective sample size of any parameter");
  count("index.ess.min", least, "Least effective sample size of any parameter, in the bulk or the tails");
  value("index.rhat.max", rhat, { label: "Largest split R-hat of any parameter" });
  value("index.converged", run.converged, {
    label: `Whether the sampler had no divergence, no R-hat over ${STANDARD.rhat} and no effective size under ${STANDARD.effectiveSize}`,
  });
  if (run.converged) return;
  const misses = [
    run.divergences > 0 && `${run.divergences} of them diverged`,
    !(rhat <= STANDARD.rhat) && `the largest R-hat is ${rhat.toFixed(3)}, over ${STANDARD.rhat}`,
    !(least >= STANDARD.effectiveSize) &&
      `the least effective sample size is ${least}, under ${STANDARD.effectiveSize}`,
  ];
  notice(`The index's sampler missed its standard after ${run.draws} draws: ${misses.filter(Boolean).join("; ")}.`);
}
