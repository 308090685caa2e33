import type { Results } from "../../analysis/artifacts/types.ts";
import { rowOf, whyLacking } from "./rows.ts";

function isListed({ values }: Results, key: string, lab: string): boolean {
  return [values[key]?.value].flat().includes(lab);
}

/** All that the report says of a lab: what the rule for naming one finds, and then what that does not show. */
export function standingOfLab(results: Results, lab: string): [finding: string, limit: string] {
  const { standing, is_close } = rowOf(results, "verdict.labs", "lab", lab)?.row ?? {};
  const close = is_close ? " It is a close call." : "";
  if (standing === undefined) return [`The report has not tested ${lab}.`, whyLacking(results, "verdict.labs") ?? ""];
  if (standing === "too little evidence") {
    return [`There is too little evidence to test ${lab}.`, "That is no finding about it, either way."];
  }
  if (standing !== "named") {
    return [`${lab} does not stand out by the report’s test.${close}`, "That does not show that there is no effect."];
  }
  const isAhead = isListed(results, "verdict.ahead", lab);
  const isRegistered = isListed(results, "verdict.registered", lab);
  const test = isRegistered ? "a test that was registered in advance" : "the report’s test";
  return [
    `${lab} stands out by ${test}: its models gain ${isAhead ? "more" : "less"} than other labs’ on benchmarks that came out before them.${isRegistered ? "" : close}`,
    `That does not show why. A lab that is ${isAhead ? "weak" : "strong"} on the newest kinds of task would look the same, and scores say nothing about intent.`,
  ];
}
