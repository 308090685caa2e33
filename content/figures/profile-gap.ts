import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "profile.gap",
  title: ({ focus, holds, print }) =>
    holds("clear(profile.gap.p)")
      ? `${focus} is furthest above the other labs at a gap of ${print("profile.peak_gap", "1")} years`
      : `At no gap is ${focus} far enough above the other labs to rule out noise`,
  subtitle: "Smoothed residuals of the base fit, with 95% bands from resampling models",
  alt: ({ focus, print, unit }) =>
    `Two smoothed curves of the residual against the gap. ${focus}’s is furthest above the other labs’ at ${print("profile.peak_gap")} years, by ${print("profile.peak_lead", "pm")} ${unit} points.`,
  columns: ({ unit }) => ({
    lab: "Lab",
    gap: "Years from the benchmark’s release to the model’s",
    residual: `Residual (${unit} points)`,
    se: "Standard error",
  }),
  chart: (c) =>
    plot(c, {
      x: "gap",
      y: "residual",
      layers: [
        rule({ y: 0 }),
        rule({ x: 0, label: "Release" }),
        lines({ series: "lab", se: "se", colors: { "Other labs": c.theme.other } }),
      ],
    }),
});
