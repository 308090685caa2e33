import { defineFigure, lines, plot, rule } from "eci-report/figure";

const MOST_LABS = 4;
/** Far from release, the curves rest on a few old benchmarks. */
const SHOWN_GAPS = [-1.5, 3];

export default defineFigure({
  table: "resid.years",
  // The table lists the largest labs first.
  rows: (rows, { focus }) => {
    const ordered = rows.toSorted((a, b) => Number(b.lab === focus) - Number(a.lab === focus));
    const shown = [...new Set(ordered.map(({ lab }) => lab))].slice(0, MOST_LABS);
    return ordered.filter(({ lab }) => shown.includes(lab));
  },
  title: ({ focus, has, print }) =>
    has("resid.peak")
      ? `The residuals of ${focus}’s ${print("resid.peak.year")} models are highest at a gap of ${print("resid.peak.gap", "1")} years`
      : `${focus} has too few cells in any one year for a curve of its own`,
  subtitle: "Smoothed residuals by lab and the models’ year, with bands of two standard errors",
  alt: ({ focus, has, print }) =>
    `One panel a lab, with a smoothed curve of residuals against the gap for each year.${has("resid.peak") ? ` The newest of ${focus} peaks at ${print("resid.peak")} percentage points.` : ""}`,
  columns: {
    lab: "Lab",
    year: { label: "Models’ year", format: "plain" },
    gap: "Gap: years from the benchmark’s release to the model’s",
    residual: "Residual (percentage points of score)",
    low: "Lower end of the band",
    high: "Upper end of the band",
  },
  chart: (c) => {
    const gaps = c.rows.map(({ gap }) => Number(gap));
    const peak = c.has("resid.peak") ? c.number("resid.peak.gap") : 0;
    const from = Math.max(Math.min(...gaps), Math.min(SHOWN_GAPS[0], peak));
    const to = Math.min(Math.max(...gaps), Math.max(SHOWN_GAPS[1], peak));
    const reach = Math.max(2 * c.number("resid.sd"), c.has("resid.peak") ? Math.abs(c.number("resid.peak")) : 0);
    return plot(c, {
      x: { column: "gap", domain: [from, to] },
      y: { column: "residual", domain: [-reach, reach] },
      panels: { by: "lab", columns: 2 },
      height: c.narrow ? 130 : 170,
      layers: [rule({ y: 0 }), rule({ x: 0 }), lines({ shade: "year", low: "low", high: "high" })],
    });
  },
});
