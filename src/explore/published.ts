import type { Results } from "../../analysis/artifacts/types.ts";
import { hashText, slug } from "../../analysis/core/names.ts";
import type { Structure } from "../../analysis/model/under-test.ts";
import type { Estimate } from "./compute.ts";

/** What the build found under one structure. A report that does not run the study has none of it. */
export interface Published {
  steps: (Estimate & { lab: string })[];
  others?: Estimate;
  contrast?: Estimate;
}

export function readPublished(results: Results, labs: string[]): Record<Structure, Published> {
  const find = (key: string): Estimate | undefined => {
    const { value, se } = results.values[key] ?? {};
    return typeof value === "number" && se !== undefined ? { value, se } : undefined;
  };
  const under = (prefix: string): Published => ({
    steps: labs.flatMap((lab) => {
      // A name whose slug collides with another key part carries a suffix.
      const suffixed = [slug(lab), hashText(lab).toString(36)].filter(Boolean).join("-");
      const step = find(`${prefix}.lab.${suffixed}`) ?? find(`${prefix}.lab.${slug(lab)}`);
      return step ? [{ lab, ...step }] : [];
    }),
    others: find(`${prefix}.others`),
    contrast: find(`${prefix}.contrast`),
  });
  return { plain: under("step"), drift: under("drift") };
}
