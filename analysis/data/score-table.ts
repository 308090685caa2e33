import type { BenchmarkScale, SourceKind } from "../core/cells.ts";
import { groupBy } from "../core/groups.ts";
import { settleBenchmarkDate, settleLabs, settleModelDates } from "./agreement.ts";
import { noteOtherScales } from "./doubts/scales.ts";
import { noteSlips } from "./doubts/slips.ts";
import type { Contents, Entry } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { classifySource, parseShots, parseSourceKind, SOURCE_KINDS } from "./provenance.ts";
import { readPublished } from "./published.ts";
import { applyLabPrefixes, applyRenames, applySideTables } from "./row-facts.ts";
import { checkRange, type Scored, settle } from "./scale.ts";
import { namesOf, noteUnreadColumns, type ScoreRow, type ScoreTable } from "./score-columns.ts";
import { readSideTables, type SideTables } from "./side-tables.ts";
import { unifySpellings } from "./spellings.ts";
import { quote } from "./table/text.ts";
import type { TableLayout } from "./table-layout.ts";
import { hasPercentSign, isPlain, scaleOf } from "./table-scales.ts";
import { readEitherShape } from "./table-shape.ts";

/** Rescaling by chance and ceiling can leave a score a little outside 0..1. More than this is taken for a slip. */
const MARGIN = 0.05;

/** Reads a table of scores and its side tables: a user's own, or Epoch's processed one. Row order never matters. */
export function readScoreTable(layout: TableLayout, ledger: Ledger): Contents {
  const isEpochs = layout.kind === "processed";
  ledger.notices.push(...layout.notices);
  const { published, labs } = readPublished(layout.published, ledger);
  const sides = readSideTables(layout, ledger);
  const { table, headings } = readEitherShape(layout, sides, ledger);
  ledger.rowsRead += table.rows.length;

  const rows = selectRows(table, sides, isEpochs ? labs : new Map(), ledger);
  noteUnreadColumns(table, headings, ledger);
  noteSlips(rows, ledger);
  if (!isEpochs) settleModelDates(rows, table, sides, ledger);
  const byBenchmark = [...groupBy(rows, (row) => namesOf(row).benchmark)];
  const benchmarks = new Map(byBenchmark.map(([name, own]) => [name, settleBenchmarkDate(own, table, sides, ledger)]));

  const { scoreScale } = ledger.settings;
  const inHeadings = fullMarksInHeadings(rows, table);
  const scales = new Map<string, BenchmarkScale>();
  const scores = byBenchmark.map(([name, own]) => {
    const usual = isEpochs ? 1 : typeof scoreScale === "number" ? scoreScale : inHeadings(name);
    const scale = scaleOf(name, usual, sides.benchmarks, ledger);
    if (!isPlain(scale)) scales.set(name, scale);
    return own.map((row) => toScored(row, scale, kindOf(row, table, isEpochs, ledger), table));
  });
  const isSound = checkWholeScale(scores.flat(), ledger);
  const entries = isSound ? scores.flatMap((own) => checkRange(own, MARGIN, ledger)) : [];
  if (isSound) noteOtherScales(scores.flat(), ledger);
  return { entries, benchmarks, scales, isEpochs, hasRawRows: holdsRawRows(entries, ledger), published };
}

/** The rows that hold a wanted result, under one spelling of each name and one lab for each model. */
function selectRows(
  table: ScoreTable,
  sides: SideTables,
  publishedLabs: Map<string, string>,
  ledger: Ledger,
): ScoreRow[] {
  const scored = ledger.keep(table.rows, "no-score", (row) => row.values.score !== null || row.faulty);
  const reported = new Set<string>();
  const named = scored.filter((row) => {
    const blanks = (["model", "benchmark"] as const).filter((key) => row.values[key] === null);
    for (const key of row.faulty ? [] : blanks.filter((blank) => !reported.has(`${row.line} ${blank}`))) {
      reported.add(`${row.line} ${key}`);
      ledger.problems.push(
        table.problem(row, key, `This score has no ${key}`, "Name it on every row; merged cells do not."),
      );
    }
    return blanks.length === 0;
  });
  applyRenames(named, ledger);
  applySideTables(named, sides, ledger);
  for (const row of named) row.values.lab ??= publishedLabs.get(namesOf(row).model) ?? null;
  applyLabPrefixes(named, ledger.settings.labBefore);
  const values = named.map((row) => row.values);
  unifySpellings(values, "model", (row) => row.modelDate, ledger);
  unifySpellings(values, "benchmark", (row) => row.benchmarkDate, ledger);
  unifySpellings(values, "lab", () => null, ledger);
  settleLabs(named, ledger);
  return ledger.keep(named, "excluded", (row) => !ledger.excludes(namesOf(row)));
}

