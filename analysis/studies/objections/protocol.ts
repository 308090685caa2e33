import {
  byStructure,
  type Cell,
  COVARIATE_BOUNDS,
  compareText,
  defineStudy,
  effectsOf,
  type Fit,
  mean,
  type Panel,
  perGroup,
  range,
  rss,
  type Term,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { fitWith, WEAK_RIDGE } from "../variants/lab-terms.ts";
import { recordRefits, refitBoth } from "../variants/refits.ts";

/** Both are read off the result that gave the cell its score. */
const CODES: Record<string, (cell: Cell) => string> = {
  shots: ({ results }) => {
    const shots = results?.[0].shots ?? null;
    return shots === null ? "unstated" : shots === 0 ? "zero-shot" : "few-shot";
  },
  runner: ({ sourceKind }) => sourceKind ?? "unstated",
};

function commonest(codes: string[]): string {
  const count = (code: string): number => codes.filter((other) => other === code).length;
  return [...new Set(codes)].sort((a, b) => count(b) - count(a) || compareText(a, b))[0];
}

/** On each benchmark, a term for every code but its commonest, which the difficulty already covers. */
function codeTerm(panel: Panel, name: string): Term {
  const codes = panel.cells.map(CODES[name]);
  const usual = panel.benchmarks.map((_, j) => commonest(codes.filter((_, cell) => panel.benchmark[cell] === j)));
  const groupOf = (cell: number): string | null =>
    codes[cell] === usual[panel.benchmark[cell]] ? null : `${panel.cells[cell].benchmark}\n${codes[cell]}`;
  return perGroup(name, panel, groupOf, { ridge: WEAK_RIDGE, bounds: COVARIATE_BOUNDS });
}

export default defineStudy({
  id: "protocol",
  title: "How much of the drift is down to shots and to who ran a model",
  prefixes: ["further.protocol"],
  run(context) {
    if (!context.snapshot.hasRawRows) {
      throw new Unavailable(
        "This test needs the raw result behind each score, with the number of examples in its prompt. The input gives only each cell's best score, so it cannot run.",
      );
    }
    const headline = headlineOf(context);
    const { panel } = headline;
    const terms = Object.keys(CODES).map((name) => codeTerm(panel, name));
    const coded = new Set(
      terms.flatMap(({ labels }) => labels.map((label) => label.slice(0, label.lastIndexOf("\n")))),
    );
    if (coded.size === 0) {
      throw new Unavailable(
        "On every benchmark all scores have the same stated shots and source, so these can explain nothing.",
      );
    }
    const fits = byStructure((structure) => fitWith(headline, structure, terms));
    const refit = refitBoth("coded", "With shots and source", (structure) => fits[structure]);
    recordRefits(context, "further.protocol", [refit]);

    const gain = ({ plain, drift }: Record<"plain" | "drift", Fit>): number => rss(plain) - rss(drift);
    const [before, after] = [headline.drift, fits.drift].map((fit) => effectsOf(fit, "drift"));
    const varied = range(before.length).filter((j) => coded.has(before[j].label));
    const size = (drifts: typeof before): number => Math.sqrt(mean(varied.map((j) => drifts[j].value ** 2)));
    const rootMeanSquare = "The root mean square of those benchmarks' drifts,";
    for (const [name, figure, unit, label] of [
      ["benchmarks", coded.size, "count", "Benchmarks whose scores differ in shots or source"],
      ["terms", terms.flatMap(({ labels }) => labels).length, "count", "Terms for shots and source"],
      ["absorbed", 1 - gain(fits) / gain(headline), "share", "The share of the drift's gain in fit that they take"],
      ["size.before", size(before), "index/year", `${rootMeanSquare} without the terms`],
      ["size.after", size(after), "index/year", `${rootMeanSquare} with the terms`],
    ] as const) {
      context.value(`further.protocol.${name}`, figure, { unit, label });
    }
    context.table(
      "further.protocol.drifts",
      varied.map((j) => ({
        benchmark: before[j].label,
        ...{ before: before[j].value, before_se: before[j].se, after: after[j].value, after_se: after[j].se },
      })),
    );
  },
});
