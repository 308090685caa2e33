import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "prospective.tests",
  title: ({ number }) => {
    const [all, yes, no] = ["all", "replicated", "not_replicated"].map((name) => number(`prospective.count.${name}`));
    if (yes + no === 0) return "New models do not yet decide whether the pattern replicates";
    if (no === 0) return `The pattern replicates in new models${yes < all ? ", where a test is decided" : ""}`;
    if (yes === 0) return `The pattern does not replicate in new models${no < all ? ", where a test is decided" : ""}`;
    return "The registered tests disagree on whether the pattern replicates";
  },
  subtitle: "The step of the lab's new models less that of all other new models, with 95% intervals",
  alt: ({ print }) =>
    `Forest plot of the registered tests: ${print("prospective.count.replicated")} replicated, ${print("prospective.count.not_replicated")} not replicated and ${print("prospective.count.undecided")} undecided.`,
  columns: {
    name: "Test",
    date: "Snapshot",
    plain: "Without drift",
    plain_se: "Its standard error",
    drift: "With drift",
    drift_se: "Its standard error, with drift",
    status: "Status",
    note: "Note",
  },
  chart: (c) =>
    forest(c, {
      label: "name",
      estimates: [
        { name: "Without drift", value: "plain", se: "plain_se" },
        { name: "With drift", value: "drift", se: "drift_se" },
      ],
      note: "status",
      x: { title: `Difference in steps (${c.unit} points)` },
    }),
});
