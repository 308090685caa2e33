import { defineStudy, STRUCTURES, type StudyContext, Unavailable } from "eci-report/study";
import { recordSpan } from "../variants/refits.ts";

/** The p-values under both structures of tests whose keys are given with a star for the structure. */
function pValues({ upstream }: StudyContext, patterns: string[]): { value: number; mcse?: number }[] {
  return patterns.flatMap((pattern) =>
    STRUCTURES.map((structure) => {
      const found = upstream[pattern.replace("*", structure)];
      if (!found) throw new Unavailable("One of the resampling tests cannot run on these data.");
      return { value: Number(found.value), mcse: found.mcse };
    }),
  );
}

export default defineStudy({
  id: "resampling-summary",
  title: "The range of the resampling tests' p-values",
  prefixes: ["resample.p", "search.p"],
  needs: ["model-clusters", "benchmark-clusters", "search"],
  run(context) {
    const single = pValues(context, [
      "objection.models.wild.*.contrast.p",
      "objection.benchmarks.wild.*.contrast.p",
      "objection.search.permutation.*.p",
    ]);
    recordSpan(context, "resample.p", single, { unit: "p", label: "p from resampling models, benchmarks or labels" });
    const tests = ["normal-max", "bonferroni", "permutation-max", "permutation-max-all", "families-max"];
    const searched = pValues(
      context,
      tests.map((test) => `objection.search.${test}.*.p`),
    );
    recordSpan(context, "search.p", searched, { unit: "p", label: "p that counts the search over labs" });
    const original = pValues(context, ["objection.search.permutation-max.*.p", "objection.search.normal-max.*.p"]);
    recordSpan(context, "search.p.original", original, { unit: "p", label: "such p among the original's two tests" });
  },
});
