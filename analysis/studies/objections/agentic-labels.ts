import {
  byStructure,
  contrastWeights,
  covarianceOf,
  defineStudy,
  defineTask,
  type Fit,
  fitReplicate,
  type Panel,
  permutation,
  range,
  STRUCTURES,
  type StudyContext,
  simulatedMean,
  simulatedP,
  slugs,
  stepModel,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { agenticTerm, CODINGS } from "../variants/agentic-terms.ts";
import { type Classified, classify } from "../variants/benchmark-types.ts";
import { fitWith } from "../variants/lab-terms.ts";
import { type Refit, recordRange, recordSpan, refitBoth, refitRows } from "../variants/refits.ts";

const contrastIn = (fit: Fit): number => covarianceOf(fit).value(contrastWeights(fit));

/** The benchmarks of each calendar year, as positions. */
function byYear({ benchmarkYears }: Panel): number[][] {
  const years = Array.from(benchmarkYears, Math.floor);
  return [...new Set(years)].map((year) => range(years.length).filter((benchmark) => years[benchmark] === year));
}

/** The contrast beside the focus lab's term for a label that is as recent as "tool-using", but means nothing. */
const shuffleLabels = defineTask("shuffle-labels", (inputs) => {
  const headline = headlineOf(inputs);
  const { panel, types } = classify(inputs);
  const strata = byYear(panel);
  return (replicate: number) => {
    const random = inputs.random("labels", replicate);
    const marks = types.map(() => false);
    for (const benchmarks of strata) {
      const keys = benchmarks.map((benchmark) => panel.benchmarkKeys[benchmark]);
      for (const [to, from] of permutation(random, keys).entries()) {
        marks[benchmarks[to]] = types[benchmarks[from]].toolUsing;
      }
    }
    const extra = [agenticTerm(panel, marks)];
    return byStructure((structure) =>
      contrastIn(fitReplicate(stepModel(panel, { structure, extra }), { from: headline[structure] })),
    );
  };
});

/** Any label that marks recent benchmarks takes some of a step. This asks whether the real one takes more. */
async function compareWithShuffles(context: StudyContext, { panel, types }: Classified): Promise<void> {
  const headline = headlineOf(context);
  const real = [agenticTerm(panel, types.map(CODINGS["tool-using"].holds))];
  const observed = byStructure((s) => [[], real].map((terms) => contrastIn(fitWith(headline, s, terms, panel))));
  const draws = await context.replicate("shuffles", shuffleLabels, undefined, context.replicates.shuffles);
  if (draws.length < 2) throw new Unavailable("Too few of the fits with shuffled labels could be made.");
  // A shuffle that restores the real labels must count as a tie, whatever the solver's last digits.
  const chances = STRUCTURES.map((s) =>
    simulatedP(draws.filter((draw) => draw[s] <= observed[s][1] + 1e-3).length, draws.length),
  );
  recordSpan(context, "agentic.labels.shuffled.p", chances, {
    unit: "p",
    label: "chance that labels shuffled within years take as much of the contrast as the real ones",
  });
  context.value(
    "agentic.labels.shuffled.share",
    simulatedMean(draws.map(({ plain }) => 1 - plain / observed.plain[0])),
    {
      unit: "share",
      label: "The mean share of the contrast that shuffled labels take (without drift)",
    },
  );
}

/** The fit with the focus lab's term, as each borderline benchmark changes sides. */
function moveBorderline(context: StudyContext, { panel, types }: Classified): void {
  const headline = headlineOf(context);
  const borderline = panel.benchmarks.filter((_, j) => types[j].toolUsing && !types[j].agenticStrict);
  if (borderline.length === 0) throw new Unavailable("No benchmark is tool-using without being strictly agentic.");
  const slug = slugs(borderline);
  const move = (coding: keyof typeof CODINGS, names: string[]): Refit => {
    const { label, holds } = CODINGS[coding];
    const marks = types.map((type, j) => holds(type) !== names.includes(panel.benchmarks[j]));
    const change = `${coding === "strict" ? "plus" : "minus"} ${names.join(" and ")}`;
    return refitBoth(`${coding}.${names.map(slug).join(".")}`, `${label} ${change}`, (structure) =>
      fitWith(headline, structure, [agenticTerm(panel, marks)], panel),
    );
  };
  const together = (context.facts.borderlineTogether ?? []).filter((name) => borderline.includes(name));
  const refits = [
    ...borderline.map((name) => move("strict", [name])),
    ...(together.length > 1 ? [move("strict", together)] : []),
    ...borderline.map((name) => move("tool-using", [name])),
  ];
  context.value("agentic.labels.borderline.names", borderline, { label: "Tool-using, but not strictly agentic" });
  context.table("agentic.labels.borderline.table", refitRows(refits));
  recordRange(context, "agentic.labels.borderline", "as borderline benchmarks change sides", refits);
}

export default defineStudy({
  id: "agentic-labels",
  title: "Objection 10: how much the agentic fits owe to their labels",
  prefixes: ["agentic.labels"],
  uses: ["facts"],
  replicates: { shuffles: 199 },
  tasks: [shuffleLabels],
  async run(context) {
    const classified = classify(context);
    await context.part("agentic.labels.borderline", () => moveBorderline(context, classified));
    await context.part("agentic.labels.shuffled", () => compareWithShuffles(context, classified));
  },
});
