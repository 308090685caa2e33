import {
  baseModel,
  compareText,
  criticalZ,
  type Draws,
  defineStudy,
  defineTask,
  type Estimate,
  fit,
  fitsOf,
  type Grouping,
  mean,
  mergedLabs,
  type Panel,
  type Row,
  range,
  resampleCounts,
  residuals,
  type StudyContext,
  standardDeviation,
  Unavailable,
} from "eci-report/study";
import { evenGrid, smooth } from "./curves/smoother.ts";
import { commonestFocusName } from "./steps/focus-name.ts";
import { labKeys } from "./steps/lab-steps.ts";

const MIN_CELLS = { lab: 40, year: 10 };
const MIN_BAND_MODELS = 4;
/** Peaks are sought on a fine grid; curves are drawn on a coarser one. */
const POINTS = { fine: 120, drawn: 40 };
const ALL = { labs: "All labs", years: "All years" };

/** The residuals of some cells, in percentage points, to be smoothed against the gap. */
interface Series {
  lab: string;
  year: string;
  gaps: number[];
  errors: number[];
  /** The keys of its models, and each cell's position among them. */
  modelKeys: number[];
  models: number[];
}

const resample = defineTask("resample", ({ random }, all: Series[]) => (replicate: number): number[][] => {
  return all.map((series) => smoothResample(series, random(series.lab, series.year, replicate)));
});

export default defineStudy({
  id: "residuals",
  title: "Rung 0: the base model's residuals against the gap",
  prefixes: ["resid"],
  replicates: { bands: 300 },
  tasks: [resample],
  async run(context) {
    const { panel } = fitsOf(context);
    const errors = residuals(fit(baseModel(panel))).map((error) => 100 * error);
    context.value("resid.sd", standardDeviation(errors), { unit: "score", label: "SD of the base model's residuals" });
    recordShifts(context, panel, errors);

    const all = listSeries(panel, errors, mergedLabs(panel));
    context.value("resid.pooled.max_abs", Math.max(...curveOf(all[0], POINTS.fine).map(({ at }) => Math.abs(at))), {
      unit: "score",
      label: "Largest distance from zero of the smoothed residual of all cells",
    });
    const { focus } = context.settings;
    await context.part("resid.peak", () => recordPeak(context, "resid.peak", all, focus));
    await context.part("resid.name", () => recordCommonestName(context, panel, errors));
    const resamples = await context.replicate("bands", resample, all, context.replicates.bands);
    const rows = all.flatMap((series, index) =>
      withBand(
        series,
        resamples.map((curves) => curves[index]),
      ),
    );
    context.table(
      "resid.curves",
      rows.filter(({ year }) => year === ALL.years).map(({ year: _, ...row }) => row),
    );
    context.table(
      "resid.years",
      rows.filter(({ year }) => year !== ALL.years).map((row) => ({ ...row, year: Number(row.year) })),
    );
  },
});

/** Each group's mean residual on post cells minus that on pre cells, as if the cells were independent. */
function shiftsOf(panel: Panel, errors: Float64Array, labs: Grouping): Map<string, Estimate> {
  const shifts = new Map<string, Estimate>();
  for (const lab of [...new Set(labs)].sort(compareText)) {
    const [post, pre] = [true, false].map((side) =>
      errors.filter((_, cell) => labs[panel.model[cell]] === lab && panel.gap[cell] > 0 === side),
    );
    if (post.length < 2 || pre.length < 2) continue;
    const se = Math.hypot(...[post, pre].map((side) => standardDeviation(side) / Math.sqrt(side.length)));
    shifts.set(lab, { value: mean(post) - mean(pre), se });
  }
  return shifts;
}

function recordShifts({ value, table, unavailable, settings }: StudyContext, panel: Panel, errors: Float64Array): void {
  const [shifts, keyOf] = [shiftsOf(panel, errors, mergedLabs(panel)), labKeys(panel)];
  const details = (lab: string) => ({ unit: "score", label: `Mean residual of ${lab}, post minus pre` }) as const;
  for (const [lab, shift] of shifts) value(`resid.lab.${keyOf(lab)}`, shift, details(lab));
  table(
    "resid.labs",
    [...shifts].map(([lab, shift]) => ({ lab, shift: shift.value, se: shift.se })),
  );
  const others = [...shifts].filter(([lab]) => lab !== settings.focus);
  for (const [key, sign] of [["above", 1] as const, ["below", -1] as const]) {
    const clear = others
      .filter(([, shift]) => sign * shift.value >= criticalZ(settings) * shift.se)
      .map(([lab]) => lab);
    value(`resid.others.${key}`, clear, { label: `Other labs whose post residuals are clearly ${key} their pre ones` });
  }
  const focus = shifts.get(settings.focus);
  if (focus) value("resid.focus", focus, details(settings.focus));
  else unavailable("resid.focus", `${settings.focus} has too few cells on one side of the benchmarks' releases.`);
}

