import { defineStudy, range, sum, Unavailable } from "eci-report/study";
import { recordComparison, recordOverPartitions } from "./folds/partitions.ts";
import { BASE_ONLY, type Ridges, scoreRidges } from "./folds/ridge-search.ts";

/** One more deal falls outside the range of these one time in twenty. */
const PARTITIONS = 39;

export default defineStudy({
  id: "more-deals",
  title: "How far held-out errors move between deals of the folds",
  prefixes: ["deals"],
  needs: ["step-cv", "drift-cv"],
  uses: ["facts"],
  tasks: [scoreRidges],
  async run(context) {
    if (!context.facts.reference) throw new Unavailable("No earlier analysis of these data has figures to compare.");
    for (const study of ["step-cv", "drift-cv"]) context.resultOf(study);
    const chosen = (key: string): number => Number(context.upstream[key].value);
    const score = async (ridges: Partial<Ridges>): Promise<number[][]> => {
      const items = range(PARTITIONS).map((partition) => ({ ridges: { ...BASE_ONLY, ...ridges }, partition }));
      return (await context.map(scoreRidges, "merged", items)).map(({ errors }) => errors);
    };
    const [base, steps, drift] = await Promise.all(
      [{}, { step: chosen("step.lab.cv.ridge") }, { drift: chosen("drift.ridge") }].map(score),
    );
    context.value("deals.count", PARTITIONS, { unit: "count", label: "Deals in the wider comparison" });
    recordOverPartitions(context, "deals.base.sse", base.map(sum), {
      label: `Held-out squared error of the base model, over ${PARTITIONS} deals`,
    });
    recordComparison(context, "deals.steps", `the labs' steps, over ${PARTITIONS} deals`, steps, base);
    recordComparison(context, "deals.drift", `drift, over ${PARTITIONS} deals`, drift, base);
  },
});
