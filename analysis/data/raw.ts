import type { BenchmarkScale } from "../core/cells.ts";
import { distinct, groupBy } from "../core/groups.ts";
import { NO_LAB } from "../core/names.ts";
import type { BenchmarkInfo, Contents, Entry } from "./entries.ts";
import type { RawLayout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { readPublished } from "./published.ts";
import { readResults, statedScale, type Version } from "./results.ts";
import { unifySpellings } from "./spellings.ts";
import { gather } from "./table/problems.ts";
import type { TableFile } from "./table/read.ts";
import { quote } from "./table/text.ts";

const BENCHMARK_COLUMNS = {
  benchmark: { type: "name" },
  source_file: { type: "name" },
  score_column: { type: "name" },
  scale: { type: "number" },
  random_baseline: { type: "number" },
  score_ceiling: { type: "number" },
  release_date: { type: "date" },
  superseded_by: { type: "name", optional: true },
  in_eci: { type: "flag", optional: true },
} as const;

const MODEL_COLUMNS = {
  version: { type: "name", heading: "model_version" },
  model: { type: "name", heading: "model_group" },
  date: { type: "date" },
  lab: { type: "name", heading: "organization" },
} as const;

/** Reads Epoch's zip: a list of benchmarks, a list of model versions, and a file of results for each benchmark. */
export function readRaw(layout: RawLayout, ledger: Ledger): Contents {
  const { versions, disputed } = readVersions(layout.models, ledger);
  const list = ledger.read(layout.benchmarks, BENCHMARK_COLUMNS, ["benchmark"]);
  const benchmarks = new Map<string, BenchmarkInfo>();
  const results: Entry[][] = [];
  const absent: string[] = [];

  const scales = new Map<string, BenchmarkScale>();
  if (list.headings.in_eci !== undefined) {
    ledger.noteNames(
      "in_eci is blank for these benchmarks. They count, as they did in Epoch's earlier loader; its current one refuses a blank, so write True or False for",
      list.rows.flatMap(({ values }) => (values.in_eci === null ? (values.benchmark ?? []) : [])),
    );
  }

  for (const row of list.rows.filter(({ values }) => values.in_eci !== false)) {
    const { benchmark, source_file: source, score_column: heading, release_date: date } = row.values;
    const { scale, random_baseline: baseline, score_ceiling: ceiling } = row.values;
    if (benchmark === null && source === null) continue;
    if (benchmark === null) {
      ledger.problems.push(list.problem(row, "benchmark", "A value is missing"));
      continue;
    }
    if (benchmarks.has(benchmark)) ledger.problems.push(list.problem(row, null, "This benchmark is listed twice"));
    const place = { file: list.file, line: row.line, column: list.headings.release_date ?? "release_date" };
    benchmarks.set(benchmark, { date, place, isFaulty: row.faulty, successor: row.values.superseded_by });
    const stated = statedScale({ benchmark, scale, baseline, ceiling }, ledger);
    if (Object.values(stated).every(Number.isFinite)) scales.set(benchmark, stated);
    const file = source === null ? undefined : layout.results(source);
    if (!file) absent.push(benchmark);
    else if (heading === null) ledger.problems.push(list.problem(row, "score_column", "A value is missing"));
    else results.push(readResults(file, { benchmark, heading, scale, baseline, ceiling }, versions, ledger));
  }
  ledger.noteNames("These benchmarks were skipped because their files of results are missing", absent);

  const entries = results.flat();
  const present = new Set([
    ...entries.map(({ benchmark }) => benchmark),
    ...absent,
    ...ledger.settings.exclude.benchmarks,
  ]);
  const empty = [...benchmarks.keys()].filter((name) => !present.has(name));
  ledger.noteNames("These benchmarks have no result that can be used", empty);
  unifySpellings(entries, "lab", () => null, ledger);

  const used = new Set(entries.map(({ model }) => model));
  const doubts = disputed.filter(({ model }) => used.has(model)).map(({ doubt }) => doubt);
  if (doubts.length > 0) {
    ledger.notices.push(
      `The rows of some models disagree on the lab, and the first row decides: ${distinct(doubts).join("; ")}. The setting labs.reassign overrides that.`,
    );
  }
  const { published } = readPublished(layout.published, ledger);
  return { entries, benchmarks, scales, isEpochs: true, hasRawRows: true, published };
}

/** The models behind each version. One that is listed twice counts twice, as the method has it. */
function readVersions(
  file: TableFile,
  ledger: Ledger,
): { versions: Map<string, Version[]>; disputed: { model: string; doubt: string }[] } {
  const table = gather(ledger.problems, () => ledger.read(file, MODEL_COLUMNS, ["version"]));
  const rows = table?.rows.map(({ values }) => values).filter(({ model }) => model !== null) ?? [];
  const versions = new Map<string, Version[]>();
  const disputed = [];
  for (const [model, own] of groupBy(rows, (row) => row.model ?? "")) {
    const [lab, ...others] = new Set(own.map((row) => row.lab ?? NO_LAB));
    const named = others.filter((other) => other !== NO_LAB);
    if (named.length > 0) {
      disputed.push({ model, doubt: `${quote(model)} counts as ${quote(lab)}, not ${named.map(quote).join(" or ")}` });
    }
    for (const { version, date } of own) {
      if (version !== null) versions.set(version, [...(versions.get(version) ?? []), { model, lab, modelDate: date }]);
    }
  }
  return { versions, disputed };
}