/** All cells first, then each large lab, largest first, as a whole and by year. */
function listSeries(panel: Panel, errors: Float64Array, labs: Grouping): Series[] {
  const seriesOf = (lab: string, year: string, cells: number[]): Series => {
    const models = [...new Set(cells.map((cell) => panel.model[cell]))];
    const positions = new Map(models.map((model, position) => [model, position]));
    const sorted = cells.toSorted((a, b) => panel.gap[a] - panel.gap[b]);
    return {
      ...{ lab, year, gaps: sorted.map((cell) => panel.gap[cell]), errors: sorted.map((cell) => errors[cell]) },
      modelKeys: models.map((model) => panel.modelKeys[model]),
      models: sorted.map((cell) => positions.get(panel.model[cell]) as number),
    };
  };
  const yearOf = (cell: number): string => panel.cells[cell].modelDate.slice(0, 4);
  const byLab = [...new Set(labs)]
    .map((lab) => ({ lab, cells: range(panel.size).filter((cell) => labs[panel.model[cell]] === lab) }))
    .filter(({ cells }) => cells.length >= MIN_CELLS.lab)
    .sort((a, b) => b.cells.length - a.cells.length || compareText(a.lab, b.lab))
    .flatMap(({ lab, cells }) => {
      const years = [...new Set(cells.map(yearOf))].sort(compareText).map((year) => {
        const own = cells.filter((cell) => yearOf(cell) === year);
        return seriesOf(lab, year, own);
      });
      return [seriesOf(lab, ALL.years, cells), ...years.filter(({ gaps }) => gaps.length >= MIN_CELLS.year)];
    });
  return [seriesOf(ALL.labs, ALL.years, range(panel.size)), ...byLab];
}

function fractionOf({ year, gaps: { length } }: Series): number {
  if (year === ALL.years) return length < MIN_CELLS.lab ? 1 : 0.5;
  return Math.max(0.4, Math.min(1, 20 / length));
}

function gridOf({ gaps }: Series, points: number): number[] {
  return evenGrid(gaps[0], gaps[gaps.length - 1], points);
}

function curveOf(series: Series, points: number): { gap: number; at: number }[] {
  const grid = gridOf(series, points);
  return smooth(series.gaps, series.errors, fractionOf(series), grid).map((at, i) => ({ gap: grid[i], at }));
}

/** The curve of a resample of the models, with NaN beyond the resample's own gaps. */
function smoothResample(series: Series, random: Draws): number[] {
  const copies = resampleCounts(random, series.modelKeys);
  const [gaps, errors]: number[][] = [[], []];
  for (let cell = 0; cell < series.gaps.length; cell++) {
    for (let copy = 0; copy < copies[series.models[cell]]; copy++) {
      gaps.push(series.gaps[cell]);
      errors.push(series.errors[cell]);
    }
  }
  const grid = gridOf(series, POINTS.drawn);
  const covered = (gap: number): boolean => gap >= gaps[0] && gap <= gaps[gaps.length - 1];
  return smooth(gaps, errors, fractionOf(series), grid).map((at, i) => (covered(grid[i]) ? at : Number.NaN));
}

function withBand(series: Series, resamples: number[][]): Row[] {
  const { lab, year, modelKeys } = series;
  return curveOf(series, POINTS.drawn).map(({ gap, at }, point) => {
    const draws = resamples.map((curve) => curve[point]).filter(Number.isFinite);
    const banded = modelKeys.length >= MIN_BAND_MODELS && draws.length >= Math.max(2, resamples.length / 2);
    const margin = 2 * standardDeviation(draws);
    return { lab, year, gap, residual: at, low: banded ? at - margin : null, high: banded ? at + margin : null };
  });
}

function recordPeak({ value }: StudyContext, key: string, all: Series[], name: string): void {
  const newest = all.findLast(({ lab, year }) => lab === name && year !== ALL.years);
  if (!newest) throw new Unavailable(`${name} has too few cells in any one year for a smoothed curve.`);
  const peak = curveOf(newest, POINTS.fine).reduce((best, point) => (point.at > best.at ? point : best));
  const words = `smoothed residual of ${name}'s models of ${newest.year}`;
  value(key, peak.at, { unit: "score", label: `Highest ${words}` });
  value(`${key}.gap`, peak.gap, { unit: "years", label: `Gap at the highest ${words}` });
  value(`${key}.year`, newest.year, { label: `The last year in which ${name} has a smoothed curve` });
}

/** The focus lab's figures without merging its names. */
function recordCommonestName(context: StudyContext, panel: Panel, errors: Float64Array): void {
  const name = commonestFocusName(panel);
  const shift = shiftsOf(panel, errors, panel.labs).get(name);
  if (!shift) throw new Unavailable(`${name} has too few cells on one side of the benchmarks' releases.`);
  context.value("resid.name", name, { label: `The name in the data with most cells of ${context.settings.focus}` });
  context.value("resid.name.shift", shift, { unit: "score", label: `Mean residual of ${name}, post minus pre` });
  recordPeak(context, "resid.name.peak", listSeries(panel, errors, panel.labs), name);
}
