import { defineFigure, lines, plot, rule } from "eci-report/figure";

const POOLED = "All labs";

export default defineFigure({
  table: "resid.curves",
  rows: (rows, { focus }) => rows.filter(({ lab }) => lab === POOLED || lab === focus),
  title: ({ focus, holds, number }) => {
    const pooled = `Pooled residuals are ${number("resid.pooled.max_abs") < number("resid.sd") / 3 ? "nearly" : "not"} flat`;
    if (!holds("has(resid.focus) && !thin && clear(resid.focus)")) return `${pooled} over the gap`;
    return `${pooled}; those of ${focus} are ${number("resid.focus") > 0 ? "higher" : "lower"} after release`;
  },
  subtitle: "Residuals of the base model, smoothed against the gap, with bands of two standard errors",
  alt: ({ print }) =>
    `Smoothed residuals against the gap. The curve of all labs is never more than ${print("resid.pooled.max_abs")} percentage points from zero.`,
  columns: {
    lab: "Lab",
    gap: "Gap: years from the benchmark’s release to the model’s",
    residual: "Residual (percentage points of score)",
    low: "Lower end of the band",
    high: "Upper end of the band",
  },
  chart: (c) =>
    plot(c, {
      x: "gap",
      y: "residual",
      height: 240,
      layers: [
        rule({ y: 0 }),
        rule({ x: 0, label: "Release" }),
        lines({ series: "lab", low: "low", high: "high", colors: { [POOLED]: c.theme.ink } }),
      ],
    }),
});
