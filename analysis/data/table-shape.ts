import { likelyHeading } from "./headings.ts";
import type { Ledger } from "./ledger.ts";
import { hasHeading, PROCESSED, type ScoreTable, scoreColumns } from "./score-columns.ts";
import type { SideTables } from "./side-tables.ts";
import { headingsOf } from "./table/read.ts";
import { surveyTable } from "./table/survey.ts";
import type { TableLayout } from "./table-layout.ts";
import { type BenchmarkList, findBenchmarks, guessBenchmarks, readWide } from "./wide.ts";

const TRANSPOSED_HINT = "If each model has a column, transpose the table.";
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
    if (kind === "processed") return false;
    if (given.benchmarks) return true;
    if (given.benchmark || given.score || hasHeading(headings, benchmark)) return false;
    if (list && findBenchmarks(list.names, headings).size > 0) return true;
    const surveyed = surveyTable(scores, [model]);
    // A column such as `task` shows a long table, whose columns of numbers are measures and not benchmarks.
    const texts = surveyed.filter(({ kind }) => kind === "text").map(({ heading }) => heading);
    const isLong =
      likelyHeading(
        "benchmark",
        texts.filter((heading) => !likelyHeading("model", [heading])),
      ) !== undefined;
    return !isLong && guessBenchmarks(surveyed).size > 1;
  }

  if (isWide()) return { table: readWide(scores, headings, list, ledger), headings };
  const columns =
    kind === "processed"
      ? scoreColumns(headings, { lab: labHeading(given.lab, headings) }, PROCESSED)
      : scoreColumns(headings, given);
  if (!given.benchmark) columns.benchmark.hint += ` ${WIDE_HINT}`;
  if (!given.model && hasHeading(headings, benchmark)) columns.model.hint += ` ${TRANSPOSED_HINT}`;
  const table = ledger.read(scores, columns, ["model", "benchmark"]);
  return { table: { ...table, scoreHeading: () => table.headings.score ?? "" }, headings };
}

/** The headings in the settings may be those of another table, since one config serves several inputs. */
function labHeading(given: string | undefined, headings: readonly string[]): string | undefined {
  return given !== undefined && hasHeading(headings, given) ? given : undefined;
}
