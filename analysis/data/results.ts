import type { BenchmarkScale } from "../core/cells.ts";
import { type Entry, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { classifySource, parseShots } from "./provenance.ts";
import { checkRange, type Scored, scaleHint, settle } from "./scale.ts";
import { gather } from "./table/problems.ts";
import type { TableFile } from "./table/read.ts";
import { isMissingValue, quote } from "./table/text.ts";

export type Version = Pick<Entry, "model" | "lab" | "modelDate">;

/** How Epoch's list of benchmarks says to read one of them. */
export interface Scoring {
  benchmark: string;
  heading: string;
  scale: number | null;
  baseline: number | null;
  ceiling: number | null;
}

const COLUMNS = {
  version: { type: "name", heading: "Model version" },
  source: { type: "name", heading: "Source", optional: true, lenient: true },
  /** Only the files of Epoch's own runs have this column. */
  log: { type: "text", heading: "Log viewer", optional: true, lenient: true },
  shots: { type: "name", heading: "Shots", optional: true },
} as const;

/** Only a gross excess counts as a wrong scale, since Epoch's own rule is to clip. */
const MARGIN = 0.5;

function fullMarksInSettings(benchmark: string, { settings: { scoreScale } }: Ledger): number | undefined {
  return typeof scoreScale === "object" ? lookUp(scoreScale, benchmark) : undefined;
}

/** What the list leaves blank is not a number. */
export function statedScale(
  { benchmark, scale, baseline, ceiling }: Omit<Scoring, "heading">,
  ledger: Ledger,
): BenchmarkScale {
  const fullMarks = fullMarksInSettings(benchmark, ledger) ?? settle(1 / (scale ?? Number.NaN));
  return { fullMarks, baseline: baseline ?? Number.NaN, ceiling: ceiling ?? Number.NaN };
}

/** Reads one benchmark's results, joins them to their models and rescales them. */
export function readResults(
  file: TableFile,
  { benchmark, heading, ...listed }: Scoring,
  versions: Map<string, Version[]>,
  ledger: Ledger,
): Entry[] {
  const hint = `benchmark_metadata.csv names it as the score of ${quote(benchmark)}.`;
  const columns = { ...COLUMNS, score: { type: "number", heading, lenient: true, hint } } as const;
  const table = gather(ledger.problems, () => ledger.read(file, columns, ["version"]));
  if (!table) return [];
  ledger.rowsRead += table.rows.length;

  let rows = ledger.keep(table.rows, "no-model", ({ values }) => values.version !== null);
  rows = ledger.keep(rows, "no-score", ({ text }) => !isMissingValue(text.score));
  const words = rows.filter(({ values }) => values.score === null).map(({ text }) => text.score);
  ledger.noteNames(`Rows of ${quote(benchmark)} were left out because these scores are not numbers`, words);
  rows = ledger.keep(rows, "not-a-number", ({ values }) => values.score !== null);

  const fullMarks = fullMarksInSettings(benchmark, ledger);
  const scale = fullMarks ? 1 / fullMarks : (listed.scale ?? Number.NaN);
  const [baseline, ceiling] = [listed.baseline ?? Number.NaN, listed.ceiling ?? Number.NaN];
  const signed = rows.filter(({ text }) => text.score.includes("%"));
  // Where 85 stood for 85%, "85%" says what the scale says. A spreadsheet's "8500%" is still the number 85.
  const signIsScale = signed.every(({ values }) => (values.score ?? 0) <= 1 + MARGIN);
  const isEpochs = table.headings.log !== undefined;

  const scores = ledger
    .keep(rows, "unlisted-model", ({ values }) => versions.has(values.version ?? ""))
    .flatMap((row) => {
      const scaled = (row.values.score ?? 0) * (signIsScale && row.text.score.includes("%") ? 1 : scale);
      const score = settle((scaled - baseline) / (ceiling - baseline));
      const sourceKind = isEpochs ? "epoch" : classifySource(row.values.source);
      const shots = parseShots(row.values.shots);
      const models = versions.get(row.values.version ?? "") ?? [];
      ledger.rowsRead += models.length - 1;
      return models.map(
        ({ model, lab, modelDate }): Scored => ({
          entry: { model, lab, modelDate, benchmark, score, sourceKind, shots },
          text: row.text.score,
          share: scaled / Math.max(1, ceiling),
          fullMarks: 1 / scale,
          problem: (message, hint) => table.problem(row, "score", message, hint),
        }),
      );
    });

  const wanted = ledger.keep(scores, "excluded", ({ entry }) => !ledger.excludes(entry));
  const finite = ledger.keep(wanted, "no-scale", ({ entry }) => Number.isFinite(entry.score));
  if (!fullMarks && scale < 1 && finite.length >= 5 && finite.every(({ share }) => share <= scale)) {
    const message = `The scale looks wrong: no score is above 1, yet full marks on ${quote(benchmark)} are ${settle(1 / scale)}`;
    ledger.problems.push(finite[0].problem(message, scaleHint(benchmark, 1)));
  }
  return checkRange(finite, MARGIN, ledger);
}
