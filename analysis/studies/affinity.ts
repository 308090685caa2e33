import {
  type AffinityFit,
  allContrasts,
  type Contrast,
  contrastOf,
  contrastWeights,
  covarianceOf,
  defineStudy,
  effectsOf,
  FADING_YEARS,
  type Fit,
  fitAffinities,
  parameters,
  range,
  requireData,
  type StudyContext,
  sum,
  Tangent,
  TYPICAL_RESIDUAL,
  termOf,
  Unavailable,
  unitOf,
  whyNoAffinities,
} from "eci-report/study";
import { labKeys } from "./steps/lab-steps.ts";
import { type FoundSpreads, rungSix } from "./steps/rung-six.ts";

/** The benchmarks that the figure of affinities shows, and those of them that the text names. */
const SHOWN = 12;
const NAMED = 3;
/** A pair needs this many models to be listed among the strongest. */
const LEAST_MODELS = 3;

export default defineStudy({
  id: "affinity",
  title: "Rung 6: each lab's affinity for each benchmark",
  prefixes: ["affinity"],
  requires: [],
  essential: true,
  async run(context): Promise<FoundSpreads> {
    const rung = rungSix(context);
    const without = fitAffinities(rung.parent, { spreads: { affinity: 0 } });
    recordSpreads(context, rung, without);
    recordAffinities(context, rung);
    await recordContrast(context, "affinity", rung.fit, "with affinities");
    await recordContrast(context, "affinity.without", without.fit, "with noise by score and drift, without affinities");
    const fading = await context.part("affinity.fading", () => recordFading(context, rung));
    await context.part("affinity.lab", () => recordLabs(context, rung, fading));
    await context.part("affinity.carried", () => recordCarriers(context, rung));
    return { lasting: rung.spreads, fading: fading?.spreads };
  },
});

function recordSpreads({ value }: StudyContext, rung: AffinityFit, without: AffinityFit): void {
  const { floor, middling, drift, affinity } = rung.spreads;
  const why = whyNoAffinities(rung.fit.design);
  value("affinity.sd", affinity, { unit: "index", label: "Standard deviation of a lab's affinity for a benchmark" });
  value("affinity.drift_sd", drift, { unit: "index/year", label: "Standard deviation of the benchmarks' drifts" });
  value("affinity.noise.floor", floor, { label: "Noise of a score at either end of the scale" });
  value("affinity.noise.middling", middling, { label: "The part of the noise that grows toward middling scores" });
  value("affinity.noise.typical", TYPICAL_RESIDUAL, { label: "The constant that scales rung 6's weights" });
  value("affinity.measurable", why === null, { label: "Whether these data can tell an affinity from other things" });
  if (why) value("affinity.why_not", why, { label: "Why the affinities cannot be measured" });
  value("affinity.pairs", termOf(rung.fit.design, "affinity").labels.length, {
    unit: "count",
    label: "Pairs of a lab and a benchmark that have a cell",
  });
  value("affinity.likelihood_gain", rung.logLikelihood - without.logLikelihood, {
    label: "Gain in restricted log-likelihood from the affinities",
  });
}

async function recordFading(context: StudyContext, rung: AffinityFit): Promise<AffinityFit> {
  requireData(context, "modelDates");
  const { value } = context;
  const fading = fitAffinities(rung.parent, { fading: true });
  const part = (what: string) =>
    ({ unit: "index", label: `Standard deviation of the ${what} part of an affinity` }) as const;
  value("affinity.fading.lasting_sd", fading.spreads.affinity, part("lasting"));
  value("affinity.fading.sd", fading.spreads.fading ?? 0, part("fading"));
  value("affinity.fading.years", FADING_YEARS, { label: "Years in which a fading affinity falls to 1/e" });
  value("affinity.fading.likelihood_gain", fading.logLikelihood - rung.logLikelihood, {
    label: "Further gain in restricted log-likelihood from letting affinities fade",
  });
  await recordContrast(context, "affinity.fading", fading.fit, "with fading affinities");
  return fading;
}

async function recordContrast(context: StudyContext, prefix: string, fit: Fit, words: string): Promise<void> {
  const { value, part, settings } = context;
  const label = `${settings.focus}'s step minus the other labs', ${words}`;
  const found = (): Contrast => {
    requireData(context, "dates", "labs");
    return contrastOf(fit);
  };
  await part(`${prefix}.contrast`, () => {
    value(`${prefix}.contrast`, found().contrast, { unit: "index", label });
    value(`${prefix}.contrast.z`, found().contrast.z, { unit: "z", label: `${label}, over its error` });
  });
  await part(`${prefix}.focus`, () => {
    value(`${prefix}.focus`, found().focus, { unit: "index", label: `Step of ${settings.focus}, ${words}` });
  });
  await part(`${prefix}.others`, () => {
    value(`${prefix}.others`, found().others, { unit: "index", label: `Mean step of the other labs, ${words}` });
  });
}

