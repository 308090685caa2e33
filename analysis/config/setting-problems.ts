import type { Problem } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { didYouMean } from "../core/suggest.ts";
import { lineOf } from "../core/validate.ts";
import { someOf } from "../core/words.ts";

export const CONFIG_FILE = "report.config.ts";

/** Where a name was set: a path in the config, or a flag. */
export type Setting = string[] | `--${string}`;

/** Gathers what resolving the config has to say, so that all faults are reported at once. */
export interface SettingProblems {
  problems: Problem[];
  /** What was chosen for the author, as whole sentences. */
  notices: string[];
  configSource: string;
}

/** The data's spelling of a name, in whatever letter case it was given. */
export function spelling(name: string, known: Iterable<string>): string | undefined {
  const fold = (text: string): string => text.normalize("NFC").trim().toLowerCase();
  const alike = [...known].filter((candidate) => fold(candidate) === fold(name));
  return alike.length === 1 ? alike[0] : alike.find((candidate) => candidate === name);
}

export function reportSetting(findings: SettingProblems, setting: Setting, message: string, hint?: string): void {
  const isFlag = typeof setting === "string";
  const place = isFlag ? {} : { file: CONFIG_FILE, line: lineOf(findings.configSource, setting) };
  findings.problems.push({
    ...place,
    message: `${isFlag ? setting : setting.slice(0, 2).join(".")}: ${message}`,
    hint,
  });
}

/** Finds a name that the author set, or reports that the data lack it and returns it as given. */
export function findName(
  findings: SettingProblems,
  setting: Setting,
  kind: "lab" | "model" | "benchmark" | "anchor model",
  name: string,
  known: Iterable<string>,
): string {
  const candidates = [...known];
  const found = spelling(name, candidates);
  if (found !== undefined) return found;
  const otherwise = kind.endsWith("model")
    ? "A model is also left out if it has fewer benchmarks than input.minBenchmarks."
    : `The ${kind}s are ${someOf(candidates.sort(compareText), 40)}.`;
  reportSetting(findings, setting, `the data have no ${kind} "${name}".`, didYouMean(name, candidates) ?? otherwise);
  return name;
}
