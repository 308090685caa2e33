import { roundTables, roundValues, sortRecord } from "../../analysis/artifacts/round.ts";
import type { Results } from "../../analysis/artifacts/types.ts";
import type { Settings } from "./score.ts";
import type { Sheets } from "./sheets/types.ts";
import { tabulate } from "./tabulate.ts";
import { STUDY, valuesOf } from "./values.ts";

/** From checked sheets to values and tables. Like a study it is pure, and its hash covers all that it imports. */
export default function scoreSheets(
  sheets: Sheets,
  settings: Settings,
): Pick<Results, "values" | "tables"> & { unavailable: Record<string, string> } {
  const rowsByName = tabulate(sheets, settings);
  const { values, unavailable } = valuesOf(rowsByName);
  const tables = Object.entries(rowsByName).map(([name, rows]) => [name, { study: STUDY, cellLevel: false, rows }]);
  return {
    values: roundValues(values),
    tables: roundTables(Object.fromEntries(tables)),
    unavailable: sortRecord(unavailable),
  };
}
