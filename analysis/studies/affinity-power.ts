import {
  type AffinityFit,
  affinityModel,
  attempt,
  clipScore,
  contrastOf,
  contrastWeights,
  covarianceOf,
  type Draws,
  defineStudy,
  defineTask,
  type Estimate,
  estimate,
  fitAffinities,
  hashText,
  type Model,
  mean,
  noiseVariances,
  type Row,
  refit,
  type Spreads,
  type StudyContext,
  simulatedMean,
  simulatedQuantile,
  simulatedSd,
  simulatedShare,
  stepWeights,
  type Term,
  termOf,
  Unavailable,
  unitOf,
} from "eci-report/study";
import { type FoundSpreads, rungSix } from "./steps/rung-six.ts";
import { orReason, recordSpan } from "./variants/refits.ts";

/** The step that is planted, in standard errors of the contrast: about the least that could be found. */
const PLANTED = 4;
const POWER = 0.8;
/** The spread of the affinities is also held at these multiples of its estimate. */
const MULTIPLES = [0, 0.25, 0.5, 0.75, 1, 1.5];

/** Standard normal values for a term's parameters, correlated along its chains. */
function drawTerm({ labels, chain }: Term, random: Draws): number[] {
  const drawn: number[] = [];
  for (const [i, label] of labels.entries()) {
    const kept = chain?.correlation[i] ?? 0;
    drawn.push(
      kept * (drawn[chain?.previous[i] ?? -1] ?? 0) + Math.sqrt(1 - kept ** 2) * random.normal(hashText(label), 1),
    );
  }
  return drawn;
}

/** Scores with rung 6's capabilities, curves and drifts, new affinities and new noise, and a step for the focus lab alone. */
function simulate(
  { parent, fit }: AffinityFit,
  model: Model,
  spreads: Spreads,
  step: number,
  random: Draws,
): Float64Array {
  const start = {
    step: Array.from(stepWeights(fit).step, (own) => (own * step) / unitOf(fit)),
    affinity: drawTerm(termOf(model, "affinity"), random).map((value) => spreads.affinity * value),
    fading: drawTerm(termOf(model, "fading"), random).map((value) => (spreads.fading ?? 0) * value),
  };
  const [noise, { cellKeys }] = [noiseVariances(parent, spreads), model.panel];
  const { fitted } = attempt(model, { from: fit, start, maxIterations: 0 });
  return fitted.map((score, cell) => clipScore(score + Math.sqrt(noise[cell]) * random.normal(cellKeys[cell])));
}

/** One world without a step, the same with one, and the same with affinities that fade. The three share their draws. */
const world = defineTask("world", (inputs, { spreads, step }: { spreads: Required<FoundSpreads>; step: number }) => {
  const rung = rungSix(inputs, spreads.lasting);
  const model = affinityModel(rung.parent, { fading: true });
  return (r: number): Record<"first" | "sixth" | "planted" | "fading", Estimate> => {
    const draw = (form: keyof FoundSpreads, size: number) =>
      simulate(rung, model, spreads[form], size, inputs.random("world", r));
    const [none, planted, fading] = [draw("lasting", 0), draw("lasting", step), draw("fading", 0)];
    const sixth = refit(rung.fit, { scores: none });
    const weights = contrastWeights(sixth);
    const se = covarianceOf(sixth).modelSe(weights);
    const contrastIn = (scores: Float64Array): number =>
      covarianceOf(refit(rung.fit, { scores, from: sixth })).value(weights);
    return {
      sixth: { value: covarianceOf(sixth).value(weights), se },
      planted: { value: contrastIn(planted), se },
      fading: { value: contrastIn(fading), se },
      first: contrastOf(refit(rung.parent, { scores: none })).contrast,
    };
  };
});

