// A table repeats a model's lab and date, and a benchmark's date, on every row. These rules settle the gaps and
// disagreements among the copies without regard to the order of the rows.

import { byFrequency, groupBy } from "../core/groups.ts";
import { NO_LAB } from "../core/names.ts";
import { type BenchmarkInfo, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { namesOf, type ScoreRow, type ScoreTable } from "./score-columns.ts";
import { quote } from "./table/text.ts";

const byModel = (rows: readonly ScoreRow[]): Map<string, ScoreRow[]> => groupBy(rows, (row) => namesOf(row).model);

function stated(rows: readonly ScoreRow[], key: "lab" | "modelDate" | "benchmarkDate"): string[] {
  return byFrequency(rows.flatMap((row) => row.values[key] ?? []));
}

/** A model belongs to the lab that most of its rows name. */
export function settleLabs(rows: readonly ScoreRow[], ledger: Ledger): void {
  for (const [model, own] of byModel(rows)) {
    const [lab = null, ...others] = stated(own, "lab").filter((name) => name !== NO_LAB);
    for (const row of own) row.values.lab = lab;
    if (lab === null || others.length === 0) continue;
    ledger.notices.push(
      `The rows of ${quote(model)} disagree on its lab: it counts as ${quote(lab)}, not ${others.map(quote).join(" or ")}. The setting labs.reassign overrides that.`,
    );
  }
}

/** A model can have several dates, as its versions can. A blank takes its one date, if it has just one. */
export function settleModelDates(rows: readonly ScoreRow[], table: ScoreTable, ledger: Ledger): void {
  const several: string[] = [];
  for (const [model, own] of byModel(rows)) {
    if (lookUp(ledger.settings.modelDates, model)) continue;
    const dates = stated(own, "modelDate");
    if (dates.length > 1) several.push(model);
    const blanks = own.filter((row) => row.values.modelDate === null && !row.faulty);
    if (dates.length === 1) for (const row of blanks) row.values.modelDate = dates[0];
    else if (blanks.length > 0) {
      const message = `The date is missing, and the model's other rows give ${dates.length > 0 ? "several" : "none"}`;
      const hint = "Fill it in, date the model in input.modelDates, or leave it out with input.exclude.models.";
      ledger.problems.push(table.problem(blanks[0], "modelDate", message, hint));
    }
  }
  ledger.noteNames(
    "These models have more than one date, and each of their cells takes the latest of its rows",
    several,
  );
}

/** A benchmark has one date, since that date divides its cells into pre and post. */
export function settleBenchmarkDate(rows: readonly ScoreRow[], table: ScoreTable, ledger: Ledger): BenchmarkInfo {
  const [date = null, ...others] = stated(rows, "benchmarkDate");
  const first = (wanted: string | null): ScoreRow => rows.find((row) => row.values.benchmarkDate === wanted) ?? rows[0];
  if (!lookUp(ledger.settings.benchmarkDates, namesOf(rows[0]).benchmark)) {
    for (const other of others) {
      const message = `The benchmark is dated ${other} here but ${date} on line ${first(date).line}`;
      const hint = "Give it one date, in the table or in input.benchmarkDates.";
      ledger.problems.push(table.problem(first(other), "benchmarkDate", message, hint));
    }
  }
  const column = table.headings.benchmarkDate ?? "benchmark_date";
  return {
    date,
    isFaulty: rows.some((row) => row.faulty),
    place: { file: table.file, line: first(date).line, column },
  };
}
