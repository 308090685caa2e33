import { defineStudy, defineTask, fitsOf, range, Unavailable } from "eci-report/study";
import { optimaOf, STARTS, WEIGHTS } from "./curves/nuclear-optima.ts";
import { recordOverPartitions } from "./folds/partitions.ts";

const SEARCHES = 4;

const search = defineTask("search", ({ snapshot, settings, random }) => {
  const { panel } = fitsOf({ snapshot, settings });
  return ({ weight, again }: { weight: number; again: number }) => {
    const starts = range(STARTS.all).map((start) => random("start", again, start));
    return optimaOf(panel, { holder: "model", weight }, starts);
  };
});

export default defineStudy({
  id: "more-starts",
  title: "How far rung 5's count of optima moves with the random starts",
  prefixes: ["nuclear.again"],
  needs: ["nuclear"],
  uses: ["facts", "origin"],
  tasks: [search],
  async run(context) {
    const { facts, origin, upstream } = context;
    if (!facts.reference || facts.reference.snapshot !== origin?.date) {
      throw new Unavailable("No earlier analysis of this snapshot has figures to compare.");
    }
    context.resultOf("nuclear");
    const searches = await Promise.all(
      range(SEARCHES).map((again) =>
        context.map(
          search,
          undefined,
          WEIGHTS.map((weight) => ({ weight, again })),
        ),
      ),
    );
    const record = (key: string, again: number[], label: string): void =>
      recordOverPartitions(
        context,
        `nuclear.again.${key}`,
        [Number(upstream[`nuclear.model.${key}`]?.value ?? again[0]), ...again],
        {
          label: `${label}, over several searches`,
        },
      );
    context.value("nuclear.again.searches", SEARCHES + 1, {
      unit: "count",
      label: "Searches from other random starts",
    });
    record(
      "optima.min",
      searches.map((found) => Math.min(...found.map(({ optima }) => optima))),
      "Fewest distinct optima",
    );
    record(
      "optima.max",
      searches.map((found) => Math.max(...found.map(({ optima }) => optima))),
      "Most distinct optima",
    );
    const theirs = WEIGHTS.indexOf(facts.referenceRidges?.nuclear ?? Number.NaN);
    if (theirs < 0) return context.unavailable("nuclear.again.reference", "The original's weight is not among ours.");
    recordOverPartitions(
      context,
      "nuclear.again.reference.max_eci_shift",
      searches.map((found) => found[theirs].shift ?? 0),
      { label: "Largest difference in a model's index between optima at the original's weight, over several searches" },
    );
  },
});
