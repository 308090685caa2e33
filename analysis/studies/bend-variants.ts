import {
  byCell,
  covarianceOf,
  criticalZ,
  defineStudy,
  defineTask,
  extend,
  fit,
  fitsOf,
  isUnavailable,
  type Panel,
  parameters,
  perGroup,
  perModel,
  pick,
  requireData,
  type StudyContext,
  Unavailable,
  unitOf,
} from "eci-report/study";
import type { BendFit } from "./bend.ts";
import {
  bendColumn,
  fitScales,
  gainOf,
  hasSelection,
  type NullOptions,
  nullModel,
  slopeOf,
  TAUS,
  tuneRidges,
  withBend,
} from "./curves/bend-model.ts";
import { commonestFocusName } from "./steps/focus-name.ts";

interface Variant {
  key: string;
  name: string;
  options: Partial<NullOptions>;
  /** What it needs of raw rows. */
  needs?: "selection" | "unclipped";
}

const VARIANTS: Variant[] = [
  { key: "loose_era", name: "Era slopes shrunk less", options: { eraRidge: 1 } },
  { key: "tight_era", name: "Era slopes shrunk more", options: { eraRidge: 100 } },
  { key: "no_era", name: "No era slopes", options: { eraRidge: Infinity } },
  { key: "steepness", name: "A steepness for each model", options: { steepnessRidge: 3 } },
  { key: "no_selection", name: "No selection term", options: { selection: false }, needs: "selection" },
  { key: "unclipped", name: "Unclipped scores", options: {}, needs: "unclipped" },
  {
    key: "neither",
    name: "No era slopes or selection term",
    options: { eraRidge: Infinity, selection: false },
    needs: "selection",
  },
];

/** A ridge on the levels favours whichever slope shrinks them, so this one is a warning and no check. */
const LOCATION_RIDGE: Variant = {
  key: "location_ridge",
  name: "A stronger ridge on the levels",
  options: { locationRidge: 1e-4 },
};

type Outcome = { tau: number; m: number; t: number; note: null } | { tau: null; m: null; t: null; note: string };

function targetOf(panel: Panel, { needs }: Variant): Float64Array {
  if (needs === "selection" && !hasSelection(panel)) throw new Unavailable("Needs the results behind each cell.");
  if (needs !== "unclipped") return panel.score;
  return byCell(panel, (cell) => {
    const { results } = panel.cells[cell];
    if (!results) throw new Unavailable("Needs the results behind each cell.");
    return results[0].score;
  });
}

const fitVariant = defineTask("fit-variant", ({ snapshot, settings }, eraRidge: number) => {
  const { panel } = fitsOf({ snapshot, settings });
  const from = fit(nullModel(panel, { eraRidge }));
  return (variant: Variant): Outcome => {
    try {
      const flat = fit(nullModel(panel, { eraRidge, ...variant.options }), { scores: targetOf(panel, variant), from });
      const { fits, best } = fitScales(flat);
      return { tau: TAUS[best], m: slopeOf(fits[best]), t: gainOf(fits[best], flat), note: null };
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      return { tau: null, m: null, t: null, note: error.message };
    }
  };
});

export default defineStudy({
  id: "bend-variants",
  title: "Rung 4: the bend under other specifications, and lab by lab",
  prefixes: ["bend.variants", "bend.lab"],
  needs: ["bend"],
  tasks: [fitVariant],
  async run(context) {
    const primary = context.resultOf<BendFit>("bend");
    await context.part("bend.variants", () => recordVariants(context, primary));
    await context.part("bend.lab", () => {
      requireData(context, "labs");
      recordLabSlopes(context, primary);
    });
  },
});

async function recordVariants(
  { map, settings, value, table, unavailable }: StudyContext,
  primary: BendFit,
): Promise<void> {
  const all = [...VARIANTS, LOCATION_RIDGE];
  const outcomes = await map(fitVariant, primary.eraRidge, all);
  table(
    "bend.variants",
    outcomes.map((outcome, index) => ({ variant: all[index].name, ...outcome })),
  );
  for (const [index, outcome] of outcomes.entries()) {
    const key = `bend.variants.${all[index].key}`;
    if (outcome.note !== null) unavailable(key, outcome.note);
    else value(`${key}.m`, outcome.m, { unit: "index/year", label: `Shared slope (${all[index].name})` });
  }

  const checks = outcomes.slice(0, VARIANTS.length).filter((outcome) => outcome.note === null);
  if (checks.length === 0) throw new Unavailable("No variant keeps the two anchors in order.");
  const slopes = checks.map(({ m }) => m);
  value("bend.variants.fitted", checks.length, { unit: "count", label: "Variants that these data allow" });
  value("bend.variants.count", checks.filter(({ m, t }) => m > 0 && t >= criticalZ(settings) ** 2).length, {
    unit: "count",
    label: "Variants with a clear upward bend",
  });
  value("bend.variants.m_min", Math.min(...slopes), { unit: "index/year", label: "Smallest slope among the variants" });
  value("bend.variants.m_max", Math.max(...slopes), { unit: "index/year", label: "Largest slope among the variants" });
}

/** Frees a deviation from the shared slope for each lab, by its name in the data, and for each model. */
function recordLabSlopes({ snapshot, settings, value, table }: StudyContext, { eraRidge, tau }: BendFit): void {
  const { panel } = fitsOf({ snapshot, settings });
  const shared = fit(withBend(nullModel(panel, { eraRidge }), { tau, kink: 0 }));
  const coefficient = bendColumn(panel, { tau, kink: 0 });
  const byLab = perGroup("lab", panel, (cell) => panel.labs[panel.model[cell]], { coefficient });
  const model = extend(shared.design, "model with a bend for each lab", byLab, perModel("own", panel, { coefficient }));
  const tuned = tuneRidges(model, { lab: 1, own: 10 }, shared);

  const [slope, unit, covariance] = [slopeOf(tuned), unitOf(tuned), covarianceOf(tuned)];
  const rows = Array.from(parameters(tuned, "lab"), (deviation, index) => ({
    lab: byLab.labels[index],
    slope: slope + unit * deviation,
    deviation: unit * deviation,
    se: covariance.modelSe({ lab: pick(byLab, index) }),
  }));
  const slopes = rows.map((row) => row.slope);
  table("bend.lab", rows);
  value("bend.lab.ridge", tuned.ridges.lab, { label: "Tuned ridge on the labs' deviations from the shared slope" });
  const name = commonestFocusName(panel);
  value("bend.lab.focus.name", name, { label: "The name in the data with most cells of the lab under test" });
  const own = rows[byLab.labels.indexOf(name)];
  const apart = rows.filter(({ deviation, se }) => Math.abs(deviation) >= 2 * se);
  value("bend.lab.focus", own.slope, { unit: "index/year", label: `Shrunken slope of ${name}` });
  value("bend.lab.focus.is_apart", apart.includes(own), { label: "Whether it is two errors from the shared slope" });
  value("bend.lab.min", Math.min(...slopes), { unit: "index/year", label: "Smallest shrunken slope of a lab" });
  value("bend.lab.max", Math.max(...slopes), { unit: "index/year", label: "Largest shrunken slope of a lab" });
  value("bend.lab.significant", apart.length, {
    unit: "count",
    label: "Labs two or more standard errors from the shared slope",
  });
}
