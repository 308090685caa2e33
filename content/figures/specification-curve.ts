import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "objection.specifications.table",
  title: ({ focus, number, print }) => {
    const share = number("objection.specifications.all.share");
    if (share === 0) return `No specification gives ${focus} a clear positive contrast`;
    return `${focus}'s contrast is clearly positive in ${print("objection.specifications.all.share")} of the fits`;
  },
  subtitle: "The contrast's z under each specification; clear means at least 1.96",
  alt: ({ print }) =>
    `Dot plot of the contrast's z under ${print("objection.specifications.all.count")} specifications, each without and with drift. The median is ${print("objection.specifications.all.median")}.`,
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
      rules: [{ x: 0 }, { x: 1.96, label: "1.96" }],
      x: { title: "z of the contrast" },
    }),
});
