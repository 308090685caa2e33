import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "bend.profiles",
  // The wild bootstrap's profile lies on top of the parametric one.
  rows: (rows) => rows.filter(({ data }) => !String(data).includes("wild")),
  title: ({ holds, number, print }) => {
    const kink = number("bend.kink.best");
    if (holds("!clear(sqrt(max(bend.kink.t.best, 0)))")) return "Wherever it starts, a bend adds little to the fit";
    if (kink === 0) return "The bend fits best when it starts at the benchmark’s release";
    const years = Math.abs(kink) === 1 ? "a year" : `${print("bend.kink.best", "abs")} years`;
    return `The bend fits best when it starts ${years} ${kink < 0 ? "before" : "after"} the benchmark’s release`;
  },
  subtitle: "The gain in fit at each kink: observed, and the median and middle 90% of simulations",
  alt: ({ print }) =>
    `Lines of T against the kink. The observed profile peaks at ${print("bend.kink.best")} years, at ${print("bend.kink.t.best")}; at release it is ${print("bend.kink.t.zero")}.`,
  columns: {
    data: "Data",
    kink: "Kink (years after the benchmark’s release)",
    t: "Gain in fit, T",
    low: "5th percentile",
    high: "95th percentile",
    peak_pct: { label: "Simulations that peak here (%)", format: "1" },
  },
  chart: (c) =>
    plot(c, {
      x: "kink",
      y: { column: "t", zero: true },
      layers: [
        rule({ x: 0, label: "Release" }),
        lines({
          ...{ series: "data", low: "low", high: "high", dots: true },
          colors: { Observed: c.theme.ink, "No bend": c.theme.other },
        }),
      ],
    }),
});
