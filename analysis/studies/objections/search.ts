import {
  allContrasts,
  byStructure,
  defineStudy,
  defineTask,
  mergedLabs,
  normalMaximumP,
  type Row,
  type Simulated,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  twoSidedP,
  Unavailable,
} from "eci-report/study";
import { histogram } from "../simulation/histogram.ts";
import {
  type LabStatistics,
  labStatistics,
  permutationP,
  prepareRelabelling,
  prepareShuffle,
  type Shuffled,
} from "../simulation/label-permutation.ts";
import { headlineOf } from "../steps/headline.ts";
import { recordSpan } from "../variants/refits.ts";

const permute = defineTask("permute", (inputs, shuffled: Shuffled) => {
  const { panel, base } = headlineOf(inputs);
  const shuffle = prepareShuffle(panel, shuffled);
  const relabel = byStructure((structure) => prepareRelabelling(base, structure));
  return (r: number) => {
    const groups = shuffle(inputs.random(shuffled, r));
    return byStructure((structure) => relabel[structure](groups));
  };
});

const NORMAL_DRAWS = 200_000;

const TESTS = {
  normal: "Normal curve",
  permutation: "Shuffling models",
  families: "Shuffling families",
  "permutation-contrast": "Shuffling models, unstudentised",
  "normal-max": "Normal maximum, all labs",
  bonferroni: "Bonferroni, all labs",
  "permutation-max": "Shuffling models, larger labs",
  "permutation-max-signed": "Shuffling models, larger labs, one-sided",
  "permutation-max-all": "Shuffling models, all labs",
  "families-max": "Shuffling families, larger labs",
};

type PValues = Record<keyof typeof TESTS, Simulated | { value: number }>;
type Permutations = Record<Shuffled, Record<Structure, LabStatistics>[]>;

function testUnder(context: StudyContext, structure: Structure, permutations: Permutations): PValues {
  const fit = headlineOf(context)[structure];
  const { contrast, z } = labStatistics(fit, mergedLabs(fit.design.panel));
  const { contrasts, covariance } = allContrasts(fit);
  const reaches = (shuffled: Shuffled, statistic: (of: LabStatistics) => number, observed: number): Simulated =>
    permutationP(
      observed,
      permutations[shuffled].map((found) => statistic(found[structure])),
    );
  const size = Math.abs(z);
  const names = contrasts.map(({ label }) => label);
  return {
    normal: { value: twoSidedP(z) },
    permutation: reaches("models", (of) => Math.abs(of.z), size),
    families: reaches("families", (of) => Math.abs(of.z), size),
    "permutation-contrast": reaches("models", (of) => Math.abs(of.contrast), Math.abs(contrast)),
    "normal-max": normalMaximumP({ names, covariance }, z, context.random("normal"), NORMAL_DRAWS),
    bonferroni: { value: Math.min(1, names.length * twoSidedP(z)) },
    "permutation-max": reaches("models", (of) => of.maxAbsZ, size),
    "permutation-max-signed": reaches("models", (of) => of.maxZ, z),
    "permutation-max-all": reaches("models", (of) => of.maxAbsZOfAll, size),
    "families-max": reaches("families", (of) => of.maxAbsZ, size),
  };
}

function histogramRows(context: StudyContext, structure: Structure, shuffles: Permutations["models"]): Row[] {
  const fit = headlineOf(context)[structure];
  const observed = Math.abs(labStatistics(fit, mergedLabs(fit.design.panel)).z);
  const statistics = {
    "One lab": shuffles.map((found) => Math.abs(found[structure].z)),
    "Largest over labs": shuffles.map((found) => found[structure].maxAbsZ),
  };
  return Object.entries(statistics).flatMap(([name, values]) =>
    histogram(values, 0.2).map((bin) => ({
      statistic: `${name}, ${STRUCTURE_NAMES[structure].toLowerCase()}`,
      ...bin,
      observed,
    })),
  );
}

export default defineStudy({
  id: "search",
  title: "Objection 6: shuffling the labs' names",
  prefixes: ["objection.search"],
  replicates: { models: 999, families: 499 },
  tasks: [permute],
  async run(context) {
    const { plain } = headlineOf(context);
    const [models, families] = await Promise.all(
      (["models", "families"] as const).map((name) => context.replicate(name, permute, name, context.replicates[name])),
    );
    if (models.length === 0 || families.length === 0) {
      throw new Unavailable("No shuffle of the labs' names leaves the focus lab with a step.");
    }
    const tests = byStructure((structure) => testUnder(context, structure, { models, families }));
    for (const [name, title] of Object.entries(TESTS) as [keyof PValues, string][]) {
      const ps = STRUCTURES.map((structure) => tests[structure][name]);
      for (const [i, structure] of STRUCTURES.entries()) {
        const label = `The contrast's p-value (${title}; ${STRUCTURE_NAMES[structure].toLowerCase()})`;
        context.value(`objection.search.${name}.${structure}.p`, ps[i], { unit: "p", label });
      }
      recordSpan(context, `objection.search.${name}.p`, ps, { unit: "p", label: `of the two p-values (${title})` });
    }
    context.value("objection.search.labs", allContrasts(plain).contrasts.length, {
      unit: "count",
      label: "Labs that have a step, and so could have been picked",
    });
    context.table(
      "objection.search.histogram",
      STRUCTURES.flatMap((structure) => histogramRows(context, structure, models)),
    );
  },
});