export default defineStudy({
  id: "affinities",
  title: "Objection 16: what rung 6 could detect, and what it depends on",
  prefixes: ["objection.affinity"],
  needs: ["affinity", "affinity-evidence"],
  uses: ["others"],
  replicates: { worlds: 100 },
  tasks: [world],
  async run(context) {
    const rung = rungSix(context, context.resultOf<FoundSpreads>("affinity").lasting);
    const { contrast } = contrastOf(rung.fit);
    await context.part("objection.affinity.power", () => recordPower(context, rung, PLANTED * contrast.se));
    await context.part("objection.affinity.spread", () => recordSpreadProfile(context, rung));
    await context.part("objection.affinity.snapshots", () => recordSnapshots(context));
  },
});

async function recordPower(context: StudyContext, { parent }: AffinityFit, step: number): Promise<void> {
  const { lasting, fading } = context.resultOf<FoundSpreads>("affinity");
  if (!fading) throw new Unavailable("The fading form of rung 6 has no fit on these data.");
  const spreads = { lasting, fading };
  const threshold = context.upstream["affinity.search.threshold"]?.value as number | undefined;
  if (threshold === undefined) throw new Unavailable(`There is too little evidence about ${context.settings.focus}.`);
  const worlds = await context.replicate("worlds", world, { spreads, step }, context.replicates.worlds);
  const value: StudyContext["value"] = (key, ...rest) => context.value(`objection.affinity.power.${key}`, ...rest);
  const fits = {
    first: "rung 1's contrast, in worlds with affinities and no step",
    sixth: "rung 6's contrast, in worlds with affinities and no step",
    fading: "rung 6's contrast, in worlds with fading affinities and no step",
  };
  for (const [key, where] of Object.entries(fits) as [keyof typeof fits, string][]) {
    value(`${key}.scatter`, simulatedSd(worlds.map((one) => one[key].value)), {
      unit: "index",
      label: `Scatter of ${where}`,
    });
    value(`${key}.stated`, mean(worlds.map((one) => one[key].se)), {
      unit: "index",
      label: `Stated error of ${where}`,
    });
  }
  const kept = worlds.map(({ sixth, planted }) => (planted.value - sixth.value) / step);
  value("kept", simulatedMean(kept), { unit: "share", label: "The share of a planted step that rung 6 finds" });
  // In one world the contrast grows in proportion to the step, so each world has a step at which it passes the threshold.
  const needed = worlds.map(({ sixth }, r) => (threshold * sixth.se - sixth.value) / kept[r]);
  value("level", POWER, { unit: "share", label: "The power asked of the test" });
  value("detectable", simulatedQuantile(needed, POWER), {
    unit: "index",
    label: "The step that the rule would detect with that power",
  });
  const claimed = Math.abs(contrastOf(parent).contrast.value);
  value("at_first", simulatedShare(needed.filter((size) => size <= claimed).length, needed.length), {
    unit: "share",
    label: "How often the rule would detect a step as large as rung 1's contrast",
  });
}

function recordSpreadProfile(context: StudyContext, rung: AffinityFit): void {
  if (rung.spreads.affinity === 0) throw new Unavailable("The fit finds no affinities in these data.");
  const rows = MULTIPLES.map((multiple): Row => {
    const spread = multiple * rung.spreads.affinity;
    const { fit, logLikelihood } = fitAffinities(rung.parent, { spreads: { ...rung.spreads, affinity: spread } });
    const { value: contrast, se } = contrastOf(fit).contrast;
    return { spread, contrast, se, likelihood: logLikelihood - rung.logLikelihood, is_estimate: multiple === 1 };
  });
  context.table("objection.affinity.spread", rows);
}

function recordSnapshots(context: StudyContext): void {
  const { others, settings } = context;
  const found = others.flatMap(({ date, snapshot }) => {
    const contrast = orReason(() => contrastOf(fitAffinities(estimate(snapshot.cells, settings).fit).fit).contrast);
    return "reason" in contrast ? [] : [{ date, value: contrast.value, se: contrast.se }];
  });
  if (found.length === 0) throw new Unavailable("No other snapshot is at hand.");
  context.table(
    "objection.affinity.snapshots",
    found.map(({ date, value, se }) => ({ date, contrast: value, se })),
  );
  recordSpan(context, "objection.affinity.snapshots", found, {
    unit: "index",
    label: "contrast with affinities in another snapshot",
  });
}
