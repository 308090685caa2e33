// The model under test: the base model with a step for each lab, under each structure. Every study that fits it, and the
// explorer and the diff, get its terms from here.
import type { Snapshot } from "../core/cells.ts";
import type { Settings } from "../core/settings.ts";
import type { Term } from "../engine/design.ts";
import { type Fit, fit } from "./fit.ts";
import { type Grouping, mergedLabs } from "./groups.ts";
import { baseModel, driftTerm, extend, type Model, stepTerm } from "./models.ts";
import { type Panel, panelOf } from "./panel.ts";

/** What each structure has beside the steps. `centredOn` is the panel whose mean gaps centre a slope. */
const STRUCTURE_TERMS = {
  plain: (): Term[] => [],
  drift: (panel: Panel, centredOn?: Panel): Term[] => [driftTerm(panel, centredOn)],
};

export type Structure = keyof typeof STRUCTURE_TERMS;
export const STRUCTURES = Object.keys(STRUCTURE_TERMS) as readonly Structure[];
export const STRUCTURE_NAMES: Record<Structure, string> = { plain: "Without drift", drift: "With drift" };

export function byStructure<T>(compute: (structure: Structure) => T): Record<Structure, T> {
  return { plain: compute("plain"), drift: compute("drift") };
}

export interface StepOptions {
  structure?: Structure;
  /** Who shares a step; the merged labs by default. */
  groups?: Grouping;
  /** 1 for the cells that get the step; `postCells` by default. */
  post?: ArrayLike<number>;
  /** The panel whose mean gaps centre the drift, if not this one. */
  centredOn?: Panel;
  /** Further terms. */
  extra?: Term[];
}

export function stepModel(panel: Panel, options: StepOptions = {}): Model {
  const { structure = "plain", groups = mergedLabs(panel), post, centredOn, extra = [] } = options;
  const terms = [stepTerm(panel, groups, post), ...STRUCTURE_TERMS[structure](panel, centredOn), ...extra];
  return extend(baseModel(panel), structure === "plain" ? "step model" : `step model with ${structure}`, ...terms);
}

export function withoutSteps(panel: Panel, structure: Structure): Model {
  return extend(baseModel(panel), `model with ${structure}`, ...STRUCTURE_TERMS[structure](panel));
}

/** The step model with merged labs, started from the base fit as every extension is. */
export function headlineFit(panel: Panel, structure: Structure, base: Fit = fit(baseModel(panel))): Fit {
  return fit(stepModel(panel, { structure }), { from: base });
}

/** Some cells with their base fit, and the model under test in each structure. Each is fitted when first read. */
export interface Fits extends Record<Structure, Fit> {
  panel: Panel;
  base: Fit;
}

const known = new WeakMap<Snapshot, WeakMap<Settings, Fits>>();

/** The same for a study and its tasks, so that each is fitted once. */
export function fitsOf({ snapshot, settings }: { snapshot: Snapshot; settings: Settings }): Fits {
  const bySettings = known.get(snapshot) ?? new WeakMap<Settings, Fits>();
  known.set(snapshot, bySettings);
  if (bySettings.has(settings)) return bySettings.get(settings) as Fits;
  const fits = { panel: panelOf(snapshot.cells, settings) } as Fits;
  const makers = {
    base: () => fit(baseModel(fits.panel)),
    ...byStructure((name) => () => headlineFit(fits.panel, name, fits.base)),
  };
  for (const [name, make] of Object.entries(makers)) {
    const get = (): Fit => Object.defineProperty(fits, name, { value: make() })[name as Structure];
    Object.defineProperty(fits, name, { get, configurable: true, enumerable: true });
  }
  bySettings.set(settings, fits);
  return fits;
}
