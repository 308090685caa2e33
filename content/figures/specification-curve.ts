import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "objection.specifications.table",
  title: ({ focus, has, number, print }) => {
    const share = number("objection.specifications.all.share");
    if (share === 0) return `No specification gives ${focus} a clear positive contrast`;
    const finding = `${focus}’s contrast is clear in ${print("objection.specifications.all.share")} of the fits`;
    const smooth = "objection.specifications.smooth-trends.share";
    return share > 0.5 && has(smooth) && number(smooth) < 1 / 3
      ? `${finding}, but seldom beside smooth trends`
      : finding;
  },
  subtitle: ({ print }) =>
    `The contrast’s z under each specification; clear means at least ${print("data.critical_z")}`,
  alt: ({ print }) =>
    `Dot plot of the contrast’s z under ${print("objection.specifications.all.count")} specifications, each without and with drift. The median is ${print("objection.specifications.all.median")}.`,
  columns: { family: "Family", label: "Specification", plain: "z without drift", drift: "z with drift" },
  chart: (c) =>
    forest(c, {
      label: "label",
      group: "family",
      estimates: [
        { name: "Without drift", value: "plain" },
        { name: "With drift", value: "drift" },
      ],
      highlight: true,
      rowHeight: 18,
      rules: [{ x: 0 }, { x: c.number("data.critical_z"), label: "Clear" }],
      x: { title: "z of the contrast" },
    }),
});
