import { writeCsv } from "../../../analysis/data/table/write.ts";
import { element } from "../../client/dom.ts";
import { formatRow } from "../../figure/table.ts";
import { readDirectory, THING_KINDS } from "../../things/addresses.ts";
import type { Exploration, ExploredCell } from "../cells.ts";
import { curveChart, residualChart } from "../charts.ts";
import { columnsOf, type Field } from "../columns.ts";
import { filterCells, sortCells } from "../filter.ts";
import type { ExplorerSetup } from "../setup.ts";
import { type Filters, readState, type State } from "../state.ts";
import type { Changed } from "./address.ts";
import { createChartView } from "./chart-view.ts";
import { byId, control, linkedName } from "./dom.ts";

const PAGE_ROWS = 20;

function download(name: string, csv: string): void {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The filters, the charts and the table of cells, which change `state`. Returns what sets them from it. */
export function createCellsView(
  { cells, curves }: Exploration,
  setup: ExplorerSetup,
  state: State,
  changed: Changed,
): () => void {
  const [columns, pages] = [columnsOf(setup.coverage), readDirectory(setup.directory)];
  const form = byId<HTMLFormElement>("filters");
  const table = byId<HTMLTableElement>("cell-table");
  const [showCurve, showResiduals] = ["curve-chart", "residual-chart"].map((id) => createChartView(byId(id), pages));
  let shown: ExploredCell[] = [];
  let page = 0;

  const cellOf = (cell: ExploredCell, text: string, index: number): HTMLElement => {
    const { field, numeric } = columns[index];
    const kind = THING_KINDS.find((own) => own === field);
    if (!kind) return element("td", { className: numeric ? "right" : field }, text);
    const onclick = (): void => {
      setFilters({ ...state.filters, [kind]: cell[kind] });
      control(form, kind).focus();
    };
    const title = `Show only ${text}`;
    const button = element("button", { type: "button", className: "only", title, ariaLabel: title, onclick });
    return element(
      "td",
      { className: field },
      element("span", { className: "named" }, button, linkedName(pages, kind, text)),
    );
  };

  const drawTable = (): void => {
    const [first, last] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, shown.length)];
    const rows = shown
      .slice(first, last)
      .map((cell) => element("tr", {}, ...formatRow(cell, columns).map((text, i) => cellOf(cell, text, i))));
    table.tBodies[0].replaceChildren(...rows);
    for (const heading of table.querySelectorAll("th")) {
      const order = state.sort.descending ? "descending" : "ascending";
      heading.ariaSort = heading.dataset.column === state.sort.field ? order : null;
    }
    byId("page-status").textContent = `Rows ${(first + 1).toLocaleString("en")} to ${last.toLocaleString("en")}`;
    byId("previous-page").ariaDisabled = String(first === 0);
    byId("next-page").ariaDisabled = String(last === shown.length);
  };

  const sort = (): void => {
    shown = sortCells(filterCells(cells, state.filters), state.sort);
    page = 0;
    drawTable();
  };

  const filter = (): void => {
    sort();
    const [count, total] = [shown, cells].map(({ length }) => length.toLocaleString("en"));
    const any = shown.length > 0;
    byId("cell-count").textContent = any ? `${count} of ${total} cells` : "No cell matches these filters.";
    byId("cell-results").hidden = !any;
    byId<HTMLButtonElement>("download-cells").disabled = !any;
    const curve = any ? curves.get(state.filters.benchmark) : undefined;
    showCurve(curve && curveChart(shown, cells, curve, setup));
    showResiduals(any ? residualChart(filterCells(cells, state.filters), setup) : undefined);
  };

  const show = (): void => {
    for (const [name, value] of Object.entries(state.filters)) control(form, name).value = value;
    filter();
  };

  const setFilters = (filters: Filters): void => {
    state.filters = filters;
    changed();
    show();
  };

  form.addEventListener("input", ({ target }) => {
    state.filters = Object.fromEntries(new FormData(form)) as unknown as Filters;
    changed(target instanceof HTMLInputElement ? target : undefined);
    filter();
  });
  byId("clear-filters").addEventListener("click", () => setFilters(readState("").filters));
  byId("download-cells").addEventListener("click", () => {
    download("cells.csv", writeCsv(shown, [...columns.map(({ field }) => field), "index"]));
  });
  for (const heading of table.querySelectorAll("th")) {
    const field = heading.dataset.column as Field;
    heading.querySelector("button")?.addEventListener("click", () => {
      state.sort = { field, descending: state.sort.field === field && !state.sort.descending };
      changed();
      sort();
    });
  }
  for (const [id, step] of Object.entries({ "previous-page": -1, "next-page": 1 })) {
    byId(id).addEventListener("click", () => {
      page = Math.max(0, Math.min(page + step, Math.ceil(shown.length / PAGE_ROWS) - 1));
      drawTable();
    });
  }
  return show;
}
