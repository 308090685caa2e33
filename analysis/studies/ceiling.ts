import {
  baseModel,
  contrastOf,
  defineStudy,
  type Fit,
  fit,
  indexOf,
  isUnavailable,
  MAX_SHORTFALL,
  parameters,
  type Row,
  requireData,
  type StudyContext,
  slugs,
  sum,
  Unavailable,
} from "eci-report/study";
import { cellsByBenchmark, countTrends } from "./curves/trends.ts";
import type { BaseErrors } from "./cv.ts";
import { foldsWon, LATER_PARTITIONS, recordOverPartitions } from "./folds/partitions.ts";
import {
  BASE_ONLY,
  bestTrial,
  type Ridges,
  repartition,
  ridgeFitter,
  scoreRidges,
  searchGrid,
  type Trial,
} from "./folds/ridge-search.ts";

const STEP = [1e-3, 3, 10, 30, 100, Infinity];
const DRIFT = [0.01, 0.1, 1, 10];
const SHORTFALL = [0.01, 0.1, 1, 10, 100];

const STRUCTURES = [
  { key: "base", name: "Neither", drift: false, ceilings: false },
  { key: "ceilings", name: "Ceilings", drift: false, ceilings: true },
  { key: "drift", name: "Drift", drift: true, ceilings: false },
  { key: "both", name: "Both", drift: true, ceilings: true },
];

type Structure = (typeof STRUCTURES)[number];
type FitAt = (ridges: Ridges) => Fit;

/** A ceiling this far under 1 is worth naming. */
const NOTABLE_SHORTFALL = 0.05;
const LISTED = 8;

export default defineStudy({
  id: "ceiling",
  title: "Rung 3: a ceiling for each benchmark",
  prefixes: ["ceiling"],
  needs: ["cv", "drift-cv"],
  uses: ["facts"],
  tasks: [scoreRidges, repartition],
  async run(context) {
    const grid = { step: STEP, drift: [...DRIFT, Infinity], shortfall: [...SHORTFALL, Infinity] };
    const trials = await searchGrid(context, grid, { known: context.resultOf<Trial[]>("drift-cv") });
    const fitAt = ridgeFitter(context);
    const trialsOf = ({ drift, ceilings }: Structure): Trial[] =>
      trials.filter(({ ridges }) => drift === ridges.drift < Infinity && ceilings === ridges.shortfall < Infinity);
    context.table(
      "ceiling.structures",
      STRUCTURES.map((structure) => compareStructure(context, structure, trialsOf(structure), fitAt)),
    );

    const from = bestTrial(trialsOf(STRUCTURES[1])).ridges;
    const later = await context.map(
      repartition,
      { grid: { step: STEP, shortfall: SHORTFALL }, from },
      LATER_PARTITIONS,
    );
    const chosen = [from, ...later.map((partition) => partition.chosen)];
    context.value("ceiling.bound", MAX_SHORTFALL, { label: "The most by which a ceiling may fall short of 1" });
    recordOverPartitions(
      context,
      "ceiling.ridge",
      chosen.map(({ shortfall }) => shortfall),
      { label: "Finite ridge on the ceilings that predicts best, without drift" },
    );
    const reference = await context.part("ceiling.reference", () => fitAtReference(context, fitAt));
    recordCeilings(context, chosen.map(fitAt), reference);
  },
});

