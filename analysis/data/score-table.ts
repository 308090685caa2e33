import type { SourceKind } from "../core/cells.ts";
import { groupBy } from "../core/groups.ts";
import { settleBenchmarkDate, settleLabs, settleModelDates } from "./agreement.ts";
import { type Contents, type Entry, lookUp } from "./entries.ts";
import type { Layout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { classifySource, parseShots, parseSourceKind, SOURCE_KINDS } from "./provenance.ts";
import { readPublished } from "./published.ts";
import { checkRange, type Scored, settle } from "./scale.ts";
import { namesOf, processedColumns, type ScoreRow, type ScoreTable, tableColumns } from "./score-columns.ts";
import { unifySpellings } from "./spellings.ts";
import { quote } from "./table/text.ts";

/** Rescaling by chance and ceiling can leave a score a little outside 0..1. More than this is taken for a slip. */
const MARGIN = 0.05;

/** Reads a table with a row for each result: a user's own, or Epoch's processed one. Row order never matters. */
export function readScoreTable(layout: Exclude<Layout, { kind: "raw" }>, ledger: Ledger): Contents {
  const isEpochs = layout.kind === "processed";
  const { published, labs } = readPublished(layout.published, ledger);
  const columns = isEpochs ? processedColumns(layout.scores) : tableColumns(ledger.settings);
  const table = ledger.read(layout.scores, columns, ["model", "benchmark"]);
  ledger.rowsRead += table.rows.length;
  if (isEpochs) {
    for (const { values } of table.rows) values.lab ??= labs.get(values.model ?? "") ?? null;
    if (table.rows.every(({ values }) => values.lab === null)) {
      ledger.notices.push("Every model's lab is unknown, because no eci_scores.csv beside the table names them.");
    }
  }

  const rows = selectRows(table, ledger);
  if (!isEpochs && rows.some(({ values }) => values.modelDate !== null)) settleModelDates(rows, table, ledger);
  const byBenchmark = [...groupBy(rows, (row) => namesOf(row).benchmark)];
  const benchmarks = new Map(byBenchmark.map(([name, own]) => [name, settleBenchmarkDate(own, table, ledger)]));

  const { scoreScale } = ledger.settings;
  const usual = isEpochs ? 1 : typeof scoreScale === "number" ? scoreScale : fullMarksInHeading(table);
  const scores = byBenchmark.map(([name, own]) => {
    const fullMarks = (typeof scoreScale === "object" && lookUp(scoreScale, name)) || usual;
    return own.map((row) => toScored(row, fullMarks, kindOf(row, table, isEpochs, ledger), table));
  });
  const isSound = checkWholeScale(scores.flat(), usual, ledger);
  const entries = isSound ? scores.flatMap((own) => checkRange(own, MARGIN, ledger)) : [];
  return { entries, benchmarks, isEpochs, hasRawRows: holdsRawRows(entries, ledger), published };
}

/** The rows that hold a wanted result, under one spelling of each name and one lab for each model. */
function selectRows(table: ScoreTable, ledger: Ledger): ScoreRow[] {
  const scored = ledger.keep(table.rows, "no-score", (row) => row.values.score !== null || row.faulty);
  const named = scored.filter((row) => {
    const blanks = (["model", "benchmark"] as const).filter((key) => row.values[key] === null);
    for (const key of row.faulty ? [] : blanks) {
      ledger.problems.push(
        table.problem(row, key, `This score has no ${key}`, "Name it on every row; merged cells do not."),
      );
    }
    return blanks.length === 0;
  });
  const values = named.map((row) => row.values);
  unifySpellings(values, "model", (row) => row.modelDate, ledger);
  unifySpellings(values, "benchmark", (row) => row.benchmarkDate, ledger);
  unifySpellings(values, "lab", () => null, ledger);
  settleLabs(named, ledger);
  return ledger.keep(named, "excluded", (row) => !ledger.excludes(namesOf(row)));
}

/** A heading such as "Score (%)" gives the scale, unless the scores under it are plainly fractions. */
function fullMarksInHeading(table: ScoreTable): number {
  const exceedOne = table.rows.filter(({ values }) => (values.score ?? 0) > 1 + MARGIN).length;
  return /%|percent/i.test(table.headings.score ?? "") && exceedOne > table.rows.length / 2 ? 100 : 1;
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

function toScored(row: ScoreRow, fullMarks: number, sourceKind: SourceKind | null, table: ScoreTable): Scored {
  // A percent sign states the scale of its own value.
  const share = settle((row.values.score ?? 0) / (/[%％]/.test(row.text.score) ? 1 : fullMarks));
  const { model, lab, benchmark } = namesOf(row);
  const { modelDate, shots } = row.values;
  return {
    entry: { model, lab, benchmark, modelDate, score: share, sourceKind, shots: parseShots(shots) },
    text: row.text.score,
    share,
    problem: (message, hint) => table.problem(row, "score", message, hint),
  };
}

/** Says once that the whole table is on another scale, instead of once for each score. */
function checkWholeScale(scores: readonly Scored[], fullMarks: number, ledger: Ledger): boolean {
  const high = scores.filter(({ share }) => share > 1 + MARGIN);
  if (high.length > scores.length / 2) {
    const message = `The scale looks wrong: ${high.length} of the ${scores.length} scores are above ${fullMarks}, such as ${quote(high[0].text)}`;
    const hint = 'Give the full marks in input.scoreScale: 100 for percents, or by benchmark as { "A benchmark": 10 }.';
    ledger.problems.push(high[0].problem(message, hint));
    return false;
  }
  if (fullMarks > 1 && scores.length > 0 && scores.every(({ share }) => share * fullMarks <= 1 + MARGIN)) {
    const message = `The scale looks wrong: no score is above 1, yet full marks are ${fullMarks}`;
    ledger.problems.push(scores[0].problem(message, "Remove input.scoreScale if the scores run from 0 to 1."));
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
