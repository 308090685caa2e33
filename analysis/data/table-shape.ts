import type { TableLayout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { hasHeading, PROCESSED, type ScoreTable, scoreColumns } from "./score-columns.ts";
import type { SideTables } from "./side-tables.ts";
import { headingsOf } from "./table/read.ts";
import { surveyTable } from "./table/survey.ts";
import { type BenchmarkList, findBenchmarks, guessBenchmarks, readWide } from "./wide.ts";

const WIDE_HINT = "If each benchmark has a column, list them in benchmarks.csv or in input.columns.benchmarks.";

/** Reads a table of scores, long or wide. */
export function readEitherShape(
  { kind, scores }: TableLayout,
  sides: SideTables,
  ledger: Ledger,
): { table: ScoreTable; headings: string[] } {
  const given = ledger.settings.columns;
  const [model, benchmark, score] = (["model", "benchmark", "score"] as const).map((key) => given[key] ?? key);
  const list: BenchmarkList | undefined = given.benchmarks
    ? { title: "input.columns.benchmarks", names: given.benchmarks }
    : sides.benchmarks;
  const headings = headingsOf(scores, [model, benchmark, score]);

  function isWide(): boolean {
    if (given.benchmarks) return true;
    if (given.benchmark || given.score || hasHeading(headings, benchmark)) return false;
    if (list && findBenchmarks(list.names, headings).size > 0) return true;
    return guessBenchmarks(surveyTable(scores, [model])).size > 1;
  }

  if (isWide()) return { table: readWide(scores, headings, list, ledger), headings };
  const columns =
    kind === "processed"
      ? scoreColumns(headings, { lab: labHeading(given.lab, headings) }, PROCESSED)
      : scoreColumns(headings, given);
  if (!given.benchmark) columns.benchmark.hint += ` ${WIDE_HINT}`;
  const table = ledger.read(scores, columns, ["model", "benchmark"]);
  return { table: { ...table, scoreHeading: () => table.headings.score ?? "" }, headings };
}

/** The headings in the settings may be those of another table, since one config serves several inputs. */
function labHeading(given: string | undefined, headings: readonly string[]): string | undefined {
  return given !== undefined && hasHeading(headings, given) ? given : undefined;
}
