import type { Row } from "../../analysis/artifacts/types.ts";
import { forest } from "../figure/charts/forest.ts";
import { rule } from "../figure/charts/guides.ts";
import { labels, lines, points } from "../figure/charts/marks.ts";
import { plot } from "../figure/charts/plot.ts";
import { extentOf } from "../figure/charts/spec.ts";
import type { Canvas, Chart } from "../figure/define.ts";
import type { TableColumn } from "../figure/table.ts";
import { COLUMNS } from "./columns.ts";
import type { Curve, Estimate, ExploredCell, Refit } from "./compute.ts";
import type { Published } from "./published.ts";

/** A chart that is drawn in the browser. */
export interface LiveChart {
  title: string;
  subtitle: string;
  alt: string;
  focus: string;
  rows: Row[];
  /** Those of the tooltips. */
  columns: readonly TableColumn[];
  /** Whether a row is only there to draw a curve. */
  silent?(row: Row): boolean;
  chart(c: Canvas): Chart;
}

/** More dots than this hide one another, and take a phone seconds to draw. */
const MOST_DOTS = 5000;
const MOST_LABELS = 70;
const MOST_LABS = 8;
const CURVE_POINTS = 60;
const CELL_COLUMNS = COLUMNS.filter(({ field }) =>
  ["model", "benchmark", "score", "fitted", "residual", "gap"].includes(field),
);

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function keyNames(cells: ExploredCell[], focus: string): [string, string] {
  const [other, ...more] = new Set(cells.map(({ lab }) => lab).filter((lab) => lab !== focus));
  return [focus, other && more.length === 0 ? other : "Other labs"];
}

export function residualChart(cells: ExploredCell[], focus: string): LiveChart {
  const stride = Math.ceil(cells.length / MOST_DOTS);
  const rows = cells.filter((_, i) => i % stride === 0);
  const model = cells.every((cell) => cell.model === cells[0].model) ? cells[0].model : undefined;
  const furthest = rows.toSorted((a, b) => Math.abs(b.residual) - Math.abs(a.residual));
  return {
    title: `Residual against gap${model ? `: ${model}` : ""}`,
    subtitle: `Above zero, a model scored more than the base model expects.${stride > 1 ? ` One cell in ${stride} is drawn.` : ""}`,
    alt: `Scatter plot of residual against gap for ${count(cells.length, "cell")}. The table below lists them.`,
    focus,
    // Labels are placed in order, so the cells furthest from the fit get theirs first.
    rows: model ? furthest : rows.toSorted((a, b) => a.gap - b.gap),
    columns: CELL_COLUMNS,
    chart: (c) =>
      plot(c, {
        x: { column: "gap", title: "Gap: years from the benchmark’s release to the model’s" },
        y: { column: "residual", title: "Residual (percentage points)" },
        layers: [
          rule({ y: 0 }),
          rule({ x: 0, label: "Same day", dashed: true }),
          points({ highlight: "lab", names: keyNames(cells, focus) }),
          ...(model && rows.length <= MOST_LABELS ? [labels({ text: "benchmark" })] : []),
        ],
      }),
  };
}

export function curveChart(
  cells: ExploredCell[],
  all: ExploredCell[],
  curve: Curve,
  focus: string,
  unit: string,
): LiveChart {
  const { benchmark } = cells[0];
  const [low, high] = extentOf(all.filter((cell) => cell.benchmark === benchmark).map(({ index }) => index));
  const line = Array.from({ length: CURVE_POINTS + 1 }, (_, i) => {
    const index = low + ((high - low) * i) / CURVE_POINTS;
    return { kind: "curve", index, score: 1 / (1 + Math.exp(-curve.slope * (index - curve.midpoint))) };
  });
  return {
    title: `Score against the fitted curve: ${benchmark}`,
    subtitle: "Each dot is a model, and the curve is what the base model expects.",
    alt: `Scatter plot of the ${benchmark} scores of ${count(cells.length, "model")}, with the fitted curve. The table below lists them.`,
    focus,
    rows: [...cells.toSorted((a, b) => a.index - b.index).map((cell) => ({ kind: "cell", ...cell })), ...line],
    columns: CELL_COLUMNS,
    silent: ({ kind }) => kind === "curve",
    chart: (c) =>
      plot(c, {
        x: { column: "index", title: `The model’s capability (${unit})` },
        y: { column: "score", title: "Score", format: ".0%" },
        layers: [
          lines({ where: { kind: "curve" }, color: c.theme.ink, name: "Fitted curve", width: 1.5 }),
          points({ where: { kind: "cell" }, highlight: "lab", names: keyNames(cells, focus) }),
        ],
      }),
  };
}

/** The labs in an order that the reader's choices do not change: the most precisely measured first. */
export function pairSteps(refit: Refit, published: Published): { lab: string; was?: Estimate; now?: Estimate }[] {
  const labs = [published, refit].flatMap(({ steps }) => steps.toSorted((a, b) => a.se - b.se).map(({ lab }) => lab));
  const find = ({ steps }: Published, name: string): Estimate | undefined => steps.find(({ lab }) => lab === name);
  return [...new Set(labs)].map((lab) => ({ lab, was: find(published, lab), now: find(refit, lab) }));
}

export function refitChart(refit: Refit, published: Published, focus: string, unit: string): LiveChart {
  const entries = [
    { group: "Contrast", lab: `${focus} minus the rest`, own: true, was: published.contrast, now: refit.contrast },
    ...pairSteps(refit, published)
      .filter(({ lab }, rank) => rank < MOST_LABS || lab === focus)
      .map((pair) => ({ group: "Steps", own: pair.lab === focus, ...pair })),
  ];
  const rows = entries.flatMap(({ was, now, ...entry }) => [
    ...(was ? [{ ...entry, fit: "Published", value: was.value, se: was.se }] : []),
    ...(now ? [{ ...entry, fit: "Your refit", value: now.value, se: now.se }] : []),
  ]);
  // Whole points, so that the axis stands still under a small change.
  const ends = rows.flatMap(({ value, se }) => [value - 1.96 * se, value + 1.96 * se]);
  const [from, to] = extentOf([0, ...ends]);
  const estimates = ["Published", "Your refit"]
    .filter((name) => rows.some(({ fit }) => fit === name))
    .map((name) => ({ name, value: "value", se: "se", where: { fit: name } }));
  return {
    title: "Each lab’s step, published and refitted",
    subtitle: "The most precisely measured labs, with 95% intervals",
    alt: `Forest plot of the labs’ steps and of the contrast. The tables here list them.`,
    focus,
    rows,
    columns: [
      { field: "lab", label: "Lab", format: "", numeric: false },
      { field: "fit", label: "Fit", format: "", numeric: false },
      { field: "value", label: `${unit} points`, format: "2", numeric: true },
      { field: "se", label: "Standard error", format: "2", numeric: true },
    ],
    chart: (c) =>
      forest(c, {
        label: "lab",
        group: "group",
        highlight: "own",
        estimates,
        x: { title: `Step (${unit} points)`, domain: [Math.floor(from), Math.ceil(to)] },
      }),
  };
}
