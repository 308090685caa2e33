import { ReportError } from "../core/errors.ts";
import { type ConnectedGroup, connectedGroups } from "../core/groups.ts";
import { didYouMean } from "../core/suggest.ts";
import { someOf } from "../core/words.ts";
import type { Entry } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { quote } from "./table/text.ts";

const MOST_GROUPS_NAMED = 10;

export function checkLimits(file: string, ledger: Ledger): void {
  for (const kind of ["models", "benchmarks"] as const) {
    const [count, limit] = [ledger.seen[kind].size, ledger.settings.limits[kind]];
    if (count <= limit) continue;
    const hint = `If that is right, raise input.limits.${kind}.`;
    throw new ReportError({ file, message: `It has ${count} ${kind}, more than the limit of ${limit}.`, hint });
  }
}

export function checkAnyLeft(file: string, entries: readonly Entry[], ledger: Ledger): void {
  if (entries.length > 0) return;
  const dropped = ledger.dropped();
  const reasons = dropped.map(({ description, rows }) => `${description} (${rows}).`);
  const message =
    ledger.rowsRead === 0 ? "It has no rows of scores." : `None of its ${ledger.rowsRead} rows can be used.`;
  const hint = dropped.some(({ reason }) => reason === "few-benchmarks")
    ? `A model needs ${ledger.settings.minBenchmarks} benchmarks; input.minBenchmarks lowers that.`
    : undefined;
  throw new ReportError({ file, message: [message, ...reasons, ...ledger.notices].join(" "), hint });
}

/** A fit converges on unconnected groups without complaint, and then places them arbitrarily against each other. */
export function checkConnected(file: string, entries: readonly Entry[]): void {
  const groups = connectedGroups(entries);
  if (groups.length <= 1) return;
  const describe = ({ models, benchmarks }: ConnectedGroup, index: number): string =>
    `\n  Group ${index + 1}: models ${someOf(models, 5)}; benchmarks ${someOf(benchmarks, 5)}.`;
  const named = groups.slice(0, MOST_GROUPS_NAMED).map(describe).join("");
  throw new ReportError({
    file,
    message: `The scores fall into ${groups.length} unconnected groups that share no benchmark, so no one scale can hold them.${named}`,
    hint: 'Add scores that link the groups, or keep the first with input.unconnected: "largest".',
  });
}

/** A setting that matches nothing is probably a slip, but not an error: one config serves several snapshots. */
export function noteIdleSettings({ settings, seen, renamed, notices }: Ledger, isZip: boolean): void {
  const { exclude, benchmarkDates, modelDates, scoreScale, baselines, lowerIsBetter, rename } = settings;
  const ofTables: [setting: string, names: string[], present: Set<string>][] = [
    ["baselines", Object.keys(baselines), seen.benchmarks],
    ["lowerIsBetter", lowerIsBetter, seen.benchmarks],
    ["rename.models", Object.keys(rename.models), renamed.models],
    ["rename.benchmarks", Object.keys(rename.benchmarks), renamed.benchmarks],
  ];
  for (const [setting] of isZip ? ofTables.filter(([, names]) => names.length > 0) : []) {
    notices.push(`The setting input.${setting} does not apply to Epoch's zip, whose metadata files say that.`);
  }
  const lists: [setting: string, names: string[], present: Set<string>][] = [
    ["exclude.models", exclude.models, seen.models],
    ["exclude.benchmarks", exclude.benchmarks, seen.benchmarks],
    ["exclude.labs", exclude.labs, seen.labs],
    ["benchmarkDates", Object.keys(benchmarkDates), seen.benchmarks],
    ["modelDates", Object.keys(modelDates), seen.models],
    ["scoreScale", typeof scoreScale === "object" ? Object.keys(scoreScale) : [], seen.benchmarks],
    ...(isZip ? [] : ofTables),
  ];
  for (const [setting, names, present] of lists) {
    for (const name of names.filter((each) => !present.has(each))) {
      const guess = didYouMean(name, [...present].sort()) ?? "";
      notices.push(
        `The setting input.${setting} names ${quote(name)}, which has no score in the data. ${guess}`.trim(),
      );
    }
  }
}

/** Clipping is the method's rule, but never a silent one. */
export function noteClipped(entries: readonly Entry[], ledger: Ledger): void {
  const note = (outside: Entry[], side: string, end: number): void => {
    const opening =
      outside.length === 1 ? `One result lies ${side} and counts` : `${outside.length} results lie ${side} and count`;
    ledger.noteNames(
      `${opening} as ${end}, on`,
      outside.map(({ benchmark }) => benchmark),
    );
  };
  note(
    entries.filter(({ score }) => score < 0),
    "below chance",
    0,
  );
  note(
    entries.filter(({ score }) => score > 1),
    "above the ceiling",
    1,
  );
}
