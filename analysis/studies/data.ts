import {
  type Coverage,
  cellsByModel,
  compareText,
  coverageOf,
  criticalZ,
  defineStudy,
  fitsOf,
  isUnavailable,
  median,
  mergedLabs,
  type Panel,
  postCells,
  type Row,
  requireData,
  SCORE_CLIP,
  type StudyContext,
  standardDeviation,
  sum,
  Unavailable,
} from "eci-report/study";

const SPAN_KEYS = ["first_date", "last_date"];
const TIMING_KEYS = ["pre", "post", "pre_pct", "same_day", "negative_gap_pct", "gap_spread", "timing"];

export default defineStudy({
  id: "data",
  title: "The cells, and what was left out",
  prefixes: ["data"],
  uses: ["facts", "origin"],
  requires: [],
  async run(context) {
    const { panel } = fitsOf(context);
    recordShape(context, panel);
    recordCoverage(context);
    recordIf(context, "modelDates", SPAN_KEYS, () => recordSpan(context, panel));
    recordIf(context, "dates", TIMING_KEYS, () => recordTiming(context, panel));
    recordDropped(context);
    await context.part("data.since", () => recordTurnover(context, panel));
    context.value("data.focus", context.settings.focus, { label: "The lab under test" });
    context.value("data.critical_z", criticalZ(context.settings), {
      unit: "z",
      label: "The z at which an estimate counts as clear",
    });
    context.value("data.clip.low", SCORE_CLIP[0], { label: "Lower clip on scores" });
    context.value("data.clip.high", SCORE_CLIP[1], { label: "Upper clip on scores" });
  },
});

/** Like `context.part`, for keys that share no prefix of their own. */
function recordIf(context: StudyContext, needed: keyof Coverage, keys: string[], record: () => void): void {
  try {
    requireData(context, needed);
    record();
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    for (const key of keys) context.unavailable(`data.${key}`, error.message);
  }
}

function recordCoverage({ snapshot, settings, value }: StudyContext): void {
  const has = coverageOf(snapshot.cells, settings);
  value("data.has_model_dates", has.modelDates, { label: "Whether the models have release dates" });
  value("data.has_benchmark_dates", has.benchmarkDates, { label: "Whether the benchmarks have release dates" });
  value("data.has_dates", has.dates, { label: "Whether both the models and the benchmarks have release dates" });
  value("data.has_labs", has.labs, { label: "Whether the data name the models' labs" });
  value("data.has_anchors", !settings.scale.arbitrary, { label: "Whether the index's two anchors were set" });
  value("data.has_published", snapshot.published.length > 0, { label: "Whether the data come with a published index" });
}

function recordTurnover({ facts: { reference }, origin, value }: StudyContext, { benchmarks }: Panel): void {
  const before = reference?.benchmarks;
  if (!before || (origin?.date ?? "") <= reference.snapshot) {
    throw new Unavailable("These data are not a later snapshot of those that an earlier analysis used.");
  }
  const [left, joined] = [
    before.filter((name) => !benchmarks.includes(name)),
    benchmarks.filter((name) => !before.includes(name)),
  ];
  value("data.since.date", reference.snapshot, { label: "The snapshot that the original analysed" });
  value("data.since.left", left, { label: "Benchmarks that have left the data since the original's snapshot" });
  value("data.since.joined", joined, { label: "Benchmarks that have joined the data since the original's snapshot" });
}

