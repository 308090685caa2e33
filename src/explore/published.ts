import type { Results } from "../../analysis/artifacts/types.ts";
import { hashText, slug } from "../../analysis/core/names.ts";
import type { Estimate } from "../../analysis/model/inference/covariance.ts";
import type { Estimates } from "./refit.ts";
import type { Form } from "./state.ts";

/** The report publishes each form of the fit, and a refit is set beside that of its own form. */
export const PUBLISHED_NAMES: Record<Form, string> = {
  plain: "Published, steps only",
  drift: "Published, with drift",
  affinities: "Published, with affinities",
};

/** What the build found. A report that does not run a form's study has nothing under it. */
export function readPublished(results: Results, labs: string[], thin: string[]): Record<Form, Estimates> {
  const find = (key: string): (Estimate & { key: string }) | undefined => {
    const { value, se } = results.values[key] ?? {};
    return typeof value === "number" && se !== undefined ? { key, value, se } : undefined;
  };
  const under = (prefix: string): Estimates => ({
    thin,
    steps: labs.flatMap((lab) => {
      // A name whose slug collides with another key part carries a suffix.
      const suffixed = [slug(lab), hashText(lab).toString(36)].filter(Boolean).join("-");
      const step = find(`${prefix}.lab.${suffixed}`) ?? find(`${prefix}.lab.${slug(lab)}`);
      return step && !thin.includes(lab) ? [{ lab, ...step }] : [];
    }),
    ...(!thin.includes(String(results.manifest.settings.focus)) && {
      others: find(`${prefix}.others`),
      contrast: find(`${prefix}.contrast`),
    }),
  });
  return { plain: under("step"), drift: under("drift"), affinities: under("affinity") };
}
