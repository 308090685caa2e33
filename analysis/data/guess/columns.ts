import { likelyHeading } from "../headings.ts";
import type { InputSettings } from "../options.ts";
import { hasHeading } from "../score-columns.ts";
import type { SurveyedColumn } from "../table/survey.ts";
import { guessBenchmarks, hasRowNames } from "../wide.ts";

type Headings = Omit<InputSettings["columns"], "benchmarks">;

/** What a column holds, as it follows "holds". */
export const MEANINGS = {
  model: "the models' names",
  lab: "the labs",
  modelDate: "the models' release dates",
  benchmark: "the benchmarks' names",
  benchmarkDate: "the benchmarks' release dates",
  score: "the scores",
};

/** The `input.columns` that a table seems to need: only the headings that the loader would not find by itself. */
export function guessColumns(columns: readonly SurveyedColumn[]): Pick<Headings, keyof typeof MEANINGS> {
  const taken = new Set<string | undefined>([""]);
  const free = (...kinds: SurveyedColumn["kind"][]): string[] =>
    columns.filter(({ heading, kind }) => kinds.includes(kind) && !taken.has(heading)).map(({ heading }) => heading);
  const take = (heading: string | undefined): string | undefined => {
    taken.add(heading);
    return heading;
  };
  const variety = (heading: string): number => new Set(columns.find((each) => each.heading === heading)?.texts).size;

  const mostVaried = hasRowNames(columns) ? undefined : free("text").sort((a, b) => variety(b) - variety(a))[0];
  const model = take(likelyHeading("model", free("text")) ?? mostVaried);
  const lab = take(likelyHeading("lab", free("text")));
  const numbers = free("number");
  const score = likelyHeading("score", numbers) ?? (numbers.length === 1 ? numbers[0] : undefined);
  const named = likelyHeading("benchmark", free("text"));
  const isLong = score !== undefined && (named !== undefined || guessBenchmarks(columns).size < 2);
  const benchmark = isLong ? take(named ?? free("text")[0]) : undefined;
  const benchmarkDate = isLong ? take(free("date").find((heading) => /bench|task|dataset/i.test(heading))) : undefined;
  // A day of submission or of a run is no release.
  const modelDate =
    likelyHeading("modelDate", free("date")) ??
    free("date").find((heading) => /releas|upload|publi|launch/i.test(heading));

  const usual = { modelDate: isLong ? ["model_date"] : ["model_date", "date"], benchmarkDate: ["benchmark_date"] };
  const found = { model, lab, modelDate, benchmark, benchmarkDate, score: isLong ? score : undefined };
  const headings = columns.map(({ heading }) => heading);
  const isFoundAnyway = (key: string): boolean =>
    (usual[key as keyof typeof usual] ?? [key]).some((heading) => hasHeading(headings, heading));
  return Object.fromEntries(Object.entries(found).filter(([key, heading]) => heading && !isFoundAnyway(key)));
}
