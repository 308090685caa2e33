import {
  criticalZ,
  defineStudy,
  defineTask,
  type Estimate,
  mean,
  type Row,
  type Simulated,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  simulatedMean,
  simulatedSd,
  simulatedShare,
  Unavailable,
} from "eci-report/study";
import { type Injection, prepareInjection, realContrast, tailsOf } from "../simulation/injected.ts";
import { DESIGNS, WORLDS } from "../simulation/worlds.ts";
import { headlineOf } from "../steps/headline.ts";
import { orReason, recordSpan } from "../variants/refits.ts";

interface Trial extends Injection {
  count: "long" | "short";
}

/** A trial under one structure: its contrast in each simulated data set, and in the real one. */
interface Outcome extends Trial {
  structure: Structure;
  draws: Estimate[];
  real: number;
}

const TRIALS: Trial[] = [
  { world: "step", design: "step", count: "long" },
  { world: "step", design: "quadratic", count: "long" },
  { world: "step", design: "quadratic", count: "short", inflated: true },
  { world: "step", design: "same-benchmark", count: "short" },
  { world: "curve", design: "step", count: "long" },
  { world: "curve", design: "quadratic", count: "short" },
  { world: "hump", design: "step", count: "long" },
  { world: "hump", design: "quadratic", count: "long" },
  { world: "hump", design: "same-benchmark", count: "short" },
  { world: "wide-hump", design: "step", count: "short" },
  { world: "wide-hump", design: "quadratic", count: "short" },
];

const inject = defineTask("inject", (inputs, { structure, ...trial }: Injection & { structure: Structure }) => {
  const simulate = prepareInjection(headlineOf(inputs), structure, trial);
  // Keyed by the replicate alone, so that worlds and designs differ by nothing but themselves.
  return (replicate: number) => simulate(inputs.random("signs", replicate));
});

async function runTrial(context: StudyContext, trial: Trial, structure: Structure, real: number): Promise<Outcome> {
  const draws = await context.replicate(trial.world, inject, { ...trial, structure }, context.replicates[trial.count]);
  if (draws.length < 2) throw new Unavailable("Too few of the simulated data sets could be fitted.");
  return { ...trial, structure, draws, real };
}

function recordTrial(context: StudyContext, { structure, draws, real, ...trial }: Outcome): Row {
  const world = `${WORLDS[trial.world].label}${trial.inflated ? ", more noise" : ""}`;
  const [design, fitted] = [DESIGNS[trial.design].label, STRUCTURE_NAMES[structure]];
  const contrasts = draws.map(({ value }) => value);
  const [centre, { low, high }] = [simulatedMean(contrasts), tailsOf(draws, real)];
  const found = simulatedShare(
    draws.filter(({ value, se }) => value / se >= criticalZ(context.settings)).length,
    draws.length,
  );
  const figures = {
    mean: [centre, "index", "The mean contrast"],
    found: [found, "share", "The share of data sets with a clear positive contrast"],
    p_low: [low, "p", "The chance of a contrast at or below the real one"],
    p_high: [high, "p", "The chance of a contrast above the real one"],
  } as const;
  const key = `inject.${trial.world}${trial.inflated ? "-inflated" : ""}.${trial.design}.${structure}`;
  const where = `planted: ${world}; fitted: ${design}; ${fitted}`.toLowerCase();
  for (const [name, [figure, unit, label]] of Object.entries(figures)) {
    context.value(`${key}.${name}`, figure, { unit, label: `${label} (${where})` });
  }
  return {
    ...{ design, world, structure: fitted, real: false, replicates: draws.length },
    ...{ mean: centre.value, sd: simulatedSd(contrasts).value, se: mean(draws.map(({ se }) => se)) },
    ...{ found: found.value, p: low.value, p_mcse: low.mcse },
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
function recordShares(context: StudyContext, structure: Structure, outcomes: Outcome[]): void {
  const drawsOf = (world: Trial["world"], design: Trial["design"]): Estimate[] =>
    outcomes.find((one) => one.structure === structure && one.world === world && one.design === design)?.draws ?? [];
  const kept = (world: Trial["world"]): Simulated => ratioOfMeans(drawsOf(world, "quadratic"), drawsOf(world, "step"));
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

/** The fit with parabolas tells the worlds apart: a step should survive it, and a curve should leave nothing. */
function recordChances(context: StudyContext, outcomes: Outcome[]): void {
  for (const world of Object.keys(WORLDS)) {
    const [tail, size] = world === "curve" ? (["high", "large"] as const) : (["low", "small"] as const);
    const chances = outcomes
      .filter((one) => one.world === world && one.design === "quadratic")
      .map(({ draws, real }) => tailsOf(draws, real)[tail]);
    const label = `chance in this world of so ${size} a contrast beside the parabolas`;
    recordSpan(context, `inject.${world}.p`, chances, { unit: "p", label });
  }
}

export default defineStudy({
  id: "injection",
  title: "Objection 10: planted steps, curves and humps",
  prefixes: ["inject"],
  replicates: { long: 200, short: 100 },
  tasks: [inject],
  async run(context) {
    const headline = headlineOf(context);
    const pending: Promise<Outcome>[] = [];
    const rows: Row[] = [];
    const designs = Object.keys(DESIGNS) as Trial["design"][];
    const fits = designs.flatMap((design) =>
      STRUCTURES.map((structure) => {
        const found = orReason(() => ({ real: realContrast(headline, structure, design) }));
        if ("reason" in found) throw new Unavailable(found.reason);
        return { design, structure, ...found };
      }),
    );
    for (const { design, structure, real } of fits) {
      const about = { design: DESIGNS[design].label, world: "The real data", structure: STRUCTURE_NAMES[structure] };
      const unsimulated = { sd: null, se: null, found: null, p: null, p_mcse: null };
      rows.push({ ...about, real: true, replicates: null, mean: real, ...unsimulated });
      for (const trial of TRIALS) if (trial.design === design) pending.push(runTrial(context, trial, structure, real));
    }
    const outcomes = await Promise.all(pending);
    context.table("inject.table", [...rows, ...outcomes.map((outcome) => recordTrial(context, outcome))]);
    for (const structure of STRUCTURES) recordShares(context, structure, outcomes);
    recordChances(context, outcomes);
  },
});
