import type { Cell } from "../core/cells.ts";
import { coverageOf } from "../core/coverage.ts";
import type { Settings } from "../core/settings.ts";
import type { Dataset } from "../data/dataset.ts";
import { pickFocus, pickMainLabs, straddlingLabs } from "./defaults.ts";
import { namesIn } from "./recognise.ts";
import type { Config } from "./schema.ts";
import { findName, reportSetting, type Setting, type SettingProblems, spelling } from "./setting-problems.ts";

type Labs = Settings["labs"];

function resolveReassignments(
  given: Config["labs"],
  dataset: Dataset | null,
  cells: readonly Cell[],
  findings: SettingProblems,
): Labs["reassign"] {
  const { models, labs } = namesIn(cells);
  const own = Object.entries(given.reassign ?? {}).map(([model, lab]) => [
    findName(findings, ["labs", "reassign", model], "model", model, models),
    // A lab that the data lack is allowed here, since this is how one is made.
    spelling(lab, labs) ?? lab,
  ]);
  return { ...dataset?.labs.reassign, ...Object.fromEntries(own) };
}

/** The author's merges, and the data set's less the names that the author has placed. */
function resolveMerges(
  given: Config["labs"],
  dataset: Dataset | null,
  labs: Set<string>,
  findings: SettingProblems,
): Labs["merge"] {
  const inherited = dataset?.labs.merge ?? {};
  const placed = new Map<string, string>();
  for (const [merged, members] of Object.entries(given.merge ?? {})) {
    const setting = ["labs", "merge", merged];
    for (const member of members) {
      const lab = findName(findings, setting, "lab", member, new Set([...labs, ...Object.values(inherited).flat()]));
      const other = placed.get(lab) ?? merged;
      if (other !== merged) reportSetting(findings, setting, `"${lab}" is under both "${other}" and "${merged}".`);
      placed.set(lab, merged);
    }
  }
  const kept = Object.entries(inherited).map(([merged, members]) => [
    merged,
    members.filter((lab) => !placed.has(lab)),
  ]);
  const own = Object.keys(given.merge ?? {}).map((merged) => [
    merged,
    [...placed.keys()].filter((lab) => placed.get(lab) === merged),
  ]);
  return Object.fromEntries([...kept, ...own].filter(([, members]) => members.length > 0));
}

/** Why most of the report will be unavailable, if it will. */
function explainSupport(focus: string, cells: readonly Cell[]): string[] {
  const labs = new Set(straddlingLabs(cells));
  const both = "scores on benchmarks released both before and after it";
  if (labs.size === 0) return [`No model has ${both}, so no step can be estimated.`];
  if (!labs.has(focus)) return [`No model of ${focus} has ${both}, so that lab's step cannot be estimated.`];
  if (labs.size === 1) return [`No model outside ${focus} has ${both}, so there is no lab to compare it with.`];
  return [];
}

/** The focus lab and the groupings, by the names that the data have once merged. */
export function resolveLabs(
  { labs: given, focus: configured }: Pick<Config, "labs" | "focus">,
  flag: string | undefined,
  dataset: Dataset | null,
  rawCells: readonly Cell[],
  findings: SettingProblems,
): { focus: string; labs: Labs } {
  const reassign = resolveReassignments(given, dataset, rawCells, findings);
  const rawLab = ({ model, lab }: Cell): string => (Object.hasOwn(reassign, model) ? reassign[model] : lab);
  const merge = resolveMerges(given, dataset, new Set(rawCells.map(rawLab)), findings);
  const mergedAs = new Map(Object.entries(merge).flatMap(([merged, members]) => members.map((lab) => [lab, merged])));
  const merged = (lab: string): string => mergedAs.get(lab) ?? lab;
  const cells = rawCells.map((cell) => ({ ...cell, lab: merged(rawLab(cell)) }));
  const present = namesIn(cells).labs;
  const has = coverageOf(cells);

  function findLab(setting: Setting, name: string): string {
    const member = spelling(name, mergedAs.keys());
    return findName(findings, setting, "lab", spelling(name, present) ?? (member ? merged(member) : name), present);
  }

  function chooseFocus(): string {
    if (flag !== undefined) return findLab("--focus", flag);
    if (configured !== undefined) return findLab(["focus"], configured);
    if (dataset && present.has(merged(dataset.focus))) return merged(dataset.focus);
    const picked = pickFocus(cells);
    if (!has.labs) return picked;
    if (dataset) {
      findings.problems.push({
        message: `The data have no lab "${dataset.focus}", which the report is about.`,
        hint: `Name another with --focus or with \`focus\` in the config, such as "${picked}".`,
      });
    } else if (has.dates) {
      findings.notices.push(`No focus lab was set, so the report is about ${picked}.`);
    }
    return picked;
  }

  const focus = chooseFocus();
  if (has.dates && has.labs) findings.notices.push(...explainSupport(focus, cells));
  const main =
    given.main?.map((lab) => findLab(["labs", "main"], lab)) ??
    dataset?.labs.main?.map(merged).filter((lab) => present.has(lab)) ??
    pickMainLabs(cells);
  const split = Object.fromEntries([
    ...Object.entries(dataset?.labs.split ?? {}).map(([lab, words]) => [merged(lab), words]),
    ...Object.entries(given.split ?? {}).map(([lab, words]) => [findLab(["labs", "split", lab], lab), words]),
  ]);
  return { focus, labs: { merge, split, reassign, main: [...new Set([...main, focus])] } };
}
