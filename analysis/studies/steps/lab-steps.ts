import {
  contrastOf,
  covarianceOf,
  criticalZ,
  type Effect,
  effectsOf,
  type Fit,
  fit,
  fitsOf,
  type Model,
  mergedLabs,
  type Panel,
  parameters,
  requireData,
  type Structure,
  type StudyContext,
  slugs,
  stepModel,
  stepWeights,
  Unavailable,
  unitOf,
} from "eci-report/study";

const WORDS = { plain: "without drift", drift: "with drift" };
const PREFIXES = { plain: "step", drift: "drift" };

/** Key parts that stand beside labs' names. A lab that happens to have one as its name gets a suffix. */
const RESERVED = [".common", ".cv", ".doubtful", ".focus", ".groupings", ".labyear", ".lobo", ".others"];

export function labKeys(panel: Panel): (lab: string) => string {
  return slugs([...mergedLabs(panel), ...RESERVED]);
}

/** The model in which every model's post cells share one step. */
export function commonStepModel(panel: Panel, structure: Structure): Model {
  return stepModel(panel, { structure, groups: panel.models.map(() => "all") });
}

/** Fits the common step and the labs' steps under one structure, and records them with the focus lab's contrast. */
export async function recordSteps(context: StudyContext, base: Fit, structure: Structure): Promise<Effect[]> {
  const { panel } = base.design;
  const { value, part, settings } = context;
  const [prefix, words] = [PREFIXES[structure], WORDS[structure]];

  const [common] = effectsOf(fit(commonStepModel(panel, structure), { from: base }), "step");
  if (!common) throw new Unavailable("No model has scores both on benchmarks older than itself and on newer ones.");
  value(`${prefix}.common`, common, { unit: "index", label: `Step common to all labs, ${words}` });

  const fitted = fitsOf(context)[structure];
  const steps = effectsOf(fitted, "step");
  const keyOf = labKeys(panel);
  for (const step of steps) {
    value(`${prefix}.lab.${keyOf(step.label)}`, step, { unit: "index", label: `Step of ${step.label}, ${words}` });
  }

  const ofLabs = (key: string, record: () => void): Promise<unknown> =>
    part(`${prefix}.${key}`, () => {
      requireData(context, "labs");
      record();
    });
  await ofLabs("focus", () => {
    const focus = covarianceOf(fitted).effect(stepWeights(fitted));
    value(`${prefix}.focus`, focus, { unit: "index", label: `Step of ${settings.focus}, ${words}` });
    for (const key of [`${prefix}.focus.z`, `${prefix}.lab.${keyOf(settings.focus)}.z`]) {
      value(key, focus.value / focus.se, { unit: "z", label: `Step of ${settings.focus} over its error, ${words}` });
    }
  });
  await ofLabs("others", () => {
    value(`${prefix}.others`, contrastOf(fitted).others, {
      unit: "index",
      label: `Precision-weighted mean step of the other labs, ${words}`,
    });
  });
  await ofLabs("contrast", () => {
    const { contrast } = contrastOf(fitted);
    const label = `${settings.focus}'s step minus the other labs', ${words}`;
    value(`${prefix}.contrast`, contrast, { unit: "index", label });
    value(`${prefix}.contrast.z`, contrast.z, { unit: "z", label: `${label}, over its model-based error` });
  });
  await ofLabs("lab.others", () => recordOtherLabs(context, steps, structure));
  return steps;
}

function recordOtherLabs({ value, settings }: StudyContext, steps: Effect[], structure: Structure): void {
  const [prefix, words] = [`${PREFIXES[structure]}.lab.others`, WORDS[structure]];
  const size = (step: Effect): number => Math.abs(step.value / step.se);
  const others = steps.filter(({ label }) => label !== settings.focus).sort((a, b) => size(b) - size(a));
  if (others.length === 0) throw new Unavailable("No other lab has a model with both pre and post cells.");
  value(`${prefix}.max_abs_z`, size(others[0]), { unit: "z", label: `Largest |z| of another lab's step, ${words}` });
  value(`${prefix}.strongest`, others[0].label, { label: `The other lab with the largest |z|, ${words}` });
  value(`${prefix}.strongest.step`, others[0], { unit: "index", label: `Step of ${others[0].label}, ${words}` });
  value(
    `${prefix}.clear`,
    others.filter((step) => size(step) >= criticalZ(settings)).map(({ label }) => label),
    { label: `Other labs whose step is clear, ${words}` },
  );
}

/** A fit's steps in index points, without their errors. */
export function stepsOf(fitted: Fit): Float64Array {
  const unit = unitOf(fitted);
  return parameters(fitted, "step").map((step) => unit * step);
}
