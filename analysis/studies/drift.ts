import { defineStudy, type Effect, fitsOf } from "eci-report/study";
import { recordSteps } from "./steps/lab-steps.ts";

export default defineStudy({
  id: "drift",
  title: "Rung 2: the steps beside a drift for each benchmark",
  prefixes: ["drift"],
  essential: true,
  needs: ["step"],
  async run(context): Promise<Effect[]> {
    const plain = context.resultOf<Effect[]>("step");
    const steps = await recordSteps(context, fitsOf(context).base, "drift");
    context.table(
      "drift.labs",
      steps.map(({ label, value, se }, lab) => ({
        ...{ lab: label, step: plain[lab].value, se: plain[lab].se },
        ...{ drift_step: value, drift_se: se, shift: value - plain[lab].value },
      })),
    );
    return steps;
  },
});
