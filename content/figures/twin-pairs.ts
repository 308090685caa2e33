import { defineFigure, diagonal, plot, points } from "eci-report/figure";

export default defineFigure({
  table: "objection.twins.pairs",
  title: ({ focus, print }) =>
    `${focus}’s lead is larger on the older benchmarks in ${print("objection.twins.ahead")} of ${print("objection.twins.count")} pairs of twins`,
  subtitle: ({ focus }) =>
    `${focus}’s lead’s model over its twin, in percentage points. Above the line it is larger on older benchmarks`,
  alt: ({ focus, print }) =>
    `Scatter plot of ${focus}’s lead over each twin on older benchmarks against that on newer ones. ${print("objection.twins.ahead")} of the ${print("objection.twins.count")} pairs lie above the diagonal.`,
  columns: {
    model: "Model",
    twin: "Twin",
    order: "The model is the",
    older: "Lead on benchmarks older than the model",
    newer: "Lead on benchmarks newer than the model",
    before: "Lead on those before both",
    between: "Lead on those between",
    after: "Lead on those after both",
  },
  chart: (c) =>
    plot(c, {
      x: "newer",
      y: "older",
      height: 240,
      layers: [
        diagonal(),
        points({ where: { order: "Later twin" }, color: c.theme.focus, name: "Released after its twin" }),
        points({ where: { order: "Earlier twin" }, color: c.theme.focus, hollow: true, name: "Released before it" }),
      ],
    }),
});
