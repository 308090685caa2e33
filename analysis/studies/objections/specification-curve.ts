import { criticalZ, defineStudy, median, STRUCTURES, type StudyContext, slug } from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { orReason } from "../variants/refits.ts";
import type { Family, Specification, Specified } from "../variants/specifications.ts";

const SOURCES = [
  ...["benchmark-clusters", "likelihood", "jackknife", "model-clusters", "ridges", "weights", "selection"],
  ...["source", "cutoff", "filters", "snapshots", "trends", "same-benchmark"],
];
const FAMILIES: readonly Family[] = ["Inference", "Structure", "Data", "Smooth trends"];

function zsOf(specifications: readonly Specification[]): number[] {
  return specifications.flatMap(({ z }) => STRUCTURES.flatMap((structure) => z[structure] ?? []));
}

/** Counts fits, of which a specification has one under each structure. */
function recordShare(context: StudyContext, name: string, what: string, specifications: Specification[]): void {
  const key = `objection.specifications.${name}`;
  const zs = zsOf(specifications);
  context.value(`${key}.count`, specifications.length, { unit: "count", label: `Specifications (${what})` });
  if (zs.length === 0) return;
  const share = (test: (z: number) => boolean): number => zs.filter(test).length / zs.length;
  const [clear, positive] = [share((z) => z >= criticalZ(context.settings)), share((z) => z > 0)];
  context.value(`${key}.share`, clear, {
    unit: "share",
    label: `The share of fits with a clear positive contrast (${what})`,
  });
  context.value(`${key}.positive`, positive, { unit: "share", label: `The share of fits with z over 0 (${what})` });
  context.value(`${key}.median`, median(zs), { unit: "z", label: `The median z (${what})` });
}

export default defineStudy({
  id: "specification-curve",
  title: "Objection 15: the specification curve",
  prefixes: ["objection.specifications"],
  needs: SOURCES,
  run(context) {
    headlineOf(context);
    const all = SOURCES.flatMap((study) => {
      const result = orReason(() => context.resultOf<Specified>(study));
      return "reason" in result ? [] : result.specifications.filter((found) => zsOf([found]).length > 0);
    });
    const within = (family: Family): Specification[] => all.filter((found) => found.family === family);
    recordShare(context, "all", "all", all);
    for (const family of FAMILIES) recordShare(context, slug(family), family.toLowerCase(), within(family));
    // The inference family is one fit with many errors. Its first, the headline's own, stands for it here.
    const distinct = [...within("Inference").slice(0, 1), ...all.filter(({ family }) => family !== "Inference")];
    recordShare(context, "distinct", "the headline fit counted once", distinct);

    const middle = (found: Specification): number => median(zsOf([found]));
    const ordered = FAMILIES.flatMap((family) => within(family).sort((a, b) => middle(b) - middle(a)));
    context.table(
      "objection.specifications.table",
      ordered.map(({ family, label, z }) => ({ family, label, ...z })),
    );
  },
});
