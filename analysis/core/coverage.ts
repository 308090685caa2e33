import { type Cell, NO_DATE } from "./cells.ts";
import { NO_LAB } from "./names.ts";
import type { Settings } from "./settings.ts";

/** Which of the optional facts the data have. Either every cell has a kind of date or none has. */
export interface Coverage {
  modelDates: boolean;
  benchmarkDates: boolean;
  /** Both kinds, without which no cell is pre or post. */
  dates: boolean;
  /** Whether any model's lab is known. */
  labs: boolean;
}

/** With the settings, a lab that only `labs.reassign` names counts too. */
export function coverageOf(cells: readonly Cell[], settings?: Pick<Settings, "labs">): Coverage {
  const reassigned = new Map(Object.entries(settings?.labs.reassign ?? {}));
  const modelDates = cells.every(({ modelDate }) => modelDate !== NO_DATE);
  const benchmarkDates = cells.every(({ benchmarkDate }) => benchmarkDate !== NO_DATE);
  return {
    modelDates,
    benchmarkDates,
    dates: modelDates && benchmarkDates,
    labs: cells.some(({ model, lab }) => (reassigned.get(model) ?? lab) !== NO_LAB),
  };
}
