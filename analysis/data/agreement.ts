// A table repeats a model's lab and date, and a benchmark's date, on every row. These rules settle the gaps and
// disagreements among the copies without regard to the order of the rows.

import { byFrequency, groupBy } from "../core/groups.ts";
import { NO_LAB } from "../core/names.ts";
import { didYouMean } from "../core/suggest.ts";
import { type BenchmarkInfo, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { namesOf, type ScoreRow, type ScoreTable } from "./score-columns.ts";
import { placeOfDate, type SideTables } from "./side-tables.ts";
import { quote } from "./table/text.ts";

const UNDATED_HINT =
  'Fill it in, or date the model in input.modelDates. Or set input.undated: "drop" leaves such rows out, and "keep" does without the models\' dates.';
/** Each guess compares a name with all the others, and no more faults than this are shown. */
const MOST_GUESSES = 50;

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
export function settleModelDates(
  rows: readonly ScoreRow[],
  table: ScoreTable,
  sides: SideTables,
  ledger: Ledger,
): void {
  const several: string[] = [];
  const models = byModel(rows);
  const isDated = ([model, own]: [string, ScoreRow[]]): boolean =>
    lookUp(ledger.settings.modelDates, model) !== undefined || own.some(({ values }) => values.modelDate !== null);
  const isBlankFaulty = ledger.settings.undated === "error" && [...models].some(isDated);
  for (const [model, own] of models) {
    if (lookUp(ledger.settings.modelDates, model)) continue;
    const dates = stated(own, "modelDate");
    if (dates.length > 1) several.push(model);
    const blanks = own.filter((row) => row.values.modelDate === null && !row.faulty);
    if (dates.length === 1) for (const row of blanks) row.values.modelDate = dates[0];
    else if (blanks.length > 0 && isBlankFaulty) {
      const { models: side } = sides;
      const isUnlisted = side !== undefined && !side.find(model);
      const message = isUnlisted
        ? `The model ${quote(model)} has no date, as ${side.title} does not list it.`
        : `The date of ${quote(model)} is missing${dates.length > 0 ? ", and its other rows give several" : ""}.`;
      const guess = isUnlisted && ledger.problems.length < MOST_GUESSES ? didYouMean(model, side.names) : undefined;
      const place = placeOfDate(side, model) ?? {
        file: table.file,
        line: blanks[0].line,
        column: table.headings.modelDate,
      };
      ledger.problems.push({ ...place, message, hint: guess ? `${guess} ${UNDATED_HINT}` : UNDATED_HINT });
    }
  }
  ledger.noteNames(
    "These models have more than one date, and each of their cells takes the latest of its rows",
    several,
  );
}

/** A benchmark has one date, since that date divides its cells into pre and post. */
export function settleBenchmarkDate(
  rows: readonly ScoreRow[],
  table: ScoreTable,
  sides: SideTables,
  ledger: Ledger,
): BenchmarkInfo {
  const { benchmark } = namesOf(rows[0]);
  const [date = null, ...others] = stated(rows, "benchmarkDate");
  const first = (wanted: string | null): ScoreRow => rows.find((row) => row.values.benchmarkDate === wanted) ?? rows[0];
  if (!lookUp(ledger.settings.benchmarkDates, benchmark)) {
    for (const other of others) {
      const message = `The benchmark is dated ${other} here but ${date} on line ${first(date).line}`;
      const hint = "Give it one date, in the table or in input.benchmarkDates.";
      ledger.problems.push(table.problem(first(other), "benchmarkDate", message, hint));
    }
  }
  const column = table.headings.benchmarkDate ?? table.scoreHeading(benchmark);
  return {
    date,
    isFaulty: rows.some((row) => row.faulty),
    place: placeOfDate(sides.benchmarks, benchmark) ?? { file: table.file, line: first(date).line, column },
  };
}
