import {
  allContrasts,
  contrastWeights,
  defineStudy,
  effectsOf,
  type Fit,
  fitAffinities,
  fitsOf,
  mergedLabs,
  NO_LAB,
  postCells,
  type Row,
  range,
  residuals,
  type StudyContext,
  Tangent,
  termOf,
  unitOf,
} from "eci-report/study";
import { BASE_ONLY, ridgeFitter } from "./folds/ridge-search.ts";
import { type FoundSpreads, rungSix } from "./steps/rung-six.ts";
import type { LabsWithPages } from "./things.ts";
import { orReason } from "./variants/refits.ts";

/** The cells that a lab's page lists, and those among which they are sought. */
const SHOWN = 10;
const CANDIDATES = 25;

export default defineStudy({
  id: "things-labs",
  title: "Each lab's step on each rung, and the cells that move it",
  prefixes: ["things.rungs", "things.influence"],
  needs: ["things", "affinity", "ceiling"],
  requires: ["dates", "labs"],
  async run(context) {
    const labs = new Set(context.resultOf<LabsWithPages>("things"));
    const sixth = orReason(() => rungSix(context, context.resultOf<FoundSpreads>("affinity").lasting));
    const rows = rungsOf(context, "reason" in sixth ? undefined : sixth.fit).flatMap(([rung, fit]) =>
      stepRows(rung, fit),
    );
    context.table(
      "things.rungs",
      rows.filter(({ lab }) => labs.has(String(lab))),
    );
    if ("reason" in sixth) return context.unavailable("things.influence", sixth.reason);
    await context.part("things.influence", () =>
      context.table("things.influence", influenceRows(sixth.fit, labs), { cellLevel: true }),
    );
  },
});

/** The rungs that give each lab a step, as Part 1 fits them. One that these data do not allow is left out. */
function rungsOf(context: StudyContext, sixth?: Fit): [name: string, fit: Fit][] {
  const { upstream, settings, resultOf } = context;
  const makers: Record<string, () => Fit | undefined> = {
    "Rung 1: a step at release": () => fitsOf(context).plain,
    "Rung 2: with drift": () => fitsOf(context).drift,
    "Rung 3: with ceilings": () => {
      resultOf("ceiling");
      const shortfall = Number(upstream["ceiling.ridge"].value);
      return ridgeFitter(context)({ ...BASE_ONLY, step: settings.ridges.step, shortfall });
    },
    "Rung 6: with affinities": () => sixth,
    "Rung 6, affinities fading": () =>
      fitAffinities(fitsOf(context).plain, { fading: true, spreads: resultOf<FoundSpreads>("affinity").fading }).fit,
  };
  return Object.entries(makers).flatMap(([name, make]) => {
    const made = orReason(() => ({ fit: make() }));
    return "reason" in made || !made.fit ? [] : [[name, made.fit]];
  });
}

function stepRows(rung: string, fit: Fit): Row[] {
  const leads = orReason(() => allContrasts(fit));
  return effectsOf(fit, "step").map(({ label: lab, value: step, se: step_se }, g) => {
    const { value: lead = null, se: lead_se = null } = "reason" in leads ? {} : leads.contrasts[g];
    return { lab, rung, step, step_se, lead, lead_se };
  });
}

/**
 * In the model's tangent, leaving out a cell moves an estimate by its sensitivity to that cell, times the cell's residual,
 * over one less its leverage. A leverage takes a solve, so only cells that pull hard, or that could, get one.
 */
function influenceRows(fit: Fit, labs: Set<string>): Row[] {
  const { panel } = fit.design;
  const [tangent, errors, unit] = [new Tangent(fit), residuals(fit), unitOf(fit)];
  const [makers, post] = [mergedLabs(panel), postCells(panel)];
  const known = new Map<number, number>();
  const unexplained = (cell: number): number => {
    if (!known.has(cell))
      known.set(cell, tangent.unexplained(new Float64Array(panel.size).fill(1, cell, cell + 1))[cell]);
    return known.get(cell) as number;
  };
  const largest = (cells: number[], size: (cell: number) => number, count: number): number[] =>
    cells.toSorted((a, b) => Math.abs(size(b)) - Math.abs(size(a))).slice(0, count);

  const stepped = termOf(fit.design, "step").labels.filter((lab) => labs.has(lab));
  return stepped.flatMap((of) => {
    const sensitivity = tangent.sensitivity(contrastWeights(fit, of));
    const pull = (cell: number): number => sensitivity[cell] * errors[cell];
    const candidates = [pull, (cell: number): number => sensitivity[cell]].flatMap((size) =>
      largest(range(panel.size), size, CANDIDATES),
    );
    const change = (cell: number): number => (-unit * pull(cell)) / unexplained(cell);
    // Without the only cell on one side of release there is no step, and so no change to give.
    const sides = range(panel.size).filter((cell) => makers[panel.model[cell]] === of);
    const isNeeded = (cell: number): boolean =>
      sides.includes(cell) &&
      !hasStraddler(
        sides.filter((other) => other !== cell),
        panel.model,
        post,
      );
    const removable = [...new Set(candidates)].filter((cell) => !isNeeded(cell));
    return largest(removable, change, SHOWN).map((cell) => {
      const { model, benchmark, score } = panel.cells[cell];
      const lab = makers[panel.model[cell]];
      return {
        ...{ of, model, lab: lab === NO_LAB ? null : lab, benchmark, side: post[cell] ? "post" : "pre" },
        ...{ score, predicted: fit.fitted[cell], change: change(cell) },
      };
    });
  });
}

function hasStraddler(cells: number[], model: Int32Array, post: Float64Array): boolean {
  const before = new Set(cells.filter((cell) => !post[cell]).map((cell) => model[cell]));
  return cells.some((cell) => post[cell] && before.has(model[cell]));
}
