import type { Results } from "../../analysis/artifacts/types.ts";
import { WITHHELD } from "../prose/lookup.ts";

/** The results without the tables that hold single cells. A page or figure that needs one gives the reason. */
export function withoutCells({ manifest, values, tables }: Results): Results {
  const withheld = Object.keys(tables).filter((name) => tables[name].cellLevel);
  const reasons = Object.fromEntries(withheld.map((name) => [name, WITHHELD]));
  return {
    manifest: { ...manifest, unavailable: { ...manifest.unavailable, ...reasons } },
    values,
    tables: Object.fromEntries(Object.entries(tables).filter(([name]) => !withheld.includes(name))),
  };
}
