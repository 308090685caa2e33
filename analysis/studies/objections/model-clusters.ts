import {
  byStructure,
  defineStudy,
  defineTask,
  type Row,
  type Simulated,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  simulatedP,
  simulatedSd,
  Unavailable,
} from "eci-report/study";
import { histogram } from "../simulation/histogram.ts";
import {
  clusteredEstimates,
  percentileInterval,
  refitResample,
  resamplePanel,
  studentisedInterval,
} from "../simulation/pairs-bootstrap.ts";
import { TARGET_NAMES, TARGETS } from "../simulation/targets.ts";
import { equivalentZ, runWild, trueSize, type WildOutcome, wildP, wildTask } from "../simulation/wild-bootstrap.ts";
import { headlineOf } from "../steps/headline.ts";
import { recordSpan } from "../variants/refits.ts";
import type { Specified } from "../variants/specifications.ts";

const pairsTask = defineTask("pairs", (inputs, _: null) => {
  const headline = headlineOf(inputs);
  return (r: number) => {
    const resample = resamplePanel(headline.panel, inputs.random("pairs", r));
    const fits = byStructure((structure) => refitResample(resample, structure, headline[structure]));
    return { ...fits, disconnected: resample.disconnected, repinned: resample.pinned !== headline.panel.pinned };
  };
});

async function recordPairs(context: StudyContext): Promise<void> {
  const headline = headlineOf(context);
  const replicates = await context.replicate("pairs", pairsTask, null, context.replicates.pairs);
  if (replicates.length < 2) throw new Unavailable("Almost no resample of the models identifies the contrast.");
  const count = (name: string, value: number, label: string): void =>
    context.value(`objection.models.pairs.${name}`, value, { unit: "count", label });
  count("kept", replicates.length, "Resamples of the models that could be fitted");
  count("disconnected", replicates.filter((r) => r.disconnected > 0).length, "Resamples that lost unconnected cells");
  count("repinned", replicates.filter((r) => r.repinned).length, "Resamples that lost the pinned benchmark");

  const lows: Simulated[] = [];
  const rows = TARGETS.flatMap((target) =>
    STRUCTURES.map((structure): Row => {
      const observed = clusteredEstimates(headline[structure])[target];
      const draws = replicates.map((replicate) => replicate[structure][target]);
      const [percentile, studentised] = [percentileInterval(draws), studentisedInterval(observed, draws)];
      const sd = simulatedSd(draws.map(({ value }) => value));
      const figures = {
        sd,
        low: percentile.low,
        high: percentile.high,
        t_low: studentised.low,
        t_high: studentised.high,
      };
      const labels = {
        sd: "Standard deviation",
        low: "Lower end of the percentile interval",
        high: "Upper end of the percentile interval",
        t_low: "Lower end of the bootstrap-t interval",
        t_high: "Upper end of the bootstrap-t interval",
      };
      const row: Row = { target: TARGET_NAMES[target], label: STRUCTURE_NAMES[structure], estimate: observed.value };
      for (const name of Object.keys(figures) as (keyof typeof figures)[]) {
        const label = `${labels[name]} in the pairs bootstrap (${`${row.target}; ${row.label}`.toLowerCase()})`;
        context.value(`objection.models.pairs.${structure}.${target}.${name}`, figures[name], { unit: "index", label });
        row[name] = figures[name].value;
      }
      if (target === "contrast") lows.push(percentile.low, studentised.low);
      return row;
    }),
  );
  context.table("objection.models.pairs.table", rows);
  recordSpan(context, "objection.models.pairs.low", lows, { unit: "index", label: "lower end for the contrast" });
}

function histogramRows(structure: Structure, { observed, replicates }: WildOutcome): Row[] {
  const ts = replicates.map(({ clustered }) => clustered);
  return histogram(ts, 0.25).map((bin) => ({
    structure: STRUCTURE_NAMES[structure],
    ...bin,
    normal: Math.exp(-(bin.mid ** 2) / 2) / Math.sqrt(2 * Math.PI),
    observed: observed.clustered,
  }));
}

async function recordWild(context: StudyContext, structure: Structure): Promise<WildOutcome> {
  const [contrast, focus, corrected] = await Promise.all([
    runWild(context, "wild", { structure, by: "model", target: "contrast", modelBased: true }),
    runWild(context, "wild-step", { structure, by: "model", target: "focus", modelBased: true }),
    runWild(context, "wild-corrected", { structure, by: "model", target: "contrast", corrected: true }),
  ]);
  const key = `objection.models.wild.${structure}`;
  const where = STRUCTURE_NAMES[structure].toLowerCase();
  for (const [target, outcome] of [["contrast", contrast] as const, ["focus", focus] as const]) {
    const of = `${TARGET_NAMES[target].toLowerCase()}; ${where}`;
    context.value(`${key}.${target}.t`, outcome.observed.clustered, { unit: "z", label: `The clustered t (${of})` });
    context.value(`${key}.${target}.p`, wildP(outcome), { unit: "p", label: `Wild bootstrap p by model (${of})` });
    for (const [name, error] of [["clustered", "clustered"] as const, ["model-based", "modelBased"] as const]) {
      const label = `True size of the nominal 5% test with the ${name} error (${of})`;
      context.value(`${key}.${target}.size.${name}`, trueSize(outcome, error), { unit: "share", label });
    }
  }
  context.value(`${key}.corrected.p`, simulatedP(corrected.hits, corrected.replicates.length), {
    unit: "p",
    label: `Wild bootstrap p with inflated residuals, clipped scores and re-estimated weights (${where})`,
  });
  return contrast;
}

export default defineStudy({
  id: "model-clusters",
  title: "Objection 3: bootstraps over models",
  prefixes: ["objection.models"],
  replicates: { pairs: 999, wild: 999, "wild-step": 499, "wild-corrected": 499 },
  tasks: [pairsTask, wildTask],
  async run(context): Promise<Specified> {
    const [plain, drift] = await Promise.all([
      recordWild(context, "plain"),
      recordWild(context, "drift"),
      context.part("objection.models.pairs", () => recordPairs(context)),
    ]);
    const wild = { plain, drift };
    context.table(
      "objection.models.wild.histogram",
      STRUCTURES.flatMap((structure) => histogramRows(structure, wild[structure])),
    );
    recordSpan(context, "objection.models.wild.p", [wildP(plain), wildP(drift)], {
      unit: "p",
      label: "wild bootstrap p of the contrast, by model",
    });
    const z = byStructure((structure) => equivalentZ(wild[structure]));
    return { specifications: [{ family: "Inference", label: "Wild bootstrap by model", z }] };
  },
});
