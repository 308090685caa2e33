import { dirname, relative, resolve, sep } from "node:path";
import { loadProject } from "../../../analysis/config/project.ts";
import { configSchema } from "../../../analysis/config/schema.ts";
import { CONFIG_FILE } from "../../../analysis/config/setting-problems.ts";
import { coverageOf } from "../../../analysis/core/coverage.ts";
import { describeProblem, isReportError } from "../../../analysis/core/errors.ts";
import { NO_LAB } from "../../../analysis/core/names.ts";
import { count } from "../../../analysis/core/words.ts";
import { type Guess, guessTable } from "../../../analysis/data/guess/table.ts";
import { findFileLayout, findLayout } from "../../../analysis/data/layout.ts";
import { writeCsv } from "../../../analysis/data/table/write.ts";
import { describeData, loadData, type ReportData } from "../../../analysis/pipeline/data.ts";
import { isDataScript, runDataScript } from "../../../analysis/scripts/data.ts";
import { configFor } from "./templates.ts";
import type { Files } from "./write.ts";

const MOST_PROBLEMS = 10;

/** What a new report needs for some data, which stay where they are so that no copy can go stale. */
export interface DataStarter {
  config: string;
  sideTables: Files;
  guesses: string[];
}

export async function startFromData(root: string, path: string): Promise<DataStarter> {
  const { input: defaults, scripts } = configSchema.parse({});
  const layout = isDataScript(path)
    ? await findFileLayout(
        { name: `${path} (output)`, bytes: await runDataScript(path, { root: process.cwd(), scripts }) },
        defaults,
      )
    : await findLayout(path, defaults);
  const data = relative(root, resolve(path)).replaceAll(sep, "/") || ".";
  if (layout.kind === "raw")
    return { config: configFor(data, {}), sideTables: {}, guesses: ["This is Epoch AI's zip."] };

  const { input, said, ...rows }: Guess = guessTable(layout);
  const missing = (["models", "benchmarks"] as const).filter((name) => !layout[name]);
  const isBeside = resolve(dirname(layout.scores.name)) === root;
  return {
    config: configFor(data, missing.length > 0 && !isBeside ? { ...input, sideTables: "." } : input),
    sideTables: Object.fromEntries(missing.map((name) => [`${name}.csv`, writeCsv(rows[name])])),
    guesses: said,
  };
}

/** Reads the data as the new report will, and says what was guessed, what came of it and what is left to do. */
export async function describeStart(root: string, { sideTables, guesses }: DataStarter): Promise<string[]> {
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  - ${line.replaceAll("\n", "\n  ")}`), ""] : [];
  const written = [CONFIG_FILE, ...Object.keys(sideTables)].join(", ");
  const guessed = section(`Guessed, for you to check in ${written}:`, guesses);
  try {
    const data = await loadData(await loadProject(root));
    const read = section("Read:", [describeData(data), ...data.snapshot.notices]);
    return [...guessed, ...read, ...section("Left to fill in:", listGaps(data))];
  } catch (error) {
    if (!isReportError(error)) throw error;
    const more = error.problems.length - MOST_PROBLEMS;
    const faults = [
      ...error.problems.slice(0, MOST_PROBLEMS).map(describeProblem),
      ...(more > 0 ? [`And ${more} more.`] : []),
    ];
    return [...guessed, ...section("Left to mend before the report can be built:", faults)];
  }
}

function listGaps({ snapshot: { cells }, settings, credit }: ReportData): string[] {
  const has = coverageOf(cells, settings);
  const unlabelled = new Set(cells.filter(({ lab }) => lab === NO_LAB).map(({ model }) => model)).size;
  return [
    !has.modelDates && "The models' release dates, in models.csv. Nothing about timing can be tested without them.",
    !has.benchmarkDates &&
      "The benchmarks' release dates, in benchmarks.csv. Nothing about timing can be tested without them.",
    unlabelled > 0 &&
      `The lab of ${count(unlabelled, "model")}, in models.csv.${has.labs ? "" : " Labs cannot be compared without them."}`,
    settings.scale.arbitrary && `Optional: two models that anchor the index, as \`scale\` in ${CONFIG_FILE}.`,
    !credit && `Whose data these are, as \`credit\` in ${CONFIG_FILE}.`,
  ].filter((gap) => typeof gap === "string");
}
