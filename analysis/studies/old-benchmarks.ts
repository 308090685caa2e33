import {
  compareText,
  defineStudy,
  type Fit,
  fitsOf,
  indexOf,
  indexScale,
  logistic,
  type Panel,
  parameters,
  type Row,
  range,
  type StudyContext,
  unitOf,
} from "eci-report/study";
import { evenGrid } from "./curves/smoother.ts";

const SHOWN = 3;
const CURVE_POINTS = 40;

export default defineStudy({
  id: "old-benchmarks",
  title: "Who took the old benchmarks, and how they scored",
  prefixes: ["ceiling.old"],
  uses: ["facts"],
  run(context) {
    const { panel, base } = fitsOf(context);
    const listed = context.facts.oldBenchmarks;
    const all = presentOrOldest(panel, listed?.all);
    const shown = presentOrOldest(panel, listed?.shown);
    recordTakers(context, base, all);
    context.value("ceiling.old.shown", shown, { label: "The old benchmarks in the figure" });
    context.value("ceiling.old.shown.max_eci", highestTaker(base, shown), {
      unit: "index",
      label: "Highest index among models that took any of those in the figure",
    });
    const rows = shown.flatMap((benchmark) => scoresAndCurve(base, benchmark));
    context.table("ceiling.old.scores", rows, { cellLevel: true });
  },
});

function presentOrOldest({ benchmarks, benchmarkYears }: Panel, listed: readonly string[] = []): string[] {
  const present = listed.filter((name) => benchmarks.includes(name));
  if (present.length > 0) return present;
  const byAge = range(benchmarks.length).sort((a, b) => benchmarkYears[a] - benchmarkYears[b]);
  return byAge.slice(0, SHOWN).map((j) => benchmarks[j]);
}

function highestTaker(base: Fit, benchmarks: string[]): number {
  const { cells, models } = base.design.panel;
  const takers = new Set(cells.filter(({ benchmark }) => benchmarks.includes(benchmark)).map(({ model }) => model));
  return Math.max(...indexOf(base).filter((_, model) => takers.has(models[model])));
}

function recordTakers({ value }: StudyContext, base: Fit, old: string[]): void {
  const { panel } = base.design;
  const cells = panel.cells.filter(({ benchmark }) => old.includes(benchmark));
  const highest = highestTaker(base, old);
  const dates = cells.map(({ modelDate }) => modelDate).sort(compareText);
  value("ceiling.old.benchmarks", old, { label: "The old benchmarks examined" });
  value("ceiling.old.max_eci", highest, { unit: "index", label: "Highest index among models that took any of them" });
  value("ceiling.old.last_date", dates[dates.length - 1], { label: "Release of the newest model that took any" });
  for (const year of new Set(panel.cells.map(({ modelDate }) => modelDate.slice(0, 4)))) {
    const later = new Set(cells.filter(({ modelDate }) => modelDate.slice(0, 4) > year).map(({ model }) => model));
    value(`ceiling.old.models_after_${year}`, later.size, {
      unit: "count",
      label: `Models released after ${year} that took any of them`,
    });
  }
}

function scoresAndCurve(base: Fit, benchmark: string): Row[] {
  const { panel } = base.design;
  const [indices, j] = [indexOf(base), panel.benchmarks.indexOf(benchmark)];
  const cells = range(panel.size)
    .filter((cell) => panel.benchmark[cell] === j)
    .map((cell) => {
      const { model, modelDate: date, score } = panel.cells[cell];
      return { benchmark, kind: "Score", model, date, index: indices[panel.model[cell]], score };
    });
  const difficulty = indexScale(base)(parameters(base, "difficulty")[j]);
  const slope = parameters(base, "slope")[j] / unitOf(base);
  const taken = cells.map(({ index }) => index);
  const curve = evenGrid(Math.min(...taken), Math.max(...taken), CURVE_POINTS).map((index) => ({
    ...{ benchmark, kind: "Fitted curve", model: null, date: null },
    ...{ index, score: logistic(slope * (index - difficulty)) },
  }));
  return [...cells, ...curve];
}
