import type { Results } from "../../../analysis/artifacts/types.ts";
import { joinNames } from "../../prose/format.ts";
import type { Banner } from "../../site/site.ts";
import { rowsOf } from "../tables.ts";

/** The models of the starter sheets. */
export const EXAMPLE_MODELS = [
  "Fictional Ferret",
  "Imaginary Ibis",
  "Made-up Marten",
  "Notional Newt",
  "Pretend Puffin",
];

/** It goes by names, so it stays while any of the example is left, and there is no switch to forget. */
export function exampleBanner(results: Results, findings: string): Banner | undefined {
  const models = rowsOf(results, "ranking").map(({ model }) => model);
  const words = findings.replace(/\s+/g, " ");
  const left = EXAMPLE_MODELS.filter((model) => models.includes(model) || words.includes(model));
  if (left.length === 0) return undefined;
  const [title, text] = models.every((model) => left.includes(model))
    ? [
        "Fictional example.",
        "These models do not exist, and every run, grade and note is made up. Nothing here is a finding.",
      ]
    : [
        "Partly fictional.",
        `All that this page says of ${joinNames(left)} is made up, and left over from the starter example.`,
      ];
  return { id: "example", tone: "warning", title, text };
}
