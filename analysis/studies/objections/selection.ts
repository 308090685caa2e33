import {
  byCell,
  COVARIATE_BOUNDS,
  defineStudy,
  effectsOf,
  expectedMaximum,
  type Fit,
  fit,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  single,
  stepModel,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { estimatesOf, recordRange, recordRefits, refitBoth, rowsByStructure } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

const COVARIATES = [
  { variant: "maximum", label: "Expected best of the results", of: expectedMaximum },
  { variant: "log", label: "Log of the number of results", of: Math.log },
];

function coefficientOf(fitted: Fit): Row {
  const [{ value, se }] = effectsOf(fitted, "selection");
  return { coefficient: value, coefficient_se: se };
}

export default defineStudy({
  id: "selection",
  title: "Objection 8: the best of several results",
  prefixes: ["objection.selection"],
  run(context): Specified {
    if (!context.snapshot.hasRawRows) {
      throw new Unavailable(
        "This test needs the number of results behind each cell. The input gives only each cell's best score, so it cannot run.",
      );
    }
    const headline = headlineOf(context);
    const { panel } = headline;
    const counts = panel.cells.map(({ results }) => results?.length ?? 1);
    const distinct = [...new Set(counts)];
    if (distinct.length === 1) throw new Unavailable("Every cell has the same number of results, so none is favoured.");

    const refits = COVARIATES.map(({ variant, label, of }) => {
      const values = new Map(distinct.map((count) => [count, of(count)]));
      const coefficient = byCell(panel, (cell) => values.get(counts[cell]) as number);
      const extra = [single("selection", { coefficient, bounds: COVARIATE_BOUNDS })];
      const fitUnder = (structure: Structure): Fit =>
        fit(stepModel(panel, { structure, extra }), { from: headline[structure] });
      return refitBoth(variant, label, fitUnder, coefficientOf);
    });
    context.table("objection.selection.table", rowsByStructure(recordRefits(context, "objection.selection", refits)));
    recordRange(context, "objection.selection.range", "beside the number of results", refits);
    for (const refit of refits) {
      for (const structure of STRUCTURES) {
        const { extra } = estimatesOf(refit, structure) ?? {};
        if (!extra) continue;
        context.value(
          `objection.selection.${refit.variant}.${structure}.coefficient`,
          { value: Number(extra.coefficient), se: Number(extra.coefficient_se) },
          { unit: "index", label: `The coefficient (${refit.label}; ${STRUCTURE_NAMES[structure].toLowerCase()})` },
        );
      }
    }
    context.value("objection.selection.repeated", counts.filter((count) => count > 1).length / counts.length, {
      unit: "share",
      label: "The share of cells with more than one result",
    });
    return { specifications: specificationsOf("Structure", refits) };
  },
});
