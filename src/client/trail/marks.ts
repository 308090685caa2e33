/** Where a printed result comes from: a value's key, or a cell of a recorded table. */
export type Marks = Partial<
  Record<"key" | "table" | "row" | "field" | "se" | "mcse" | "unit" | "format" | "label", string>
>;

const MARKED = "[data-key][data-format], [data-table][data-format], table[data-table] tr[data-row] > *";
/** A number, perhaps after a sign or a small word or two. "GPT-4" and "Rung 2" are names. */
const READS_AS_NUMBER = /^(?:\p{Ll}+\s){0,2}[^\p{L}\d]*[\d∞]/u;

export function columnOf(cell: HTMLTableCellElement): HTMLTableCellElement | undefined {
  const before = [...(cell.parentElement as HTMLTableRowElement).cells].slice(0, cell.cellIndex);
  return cell.closest("table")?.tHead?.rows[0]?.cells[before.reduce((sum, { colSpan }) => sum + colSpan, 0)];
}

/** A long table says once where its cells come from: on itself, its rows and its columns' headings. */
export function marksOf(printed: HTMLElement): Marks {
  if (!(printed instanceof HTMLTableCellElement)) return { ...printed.dataset };
  const holders = [printed.closest("table"), printed.parentElement, columnOf(printed), printed];
  return Object.assign({}, ...holders.map((holder) => ({ ...holder?.dataset })));
}

/** Whether an element prints a result that is a number, and is not part of a control that does something else. */
export function isResult(printed: HTMLElement): boolean {
  if (printed.matches("a.value")) return true;
  if (!printed.matches(MARKED) || printed.closest("a, button, summary") || printed.querySelector("a")) return false;
  const { key, field, format = "" } = marksOf(printed);
  return (key ?? field) !== undefined && (READS_AS_NUMBER.test(printed.textContent.trim()) || /\bwords\b/.test(format));
}

/** The result that an event's target is, or lies in. */
export function resultAt(target: EventTarget | null): HTMLElement | undefined {
  if (!(target instanceof Element)) return undefined;
  const found = target.closest<HTMLElement>("a.value") ?? target.closest<HTMLElement>(MARKED);
  return found && isResult(found) ? found : undefined;
}

export function resultsIn(parent: Element): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>(`a.value, ${MARKED}`)].filter(isResult);
}

/** A table's first result, found without reading the thousands after it. */
export function firstResultIn(parent: Element): HTMLElement | undefined {
  return [...parent.querySelectorAll<HTMLElement>(MARKED)].find((one) => !one.closest("a, .katex") && isResult(one));
}
