import {
  atBounds,
  compareText,
  correlation,
  covarianceOf,
  defineStudy,
  type Fit,
  fitsOf,
  fractionalYear,
  indexOf,
  indexScale,
  mean,
  median,
  mergedLabs,
  modelDates,
  parameters,
  range,
  requireData,
  rss,
  type StudyContext,
  slugs,
  Unavailable,
  unitOf,
} from "eci-report/study";

export default defineStudy({
  id: "base",
  title: "The base model and its scale",
  prefixes: ["base", "scale"],
  requires: [],
  essential: true,
  async run(context) {
    const base = fitsOf(context).base;
    const bounded = atBounds(base).map(({ term, label }) => `the ${term} of ${label}`);
    context.value("base.rss", rss(base), { label: "Residual sum of squares of the base model" });
    context.value("base.edf", covarianceOf(base).edf, { label: "Effective degrees of freedom of the base model" });
    context.value("base.at_bounds", bounded, { label: "Parameters of the base model that end on a bound" });
    recordScale(context, base);
    recordIndex(context, base);
    noticeUnmeasured(context, base);
    await context.part("base.corr", () => recordDateCorrelations(context, base));
    await context.part("base.published", () => compareWithPublished(context, base));
  },
});

function recordScale({ value, settings }: StudyContext, base: Fit): void {
  const { panel } = base.design;
  const { low, high } = settings.scale;
  const unit = unitOf(base);
  value("scale.unit", unit, { unit: "index", label: "Index points for one raw unit of the base model" });
  value("scale.anchor.low", low.value, { label: `Index of ${low.model}, by definition` });
  value("scale.anchor.high", high.value, { label: `Index of ${high.model}, by definition` });

  const [labs, slopes] = [mergedLabs(panel), parameters(base, "slope")];
  const own = range(panel.size).filter((cell) => labs[panel.model[cell]] === settings.focus);
  const rates = own.map((cell) => slopes[panel.benchmark[cell]] * base.fitted[cell] * (1 - base.fitted[cell]));
  const label = `Percentage points of score for one index point, averaged over the cells of ${settings.focus}`;
  for (const name of new Set(["focus", slugs(labs)(settings.focus)])) {
    value(`scale.score_per_eci.${name}`, (100 * mean(rates)) / unit, { unit: "score", label });
  }
}

function recordIndex({ value, table }: StudyContext, base: Fit): void {
  const { panel } = base.design;
  const [index, labs, dates] = [indexOf(base), mergedLabs(panel), modelDates(panel)];
  const top = index.indexOf(Math.max(...index));
  value("base.max_eci", index[top], { unit: "index", label: "Highest index of any model" });
  value("base.min_eci", Math.min(...index), { unit: "index", label: "Lowest index of any model" });
  value("base.top_model", panel.models[top], { label: "The model with the highest index" });
  table(
    "base.models",
    panel.models.map((model, i) => ({ model, lab: labs[i], date: dates[i], index: index[i] })),
  );

  const [difficulty, slope] = [parameters(base, "difficulty").map(indexScale(base)), parameters(base, "slope")];
  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  table(
    "base.benchmarks",
    panel.benchmarks.map((benchmark, j) => ({
      benchmark,
      date: released.get(benchmark) as string,
      difficulty: difficulty[j],
      slope: slope[j],
    })),
  );
}

/** A logistic curve never reaches 0 or 1, so such a model's index is set by the clip and the ridge. */
function noticeUnmeasured({ notice }: StudyContext, { design: { panel } }: Fit): void {
  for (const [extreme, words] of [[0, "the lowest"] as const, [1, "a perfect"] as const]) {
    const measured = new Set(panel.cells.filter(({ score }) => score !== extreme).map(({ model }) => model));
    for (const model of panel.models.filter((name) => !measured.has(name))) {
      notice(`${model} has ${words} score on every benchmark that it took, so the data do not determine its index.`);
    }
  }
}

function recordDateCorrelations(context: StudyContext, base: Fit): void {
  requireData(context, "dates");
  const { value } = context;
  const { panel } = base.design;
  const modelYears = modelDates(panel).map(fractionalYear);
  if ([modelYears, panel.benchmarkYears].some((years) => new Set(years).size < 2)) {
    throw new Unavailable("All models, or all benchmarks, have the same date.");
  }
  value("base.corr.date_capability", correlation(modelYears, parameters(base, "capability")), {
    label: "Correlation of a model's date with its capability",
  });
  value("base.corr.date_difficulty", correlation(panel.benchmarkYears, parameters(base, "difficulty")), {
    label: "Correlation of a benchmark's date with its difficulty",
  });
}

function compareWithPublished({ snapshot, value, table }: StudyContext, base: Fit): void {
  const index = indexOf(base);
  const refitted = new Map(base.design.panel.models.map((model, i) => [model, index[i]]));
  const rows = snapshot.published.flatMap(({ model, eci: published }) => {
    const refit = refitted.get(model);
    return refit === undefined ? [] : [{ model, published, refit, difference: refit - published }];
  });
  if (new Set(rows.map(({ published }) => published)).size < 3) {
    throw new Unavailable("The input carries no published index to compare the refit with.");
  }
  const distances = rows.map(({ difference }) => Math.abs(difference));
  const [farthest] = rows.toSorted(
    (a, b) => Math.abs(b.difference) - Math.abs(a.difference) || compareText(a.model, b.model),
  );
  const agreement = correlation(
    rows.map(({ published }) => published),
    rows.map(({ refit }) => refit),
  );
  value("base.published.models", rows.length, { unit: "count", label: "Models with a published index" });
  value("base.published.correlation", agreement, { label: "Correlation of the refitted with the published index" });
  value("base.published.median_diff", median(distances), {
    unit: "index",
    label: "Median distance of the refit from the published index",
  });
  value("base.published.max_diff", Math.abs(farthest.difference), {
    unit: "index",
    label: "Largest distance of the refit from the published index",
  });
  value("base.published.max_diff.model", farthest.model, { label: "The model farthest from its published index" });
  table("base.published", rows, { cellLevel: true });
}