function recordShape({ value, settings }: StudyContext, panel: Panel): void {
  const { size, models, benchmarks } = panel;
  value("data.cells", size, { unit: "count", label: "Cells: pairs of a model and a benchmark with a score" });
  value("data.models", models.length, { unit: "count", label: "Models" });
  value("data.benchmarks", benchmarks.length, { unit: "count", label: "Benchmarks" });
  const labs = coverageOf(panel.cells, settings).labs ? new Set(mergedLabs(panel)).size : 0;
  value("data.labs", labs, { unit: "count", label: "Labs, after merges" });
  value("data.fill_pct", (100 * size) / (models.length * benchmarks.length), {
    unit: "percent",
    label: "Share of all pairs of a model and a benchmark that have a score",
  });

  const perBenchmark = benchmarks.map(() => 0);
  for (const benchmark of panel.benchmark) perBenchmark[benchmark]++;
  const tallies = [
    { key: "per_model", what: "benchmarks a model", counts: cellsByModel(panel).map((cells) => cells.length) },
    { key: "per_benchmark", what: "models a benchmark", counts: perBenchmark },
  ];
  for (const { key, what, counts } of tallies) {
    value(`data.${key}.min`, Math.min(...counts), { unit: "count", label: `Fewest ${what}` });
    value(`data.${key}.median`, median(counts), { unit: "count", label: `Median number of ${what}` });
    value(`data.${key}.max`, Math.max(...counts), { unit: "count", label: `Most ${what}` });
  }
}

function recordSpan({ value }: StudyContext, panel: Panel): void {
  const dates = panel.cells.map(({ modelDate }) => modelDate).sort(compareText);
  value("data.first_date", dates[0], { label: "Release of the oldest model" });
  value("data.last_date", dates[dates.length - 1], { label: "Release of the newest model" });
}

function recordTiming({ value, table }: StudyContext, panel: Panel): void {
  const pre = panel.size - sum(postCells(panel));
  const sameDay = panel.gap.filter((gap) => gap === 0).length;
  value("data.pre", pre, { unit: "count", label: "Pre cells: the model came out no later than the benchmark" });
  value("data.post", panel.size - pre, { unit: "count", label: "Post cells: the model came out after the benchmark" });
  value("data.pre_pct", (100 * pre) / panel.size, { unit: "percent", label: "Share of cells that are pre" });
  value("data.same_day", sameDay, { unit: "count", label: "Cells whose model and benchmark came out on one day" });
  value("data.negative_gap_pct", (100 * (pre - sameDay)) / panel.size, {
    unit: "percent",
    label: "Share of cells with a gap below zero",
  });

  const gaps = cellsByModel(panel).map((cells) => cells.map((cell) => panel.gap[cell]));
  value("data.gap_spread.median", median(gaps.map((own) => (own.length > 1 ? standardDeviation(own) : 0))), {
    unit: "years",
    label: "Median over models of the standard deviation of a model's gaps",
  });
  table("data.timing", tallyByQuarter(panel));
}

/** The cells counted by side and by the middle of the quarters in which their model and benchmark came out. */
function tallyByQuarter(panel: Panel): Row[] {
  const middle = (date: string): string =>
    `${date.slice(0, 4)}-${["02", "05", "08", "11"][Math.floor((Number(date.slice(5, 7)) - 1) / 3)]}-15`;
  const counts = new Map<string, number>();
  for (const [cell, { modelDate, benchmarkDate }] of panel.cells.entries()) {
    const bin = [middle(benchmarkDate), middle(modelDate), panel.gap[cell] > 0 ? "Post" : "Pre"].join(" ");
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  return [...counts]
    .sort(([a], [b]) => compareText(a, b))
    .map(([bin, cells]) => {
      const [benchmark_date, model_date, side] = bin.split(" ");
      return { benchmark_date, model_date, side, cells };
    });
}

function recordDropped({ snapshot, value, table }: StudyContext): void {
  const { rowsRead, dropped, hasRawRows } = snapshot;
  value("data.has_raw_rows", hasRawRows, { label: "Whether the input has the results behind each cell" });
  value("data.rows", rowsRead, { unit: "count", label: "Rows read" });
  value("data.dropped", sum(dropped.map(({ rows }) => rows)), { unit: "count", label: "Rows left out" });
  for (const { reason, description, rows } of dropped) {
    value(`data.dropped.${reason}`, rows, { unit: "count", label: `Rows left out: ${description}` });
  }
  table("data.dropped", dropped);
}
