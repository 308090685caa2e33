import {
  byCell,
  byStructure,
  contrastWeights,
  covarianceOf,
  criticalZ,
  defineStudy,
  defineTask,
  fitReplicate,
  panelOf,
  STRUCTURE_NAMES,
  STRUCTURES,
  type StudyContext,
  simulatedMean,
  simulatedQuantile,
  simulatedShare,
  stepModel,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { fitWith } from "../variants/lab-terms.ts";
import { recordRange, recordRefits, refitBoth } from "../variants/refits.ts";

/** Three months, in years. */
const MOST_SHIFT = 0.25;

const shiftDates = defineTask("shift-dates", (inputs) => {
  const headline = headlineOf(inputs);
  const { panel } = headline;
  return (replicate: number) => {
    const random = inputs.random("shift", replicate);
    const shifts = Array.from(panel.benchmarkKeys, (key) => MOST_SHIFT * (2 * random.uniform(key) - 1));
    const shifted = { ...panel, gap: byCell(panel, (cell) => panel.gap[cell] - shifts[panel.benchmark[cell]]) };
    return byStructure((structure) => {
      const refitted = fitReplicate(stepModel(shifted, { structure }), { from: headline[structure] });
      const [covariance, weights] = [covarianceOf(refitted), contrastWeights(refitted)];
      const value = covariance.value(weights);
      return { value, z: value / covariance.modelSe(weights) };
    });
  };
});

async function shiftAtRandom(context: StudyContext): Promise<void> {
  const draws = await context.replicate("shifts", shiftDates, undefined, context.replicates.shifts);
  if (draws.length < 2) throw new Unavailable("Once the dates are shifted, the focus lab's step cannot be estimated.");
  context.value("objection.dates.shifted.draws", draws.length, { unit: "count", label: "Draws of shifted dates" });
  for (const structure of STRUCTURES) {
    const [key, contrasts] = [`objection.dates.shifted.${structure}`, draws.map((draw) => draw[structure].value)];
    const where = `over shifted dates; ${STRUCTURE_NAMES[structure].toLowerCase()}`;
    const summaries = {
      mean: [simulatedMean(contrasts), "mean"],
      low: [simulatedQuantile(contrasts, 0.025), "2.5th percentile"],
      high: [simulatedQuantile(contrasts, 0.975), "97.5th percentile"],
    } as const;
    for (const [name, [summary, words]] of Object.entries(summaries)) {
      context.value(`${key}.${name}`, summary, { unit: "index", label: `The contrast's ${words} (${where})` });
    }
  }
  const clear = draws.filter((draw) =>
    STRUCTURES.every((structure) => draw[structure].z >= criticalZ(context.settings)),
  );
  context.value("objection.dates.shifted.clear", simulatedShare(clear.length, draws.length), {
    unit: "share",
    label: "Share of the draws in which the contrast is clear under both structures",
  });
}

function backdateReissues(context: StudyContext): void {
  const headline = headlineOf(context);
  const firstDates = new Map(Object.entries(context.facts.reissued ?? {}));
  const names = headline.panel.benchmarks.filter((name) => firstDates.has(name));
  if (names.length === 0) throw new Unavailable("No benchmark in these data is known to reissue older problems.");
  const cells = headline.panel.cells.map((cell) => ({
    ...cell,
    benchmarkDate: firstDates.get(cell.benchmark) ?? cell.benchmarkDate,
  }));
  const panel = panelOf(cells, context.settings);
  const refit = refitBoth("backdated", "Reissued benchmarks backdated", (s) => fitWith(headline, s, [], panel));
  recordRefits(context, "objection.dates.reissued", [refit]);
  recordRange(context, "objection.dates.reissued.all", "with reissued benchmarks backdated", [refit]);
  context.value("objection.dates.reissued.names", names, { label: "Benchmarks that reissue older problems" });
}

export default defineStudy({
  id: "dates",
  title: "Objection 9: uncertain release dates",
  prefixes: ["objection.dates"],
  uses: ["facts"],
  replicates: { shifts: 200 },
  tasks: [shiftDates],
  async run(context) {
    headlineOf(context);
    await context.part("objection.dates.shifted", () => shiftAtRandom(context));
    await context.part("objection.dates.reissued", () => backdateReissues(context));
  },
});
