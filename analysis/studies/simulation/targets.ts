import { type Combination, contrastWeights, type Fit, stepWeights } from "eci-report/study";

/** What a test is about: the contrast, or the focus lab's own step. */
export type Target = "contrast" | "focus";

export const TARGETS: readonly Target[] = ["contrast", "focus"];
export const TARGET_NAMES: Record<Target, string> = { contrast: "Contrast", focus: "Step" };

export function weightsOf(fit: Fit, target: Target): Combination {
  return target === "contrast" ? contrastWeights(fit) : stepWeights(fit);
}
