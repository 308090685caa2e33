import type { Manifest, Results, Value } from "../../../analysis/artifacts/types.ts";
import { formatValue, type Quantity } from "../../prose/format.ts";
import { nameUnit } from "../../prose/lookup.ts";

/** What a format's words make of a value, where they print something else than the value. */
const MEANINGS: Record<string, string | undefined> = {
  se: "its standard error",
  mcse: "its Monte Carlo error",
  ci: "its 95% interval",
  ci90: "its 90% interval",
  z: "its z, the value divided by its standard error",
  range: "its range over deals of the folds",
  count: "the number of names in it",
};
const CHANGES: Record<string, string | undefined> = {
  abs: "without its sign",
  neg: "with the sign reversed",
  percent: "as a percentage",
  firm: "to the digits that another simulation would keep",
};
const REPLICATES: Record<string, string | undefined> = {
  requested: "Replicates asked for",
  failed: "Replicates that did not converge",
  discarded: "Replicates set aside",
};

function inWords(key: string): string {
  const words = key.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/[._-]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A value's label. Settings have none of their own, and an author's study need not give one. */
export function labelOf(key: string, { label }: Pick<Value, "label">, { studies }: Manifest): string {
  if (label) return label;
  const [, study, run, count] =
    /^manifest\.(?:studies\.([^.]+)\.)?replicates\.(.+?)(?:\.(requested|failed|discarded))?$/.exec(key) ?? [];
  if (!run) return inWords(key.replace(/^manifest\.(settings\.)?/, (_, isSetting) => (isSetting ? "Setting: " : "")));
  const [id, ...name] = study ? [study, run] : run.split(".");
  return `${REPLICATES[count ?? "requested"]} (${name.join(" ")}) in “${studies[id]?.title ?? id}”`;
}

/** How the text that a page prints follows from the value. */
export function meaningOf(format: string, { se, mcse, unit }: Quantity, text: string): string {
  const words = format.split(/\s+/);
  const error = se === undefined || (unit === "p" && mcse !== undefined) ? "Monte Carlo" : "standard";
  const bound = /^[<>]/.test(text) && "a bound on the value";
  const part = words.map((word) => MEANINGS[word]).find(Boolean);
  const what = part ?? (text.includes("±") && (se ?? mcse) !== undefined ? `the value ± its ${error} error` : bound);
  const changes = words.flatMap((word) => CHANGES[word] ?? []);
  const percent = unit === "share" && text.includes("%") && !words.includes("percent") ? [CHANGES.percent] : [];
  return what || changes.length + percent.length > 0 ? [what || "the value", ...changes, ...percent].join(", ") : "";
}

/** With every digit that the artifact holds. */
export function exact(value: Quantity["value"]): string {
  return typeof value === "number" ? String(value).replace(/^-/, "−") : formatValue({ value });
}

export function unitOf({ unit }: Quantity, results: Results): string {
  return unit === "percent" ? "percent" : nameUnit(unit, results);
}

/** A value's errors, each as its name and its digits. */
export function errorsOf({ se, mcse, range }: Quantity): [term: string, text: string][] {
  const errors: [string, string | undefined][] = [
    ["Standard error", se === undefined ? undefined : exact(se)],
    ["Monte Carlo error", mcse === undefined ? undefined : exact(mcse)],
    ["Range over deals", range?.map(exact).join(" to ")],
  ];
  return errors.filter((error): error is [string, string] => error[1] !== undefined);
}
