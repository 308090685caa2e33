import {
  baseModel,
  contrastOf,
  covarianceOf,
  criticalZ,
  defineStudy,
  defineTask,
  effectsOf,
  fit,
  fitReplicate,
  fitsOf,
  headlineFit,
  isUnavailable,
  panelOf,
  STRUCTURES,
  type StudyContext,
  stepModel,
  stepWeights,
  subset,
  Unavailable,
} from "eci-report/study";
import { commonStepModel } from "./steps/lab-steps.ts";

type Deletion = { benchmark: string } & (
  | { step: number; se: number; note: null }
  | { step: null; se: null; note: string }
);

const leaveOut = defineTask("leave-out", ({ snapshot, settings }) => {
  const { panel, plain: whole } = fitsOf({ snapshot, settings });
  return (benchmark: string): Deletion => {
    try {
      const keep = (cell: number): boolean => panel.cells[cell].benchmark !== benchmark;
      const rest = subset(panel, keep, { fallback: settings.scale.fallbacks.leaveOneOut });
      const fitted = fitReplicate(stepModel(rest), { from: whole });
      const { value: step, se } = covarianceOf(fitted).effect(stepWeights(fitted));
      return { benchmark, step, se, note: null };
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      return { benchmark, step: null, se: null, note: error.message };
    }
  };
});

export default defineStudy({
  id: "step-checks",
  title: "Rung 1: leaving out each benchmark, correcting doubtful labs, and the base ridge's bias",
  prefixes: ["step.lobo", "step.doubtful", "step.bias"],
  uses: ["facts"],
  tasks: [leaveOut],
  async run(context) {
    await context.part("step.lobo", () => leaveEachOut(context));
    await context.part("step.doubtful", () => reassignDoubtful(context));
    await context.part("step.bias", () => measureBias(context));
  },
});

async function leaveEachOut({ snapshot, settings, map, value, table }: StudyContext): Promise<void> {
  const rows = await map(leaveOut, undefined, fitsOf({ snapshot, settings }).panel.benchmarks);
  const fitted = rows.filter((row) => row.note === null).sort((a, b) => a.step - b.step);
  if (fitted.length === 0) throw new Unavailable(rows[0].note as string);
  table("step.lobo", rows);
  const ends = [
    ["min", "Smallest", fitted[0]],
    ["max", "Largest", fitted[fitted.length - 1]],
  ] as const;
  for (const [key, words, { benchmark, step, se }] of ends) {
    const label = `${words} step of ${settings.focus} with one benchmark left out`;
    value(`step.lobo.${key}`, { value: step, se }, { unit: "index", label });
    value(`step.lobo.${key}.benchmark`, benchmark, { label: `${label}: that benchmark` });
  }
  const clear = fitted.filter(({ step, se }) => Math.abs(step) >= criticalZ(settings) * se).length;
  value("step.lobo.fits", fitted.length, {
    unit: "count",
    label: "Benchmarks without which the step can be estimated",
  });
  value("step.lobo.clear", clear, { unit: "count", label: "Of those, fits whose 95% interval leaves out zero" });
}

function reassignDoubtful({ snapshot, settings, facts, value }: StudyContext): void {
  const present = new Set(snapshot.cells.map(({ model }) => model));
  const doubtful = Object.entries(facts.doubtfulLabs ?? {}).filter(
    ([model]) => present.has(model) && !Object.hasOwn(settings.labs.reassign, model),
  );
  if (doubtful.length === 0) throw new Unavailable("No model in these data is known to be under the wrong lab.");
  const reassign = { ...Object.fromEntries(doubtful), ...settings.labs.reassign };
  const panel = panelOf(snapshot.cells, { ...settings, labs: { ...settings.labs, reassign } });
  const base = fit(baseModel(panel));
  value(
    "step.doubtful.models",
    doubtful.map(([model]) => model),
    { label: "Models that the data probably list under the wrong lab" },
  );
  value("step.doubtful.labs", [...new Set(doubtful.map(([, lab]) => lab))], { label: "Their likely labs" });
  for (const structure of STRUCTURES) {
    const { focus, contrast } = contrastOf(headlineFit(panel, structure, base));
    const words = `with those models reassigned, ${structure === "drift" ? "with" : "without"} drift`;
    value(`step.doubtful.${structure}.focus`, focus, { unit: "index", label: `Step of ${settings.focus} ${words}` });
    value(`step.doubtful.${structure}.contrast`, contrast, { unit: "index", label: `The contrast ${words}` });
  }
}

/**
 * The base ridge shrinks the spread between abilities and difficulties, and a step can restore some of it for free. Scores
 * that are the base model's own predictions hold no step, so any step fitted to them is the ridge's doing.
 */
function measureBias({ snapshot, settings, value }: StudyContext): void {
  const { panel, base } = fitsOf({ snapshot, settings });
  const [common] = effectsOf(fit(commonStepModel(panel, "plain"), { from: base, scores: base.fitted }), "step");
  if (!common) throw new Unavailable("No model has both pre and post cells.");
  value("step.bias", common.value, { unit: "index", label: "Common step fitted to the base model's own predictions" });
}
