import type { Row } from "../../analysis/artifacts/types.ts";
import type { Estimate } from "../../analysis/model/inference/covariance.ts";
import { forest } from "../figure/charts/forest.ts";
import { rule } from "../figure/charts/guides.ts";
import { labels, lines, points } from "../figure/charts/marks.ts";
import { plot } from "../figure/charts/plot.ts";
import { extentOf } from "../figure/charts/spec.ts";
import type { Canvas, Chart } from "../figure/define.ts";
import type { TableColumn } from "../figure/table.ts";
import { interval } from "../prose/format.ts";
import type { Curve, ExploredCell } from "./cells.ts";
import { type Column, columnsOf } from "./columns.ts";
import { PUBLISHED_NAMES } from "./published.ts";
import type { Estimates } from "./refit.ts";
import type { ExplorerSetup } from "./setup.ts";
import type { Form } from "./state.ts";

type About = Pick<ExplorerSetup, "settings" | "coverage">;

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

function tooltipColumns({ coverage }: About): Column[] {
  const fields = ["model", "benchmark", "score", "fitted", "residual", "gap"];
  return columnsOf(coverage).filter(({ field }) => fields.includes(field));
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** What sets the focus lab's dots apart, where the data have labs. */
function byLab(cells: ExploredCell[], { settings: { focus }, coverage }: About): Parameters<typeof points>[0] {
  const [other, ...more] = new Set(cells.map(({ lab }) => lab).filter((lab) => lab !== focus));
  return coverage.labs ? { highlight: "lab", names: [focus, other && more.length === 0 ? other : "Other labs"] } : {};
}

/** Without dates there is no gap, and the residuals go against the models' capabilities. */
export function residualChart(cells: ExploredCell[], about: About): LiveChart {
  const { dates } = about.coverage;
  const { focus, scale } = about.settings;
  const { column, name, title } = dates
    ? ({ column: "gap", name: "gap", title: "Gap: years from the benchmark’s release to the model’s" } as const)
    : ({ column: "index", name: "capability", title: `The model’s capability (${scale.unit})` } as const);
  const stride = Math.ceil(cells.length / MOST_DOTS);
  const rows = cells.filter((_, i) => i % stride === 0);
  const model = cells.every((cell) => cell.model === cells[0].model) ? cells[0].model : undefined;
  const furthest = rows.toSorted((a, b) => Math.abs(b.residual) - Math.abs(a.residual));
  return {
    title: `Residual against ${name}${model ? `: ${model}` : ""}`,
    subtitle: `Above zero, a model scored more than the base model expects.${stride > 1 ? ` One cell in ${stride} is drawn.` : ""}`,
    alt: `Scatter plot of residual against ${name} for ${count(cells.length, "cell")}. The table below lists them.`,
    focus,
    // Labels are placed in order, so the cells furthest from the fit get theirs first.
    rows: model ? furthest : rows.toSorted((a, b) => a[column] - b[column]),
    columns: tooltipColumns(about),
    chart: (c) =>
      plot(c, {
        x: { column, title },
        y: { column: "residual", title: "Residual (percentage points)" },
        layers: [
          rule({ y: 0 }),
          ...(dates ? [rule({ x: 0, label: "Same day", dashed: true })] : []),
          points(byLab(cells, about)),
          ...(model && rows.length <= MOST_LABELS ? [labels({ text: "benchmark" })] : []),
        ],
      }),
  };
}

export function curveChart(cells: ExploredCell[], all: ExploredCell[], curve: Curve, about: About): LiveChart {
  const { focus, scale } = about.settings;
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
    columns: tooltipColumns(about),
    silent: ({ kind }) => kind === "curve",
    chart: (c) =>
      plot(c, {
        x: { column: "index", title: `The model’s capability (${scale.unit})` },
        y: { column: "score", title: "Score", format: ".0%" },
        layers: [
          lines({ where: { kind: "curve" }, color: c.theme.ink, name: "Fitted curve", width: 1.5 }),
          points({ where: { kind: "cell" }, ...byLab(cells, about) }),
        ],
      }),
  };
}

/** The labs in an order that the reader's choices do not change: the most precisely measured first. */
export function pairSteps(refit: Estimates, published: Estimates): { lab: string; was?: Estimate; now?: Estimate }[] {
  const labs = [published, refit].flatMap(({ steps }) => steps.toSorted((a, b) => a.se - b.se).map(({ lab }) => lab));
  const find = ({ steps }: Estimates, name: string): Estimate | undefined => steps.find(({ lab }) => lab === name);
  return [...new Set(labs)].map((lab) => ({ lab, was: find(published, lab), now: find(refit, lab) }));
}

export function refitChart(
  refit: Estimates,
  published: Estimates,
  form: Form,
  focus: string,
  unit: string,
): LiveChart | undefined {
  const entries = [
    { group: "Contrast", lab: `${focus} minus the rest`, own: true, was: published.contrast, now: refit.contrast },
    ...pairSteps(refit, published)
      .filter(({ lab }, rank) => rank < MOST_LABS || lab === focus)
      .map((pair) => ({ group: "Steps", own: pair.lab === focus, ...pair })),
  ];
  const rows = entries.flatMap(({ was, now, ...entry }) => [
    ...(was ? [{ ...entry, fit: PUBLISHED_NAMES[form], value: was.value, se: was.se }] : []),
    ...(now ? [{ ...entry, fit: "Your refit", value: now.value, se: now.se }] : []),
  ]);
  if (rows.length === 0) return undefined;
  // Whole points, so that the axis stands still under a small change.
  const ends = rows.flatMap(({ value, se }) => interval(value, se));
  const [from, to] = extentOf([0, ...ends]);
  const estimates = [PUBLISHED_NAMES[form], "Your refit"]
    .filter((name) => rows.some(({ fit }) => fit === name))
    .map((name) => ({ name, value: "value", se: "se", where: { fit: name } }));
  return {
    title: "Each lab’s step, published and refitted",
    subtitle: `The best-measured labs, with 95% intervals. ${form === "affinities" ? "They make no allowance for the search over labs." : "If labs have affinities, these are too narrow."}`,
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
