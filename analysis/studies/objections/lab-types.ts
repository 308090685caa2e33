import {
  baseModel,
  byStructure,
  COVARIATE_BOUNDS,
  defineStudy,
  defineTask,
  effectsOf,
  extend,
  type Fit,
  fit,
  foldsOf,
  heldOutErrors,
  perGroup,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  sum,
  type Term,
} from "eci-report/study";
import { highest, indexResiduals, profileGrid, profileLead } from "../curves/residual-profile.ts";
import { headlineOf } from "../steps/headline.ts";
import { type Classified, classify } from "../variants/benchmark-types.ts";
import { cellLabs, fitWith } from "../variants/lab-terms.ts";
import { recordRange, recordRefits, refitBoth } from "../variants/refits.ts";

const RIDGES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100];
const TERM = "lab and type";

const pairOf = (lab: string, type: string): string => `${lab}\n${type}`;

/** One term for each main lab and type of benchmark. */
function typeTerm({ panel, types }: Classified, ridge: number): Term {
  const labs = cellLabs(panel);
  const groupOf = (cell: number): string | null =>
    panel.settings.labs.main.includes(labs[cell]) ? pairOf(labs[cell], types[panel.benchmark[cell]].type) : null;
  return perGroup(TERM, panel, groupOf, { ridge, bounds: COVARIATE_BOUNDS });
}

/** The held-out error of the step model with the terms at one ridge. Infinity leaves them out. */
const crossValidate = defineTask("cross-validate", (inputs, structure: Structure) => {
  const [headline, classified] = [headlineOf(inputs), classify(inputs)];
  const folds = foldsOf(classified.panel);
  return (ridge: number) => {
    const terms = ridge === Infinity ? [] : [typeTerm(classified, ridge)];
    return sum(heldOutErrors(fitWith(headline, structure, terms, classified.panel), folds));
  };
});

/** The best finite ridge, even where leaving the terms out predicts better still. */
async function chooseRidge(context: StudyContext, structure: Structure): Promise<number> {
  const [without, ...errors] = await context.map(crossValidate, structure, [Infinity, ...RIDGES]);
  const best = errors.indexOf(Math.min(...errors));
  const where = STRUCTURE_NAMES[structure].toLowerCase();
  context.value(`further.types.${structure}.ridge`, RIDGES[best], {
    label: `The ridge on the terms by lab and type that predicts best (${where})`,
  });
  context.value(`further.types.${structure}.gain`, 1 - errors[best] / without, {
    unit: "share",
    label: `The share by which those terms lower the held-out error (${where})`,
  });
  return RIDGES[best];
}

/** Every main lab on every type, with null where the lab has no score of that type. */
function mapTerms({ panel, types }: Classified, fits: Record<Structure, Fit>): Row[] {
  const effects = byStructure((s) => new Map(effectsOf(fits[s], TERM).map((effect) => [effect.label, effect])));
  const names = [...new Set(types.map(({ type }) => type))].sort();
  return names.flatMap((type) =>
    panel.settings.labs.main.map((lab) => {
      const [plain, drift] = STRUCTURES.map((structure) => effects[structure].get(pairOf(lab, type)));
      return { lab, type, plain: plain?.value ?? null, plain_se: plain?.se ?? null, drift: drift?.value ?? null };
    }),
  );
}

/** The focus lab's lead over the gap, in fits without steps, before and after the terms are added. */
function compareCurves(context: StudyContext, classified: Classified, ridge: number): void {
  const [{ base }, model] = [headlineOf(context), baseModel(classified.panel)];
  const withTerms = extend(model, "base model with terms by lab and type", typeTerm(classified, ridge));
  const residuals = [model, withTerms].map((design) => indexResiduals(fit(design, { from: base })));
  const grid = profileGrid(residuals[0], "gap");
  const [before, after] = residuals.map((cells) => profileLead(cells, "gap", grid));
  context.table("further.types.curve.table", [
    ...grid.map((gap, point) => ({ fit: "Base model", gap, lead: before[point] })),
    ...grid.map((gap, point) => ({ fit: "With terms by type", gap, lead: after[point] })),
  ]);
  const peak = highest(before);
  const label = "The focus lab's lead in residuals at the peak of its curve,";
  context.value("further.types.curve.before", before[peak], { unit: "index", label: `${label} in the base model` });
  context.value("further.types.curve.after", after[peak], { unit: "index", label: `${label} with terms by type` });
}

export default defineStudy({
  id: "lab-types",
  title: "A term for each main lab and type of benchmark",
  prefixes: ["further.types"],
  uses: ["facts"],
  tasks: [crossValidate],
  async run(context) {
    const [headline, classified] = [headlineOf(context), classify(context)];
    const ridges = { plain: await chooseRidge(context, "plain"), drift: await chooseRidge(context, "drift") };
    const fits = byStructure((s) => fitWith(headline, s, [typeTerm(classified, ridges[s])], classified.panel));
    const refits = [
      refitBoth("before", "Steps alone", (structure) => fitWith(headline, structure, [], classified.panel)),
      refitBoth("after", "With terms by lab and type", (structure) => fits[structure]),
    ];
    recordRefits(context, "further.types", refits);
    recordRange(context, "further.types.left", "beside terms by lab and type", [refits[1]]);
    context.table("further.types.terms", mapTerms(classified, fits));
    context.value("further.types.count", new Set(classified.types.map(({ type }) => type)).size, {
      unit: "count",
      label: "Types of benchmark",
    });
    await context.part("further.types.curve", () => compareCurves(context, classified, ridges.plain));
  },
});
