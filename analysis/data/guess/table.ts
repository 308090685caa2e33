import { byFrequency, distinct, groupBy } from "../../core/groups.ts";
import { compareText } from "../../core/names.ts";
import { count, someOf } from "../../core/words.ts";
import { findReversals } from "../doubts/direction.ts";
import { Ledger } from "../ledger.ts";
import { type InputOptions, inputSchema } from "../options.ts";
import { applyLabPrefixes, applySideTables } from "../row-facts.ts";
import { namesOf, type ScoreRow } from "../score-columns.ts";
import { readSideTables } from "../side-tables.ts";
import { surveyTable } from "../table/survey.ts";
import { quote } from "../table/text.ts";
import type { TableLayout } from "../table-layout.ts";
import { hasPercentSign } from "../table-scales.ts";
import { readEitherShape } from "../table-shape.ts";
import { guessColumns, MEANINGS } from "./columns.ts";
import { guessFullMarks } from "./scales.ts";

/** What a table seems to need before it can be read, for a person to check. */
export interface Guess {
  input: InputOptions;
  /** The rows of the two side tables, with what is known so far. */
  models: { model: string; lab: string | null; date: string | null }[];
  benchmarks: {
    benchmark: string;
    date: string | null;
    scale: number | null;
    baseline: null;
    lower_is_better: "yes" | null;
  }[];
  /** Each guess, as a whole sentence. */
  said: string[];
}

/** The share of names that must have a prefix for it to be taken for the lab. */
const MOSTLY = 0.8;

const list = (names: readonly string[]): string => someOf(names.map(quote), 8);

export function guessTable(layout: TableLayout): Guess {
  const columns =
    layout.kind === "processed" ? {} : guessColumns(surveyTable(layout.scores, ["model", "benchmark", "score"]));
  const said = Object.entries(columns).map(
    ([key, heading]) => `The column ${quote(heading)} holds ${MEANINGS[key as keyof typeof MEANINGS]}.`,
  );
  const input: InputOptions = said.length > 0 ? { columns } : {};
  const ledger = new Ledger(inputSchema.parse(input));
  const sides = readSideTables(layout, ledger);
  const { table } = readEitherShape(layout, sides, ledger);
  const rows = table.rows.filter(
    ({ values }) => values.model !== null && values.benchmark !== null && values.score !== null,
  );
  applySideTables(rows, sides, ledger);
  const byBenchmark = groupBy(rows, (row) => namesOf(row).benchmark);
  if (table.headings.benchmark === undefined) {
    said.unshift(
      `The table has a row for each model, and the benchmarks are the columns ${list([...byBenchmark.keys()])}.`,
    );
  }

  const names = distinct(rows.map((row) => namesOf(row).model));
  const hasPrefixes = names.filter((name) => name.includes("/")).length > MOSTLY * names.length;
  if (hasPrefixes && rows.every(({ values }) => values.lab === null)) {
    input.labBefore = "/";
    applyLabPrefixes(rows, "/");
    said.push('A model\'s lab is the part of its name before "/".');
  }
  const models = [...groupBy(rows, (row) => namesOf(row).model)]
    .map(([model, own]) => ({ model, lab: sole(own, "lab"), date: sole(own, "modelDate") }))
    .sort((a, b) => compareText(a.model, b.model));

  const isUndated = (own: ScoreRow[], key: "modelDate" | "benchmarkDate"): boolean =>
    own.every(({ values }) => values[key] === null);
  const undatedModels = [...groupBy(rows, (row) => namesOf(row).model).values()].filter((own) =>
    isUndated(own, "modelDate"),
  );
  if (undatedModels.length > 0 && undatedModels.length < models.length && layout.kind !== "processed") {
    input.undated = "drop";
    said.push(
      `It is better to leave out the ${count(undatedModels.length, "model")} without a date than to do without all dates.`,
    );
  }
  if (byBenchmark.size > 1 && byBenchmark.size < ledger.settings.minBenchmarks) {
    input.minBenchmarks = byBenchmark.size;
    said.push(`A model needs ${byBenchmark.size} benchmarks, since there are no more.`);
  }

  const unstated = [...byBenchmark].filter(([name]) => !sides.benchmarks?.find(name)?.values.scale);
  const { scales, reversed } = guessScoring(new Map(unstated), !layout.benchmarks, input, said);
  const benchmarks = [...byBenchmark].map(([benchmark, own]) => ({
    benchmark,
    date: sole(own, "benchmarkDate"),
    scale: scales.get(benchmark) ?? null,
    baseline: null,
    lower_is_better: reversed.includes(benchmark) ? ("yes" as const) : null,
  }));
  return { input, models, benchmarks, said };
}

/** The one value that these rows state, if they agree. */
function sole(rows: readonly ScoreRow[], key: "lab" | "modelDate" | "benchmarkDate"): string | null {
  const stated = distinct(rows.flatMap(({ values }) => values[key] ?? []));
  return stated.length === 1 ? stated[0] : null;
}

/** Puts the commonest scale in the settings. What differs goes to a new side table, or else to the settings too. */
function guessScoring(
  byBenchmark: Map<string, ScoreRow[]>,
  isSideTableNew: boolean,
  input: InputOptions,
  said: string[],
): { scales: Map<string, number>; reversed: string[] } {
  const bare = [...byBenchmark]
    .map(
      ([name, own]) =>
        [name, own.flatMap(({ values, text }) => (hasPercentSign(text.score) ? [] : (values.score ?? [])))] as const,
    )
    .filter(([, scores]) => scores.length > 0);
  const marks = guessFullMarks(new Map(bare));
  const amounts = [...marks].filter(([, full]) => full === null).map(([name]) => name);
  if (amounts.length > 0) {
    input.exclude = { benchmarks: amounts };
    said.push(`These are ratings or amounts, not shares of full marks, and are left out: ${list(amounts)}.`);
  }
  const shares = [...marks].filter((pair): pair is [string, number] => pair[1] !== null);
  const usual = Number(byFrequency(shares.map(([, full]) => String(full)))[0] ?? 1);
  const odd = shares.filter(([, full]) => full !== usual);
  if (odd.length > 0 && !isSideTableNew) input.scoreScale = Object.fromEntries(shares);
  else if (usual !== 1) input.scoreScale = usual;
  if (shares.length > 0) said.push(`Scores are out of ${usual}.`);
  for (const [full, own] of groupBy(odd, ([, each]) => String(each))) {
    said.push(`But they are out of ${full} on ${list(own.map(([name]) => name))}.`);
  }

  const scores = [...byBenchmark]
    .filter(([name]) => !amounts.includes(name))
    .flatMap(([benchmark, own]) =>
      own.map((row) => {
        const share = (row.values.score ?? 0) / (hasPercentSign(row.text.score) ? 1 : (marks.get(benchmark) ?? 1));
        return { model: namesOf(row).model, benchmark, score: Math.min(1, Math.max(0, share)) };
      }),
    );
  // A side table that exists is its author's word on direction, and the loader will name what it doubts.
  const reversals = isSideTableNew ? findReversals(scores).filter(({ isByName }) => !isByName) : [];
  for (const { benchmark, evidence } of reversals) said.push(`Lower is better on ${quote(benchmark)}: ${evidence}.`);
  return { scales: new Map(odd), reversed: reversals.map(({ benchmark }) => benchmark) };
}