function compareStructure(context: StudyContext, { key, name }: Structure, trials: Trial[], fitAt: FitAt): Row {
  const [base] = context.resultOf<BaseErrors>("cv").warm;
  const alone = bestTrial(trials, ({ step }) => step === Infinity);
  const stepped = bestTrial(trials, ({ step }) => step < Infinity);
  const row = {
    structure: name,
    change: sum(alone.errors) - sum(base),
    folds_won: key === "base" ? null : foldsWon(alone.errors, base),
    change_with_steps: sum(stepped.errors) - sum(base),
    folds_won_with_steps: foldsWon(stepped.errors, base),
    trends: countTrends(fitAt(alone.ridges)).found,
  };
  const [prefix, words] = [`ceiling.structure.${key}`, `(ceilings or drift: ${name.toLowerCase()})`];
  context.value(`${prefix}.change`, row.change, { label: `Change in held-out squared error ${words}` });
  context.value(`${prefix}.trends`, row.trends, { unit: "count", label: `Benchmarks with a residual trend ${words}` });
  try {
    requireData(context, "labs");
    const { focus, contrast } = contrastOf(fitAt({ ...bestTrial(trials).ridges, step: context.settings.ridges.step }));
    context.value(`${prefix}.focus`, focus, { unit: "index", label: `Step of ${context.settings.focus} ${words}` });
    context.value(`${prefix}.contrast`, contrast, { unit: "index", label: `The contrast ${words}` });
    return { ...row, step: focus.value, se: focus.se, contrast: contrast.value, contrast_se: contrast.se, note: null };
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    for (const part of ["focus", "contrast"]) context.unavailable(`${prefix}.${part}`, error.message);
    return { ...row, step: null, se: null, contrast: null, contrast_se: null, note: error.message };
  }
}

function ceilingsOf(fitted: Fit): Float64Array {
  return parameters(fitted, "shortfall").map((shortfall) => 1 - shortfall);
}

function fitAtReference({ facts, value }: StudyContext, fitAt: FitAt): Float64Array {
  if (!facts.referenceRidges) throw new Unavailable("No earlier analysis of these data chose ridges for ceilings.");
  const { step, ceiling } = facts.referenceRidges;
  const fitted = fitAt({ ...BASE_ONLY, step, shortfall: ceiling });
  const { benchmarks } = fitted.design.panel;
  const [ceilings, keyOf] = [ceilingsOf(fitted), slugs(benchmarks)];
  for (const [j, name] of benchmarks.entries()) {
    value(`ceiling.reference.${keyOf(name)}`, ceilings[j], { label: `Ceiling of ${name} at the original's ridges` });
  }
  return ceilings;
}

/** `fits` are at each partition's choice of ridges. */
function recordCeilings(context: StudyContext, fits: Fit[], reference?: Float64Array): void {
  const { panel } = fits[0].design;
  const [byPartition, keyOf] = [fits.map(ceilingsOf), slugs(panel.benchmarks)];
  const indices = indexOf(fit(baseModel(panel)));
  const rows = cellsByBenchmark(panel).map((cells, j) => {
    const benchmark = panel.benchmarks[j];
    const highest = Math.max(...cells.map((cell) => panel.cells[cell].score));
    const ceilings = byPartition.map((partition) => partition[j]);
    recordOverPartitions(context, `ceiling.fit.${keyOf(benchmark)}`, ceilings, {
      label: `Fitted ceiling of ${benchmark}`,
    });
    if (context.facts.oldBenchmarks?.all.includes(benchmark)) {
      context.value(`ceiling.max_score.${keyOf(benchmark)}`, highest, { label: `Highest score on ${benchmark}` });
    }
    return {
      ...{ benchmark, ceiling: ceilings[0], reference: reference?.[j] ?? null, models: cells.length },
      ...{ top_score: highest, top_index: Math.max(...cells.map((cell) => indices[panel.model[cell]])) },
    };
  });
  // Each top score is a score of the data.
  context.table("ceiling.fit", rows, { cellLevel: true });
  const notable = rows.filter(({ ceiling }) => ceiling < 1 - NOTABLE_SHORTFALL).sort((a, b) => a.ceiling - b.ceiling);
  context.table("ceiling.lowest.table", notable.slice(0, LISTED));
  context.value(
    "ceiling.lowest",
    notable.map(({ benchmark }) => benchmark),
    { label: `Benchmarks with a fitted ceiling under ${1 - NOTABLE_SHORTFALL}, lowest first` },
  );
}
