import type { ExploredCell } from "./cells.ts";
import type { Filters, State } from "./state.ts";

const collator = new Intl.Collator("en", { numeric: true });

export function compareNames(a: string, b: string): number {
  return collator.compare(a, b);
}

/** A model's whole name picks that model, so that "GPT-5" does not bring "GPT-5 mini". Any other text is searched for. */
export function filterCells(cells: ExploredCell[], filters: Filters): ExploredCell[] {
  const { lab, benchmark, from, to, side } = filters;
  const typed = filters.model.trim().toLowerCase();
  const names = [...new Set(cells.map(({ model }) => model))];
  const exact = names.includes(filters.model) ? [filters.model] : names.filter((name) => name.toLowerCase() === typed);
  const models = new Set(exact.length > 0 ? exact : names.filter((name) => name.toLowerCase().includes(typed)));
  return cells.filter(
    (cell) =>
      models.has(cell.model) &&
      (!lab || cell.lab === lab) &&
      (!benchmark || cell.benchmark === benchmark) &&
      (!from || cell.model_date >= from) &&
      (!to || cell.model_date <= to) &&
      (!side || cell.side === side),
  );
}

export function sortCells(cells: ExploredCell[], { field, descending }: State["sort"]): ExploredCell[] {
  const sign = descending ? -1 : 1;
  return cells.toSorted(({ [field]: a }, { [field]: b }) =>
    a === b ? 0 : sign * (typeof a === "number" ? a - Number(b) : compareNames(a, String(b))),
  );
}
