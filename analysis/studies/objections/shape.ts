import {
  defineStudy,
  defineTask,
  type Estimate,
  mean,
  median,
  type Row,
  resampleCounts,
  type Simulated,
  type StudyContext,
  simulatedP,
  standardDeviation,
  Unavailable,
} from "eci-report/study";
import {
  type Axis,
  highest,
  type IndexResidual,
  indexResiduals,
  profileCurve,
  profileGrid,
  profileLead,
} from "../curves/residual-profile.ts";
import { headlineOf } from "../steps/headline.ts";
import { middleYear } from "../variants/lab-terms.ts";

const OTHERS = "Other labs";
/** Where the periods of benchmark dates end, in years from the middle year. */
const PERIOD_ENDS = [-1, 0.5, 1.5];
/** A wide smoother pulls a lopsided peak towards its gentler side, so the peak is also found with this span. */
const NARROW_SPAN = 0.2;

/** The focus lab's curve and the others', from a resample of the models. The residuals stay those of the base fit. */
const resampleCurves = defineTask("resample-curves", (inputs, axis: Axis) => {
  const { base, panel } = headlineOf(inputs);
  const cells = indexResiduals(base).sort((a, b) => a[axis] - b[axis]);
  const grid = profileGrid(cells, axis);
  return (replicate: number) => {
    const copies = resampleCounts(inputs.random("models", replicate), panel.modelKeys);
    const drawn: IndexResidual[] = [];
    for (const cell of cells) for (let copy = 0; copy < copies[cell.model]; copy++) drawn.push(cell);
    return [true, false].map((isFocus) => profileCurve(drawn, isFocus, axis, grid));
  };
});

/** Where the focus lab is furthest above the others, and by how much. */
interface Peak {
  at: number;
  lead: Estimate;
}

/**
 * The chance that noise lifts the focus lab's curve, anywhere along it, as many errors above the others' as it is seen
 * to be. The resamples, centred on the observed lead, stand in for the noise.
 */
function chanceOfLead(lead: number[], resampled: number[][], ses: number[]): Simulated {
  const largestZ = (curve: number[]): number => Math.max(...curve.map((y, point) => y / ses[point]));
  const noise = resampled.map((curve) => largestZ(curve.map((y, point) => y - lead[point])));
  return simulatedP(noise.filter((z) => z >= largestZ(lead)).length, noise.length);
}

async function recordCurves(context: StudyContext, cells: IndexResidual[], axis: Axis): Promise<Peak> {
  const grid = profileGrid(cells, axis);
  const curves = [true, false].map((isFocus) => profileCurve(cells, isFocus, axis, grid));
  const draws = await context.replicate(axis, resampleCurves, axis, context.replicates.bands);
  if (draws.length < 2) throw new Unavailable("The focus lab has too few models to put a band around its curve.");
  const rows = [context.settings.focus, OTHERS].flatMap((lab, group) =>
    grid.map((at, point) => {
      const se = standardDeviation(draws.map((draw) => draw[group][point]));
      return { lab, [axis]: at, residual: curves[group][point], se };
    }),
  );
  context.table(`profile.${axis}`, rows);
  const lead = profileLead(cells, axis, grid);
  const peak = highest(lead);
  const resampled = draws.map(([own, others]) => own.map((y, point) => y - others[point]));
  const ses = grid.map((_, point) => standardDeviation(resampled.map((curve) => curve[point])));
  context.value(`profile.${axis}.p`, chanceOfLead(lead, resampled, ses), {
    unit: "p",
    label: `The chance that noise puts the focus lab as far above the others at some ${axis}`,
  });
  return { at: grid[peak], lead: { value: lead[peak], se: ses[peak] } };
}

function recordPeaks(context: StudyContext, cells: IndexResidual[], gap: Peak, year: Peak): void {
  const grid = profileGrid(cells, "gap");
  const narrow = grid[highest(profileLead(cells, "gap", grid, NARROW_SPAN))];
  const where = "the focus lab's residuals are furthest above the other labs'";
  const label = `The gap at which ${where}`;
  context.value("profile.peak_gap", gap.at, { unit: "years", label });
  context.value("profile.peak_gap.rounded", Math.round(gap.at) + 0, { label: `${label}, in whole years` });
  context.value("profile.peak_gap.narrow", narrow, { unit: "years", label: `${label}, under a narrower smoother` });
  context.value("profile.peak_lead", gap.lead, { unit: "index", label: "The focus lab's lead at that gap" });
  context.value("profile.peak_year", Math.floor(year.at), { label: `The year of the benchmarks on which ${where}` });
  context.value("profile.peak_year.lead", year.lead, { unit: "index", label: "The focus lab's lead at that date" });
}

/** Mean, median and count of the residuals, by side and by the period of the benchmark's release. */
function summarise(cells: IndexResidual[], middle: number): Row[] {
  const ends = [-Infinity, ...PERIOD_ENDS.map((offset) => middle + offset), Infinity];
  const said = (year: number): string => `${year % 1 ? "Jul" : "Jan"} ${Math.floor(year)}`;
  const periods = ends.slice(1).map((to, index) => {
    const from = ends[index];
    const period =
      index === 0 ? `Up to ${said(to)}` : to === Infinity ? `After ${said(from)}` : `${said(from)} to ${said(to)}`;
    return { period, holds: (year: number): boolean => year > from && year <= to };
  });
  const columns = (name: string, group: IndexResidual[]): Row => {
    const residuals = group.map(({ residual }) => residual);
    return {
      [`${name}_mean`]: group.length > 0 ? mean(residuals) : null,
      [`${name}_median`]: group.length > 0 ? median(residuals) : null,
      [`${name}_cells`]: group.length,
    };
  };
  return ["Pre cells", "Post cells"].flatMap((side, isPost) =>
    [{ period: "All benchmarks", holds: (): boolean => true }, ...periods].flatMap(({ period, holds }) => {
      const here = cells.filter(({ gap, year }) => Number(gap > 0) === isPost && holds(year));
      if (here.length === 0) return [];
      const [own, others] = [true, false].map((isFocus) => here.filter((cell) => cell.isFocus === isFocus));
      const clipped = here.filter(({ isClipped }) => isClipped).length;
      return { side, period, ...columns("focus", own), ...columns("others", others), clipped };
    }),
  );
}

export default defineStudy({
  id: "shape",
  title: "Objection 10: the shape of the residuals",
  prefixes: ["profile"],
  replicates: { bands: 300 },
  tasks: [resampleCurves],
  async run(context) {
    const { base, panel } = headlineOf(context);
    const cells = indexResiduals(base);
    recordPeaks(context, cells, await recordCurves(context, cells, "gap"), await recordCurves(context, cells, "year"));
    context.table("profile.summary", summarise(cells, middleYear(panel)));
    context.value("profile.clipped", cells.filter(({ isClipped }) => isClipped).length, {
      unit: "count",
      label: "Cells whose score or fitted score is at the clip",
    });
  },
});
