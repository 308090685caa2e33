import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "agentic.labs.table",
  rows: (rows) =>
    rows.toSorted((a, b) => String(a.coding).localeCompare(String(b.coding)) || Number(a.plain) - Number(b.plain)),
  title: ({ focus, holds }) => {
    if (!holds("lags")) return `${focus} shows no clear lag on strictly agentic benchmarks`;
    return holds("count(agentic.labs.strict.lagging) > 0")
      ? `${focus} seems to lag on strictly agentic benchmarks, but it is not alone`
      : `${focus} has the lowest estimate of any main lab on strictly agentic benchmarks`;
  },
  subtitle: "What each main lab gains on such benchmarks, against the smaller labs, without drift; 95% intervals",
  alt: ({ focus, print, unit }) =>
    `Forest plot of each main lab’s term for agentic benchmarks. ${focus}’s is ${print("agentic.labs.strict.focus", "pm")} ${unit} points under the strict coding and ${print("agentic.labs.tool_using.focus", "pm")} under the tool-using one.`,
  columns: ({ unit }) => ({
    coding: "Benchmarks",
    lab: "Lab",
    plain: `Gain (${unit} points)`,
    plain_se: "Standard error",
    drift: "Gain with drift",
    drift_se: "Standard error with drift",
  }),
  chart: (c) => forest(c, { label: "lab", value: "plain", se: "plain_se", group: "coding", highlight: "lab" }),
});
