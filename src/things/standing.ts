import type { Results } from "../../analysis/artifacts/types.ts";
import { whyUnavailable } from "../prose/lookup.ts";
import { rowOf, whyLacking } from "./rows.ts";

function isListed({ values }: Results, key: string, lab: string): boolean {
  return [values[key]?.value].flat().includes(lab);
}

/** Why no lab was put to the test, where none was. Without dates or labs, no amount of scores would be enough. */
export function whyUntested(results: Results): string | undefined {
  const isTested = [results.values["verdict.tested"]?.value ?? []].flat().length > 0;
  return isTested ? undefined : (whyUnavailable(results, "things.rungs") ?? whyLacking(results, "verdict.labs"));
}

/** All that the report says of a lab: what the rule for naming one finds, and then what that does not show. */
export function standingOfLab(results: Results, lab: string): [finding: string, limit: string] {
  const { standing, is_close } = rowOf(results, "verdict.labs", "lab", lab)?.row ?? {};
  const close = is_close ? " It is a close call." : "";
  const reason = whyUntested(results);
  if (reason || !standing) return [`The report has not tested ${lab}.`, reason ?? ""];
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
