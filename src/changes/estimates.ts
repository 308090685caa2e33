import type { Results, Value } from "../../analysis/artifacts/types.ts";
import { signed } from "../../analysis/core/words.ts";
import { formatValue } from "../prose/format.ts";
import { describeMove } from "./numbers.ts";

/** The two estimates of a lab's lead, by the prefix of their keys: the one that the naming rule tests comes first. */
const METHODS = {
  affinity: "with affinities allowed for",
  step: "by the original's method",
} as const;

export type Method = keyof typeof METHODS;

/** A lab's contrast with the others, on both sides. A side is null where it has none, or too little evidence for one. */
export interface EstimateChange {
  method: Method;
  /** Its lab on each side. They differ where the focus does. */
  labs: { old: string; new: string };
  old: Value | null;
  new: Value | null;
}

function focusOf({ manifest }: Results): string {
  return String(manifest.settings.focus);
}

function isThin({ values }: Results): boolean {
  return values["verdict.focus"]?.value === "too little evidence" && values["verdict.labs_known"]?.value !== 0;
}

function rowOf({ tables }: Results, lab: string): { contrast: Value | null; p: Value | null; isNamed: boolean } {
  const { contrast, se, p, standing } = tables["verdict.labs"]?.rows.find((row) => row.lab === lab) ?? {};
  const isKnown = typeof contrast === "number" && typeof se === "number" && standing !== "too little evidence";
  return {
    contrast: isKnown ? { value: contrast, se, unit: "index", study: "verdict" } : null,
    p: typeof p === "number" ? { value: p, unit: "p", study: "verdict" } : null,
    isNamed: standing === "named",
  };
}

/** The labs that only one side names, where both have the rule. */
function turnedLabs(before: Results, after: Results): string[] {
  const [old, now] = [before, after].map(({ values }) => values["verdict.named"]?.value);
  if (!Array.isArray(old) || !Array.isArray(now)) return [];
  return [...now, ...old].filter((lab) => old.includes(lab) !== now.includes(lab));
}

/** The focus lab's two estimates. Where the headline turned on another lab alone, that lab's comes before them. */
export function compareEstimates(before: Results, after: Results): EstimateChange[] {
  const labs = { old: focusOf(before), new: focusOf(after) };
  const own = (Object.keys(METHODS) as Method[]).map((method): EstimateChange => {
    const [old, now] = [before, after].map((side) => (isThin(side) ? null : side.values[`${method}.contrast`]) ?? null);
    return { method, labs, old, new: now };
  });
  const turned = turnedLabs(before, after);
  const others = (turned.includes(labs.new) ? [] : turned.slice(0, 1)).map((lab): EstimateChange => {
    const [old, now] = [before, after].map((side) => rowOf(side, lab).contrast);
    return { method: "affinity", labs: { old: lab, new: lab }, old, new: now };
  });
  return [...others, ...own].filter(({ old, new: now }) => old || now);
}

/** How far an estimate of one lab moved; null where the sides do not estimate the same thing. */
export function moveOf({ labs, old, new: now }: EstimateChange): number | null {
  return old && now && labs.old === labs.new ? Number(now.value) - Number(old.value) : null;
}

export function nameEstimate({ method, labs }: EstimateChange): string {
  return `${labs.new}'s lead ${METHODS[method]}`;
}

function show(value: Value): string {
  return formatValue(value, value.se === undefined ? "" : "pm");
}

function tellEstimate(estimate: EstimateChange, last?: EstimateChange): string {
  const { method, labs, old, new: now } = estimate;
  const how = METHODS[method].replace(/^./, (letter) => letter.toUpperCase());
  const lead = (lab: string): string => `${how}, ${lab}'s lead over other labs`;
  if (!old || !now) {
    const [lab, value] = now ? [labs.new, now] : [labs.old, old as Value];
    const other = now ? "there was no such estimate before" : "there is no such estimate now";
    return `${lead(lab)} ${now ? "is" : "was"} ${show(value)} points; ${other}.`;
  }
  if (labs.old !== labs.new) return `${lead(labs.old)} was ${show(old)} points, and ${labs.new}'s is ${show(now)}.`;
  const subject = last?.labs.new === labs.new ? `${how}, it` : lead(labs.new);
  if (show(old) === show(now)) return `${subject} stays at ${show(now)} points.`;
  const { standardErrors } = describeMove("", old, now);
  const size = standardErrors === null ? "" : ` (${signed(standardErrors)} standard errors)`;
  return `${subject} went from ${show(old)} to ${show(now)} points${size}.`;
}

/** What the rule's test found for the first lab that only one side names. */
function tellTest(before: Results, after: Results): string[] {
  const [lab] = turnedLabs(before, after);
  const [old, now] = [before, after].map((side) => rowOf(side, lab).p);
  if (!old || !now) return [];
  return [`${lab}'s p-value, allowing for the search over labs, went from ${show(old)} to ${show(now)}.`];
}

/** By how much the estimates behind the headline moved. */
export function tellEstimates(before: Results, after: Results, estimates: EstimateChange[]): string[] {
  const [old, now] = [before, after].map(isThin);
  const when = old && now ? "is still" : now ? "is now" : "was";
  const thin = old || now ? [`There ${when} too little evidence to judge ${focusOf(now ? after : before)}.`] : [];
  return [
    ...thin,
    ...estimates.map((estimate, at) => tellEstimate(estimate, estimates[at - 1])),
    ...tellTest(before, after),
  ];
}
