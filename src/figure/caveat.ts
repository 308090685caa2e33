import type { Results } from "../../analysis/artifacts/types.ts";
import { joinNames } from "../prose/format.ts";
import type { FigureData } from "./define.ts";

const MOST_NAMED = 3;
const OF_ANY_ESTIMATE = "It rests on reported scores, which their sources did not all measure alike.";

/** What the rule for naming a lab finds, in words that can stand without the report. Empty where it was not applied. */
export function standingInWords({ values }: Results): string {
  const [named, tested] = ["verdict.named", "verdict.tested"].map((key) => values[key]?.value);
  if (!Array.isArray(named) || !Array.isArray(tested)) return "";
  if (named.length > 0) {
    const who = named.length > MOST_NAMED ? "some labs" : `only ${joinNames(named)}`;
    return `By the report’s test, ${who} ${named.length === 1 ? "stands" : "stand"} out. Scores cannot show why.`;
  }
  return tested.length === 0
    ? "These scores are too few to test any lab, which is no finding either way."
    : "By the report’s test, no lab stands out. That does not show that there is no effect.";
}

/** A figure that shows labs, or speaks of the one under test, never travels without the rule's finding. */
export function usualCaveat({ results, rows, focus }: FigureData, words: string): string {
  if (results.manifest.kind !== "analysis") return "";
  const isOfLabs = "lab" in rows[0] || words.includes(focus) || rows.some((row) => Object.values(row).includes(focus));
  if (!isOfLabs) return OF_ANY_ESTIMATE;
  return standingInWords(results) || "No lab has been tested here, so it is no finding about any lab.";
}
