import { firstResultIn, resultAt, resultsIn } from "./marks.ts";

const HINT = "Enter shows where this number comes from. The arrow keys move to the others.";
const STEPS: Record<string, [rows: number, across: number] | undefined> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** A cell keeps its role, or its table would lose it. */
export function makeSelectable(result: HTMLElement): void {
  result.tabIndex = 0;
  result.classList.add("result");
  if (!result.matches("a, td, th")) result.role = "button";
}

/** Links are stops of the Tab key already, and a formula has one beside it. */
function plainResultsIn(parent: Element): HTMLElement[] {
  return resultsIn(parent).filter((result) => !result.closest("a, .katex"));
}

function neighbour(from: HTMLElement, [down, across]: [number, number]): HTMLElement | undefined {
  const row = from.closest("tr") as HTMLTableRowElement;
  const own = plainResultsIn(row);
  if (across !== 0 && own[own.indexOf(from) + across]) return own[own.indexOf(from) + across];
  const { rows } = row.closest("table") as HTMLTableElement;
  const distance = (other: HTMLElement): number =>
    Math.abs(other.getBoundingClientRect().right - from.getBoundingClientRect().right);
  for (let index = row.rowIndex + down + across; rows[index]; index += down + across) {
    const others = plainResultsIn(rows[index]);
    if (others.length === 0) continue;
    return across === 0 ? others.sort((a, b) => distance(a) - distance(b))[0] : others.at(across > 0 ? 0 : -1);
  }
  return undefined;
}

/** Each table is one stop of the Tab key, and the arrow keys move among its numbers. */
export function reachResultsByKeyboard(main: Element): void {
  for (const table of main.querySelectorAll("table")) {
    const first = firstResultIn(table);
    if (first) makeSelectable(first);
    first?.setAttribute("aria-description", HINT);
  }
  for (const marked of main.querySelectorAll<HTMLElement>("[data-format]:not(a, table *, .katex *)")) {
    if (resultAt(marked) === marked) makeSelectable(marked);
  }
  document.addEventListener("keydown", (event) => {
    const result = resultAt(event.target);
    if (!result || result.matches("a") || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = result.closest("tr") && STEPS[event.key];
    const next = step && neighbour(result, step);
    if (next) {
      makeSelectable(next);
      next.focus();
      result.tabIndex = -1;
    } else if (event.key === "Enter" || event.key === " ") result.click();
    else return;
    event.preventDefault();
  });
}
