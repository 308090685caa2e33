import {
  byStructure,
  type Combination,
  type Covariance,
  contrastWeights,
  covarianceOf,
  defineStudy,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
} from "eci-report/study";
import { equivalentZ, runWild, trueSize, wildP, wildTask } from "../simulation/wild-bootstrap.ts";
import { headlineOf } from "../steps/headline.ts";
import { recordSpan } from "../variants/refits.ts";
import type { Specification, Specified } from "../variants/specifications.ts";

const ERRORS: { name: string; label: string; of(covariance: Covariance, weights: Combination): number }[] = [
  { name: "model-based", label: "Model-based", of: (v, k) => v.modelSe(k) },
  { name: "cell", label: "Clustered by cell", of: (v, k) => v.clusteredSe(k, "cell") },
  { name: "model", label: "Clustered by model", of: (v, k) => v.clusteredSe(k, "model") },
  { name: "benchmark", label: "Clustered by benchmark", of: (v, k) => v.clusteredSe(k, "benchmark") },
  { name: "two-way", label: "Clustered both ways", of: (v, k) => v.twoWaySe(k) },
];

export default defineStudy({
  id: "benchmark-clusters",
  title: "Objection 4: errors clustered by benchmark",
  prefixes: ["objection.benchmarks"],
  replicates: { wild: 999 },
  tasks: [wildTask],
  async run(context): Promise<Specified> {
    const headline = headlineOf(context);
    const rows: Row[] = [];
    const specifications = ERRORS.map(({ name, label, of }): Specification => {
      const row: Row = { label };
      const z = byStructure((structure) => {
        const [covariance, weights] = [covarianceOf(headline[structure]), contrastWeights(headline[structure])];
        const [value, se] = [covariance.value(weights), of(covariance, weights)];
        context.value(
          `objection.benchmarks.${name}.${structure}.contrast`,
          { value, se },
          { unit: "index", label: `The contrast (${`${label}; ${STRUCTURE_NAMES[structure]}`.toLowerCase()})` },
        );
        // The two-way variance is floored at zero, where it gives no test.
        const ratio = se > 0 ? value / se : null;
        Object.assign(row, { [`${structure}_se`]: se, [`${structure}_z`]: ratio });
        return ratio;
      });
      rows.push(row);
      return { family: "Inference", label, z };
    });
    context.table("objection.benchmarks.table", rows);
    const zs = specifications.flatMap(({ z }) =>
      Object.values(z).flatMap((value) => (value === null ? [] : { value })),
    );
    recordSpan(context, "objection.benchmarks.z", zs, { unit: "z", label: "z of the contrast under the five errors" });

    const [plain, drift] = await Promise.all(
      STRUCTURES.map((structure) => runWild(context, "wild", { structure, by: "benchmark", target: "contrast" })),
    );
    const wild = { plain, drift };
    for (const structure of STRUCTURES) {
      const [key, where] = [
        `objection.benchmarks.wild.${structure}.contrast`,
        STRUCTURE_NAMES[structure].toLowerCase(),
      ];
      context.value(`${key}.p`, wildP(wild[structure]), {
        unit: "p",
        label: `Wild bootstrap p by benchmark (${where})`,
      });
      context.value(`${key}.size.clustered`, trueSize(wild[structure], "clustered"), {
        unit: "share",
        label: `True size of the nominal 5% test with errors clustered by benchmark (${where})`,
      });
    }
    recordSpan(context, "objection.benchmarks.wild.p", [wildP(plain), wildP(drift)], {
      unit: "p",
      label: "wild bootstrap p of the contrast, by benchmark",
    });
    const z = byStructure((structure) => equivalentZ(wild[structure]));
    return { specifications: [...specifications, { family: "Inference", label: "Wild bootstrap by benchmark", z }] };
  },
});
