// What the explorer computes under a reader's choices: the estimates, and where the rule for naming a lab leaves each lab.
import type { Cell } from "../../analysis/core/cells.ts";
import { isFitError, isUnavailable } from "../../analysis/core/errors.ts";
import { NO_LAB } from "../../analysis/core/names.ts";
import type { Settings } from "../../analysis/core/settings.ts";
import { fitAffinities } from "../../analysis/model/affinity/fit.ts";
import { whyNoAffinities } from "../../analysis/model/affinity/spreads.ts";
import { fitSteps } from "../../analysis/model/estimate.ts";
import { mergedLabs, postCells } from "../../analysis/model/groups.ts";
import { contrastOf } from "../../analysis/model/inference/contrast.ts";
import { type Estimate, effectsOf } from "../../analysis/model/inference/covariance.ts";
import type { Simulated } from "../../analysis/model/inference/simulation.ts";
import { NamingEvidence } from "../../analysis/model/naming/evidence.ts";
import {
  isEligible,
  type Standing,
  type Support,
  searchP,
  standingOf,
  supportOf,
} from "../../analysis/model/naming/rule.ts";
import type { Panel } from "../../analysis/model/panel.ts";
import type { Structure } from "../../analysis/model/under-test.ts";
import { sixDigits } from "./cells.ts";
import { type Choices, formOf } from "./state.ts";

/** One fit's estimates. A lab with too little evidence has none, since its error would not be one to go by. */
export interface Estimates {
  steps: (Estimate & { lab: string })[];
  /** The labs whose step is withheld for that reason. */
  thin: string[];
  others?: Estimate;
  contrast?: Estimate;
}

export interface Refit extends Estimates {
  counts: { cells: number; models: number; benchmarks: number };
  /** What else changed because of the reader's choices, as whole sentences. */
  notes: string[];
}

export interface JudgedLab {
  lab: string;
  standing: Standing;
  support: Support;
  /** Its contrast on rung 6, and the p that allows for the search over labs. */
  tested?: { contrast: Estimate; p: Simulated };
}

/** Why the cells that are left give no result, as a sentence for readers. */
export interface Problem {
  problem: string;
}

export function thinLabs(panel: Panel, cutoff = 0): string[] {
  const support = [...supportOf(panel, mergedLabs(panel), postCells(panel, cutoff))];
  return support.filter(([lab, own]) => lab !== NO_LAB && !isEligible(lab, own, panel.settings)).map(([lab]) => lab);
}

/** Rounded as the artifacts are, so that both print alike even at the edge of a digit. */
function rounded({ value, se }: Estimate): Estimate {
  return { value: sixDigits(value), se: sixDigits(se) };
}

function onChosenCells<T>(
  cells: Cell[],
  settings: Settings,
  { withoutModels, withoutBenchmarks, cutoff }: Choices,
  structure: Structure,
  compute: (fits: ReturnType<typeof fitSteps>) => T,
): T | Problem {
  const [models, benchmarks] = [new Set(withoutModels), new Set(withoutBenchmarks)];
  const kept = cells.filter((cell) => !models.has(cell.model) && !benchmarks.has(cell.benchmark));
  try {
    return compute(fitSteps(kept, settings, { structure, cutoff }));
  } catch (error) {
    if (isUnavailable(error)) return { problem: error.message };
    if (isFitError(error)) return { problem: "The fit does not converge on the cells that are left." };
    throw error;
  }
}

export function refit(cells: Cell[], settings: Settings, choices: Choices): Refit | Problem {
  const [form, focus] = [formOf(choices), choices.focus || settings.focus];
  return onChosenCells(cells, settings, choices, form === "drift" ? "drift" : "plain", ({ panel, fit: parent }) => {
    const fit = form === "affinities" ? fitAffinities(parent).fit : parent;
    const labs = mergedLabs(panel);
    const thin = [...thinLabs(panel, choices.cutoff), ...(labs.includes(focus) ? [] : [focus])];
    const versus = thin.includes(focus) ? undefined : contrastOf(fit, focus);
    const notes = [
      panel.pinned !== settings.scale.pinned &&
        `${panel.pinned} takes the place of ${settings.scale.pinned} as the benchmark whose slope is fixed.`,
      panel.disconnected > 0 && "Cells that no chain of shared benchmarks links to the anchor models are left out too.",
      form === "affinities" && whyNoAffinities(fit.design),
    ];
    return {
      thin,
      steps: effectsOf(fit, "step")
        .filter(({ label }) => !thin.includes(label))
        .map((step) => ({ lab: step.label, ...rounded(step) })),
      ...(versus && { others: rounded(versus.others), contrast: rounded(versus.contrast) }),
      counts: { cells: panel.size, models: panel.models.length, benchmarks: panel.benchmarks.length },
      notes: notes.filter((note) => typeof note === "string"),
    };
  });
}

/** The rule reads rung 6 whichever form is shown, and tests every lab, so only the cells and the cut-off matter. */
export function judge(cells: Cell[], settings: Settings, choices: Choices, shuffles?: number): JudgedLab[] | Problem {
  return onChosenCells(cells, settings, choices, "plain", ({ fit }) => {
    const evidence = new NamingEvidence(fitAffinities(fit), { cutoff: choices.cutoff, shuffles });
    return [...evidence.support].map(([lab, support]): JudgedLab => {
      const [own, contrast] = [evidence.of(lab), evidence.contrasts.find(({ label }) => label === lab)];
      const tested = own.isEligible && contrast ? { contrast: rounded(contrast), p: searchP(own) } : undefined;
      return { lab, support, tested, standing: standingOf(own, settings) };
    });
  });
}
