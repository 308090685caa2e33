import type { PublishedScore } from "../core/cells.ts";
import { groupBy } from "../core/groups.ts";
import { compareText } from "../core/names.ts";
import type { Ledger } from "./ledger.ts";
import { gather } from "./table/problems.ts";
import type { TableFile } from "./table/read.ts";

const COLUMNS = {
  model: { type: "name", heading: "Model" },
  eci: { type: "number" },
  low: { type: "number", heading: "eci_ci_low", optional: true },
  high: { type: "number", heading: "eci_ci_high", optional: true },
  lab: { type: "name", heading: "Organization", optional: true },
} as const;

/** The published index, and the labs that it names. */
export function readPublished(
  file: TableFile | undefined,
  ledger: Ledger,
): { published: PublishedScore[]; labs: Map<string, string> } {
  const table = file && gather(ledger.problems, () => ledger.read(file, COLUMNS, ["model"]));
  const rows = table?.rows.map((row) => row.values) ?? [];
  const labs = new Map(rows.flatMap(({ model, lab }) => (model && lab ? [[model, lab] as const] : [])));
  const scores = rows.flatMap(({ model, eci, low, high }) =>
    model && eci !== null ? [{ model, eci, low, high }] : [],
  );

  const published: PublishedScore[] = [];
  const contested: string[] = [];
  for (const [model, copies] of groupBy(scores, (score) => score.model)) {
    if (new Set(copies.map((copy) => JSON.stringify(copy))).size === 1) published.push(copies[0]);
    else contested.push(model);
  }
  ledger.noteNames("The published index gives different values for one model, so it is not used for", contested);
  return { published: published.sort((a, b) => compareText(a.model, b.model)), labs };
}
