import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "prospective.tests",
  title: ({ rows }) => {
    const [yes, no] = ["replicated", "not replicated"].map((is) => rows.filter(({ status }) => status === is).length);
    const all = rows.length;
    if (yes + no === 0) return "New models do not yet decide whether the pattern replicates";
    if (no === 0) return `The pattern replicates in new models${yes < all ? ", where a test is decided" : ""}`;
    if (yes === 0) return `The pattern does not replicate in new models${no < all ? ", where a test is decided" : ""}`;
    return "The registered tests disagree on whether the pattern replicates";
  },
  subtitle: "The step of the lab’s new models less that of all other new models, with 95% intervals",
  alt: ({ rows }) =>
    `Forest plot of the registered tests. ${rows.map(({ name, status }) => `${name}: ${status}.`).join(" ")}`,
  columns: {
    name: "Test",
    focus: "Lab",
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
      highlight: "focus",
      x: { title: `Difference in steps (${c.unit} points)` },
    }),
});
