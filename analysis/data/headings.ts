// What people call the columns. A side table is read under any of these. In a table of scores they are only
// suggested, since a `date` there may be the day of the run and a `provider` the host of the model.

import { looseKey } from "./table/text.ts";

const HEADINGS = {
  model: ["model", "model_name", "name", "fullname", "system", "llm", "model_id", "id"],
  lab: [
    "lab",
    "organization",
    "organisation",
    "org",
    "developer",
    "maker",
    "company",
    "creator",
    "provider",
    "vendor",
    "model_family",
    "family",
  ],
  modelDate: ["model_date", "model_release_date", "release_date", "released", "date", "release", "publication_date"],
  benchmark: ["benchmark", "benchmark_name", "task", "task_name", "dataset", "eval", "evaluation", "test", "name"],
  benchmarkDate: ["benchmark_date", "benchmark_release_date", "task_date", "dataset_date"],
  score: ["score", "performance", "accuracy", "acc", "result", "value"],
  sideDate: ["date", "benchmark_date", "benchmark_release_date", "release_date", "released"],
  // These change the scores, so they are never read from a column that only sounds like them.
  scale: ["scale"],
  baseline: ["baseline"],
  lowerIsBetter: ["lower_is_better"],
};

/** The heading that most likely stands for a column. */
export function likelyHeading(column: keyof typeof HEADINGS, headings: readonly string[]): string | undefined {
  for (const usual of HEADINGS[column]) {
    const found = headings.find((heading) => looseKey(heading) === looseKey(usual));
    if (found) return found;
  }
  return undefined;
}
