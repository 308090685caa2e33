import type { FigureDetails } from "../figure/draw.ts";
import { linkLabels } from "../figure/link-labels.ts";
import { fetchJson, href, onDemand } from "./base.ts";
import { element, nameLink } from "./dom.ts";
import { listenToChart } from "./figure-events.ts";
import type { Tooltips } from "./figure-tooltips.ts";

const loadDetails = onDemand(fetchJson<FigureDetails>);

/** Tooltips and their data load when a reader first reaches for the chart. */
function addTooltips(figure: HTMLElement, chart: HTMLElement): void {
  let tooltips: Tooltips | undefined;
  let loading = false;
  let latest: Event | undefined;
  const load = async (): Promise<void> => {
    if (tooltips || loading) return;
    loading = true;
    try {
      const [{ createTooltips }, details] = await Promise.all([
        import("./figure-tooltips.ts"),
        loadDetails(figure.dataset.details),
      ]);
      tooltips = createTooltips(chart, () => details);
      linkLabels(chart, details.links ?? {}, href);
      if (latest) tooltips.handle(latest);
    } catch {
      // Offline, the chart and its table still stand, and the next event tries again.
    } finally {
      loading = false;
    }
  };
  chart.addEventListener("focus", load);
  listenToChart(chart, (event) => {
    if (tooltips) return tooltips.handle(event);
    if (event.type !== "pointerleave" || (event as PointerEvent).pointerType !== "touch") latest = event;
    void load();
  });
}

/** A long table is cut short in the page. This adds the rest. */
export async function showAllRows(figure: HTMLElement): Promise<void> {
  const [note, body] = [figure.querySelector(".figure-more"), figure.querySelector("tbody")];
  if (!note || !body || !figure.dataset.details) return;
  const { cells, indexes, links } = await loadDetails(figure.dataset.details);
  const styles = [...figure.querySelectorAll("thead th")].map((cell) => cell.className);
  for (let index = body.rows.length; index < cells.length; index++) {
    const texts = cells[index].map((text, i) => element("td", { className: styles[i] }, nameLink(text, links)));
    body.appendChild(element("tr", {}, ...texts)).dataset.row = String(indexes?.[index]);
  }
  note.remove();
}

/** Without JavaScript, the note's link gives the rest as CSV. */
function offerAllRows(figure: HTMLElement, note: HTMLElement): void {
  const button = element("button", { type: "button" }, "Show all rows");
  button.addEventListener("click", () =>
    showAllRows(figure).then(
      () => figure.querySelector<HTMLElement>(".figure-table")?.focus(),
      () => button.replaceChildren("The rows could not be loaded. Try again"),
    ),
  );
  note.append(" ", button);
}

export function enableFigures(): void {
  for (const figure of document.querySelectorAll<HTMLElement>("[data-details]")) {
    const chart = figure.querySelector<HTMLElement>(".chart");
    if (chart) addTooltips(figure, chart);
    const note = figure.querySelector<HTMLElement>(".figure-more");
    if (note) offerAllRows(figure, note);
  }
}
