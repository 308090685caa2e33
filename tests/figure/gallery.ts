import {
  bars,
  defineFigure,
  diagonal,
  forest,
  heatmap,
  labels,
  lines,
  plot,
  points,
  rule,
  span,
} from "../../src/figure/index.ts";

export const LONG_NAME = "Worldwide Institute for Machine Wisdom and Measurement (WMW)";
const LABS = ["Gryphon", LONG_NAME, "=1+1", "<script>alert(1)</script>", "A$B {x} <b>", 'Quote "x" \\ y'];

const range = (count) => Array.from({ length: count }, (_, i) => i);
const noise = (i) => Math.round(Math.sin(i * 12.9898) * 1000) / 1000;
const day = (i) => new Date(Date.UTC(2023, 0, 1 + i)).toISOString().slice(0, 10);

const tables = {
  steps: LABS.flatMap((lab, i) =>
    ["Without drift", "With drift"].map((fit, j) => ({
      lab,
      fit,
      group: i < 3 ? "Large labs" : "Small labs",
      step: i === 5 ? null : 1.5 - i * 0.5 + j * 0.25,
      se: 0.25 + i / 8,
    })),
  ),
  curves: LABS.slice(0, 5).flatMap((lab, i) =>
    [2024, 2025, 2026].flatMap((year) =>
      range(12).map((k) => ({ lab, year, gap: k / 2 - 2, mean: Math.sin(k / 3 + i + year) * 4, se: 0.5 })),
    ),
  ),
  cells: range(1500).map((i) => ({
    lab: LABS[i % 6],
    date: day(Math.floor(i * 0.9)),
    released: day(Math.round(500 + 700 * noise(i))),
    score: 0.5 + noise(i) / 4 + i / 8000,
  })),
  bins: range(24).map((i) => {
    const t = i / 4 - 2.875;
    const normal = Math.exp((-t * t) / 2) / 2.5;
    return { from: t - 0.125, to: t + 0.125, t, density: normal * (1 + noise(i) / 5), normal };
  }),
  many: range(45).map((i) => ({
    name: `Test ${i}`,
    year: `Tests that came out in the year ${2020 + (i >> 4)}`,
    value: noise(i),
  })),
  days: range(4).map((i) => ({ date: day(i * 2), name: LABS[i], value: i * i, se: 1 })),
};

/** Results with awkward names, and one figure of every kind on them. */
export const results = {
  manifest: {
    kind: "analysis",
    unavailable: { raw: "This input has no raw rows." },
    settings: { focus: "Gryphon", scale: { unit: "ECI" } },
    origin: { kind: "listed", date: "2026-09-29", reconstruction: false },
    credit: { name: "Test Hub", by: "Testers", licence: "CC BY 4.0" },
    cellsHash: "0".repeat(64),
  },
  values: { "step.focus": { value: 1.5, se: 0.25, study: "toy" } },
  tables: Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [name, { study: "toy", cellLevel: false, rows }]),
  ),
};

export function figureOf(table, chart, more = {}) {
  const columns = Object.fromEntries(Object.keys(tables[table]?.[0] ?? {}).map((name) => [name, `The ${name}`]));
  return defineFigure({ table, title: () => "A finding", alt: () => "A chart.", columns, chart, ...more });
}

export const gallery = {
  forest: figureOf(
    "steps",
    (c) =>
      forest(c, {
        label: "lab",
        value: "step",
        se: "se",
        series: "fit",
        group: "group",
        highlight: "lab",
        rules: [{ x: 0 }, { x: 1.5, label: "Published" }],
      }),
    {
      title: ({ focus, print }) => `${focus} gains ${print("step.focus", "pm")} points`,
      subtitle: "With 95% intervals",
    },
  ),
  tall: figureOf("many", (c) =>
    forest(c, {
      label: "name",
      estimates: [{ name: "Value", value: "value" }],
      group: "year",
      sides: ["Less", "More"],
      rules: [{ x: 0 }],
    }),
  ),
  ranking: figureOf("days", (c) => forest(c, { label: "name", value: "value", bars: true })),
  panels: figureOf("curves", (c) =>
    plot(c, {
      x: "gap",
      y: "mean",
      panels: "lab",
      layers: [rule({ y: 0 }), rule({ x: 0 }), lines({ shade: "year", se: "se" })],
    }),
  ),
  lines: figureOf(
    "curves",
    (c) =>
      plot(c, {
        x: "gap",
        y: { column: "mean", domain: [-5, 5] },
        layers: [span({ x: [0, 1] }), rule({ y: 0, label: "No effect" }), lines({ series: "lab", se: "se" })],
      }),
    { rows: (rows) => rows.filter(({ year, lab }) => year === 2024 && lab.length < 12) },
  ),
  scatter: figureOf("cells", (c) =>
    plot(c, { x: "date", y: "released", layers: [points({ highlight: "lab" }), diagonal()] }),
  ),
  shaded: figureOf("cells", (c) =>
    plot(c, { x: "released", y: { column: "score", format: ".0%" }, layers: [points({ shade: "date" })] }),
  ),
  histogram: figureOf("bins", (c) =>
    plot(c, {
      x: "t",
      y: "density",
      layers: [
        bars({ from: "from", to: "to", name: "Bootstrap" }),
        lines({ y: "normal", name: "Normal curve" }),
        rule({ x: 2.9, label: "Observed", color: c.theme.focus }),
        rule({ x: 2.5, label: "Threshold", dashed: true }),
      ],
    }),
  ),
  dates: figureOf("days", (c) =>
    plot(c, { x: "date", y: "value", layers: [points({ se: "se" }), labels({ text: "name" })] }),
  ),
  heatmap: figureOf("steps", (c) => heatmap(c, { x: "fit", y: "lab", value: "step", format: ".1f" })),
  plain: figureOf("days", () => ({
    mark: "bar",
    encoding: { y: { field: "name", type: "nominal" }, x: { field: "value", type: "quantitative" } },
  })),
};
