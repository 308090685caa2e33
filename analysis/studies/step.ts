import {
  defineStudy,
  type Effect,
  fitsOf,
  mergedLabs,
  type Panel,
  postCells,
  range,
  type StudyContext,
  straddlers,
} from "eci-report/study";
import { labKeys, recordSteps } from "./steps/lab-steps.ts";

export default defineStudy({
  id: "step",
  title: "Rung 1: a step at each benchmark's release",
  prefixes: ["step"],
  essential: true,
  async run(context): Promise<Effect[]> {
    const { panel } = fitsOf(context);
    const steps = await recordSteps(context, fitsOf(context).base, "plain");
    context.value("step.ridge", context.settings.ridges.step, { label: "Ridge on the steps" });
    context.value("step.labs_identified", steps.length, { unit: "count", label: "Labs whose step can be estimated" });
    recordSupport(context, panel, steps);
    return steps;
  },
});

/** How many models stand behind each step. */
function recordSupport({ value, table, settings }: StudyContext, panel: Panel, steps: Effect[]): void {
  const [labs, straddles] = [mergedLabs(panel), straddlers(panel, postCells(panel))];
  const modelsOf = (lab: string): number[] => range(labs.length).filter((model) => labs[model] === lab);
  const countBoth = (models: number[]): number => models.filter((model) => straddles[model]).length;
  value("step.common.models_both", countBoth(range(labs.length)), {
    unit: "count",
    label: "Models with both pre and post cells",
  });

  const { focus } = settings;
  const own = modelsOf(focus);
  const counts = [
    ["names", new Set(own.map((model) => panel.labs[model])).size, `Names in the data that count as ${focus}`],
    ["models", own.length, `Models of ${focus}`],
    ["models_both", countBoth(own), `Models of ${focus} with both pre and post cells`],
    [
      "models_joint_name",
      own.filter((model) => panel.labs[model].includes(",")).length,
      `Models of ${focus} listed under several names at once`,
    ],
  ] as const;
  for (const name of ["focus", labKeys(panel)(focus)]) {
    for (const [key, count, label] of counts) value(`step.${name}.${key}`, count, { unit: "count", label });
  }

  table(
    "step.labs",
    steps.map(({ label: lab, value: step, se, modelSe, clusteredSe }) => ({
      ...{ lab, models: modelsOf(lab).length, models_both: countBoth(modelsOf(lab)) },
      ...{ step, se, z: step / se, model_se: modelSe, clustered_se: clusteredSe },
    })),
  );
}
