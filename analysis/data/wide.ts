// A wide table has a row for each model and a column for each benchmark.

import { didYouMean } from "../core/suggest.ts";
import type { Ledger } from "./ledger.ts";
import { hasHeading, type ScoreColumns, type ScoreRow, type ScoreTable, scoreColumns } from "./score-columns.ts";
import { foldName } from "./spellings.ts";
import type { Columns, TableRow, TableSource } from "./table/read.ts";
import { type SurveyedColumn, surveyTable } from "./table/survey.ts";
import { quote, tidyName } from "./table/text.ts";

/** Headings of numbers that are no benchmark's scores: summaries, facts of the model, and errors of the scores. */
const NOT_A_BENCHMARK = [
  /^\W*(average|avg|mean|median|overall|total|sum|rank|score|id|index|no|row|year|unnamed)(?![a-z])/i,
  /(?<![a-z])(param(eter)?s?|size|flops?|cost|price|latency|tokens|likes|downloads|votes)(?![a-z])|❤|⭐/i,
  /(?<![a-z])(stderr|std|se|sd|ci|std ?err(or)?|standard (error|deviation))\W*$/i,
];

/** A row under the models that sums them up. */
const SUMMARY = /^((grand )?totals?|sum|average|avg\.?|mean|median|min(imum)?|max(imum)?|overall|all models)\W*$/i;

/** R and pandas write the names of rows as a first column without a heading. */
export function hasRowNames([first, ...others]: readonly SurveyedColumn[]): boolean {
  return first.heading === "" && first.kind === "text" && others.every(({ heading }) => heading !== "");
}

const withoutPercent = (heading: string): string => tidyName(heading).replace(/[ ,_]*[([]?%[)\]]?$/, "");
const simplify = (heading: string): string => foldName(withoutPercent(heading)).replace(/[_-]/g, "");

/** The columns that seem to be benchmarks, each under its heading less any "(%)". */
export function guessBenchmarks(columns: readonly SurveyedColumn[]): Map<string, string> {
  // `BBH Raw` beside `BBH` is the same benchmark again.
  const isCopy = (heading: string): boolean =>
    columns.some((other) => simplify(`${other.heading} raw`) === simplify(heading.replace(/[()]/g, "")));
  const scores = columns
    .filter(({ heading }) => !/raw\W*$/i.test(heading) || !isCopy(heading))
    .filter(
      ({ heading, kind }) =>
        kind === "number" && /[\p{L}\p{N}]/u.test(heading) && !NOT_A_BENCHMARK.some((words) => words.test(heading)),
    );
  const names = scores.map(({ heading }) => withoutPercent(heading));
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return new Map(scores.map(({ heading }, at) => [isShared(names[at]) ? tidyName(heading) : names[at], heading]));
}

/** The heading of each of these benchmarks that has one. Punctuation counts, since `MBPP+` is not `MBPP`. */
export function findBenchmarks(names: readonly string[], headings: readonly string[]): Map<string, string> {
  const exact = new Map(headings.map((heading) => [tidyName(heading), heading]));
  const unclaimed = headings.filter((heading) => !names.includes(tidyName(heading)));
  const loose = new Map(unclaimed.map((heading) => [simplify(heading), heading]));
  return new Map(
    names.flatMap((name) => {
      const heading = exact.get(name) ?? loose.get(simplify(name));
      return heading === undefined ? [] : [[name, heading] as const];
    }),
  );
}

/** The benchmarks that the settings or a side table list, and what to call that list. */
export interface BenchmarkList {
  title: string;
  names: string[];
}

/** Reads a wide table as if it had a row for each score. An empty field is no row. */
export function readWide(
  source: TableSource,
  headings: string[],
  list: BenchmarkList | undefined,
  ledger: Ledger,
): ScoreTable {
  const { columns: given, exclude } = ledger.settings;
  const usual = scoreColumns(headings, given, { modelDate: ["model_date", "date"] });
  const surveyed = surveyTable(source, [usual.model.heading]);
  const isUnheaded = !given.model && !hasHeading(headings, "model") && hasRowNames(surveyed);
  const model = isUnheaded ? { ...usual.model, heading: "" } : usual.model;
  const { lab, modelDate, sourceKind, shots } = usual;
  const facts = { model, lab, modelDate, sourceKind, shots };
  const taken = new Set(Object.values(facts).map(({ heading }) => simplify(heading)));
  const spare = surveyed.filter(({ heading }) => !taken.has(simplify(heading)));
  const benchmarks = list ? findBenchmarks(list.names, headings) : guessBenchmarks(spare);
  noteChoice(benchmarks, spare, list, ledger);

  const keyOf = (benchmark: string): string => `score ${benchmark}`;
  const columns: Columns = { ...facts };
  for (const [name, heading] of benchmarks) {
    columns[keyOf(name)] = { type: "number", heading, lenient: exclude.benchmarks.includes(name) };
  }
  const wide = ledger.read(source, columns, ["model"]);
  const isSummary = ({ text }: TableRow<Columns>): boolean => SUMMARY.test(text.model);
  ledger.noteNames(
    "These rows sum up the others and were not read as models",
    wide.rows.filter(isSummary).map(({ text }) => text.model),
  );
  const rows = wide.rows
    .filter((row) => !isSummary(row))
    .flatMap(({ line, values, text, faulty }) =>
      [...benchmarks.keys()]
        .filter((benchmark) => values[keyOf(benchmark)] !== null)
        .map((benchmark) => {
          const melt = (fields: Record<string, unknown>, blank: "" | null): unknown => {
            const { model, lab, modelDate, sourceKind, shots, [keyOf(benchmark)]: score } = fields;
            return { model, lab, modelDate, sourceKind, shots, benchmark, benchmarkDate: blank, score };
          };
          return { line, faulty, values: melt(values, null), text: melt(text, "") } as ScoreRow;
        }),
    );
  const scored = new Set(rows.map(({ values }) => values.benchmark));
  ledger.noteNames(
    "These benchmarks have a column but no score",
    [...benchmarks.keys()].filter((name) => !scored.has(name)),
  );
  return {
    file: wide.file,
    headings: wide.headings,
    rows,
    scoreHeading: (benchmark) => benchmarks.get(benchmark) ?? "",
    problem: (row, key: keyof ScoreColumns | null, message, hint) =>
      wide.problem(row, key === null || key in facts ? key : keyOf(row.text.benchmark), message, hint),
  };
}

function noteChoice(
  benchmarks: Map<string, string>,
  spare: readonly SurveyedColumn[],
  list: BenchmarkList | undefined,
  ledger: Ledger,
): void {
  const read = new Set(benchmarks.values());
  const unread = spare.filter(({ heading }) => !read.has(heading));
  const numeric = unread.filter(({ kind }) => kind === "number").map(({ heading }) => tidyName(heading));
  if (!list) {
    const why = "since neither benchmarks.csv nor input.columns.benchmarks gives a list";
    ledger.noteNames(`These columns were taken for the benchmarks, ${why}`, benchmarks.keys());
    ledger.noteNames(
      "These columns were not taken for benchmarks",
      unread.map(({ heading }) => tidyName(heading)).filter(Boolean),
    );
    return;
  }
  ledger.noteNames(`These columns of numbers are not in ${list.title}, so they were not read`, numeric.filter(Boolean));
  for (const name of list.names.filter((each) => !benchmarks.has(each))) {
    const guess =
      didYouMean(
        name,
        unread.map(({ heading }) => heading),
      ) ?? "";
    ledger.notices.push(`${list.title} lists ${quote(name)}, but the table has no such column. ${guess}`.trim());
  }
}