function recordLabs(context: StudyContext, { parent, fit }: AffinityFit, fading?: AffinityFit): void {
  requireData(context, "dates", "labs");
  const { value, table } = context;
  const [first, own] = [parent, fit].map((one) => allContrasts(one).contrasts);
  const faded = fading && allContrasts(fading.fit).contrasts;
  const [steps, keyOf] = [effectsOf(fit, "step"), labKeys(fit.design.panel)];
  for (const step of steps) {
    value(`affinity.lab.${keyOf(step.label)}`, step, {
      unit: "index",
      label: `Step of ${step.label}, with affinities`,
    });
  }
  table(
    "affinity.lab.table",
    steps.map(({ label: lab, value: step, se: step_se }, g) => ({
      ...{ lab, step, step_se, contrast: own[g].value, se: own[g].se },
      ...{
        first: first[g].value,
        first_se: first[g].se,
        fading: faded?.[g].value ?? null,
        fading_se: faded?.[g].se ?? null,
      },
    })),
  );
}

/** Each pair of a lab and a benchmark. Models that name no lab have affinities of their own, which are no lab's. */
function affinitiesOf({
  fit,
}: AffinityFit): { lab: string; benchmark: string; models: number; affinity: number; se: number }[] {
  const { labels, columns } = termOf(fit.design, "affinity");
  const [affinities, variances] = [parameters(fit, "affinity"), covarianceOf(fit).information.diagonal("affinity")];
  const models = new Int32Array(labels.length);
  for (const pair of columns[0].index as Int32Array) models[pair]++;
  return labels.flatMap((label, pair) => {
    const [lab, benchmark] = label.split("\n");
    const se = TYPICAL_RESIDUAL * Math.sqrt(variances[pair]);
    return lab.includes("\t") ? [] : [{ lab, benchmark, models: models[pair], affinity: affinities[pair], se }];
  });
}

function recordAffinities({ table }: StudyContext, rung: AffinityFit): void {
  // A pair with one model is little more than that cell's residual.
  const pairs = rung.spreads.affinity > 0 ? affinitiesOf(rung) : [];
  table("affinity.effects", pairs, { cellLevel: true });
  const size = ({ affinity, se }: (typeof pairs)[number]): number => Math.abs(affinity / se);
  const shared = pairs.filter(({ models }) => models >= LEAST_MODELS);
  table("affinity.strongest", shared.sort((a, b) => size(b) - size(a)).slice(0, SHOWN));
}

/**
 * Left out of the model, the affinities stay in the scores, and the contrast takes up some of each. That splits the
 * fall in the contrast among the benchmarks, exactly so in the linearised model.
 */
function recordCarriers(context: StudyContext, rung: AffinityFit): void {
  requireData(context, "dates", "labs");
  const { value, table, settings } = context;
  const { fit } = rung;
  const { panel } = fit.design;
  const tangent = new Tangent(fit, ["affinity"]);
  const [taken, lift] = [tangent.sensitivity(contrastWeights(fit)), tangent.change(fit.x, "affinity")];
  if (rung.spreads.affinity === 0) throw new Unavailable("The fit finds no affinities in these data.");
  const carried = new Float64Array(panel.benchmarks.length);
  for (let cell = 0; cell < panel.size; cell++) carried[panel.benchmark[cell]] += taken[cell] * lift[cell];
  const [unit, side] = [unitOf(fit), Math.sign(sum(carried))];
  const top = range(carried.length)
    .sort((a, b) => side * (carried[b] - carried[a]))
    .slice(0, SHOWN);
  const named = top.slice(0, NAMED);
  const label = `What the affinities added to the contrast of ${settings.focus}`;
  value("affinity.carried.total", unit * sum(carried), { unit: "index", label });
  value("affinity.carried.top", unit * sum(named.map((j) => carried[j])), {
    unit: "index",
    label: `${label}, on the benchmarks where they added most`,
  });
  value(
    "affinity.carried.benchmarks",
    named.map((j) => panel.benchmarks[j]),
    { label: "The benchmarks whose affinities move the contrast most" },
  );

  const pairs = affinitiesOf(rung);
  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const rows = top.flatMap((j) =>
    settings.labs.main.map((lab) => {
      const benchmark = panel.benchmarks[j];
      const { affinity = null, se = null } =
        pairs.find((pair) => pair.lab === lab && pair.benchmark === benchmark) ?? {};
      return { benchmark, released: released.get(benchmark) as string, carried: unit * carried[j], lab, affinity, se };
    }),
  );
  table("affinity.carried.table", rows);
}