/** A heading such as "Score (%)" gives the scale, unless the scores under it are plainly fractions. */
function fullMarksInHeadings(rows: readonly ScoreRow[], table: ScoreTable): (benchmark: string) => number {
  const headingOf = (row: ScoreRow): string => table.scoreHeading(row.text.benchmark);
  const inPercents = [...groupBy(rows, headingOf)].filter(([heading, own]) => {
    const exceedOne = own.filter(({ values }) => (values.score ?? 0) > 1 + MARGIN);
    return /%|percent/i.test(heading) && exceedOne.length > own.length / 2;
  });
  const benchmarks = new Set(inPercents.flatMap(([, own]) => own.map(({ values }) => values.benchmark)));
  return (benchmark) => (benchmarks.has(benchmark) ? 100 : 1);
}

function kindOf(row: ScoreRow, table: ScoreTable, isEpochs: boolean, ledger: Ledger): SourceKind | null {
  const text = row.values.sourceKind;
  if (table.headings.sourceKind === undefined) return null;
  if (isEpochs) return text === "Epoch evaluations" ? "epoch" : classifySource(text);
  if (text === null) return null;
  const kind = parseSourceKind(text);
  if (kind) return kind;
  const hint = `Write one of ${SOURCE_KINDS.join(", ")}, or leave it blank.`;
  ledger.problems.push(table.problem(row, "sourceKind", `${quote(text)} is not a kind of source`, hint));
  return null;
}

function toScored(row: ScoreRow, scale: BenchmarkScale, sourceKind: SourceKind | null, table: ScoreTable): Scored {
  // A percent sign states the scale of its own value.
  const fullMarks = hasPercentSign(row.text.score) ? 1 : scale.fullMarks;
  const share = (row.values.score ?? 0) / fullMarks;
  const score = settle((share - scale.baseline) / (scale.ceiling - scale.baseline));
  const { model, lab, benchmark } = namesOf(row);
  const { modelDate, shots } = row.values;
  return {
    entry: { model, lab, benchmark, modelDate, score, sourceKind, shots: parseShots(shots) },
    text: row.text.score,
    // A baseline below zero declares a scale that starts there.
    share: scale.baseline < 0 ? score : settle(share),
    fullMarks,
    problem: (message, hint) => table.problem(row, "score", message, hint),
  };
}

/** Says once that the whole table is on another scale, instead of once for each score. */
function checkWholeScale(scores: readonly Scored[], ledger: Ledger): boolean {
  const high = scores.filter(({ share }) => share > 1 + MARGIN);
  if (high.length > scores.length / 2) {
    const message = `The scale looks wrong: ${high.length} of the ${scores.length} scores are above ${high[0].fullMarks}, such as ${quote(high[0].text)}`;
    const hint = 'Give the full marks in input.scoreScale: 100 for percents, or by benchmark as { "A benchmark": 10 }.';
    ledger.problems.push(high[0].problem(message, hint));
    return false;
  }
  if (scores.length > 0 && scores.every(({ share, fullMarks }) => fullMarks > 1 && share * fullMarks <= 1 + MARGIN)) {
    const message = `The scale looks wrong: no score is above 1, yet full marks are ${scores[0].fullMarks}`;
    const hint = "If the scores run from 0 to 1, remove input.scoreScale and any scale in benchmarks.csv.";
    ledger.problems.push(scores[0].problem(message, hint));
    return false;
  }
  return true;
}

/** Several rows for one cell are its raw results, and so is a single row that states its shots. */
function holdsRawRows(entries: readonly Entry[], ledger: Ledger): boolean {
  const cells = [...groupBy(entries, ({ model, benchmark }) => `${model}\n${benchmark}`).values()];
  const repeated = cells.filter(({ length }) => length > 1).length;
  if (repeated > 0) {
    ledger.notices.push(
      `The table has several rows for ${repeated} of its ${cells.length} cells. They were read as separate results, of which the best counts.`,
    );
  }
  return repeated > 0 || entries.some(({ shots }) => shots !== null);
}
