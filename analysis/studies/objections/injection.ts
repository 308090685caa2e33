import {
  byCell,
  clipScore,
  clusterSigns,
  contrastOf,
  contrastWeights,
  covarianceOf,
  defineStudy,
  defineTask,
  type Estimate,
  fit,
  fitReplicate,
  mean,
  type Row,
  type Simulated,
  STRUCTURES,
  type Structure,
  type StudyContext,
  simulatedMean,
  simulatedP,
  simulatedSd,
  simulatedShare,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../shared/headline.ts";
import { byStructure, recordSpan, STRUCTURE_NAMES } from "../shared/refits.ts";
import { DESIGNS, WORLDS } from "../shared/worlds.ts";

interface Trial {
  world: keyof typeof WORLDS;
  design: keyof typeof DESIGNS;
  count: "long" | "short";
  /** Residuals understate the noise, as the fit has used some up. This inflates them, and keeps scores in range. */
  inflated?: boolean;
}

const TRIALS: Trial[] = [
  { world: "step", design: "step", count: "long" },
  { world: "step", design: "quadratic", count: "long" },
  { world: "step", design: "same-benchmark", count: "short" },
  { world: "curve", design: "step", count: "long" },
  { world: "curve", design: "quadratic", count: "short" },
  { world: "hump", design: "step", count: "long" },
  { world: "hump", design: "quadratic", count: "long" },
  { world: "hump", design: "same-benchmark", count: "short" },
  { world: "wide-hump", design: "step", count: "short" },
  { world: "wide-hump", design: "quadratic", count: "short" },
  { world: "step", design: "quadratic", count: "short", inflated: true },
];

const inject = defineTask("inject", (inputs, { structure, ...trial }: Trial & { structure: Structure }) => {
  const headline = headlineOf(inputs);
  const { panel } = headline;
  const { means, source, residuals } = WORLDS[trial.world].build(headline, structure);
  const model = DESIGNS[trial.design].build(headline, structure);
  const centre = fitReplicate(model, { scores: means, from: source });
  const inflation = Math.sqrt(panel.size / (panel.size - covarianceOf(source).edf));
  return (replicate: number): Estimate => {
    // Keyed by the replicate alone, so that worlds and designs differ by nothing but themselves.
    const signs = clusterSigns(panel, inputs.random("signs", replicate));
    const scores = byCell(panel, (cell) => {
      const noise = signs[cell] * residuals[cell];
      return trial.inflated ? clipScore(means[cell] + inflation * noise) : means[cell] + noise;
    });
    const refitted = fitReplicate(model, { scores, from: centre, guide: centre });
    const [covariance, weights] = [covarianceOf(refitted), contrastWeights(refitted)];
    return { value: covariance.value(weights), se: covariance.modelSe(weights) };
  };
});

const nameOf = ({ world, design, inflated }: Omit<Trial, "count">): string =>
  `${world}${inflated ? "-inflated" : ""}.${design}`;

/** Records one trial against the contrast that its design finds in the real data, and returns its row. */
function recordTrial(context: StudyContext, trial: Trial, structure: Structure, draws: Estimate[], real: number): Row {
  const world = `${WORLDS[trial.world].label}${trial.inflated ? ", noise inflated" : ""}`;
  const design = DESIGNS[trial.design].label;
  const contrasts = draws.map(({ value }) => value);
  const [centre, below] = [simulatedMean(contrasts), contrasts.filter((value) => value <= real).length];
  const found = simulatedShare(draws.filter(({ value, se }) => value / se >= 1.96).length, draws.length);
  const figures = {
    mean: [centre, "index", "The mean contrast"],
    found: [found, "share", "The share of data sets with z of 1.96 or more"],
    p_low: [simulatedP(below, draws.length), "p", "The chance of a contrast at or below the real one"],
    p_high: [simulatedP(draws.length - below, draws.length), "p", "The chance of a contrast above the real one"],
  } as const;
  const where = [`planted: ${world}`, `fitted: ${design}`, STRUCTURE_NAMES[structure]].join("; ").toLowerCase();
  for (const [name, [figure, unit, label]] of Object.entries(figures)) {
    context.value(`inject.${nameOf(trial)}.${structure}.${name}`, figure, { unit, label: `${label} (${where})` });
  }
  const share = simulatedShare(below, draws.length);
  return {
    ...{
      group: `${world}; ${STRUCTURE_NAMES[structure].toLowerCase()}`,
      structure,
      world,
      design,
      replicates: draws.length,
      real,
    },
    ...{ mean: centre.value, mean_mcse: centre.mcse, sd: simulatedSd(contrasts).value },
    ...{ se: mean(draws.map(({ se }) => se)), found: found.value, below: share.value, below_mcse: share.mcse },
  };
}

/** The ratio of two means over the same replicates, with its error by the delta method. */
function ratioOfMeans(above: Estimate[], below: Estimate[]): Simulated {
  const [top, bottom] = [above, below].map((draws) =>
    draws.slice(0, Math.min(above.length, below.length)).map(({ value }) => value),
  );
  const value = mean(top) / mean(bottom);
  return { value, mcse: simulatedMean(top.map((x, r) => x - value * bottom[r])).mcse / Math.abs(mean(bottom)) };
}

/** How much of what steps alone find in a world is left once the labs have parabolas too. */
function recordShares(context: StudyContext, structure: Structure, draws: Map<string, Estimate[]>): void {
  const kept = (world: Trial["world"]): Simulated => {
    const [alone, beside] = (["step", "quadratic"] as const).map(
      (design) => draws.get(nameOf({ world, design })) ?? [],
    );
    return ratioOfMeans(beside, alone);
  };
  const lost = (world: Trial["world"]): Simulated => ({ ...kept(world), value: 1 - kept(world).value });
  const shares = {
    "step.kept_share": [kept("step"), "a planted step that is kept beside"],
    "hump.lost_share": [lost("wide-hump"), "a planted wide hump that is lost to"],
    "narrow-hump.lost_share": [lost("hump"), "a planted narrow hump that is lost to"],
  } as const;
  for (const [key, [share, words]] of Object.entries(shares)) {
    const label = `The share of ${words} the labs' parabolas (${STRUCTURE_NAMES[structure].toLowerCase()})`;
    context.value(`inject.${key}${structure === "drift" ? ".drift" : ""}`, share, { unit: "share", label });
  }
}

export default defineStudy({
  id: "injection",
  title: "What each design finds in data with a planted step, curve or hump",
  prefixes: ["inject"],
  replicates: { long: 200, short: 100 },
  tasks: [inject],
  async run(context) {
    const headline = headlineOf(context);
    const rows: Row[] = [];
    const draws = byStructure(() => new Map<string, Estimate[]>());
    const real = byStructure((structure) => {
      const contrasts = Object.entries(DESIGNS).map(([name, { build }]) => {
        const fitted = fit(build(headline, structure), { from: headline[structure] });
        return [name, contrastOf(fitted).contrast.value] as const;
      });
      return Object.fromEntries(contrasts);
    });

    for (const structure of STRUCTURES) {
      for (const trial of TRIALS) {
        const count = context.replicates[trial.count];
        const found = await context.replicate(trial.world, inject, { ...trial, structure }, count);
        if (found.length < 2) throw new Unavailable("Too few of the simulated data sets could be fitted.");
        draws[structure].set(nameOf(trial), found);
        rows.push(recordTrial(context, trial, structure, found, real[structure][trial.design]));
      }
      recordShares(context, structure, draws[structure]);
    }
    context.table("inject.table", rows);

    // The fit with parabolas tells the worlds apart: a step should survive it, and a curve should leave nothing.
    const chances = (names: string[], isTail: (difference: number) => boolean): Simulated[] =>
      STRUCTURES.flatMap((structure) =>
        names.map((name) => {
          const found = draws[structure].get(`${name}.quadratic`) ?? [];
          return simulatedP(
            found.filter(({ value }) => isTail(value - real[structure].quadratic)).length,
            found.length,
          );
        }),
      );
    for (const world of ["step", "hump", "wide-hump"]) {
      const names = world === "step" ? [world, "step-inflated"] : [world];
      const label = "chance in this world of so small a contrast beside the parabolas";
      recordSpan(
        context,
        `inject.${world}.p`,
        chances(names, (difference) => difference <= 0),
        { unit: "p", label },
      );
    }
    const label = "chance in this world of so large a contrast beside the parabolas";
    recordSpan(
      context,
      "inject.curve.p",
      chances(["curve"], (difference) => difference > 0),
      { unit: "p", label },
    );
  },
});
