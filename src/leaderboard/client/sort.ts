import type { Row } from "../../../analysis/artifacts/types.ts";
import { element } from "../../client/dom.ts";
import { recall, remember } from "./address.ts";

/** A row of an artifact table, and the row of the page that shows it. */
export interface Line<Data extends Row = Row> {
  data: Data;
  element: HTMLTableRowElement;
}

const collator = new Intl.Collator("en", { numeric: true });

function compare(a: Row[string], b: Row[string], direction: number): number {
  // A missing value comes last either way.
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return direction * (typeof a === "string" ? collator.compare(a, String(b)) : Number(a) - Number(b));
}

/**
 * Turns the headings with `data-sort` into buttons. `choice` names the order in the address.
 * Returns the table's lines, which stay in the order shown.
 */
export function makeSortable<Data extends Row>(table: HTMLTableElement, rows: Data[], choice: string): Line<Data>[] {
  const [body] = table.tBodies;
  const given = Array.from(body.rows, (element, k) => ({ element, data: rows[k] }));
  const lines = [...given];
  const headings = [...table.querySelectorAll<HTMLElement>("[data-sort]")];

  function sortBy(heading: HTMLElement, descending: boolean): void {
    const field = heading.dataset.sort as string;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    for (const [k, line] of given
      .toSorted((a, b) => compare(a.data[field], b.data[field], descending ? -1 : 1))
      .entries()) {
      lines[k] = line;
      body.append(line.element);
    }
  }

  for (const heading of headings) {
    const { sort, first } = heading.dataset;
    const button = element("button", { type: "button" }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const now = heading.getAttribute("aria-sort");
      const descending = now ? now === "ascending" : first === "descending";
      sortBy(heading, descending);
      remember({ [choice]: `${descending ? "-" : ""}${sort}` });
    });
    if (recall(choice).replace(/^-/, "") === sort) sortBy(heading, recall(choice).startsWith("-"));
  }
  return lines;
}
