import { defineFigure, forest } from "eci-report/figure";

const MOST_LABS = 6;

export default defineFigure({
  table: "affinity.lab.table",
  // A lab with one or two models has an interval so wide that it would flatten all the others.
  rows: (rows, { focus, value }) => {
    const tested = value("verdict.tested").value as string[];
    const first = [focus, ...(value("verdict.named").value as string[])];
    const rank = (lab: unknown): number => Number(first.includes(String(lab)));
    return rows
      .filter(({ lab }) => tested.includes(String(lab)))
      .toSorted((a, b) => rank(b.lab) - rank(a.lab) || Number(a.se) - Number(b.se))
      .slice(0, MOST_LABS)
      .toSorted((a, b) => Number(b.first) - Number(a.first));
  },
  title: ({ focus, holds }) => {
    if (holds("named")) return `${focus}’s lead remains when labs may have their own strengths`;
    if (holds("count(verdict.named) > 0"))
      return "Not every difference between labs goes when they may have their own strengths";
    if (holds("!thin && dissolved")) return `${focus}’s lead fades when labs may have their own strengths`;
    return "When labs may have their own strengths, none stands out";
  },
  subtitle: ({ holds }) =>
    `Each lab’s gain on benchmarks older than its models, against other labs’, in points of ${holds("epoch") ? "the Epoch Capabilities Index (ECI)" : "the index"}. The lines span the plausible values (95% intervals)`,
  alt: ({ focus, holds, print, unit }) =>
    `Forest plot of the best-measured labs’ leads, at first sight and allowing for their own strengths.${holds("thin") ? "" : ` That of ${focus} goes from ${print("step.contrast", "pm")} to ${print("affinity.contrast", "pm")} ${unit} points.`}`,
  columns: {
    lab: "Lab",
    first: "Lead at first sight",
    first_se: "Its standard error",
    contrast: "Lead allowing for labs’ strengths",
    se: "Its standard error, allowing for them",
  },
  chart: (c) =>
    forest(c, {
      label: "lab",
      estimates: [
        { name: "At first sight", value: "first", se: "first_se" },
        { name: "Allowing for labs’ strengths", value: "contrast", se: "se" },
      ],
      highlight: "lab",
      rowHeight: c.narrow ? 28 : 32,
      sides: c.narrow ? ["Worse", "Better"] : ["Worse than expected", "Better than expected"],
      x: { title: `Lead over other labs (${c.unit} points)` },
    }),
});
