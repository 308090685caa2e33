import type { Settings } from "../../../analysis/core/settings.ts";
import { writeCsv } from "../../../analysis/data/table/write.ts";
import { formatRow } from "../../figure/table.ts";
import { curveChart, residualChart } from "../charts.ts";
import { COLUMNS, type Field } from "../columns.ts";
import type { Exploration, ExploredCell } from "../compute.ts";
import { filterCells, sortCells } from "../filter.ts";
import { type Filters, readState, type State } from "../state.ts";
import { createChartView } from "./chart-view.ts";
import { byId, control, make } from "./dom.ts";

const PAGE_ROWS = 20;

function download(name: string, csv: string): void {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The filters, the charts and the table of cells. They change `state`, and then call `changed`. */
export function showCells({ cells, curves }: Exploration, settings: Settings, state: State, changed: () => void): void {
  const form = byId<HTMLFormElement>("filters");
  const table = byId<HTMLTableElement>("cell-table");
  const [showCurve, showResiduals] = ["curve-chart", "residual-chart"].map((id) => createChartView(byId(id)));
  let shown: ExploredCell[] = [];
  let page = 0;

  const cellOf = (cell: ExploredCell, text: string, index: number): HTMLElement => {
    const { field, numeric } = COLUMNS[index];
    if (field !== "model" && field !== "benchmark") return make("td", { className: numeric ? "right" : "" }, text);
    const onclick = (): void => {
      setFilters({ ...readState("").filters, [field]: cell[field] });
      control(form, field).focus();
    };
    return make("td", {}, make("button", { type: "button", className: "link", onclick }, text));
  };

  const drawTable = (): void => {
    const [first, last] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, shown.length)];
    const rows = shown
      .slice(first, last)
      .map((cell) => make("tr", {}, ...formatRow(cell, COLUMNS).map((text, i) => cellOf(cell, text, i))));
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
    changed();
  };

  const filter = (): void => {
    sort();
    const [count, total] = [shown, cells].map(({ length }) => length.toLocaleString("en"));
    const any = shown.length > 0;
    byId("cell-count").textContent = any ? `${count} of ${total} cells` : "No cell matches these filters.";
    byId("cell-results").hidden = !any;
    byId<HTMLButtonElement>("download-cells").disabled = !any;
    const curve = any ? curves.get(state.filters.benchmark) : undefined;
    showCurve(curve && curveChart(shown, cells, curve, settings.focus, settings.scale.unit));
    showResiduals(any ? residualChart(filterCells(cells, state.filters), settings.focus) : undefined);
  };

  const setFilters = (filters: Filters): void => {
    state.filters = filters;
    for (const [name, value] of Object.entries(filters)) control(form, name).value = value;
    filter();
  };

  form.addEventListener("input", () => {
    state.filters = Object.fromEntries(new FormData(form)) as unknown as Filters;
    filter();
  });
  byId("clear-filters").addEventListener("click", () => setFilters(readState("").filters));
  byId("download-cells").addEventListener("click", () => {
    download("cells.csv", writeCsv(shown, [...COLUMNS.map(({ field }) => field), "index"]));
  });
  for (const heading of table.querySelectorAll("th")) {
    const field = heading.dataset.column as Field;
    heading.querySelector("button")?.addEventListener("click", () => {
      state.sort = { field, descending: state.sort.field === field && !state.sort.descending };
      sort();
    });
  }
  for (const [id, step] of Object.entries({ "previous-page": -1, "next-page": 1 })) {
    byId(id).addEventListener("click", () => {
      page = Math.max(0, Math.min(page + step, Math.ceil(shown.length / PAGE_ROWS) - 1));
      drawTable();
    });
  }
  setFilters(state.filters);
}
