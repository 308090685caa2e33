import { type Figure, forest, labels, logisticCurve, plot, points, type Row } from "../figure/index.ts";
import { rowOf } from "./rows.ts";
import { standingOfLab } from "./standing.ts";

/** A report draws scores of these, and a PNG would take longer than all the rest of its page. */
const downloads: Figure["downloads"] = ["csv", "svg"];

const MOST_NAMED = 8;

/** The ablest model and those farthest from the curve. A name that would cover a dot is left out. */
function toName(rows: Row[]): Row[string][] {
  const by = (size: (row: Row) => number): Row[] => rows.toSorted((a, b) => size(b) - size(a));
  const [ablest] = by(({ index }) => Number(index));
  return [ablest, ...by(({ difference }) => Math.abs(Number(difference))).slice(0, MOST_NAMED)].map(
    ({ model }) => model,
  );
}

/** Its parameter is a benchmark. */
export const benchmarkCurve: Figure = {
  table: "things.cells",
  downloads,
  rows: (rows, { parameter }) =>
    rows.filter(({ benchmark }) => benchmark === parameter).sort((a, b) => Number(b.index) - Number(a.index)),
  title: ({ parameter }) => `Scores on ${parameter}, against each model’s index`,
  subtitle: ({ rows }) =>
    `Scores after any rescaling, with the curve that predicts them from the index${rows[0].side ? ". A score is post if the model came out after the benchmark" : ""}`,
  caveat: "A score above or below the curve is no finding about a model or its lab.",
  alt: ({ parameter }) =>
    `Scatter plot of each model’s score on ${parameter} against its index, with the fitted curve.`,
  columns: ({ rows, unit }) => ({
    model: "Model",
    ...(rows.some(({ lab }) => lab) && { lab: "Lab" }),
    ...(rows[0].side !== null && { side: "Pre or post" }),
    index: { label: `Index (${unit} points)`, format: "1" },
    score: { label: "Score", format: "1", unit: "share" },
    predicted: { label: "Predicted", format: "1", unit: "share" },
    difference: { label: "Difference (percentage points)", format: "signed 1" },
  }),
  chart: (c) => {
    const { difficulty, rate } = rowOf(c.results, "things.benchmarks", "benchmark", c.parameter)?.row ?? {};
    const colors = { post: c.theme.series[0], pre: c.theme.series[1] };
    return plot(c, {
      x: "index",
      y: { column: "score", format: ".0%", zero: true },
      layers: [
        logisticCurve({ middle: Number(difficulty), rate: Number(rate) }),
        points("side" in c.rows[0] ? { series: "side", colors } : {}),
        ...(c.narrow ? [] : [labels({ text: "model", where: { model: toName(c.rows) } })]),
      ],
    });
  },
};

/** Its parameter is a lab. */
export const labRungs: Figure = {
  table: "things.rungs",
  downloads,
  rows: (rows, { parameter }) => rows.filter(({ lab }) => lab === parameter),
  title: ({ parameter }) => `The step of ${parameter} on each rung`,
  subtitle: "With 95% intervals, which take this lab alone and do not allow for a search among labs",
  caveat: ({ results, parameter }) => standingOfLab(results, parameter).join(" "),
  alt: ({ parameter }) => `Forest plot of the step of ${parameter}, and of its lead over other labs, on each rung.`,
  columns: ({ unit }) => ({
    lab: "Lab",
    rung: "Rung",
    step: { label: `Step (${unit} points)`, format: "signed 2" },
    step_se: { label: "Standard error of the step", format: "2" },
    lead: { label: `Lead over other labs (${unit} points)`, format: "signed 2" },
    lead_se: { label: "Standard error of the lead", format: "2" },
  }),
  chart: (c) =>
    forest(c, {
      label: "rung",
      estimates: [
        { name: "Its step", value: "step", se: "step_se" },
        { name: "Its lead over other labs", value: "lead", se: "lead_se" },
      ],
      rowHeight: 36,
      x: { title: `Gain on benchmarks older than the model (${c.unit} points)` },
    }),
};
