import { defineFigure, lines, plot, rule, span } from "eci-report/figure";

export default defineFigure({
  table: "spline.curve",
  title: ({ number }) =>
    Math.abs(number("spline.f.minus1")) >= 0.5
      ? "The fitted curve is at work before release, when exposure is impossible"
      : "The fitted curve moves less in the year before release than in the year after",
  subtitle: "The curve f, pinned to zero at release and to one a year later",
  alt: ({ print }) =>
    `The fitted curve against the gap. It is ${print("spline.f.minus1")} a year before release, zero at release and one a year after.`,
  columns: { gap: "Gap: years from the benchmark’s release to the model’s", curve: "The curve f" },
  chart: (c) =>
    plot(c, {
      x: "gap",
      y: "curve",
      height: 220,
      layers: [
        span({ x: [Math.min(Number(c.rows[0].gap), 0), 0] }),
        rule({ y: 0 }),
        rule({ x: 0, label: "Release" }),
        lines({ color: c.theme.ink }),
      ],
    }),
});
