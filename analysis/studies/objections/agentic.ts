import {
  byStructure,
  covarianceOf,
  defineStudy,
  type Effect,
  effectsOf,
  type Fit,
  postCells,
  type Row,
  type StudyContext,
  selector,
  subset,
  type Term,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { agenticTerm, CODINGS, markedCells } from "../variants/agentic-terms.ts";
import { type Classified, classify } from "../variants/benchmark-types.ts";
import { fitWith, labCurves, labTrends, perLab } from "../variants/lab-terms.ts";
import { estimatesOf, type Refit, recordRefits, refitBoth } from "../variants/refits.ts";

type Coding = keyof typeof CODINGS;

/** The focus lab's added coefficients, as columns. */
function addedColumns(fit: Fit): Row {
  const names = { agentic: "term", "agentic step": "extra_step", curvature: "curvature" };
  const columns = Object.entries(names).flatMap(([term, column]) => {
    const has = fit.design.terms.some(({ name }) => name === term);
    const weights = has ? selector(fit, term, fit.design.panel.settings.focus) : null;
    const effect = weights && covarianceOf(fit).effect(weights);
    return [
      [column, effect?.value ?? null],
      [`${column}_se`, effect?.se ?? null],
    ];
  });
  return Object.fromEntries(columns);
}

/** The seven fits of one coding. */
function fitCoding(context: StudyContext, { panel, types }: Classified, coding: Coding): Refit[] {
  const headline = headlineOf(context);
  const { focus, labs, scale } = context.settings;
  const marks = types.map(CODINGS[coding].holds);
  const [marked, post] = [markedCells(panel, marks), postCells(panel)];
  const add = (variant: string, label: string, ...terms: Term[]): Refit =>
    refitBoth(`${coding}.${variant}`, label, (s) => fitWith(headline, s, terms, panel), addedColumns);
  const own = agenticTerm(panel, marks);
  const markedPost = marked.map((isMarked, cell) => isMarked * post[cell]);
  const curve = [labTrends(panel), labCurves(panel, [focus])];
  return [
    add("alone", "Steps alone"),
    add("focus", "With the lab's type term", own),
    add("main", "With every main lab's type term", agenticTerm(panel, marks, labs.main)),
    add("split", "Step on the other benchmarks", own, perLab("agentic step", panel, [focus], markedPost)),
    add("curve", "With the lab's parabola", ...curve),
    add("curve-and-focus", "With its parabola and type term", ...curve, own),
    refitBoth(`without-${coding}`, "Without these benchmarks", (structure) => {
      const others = subset(panel, (cell) => !marked[cell], { fallback: scale.fallbacks.objections });
      return fitWith(headline, structure, [], others);
    }),
  ];
}

function recordCoding(context: StudyContext, classified: Classified, coding: Coding): Row[] {
  const { label, holds } = CODINGS[coding];
  const [key, kind] = [`agentic.${coding.replace("-", "_")}`, label.toLowerCase()];
  const refits = fitCoding(context, classified, coding);
  const [alone, withTerm, dropped] = [refits[0], refits[1], refits[6]];
  const count = classified.types.filter(holds).length;
  context.value(`${key}.benchmarks`, count, { unit: "count", label: `${label} benchmarks` });

  const record = (name: string, figure: number | undefined, unit: "share" | "z", words: string): void => {
    if (figure === undefined) context.unavailable(name, `The fits by ${kind} benchmarks cannot be made on these data.`);
    else context.value(name, figure, { unit, label: words });
  };
  for (const [structure, suffix, where] of [
    ["plain", "", "without drift"],
    ["drift", "_drift", "with drift"],
  ] as const) {
    const [before, after] = [alone, withTerm].map((refit) => estimatesOf(refit, structure)?.contrast);
    const share = before && after && 1 - after.value / before.value;
    record(
      `${key}.contrast_share${suffix}`,
      share,
      "share",
      `The share of the contrast that the ${kind} term takes (${where})`,
    );
    const z = estimatesOf(dropped, structure)?.contrast.z;
    record(`${key}.dropped.z${suffix}`, z, "z", `The contrast's z without ${kind} benchmarks (${where})`);
  }
  return recordRefits(context, "objection.agentic", refits).map((row) => ({ ...row, group: `${label} benchmarks` }));
}

/** Whether a weakness on agentic benchmarks is the focus lab's own: every main lab's term, under each coding. */
function compareLabs(context: StudyContext, { panel, types }: Classified): void {
  const { focus, labs } = context.settings;
  const rows: Row[] = [];
  for (const [coding, { label, holds }] of Object.entries(CODINGS)) {
    const term = agenticTerm(panel, types.map(holds), labs.main);
    const { plain, drift } = byStructure((s) => effectsOf(fitWith(headlineOf(context), s, [term], panel), "agentic"));
    for (const [index, { label: lab, value, se }] of plain.entries()) {
      rows.push({
        coding: label,
        lab,
        plain: value,
        plain_se: se,
        drift: drift[index].value,
        drift_se: drift[index].se,
      });
    }
    const own = plain.find((effect) => effect.label === focus);
    if (!own) throw new Unavailable(`${focus} has no score on a ${label.toLowerCase()} benchmark.`);
    const key = `agentic.labs.${coding.replace("-", "_")}`;
    const lagsAsMuch = ({ label: lab, value }: Effect): boolean =>
      lab !== focus && value < Math.min(own.value + own.se, 0);
    context.value(`${key}.focus`, own, {
      unit: "index",
      label: `The focus lab's gain on ${label.toLowerCase()} benchmarks`,
    });
    context.value(
      `${key}.lagging`,
      plain.filter(lagsAsMuch).map((effect) => effect.label),
      {
        label: "Other main labs whose term is negative, and below the focus lab's or within one standard error of it",
      },
    );
  }
  context.table("agentic.labs.table", rows);
}

/** How far type and recency go together. */
function countLatest(context: StudyContext, { panel, types }: Classified): void {
  const years = Array.from(panel.benchmarkYears, Math.floor);
  const latest = Math.max(...years);
  context.value("agentic.latest.year", latest, { label: "The latest year in which a benchmark came out" });
  const groups = [
    ["latest", `in ${latest}`, (year: number): boolean => year === latest],
    ["earlier", `before ${latest}`, (year: number): boolean => year < latest],
    [`y${latest}`, `in ${latest}`, (year: number): boolean => year === latest],
  ] as const;
  for (const [name, when, holds] of groups) {
    const released = types.filter((_, benchmark) => holds(years[benchmark]));
    context.value(`agentic.${name}.total`, released.length, { unit: "count", label: `Benchmarks released ${when}` });
    context.value(`agentic.${name}.tool_using`, released.filter(({ toolUsing }) => toolUsing).length, {
      unit: "count",
      label: `Tool-using benchmarks released ${when}`,
    });
  }
}

export default defineStudy({
  id: "agentic",
  title: "Objection 10: a weakness on agentic benchmarks",
  prefixes: ["agentic", "objection.agentic"],
  uses: ["facts"],
  async run(context) {
    const classified = classify(context);
    const { types, unclassified } = classified;
    if (new Set(types.map(({ toolUsing }) => toolUsing)).size < 2) {
      throw new Unavailable(
        "This test needs both tool-using benchmarks and others, and these data have one kind only.",
      );
    }
    if (unclassified.length > 0) {
      context.notice(`The fits by type of benchmark leave out those that have no type: ${unclassified.join(", ")}.`);
    }
    context.value("agentic.unclassified", unclassified, { label: "Benchmarks that have no type" });
    countLatest(context, classified);
    const rows = (["strict", "tool-using"] as const).flatMap((coding) => recordCoding(context, classified, coding));
    context.table("objection.agentic.table", rows);
    await context.part("agentic.labs", () => compareLabs(context, classified));
  },
});
