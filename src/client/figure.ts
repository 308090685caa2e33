import type { FigureDetails } from "../figure/draw.ts";
import { listenToChart } from "./figure-events.ts";
import type { Tooltips } from "./figure-tooltips.ts";

async function fetchDetails(figure: HTMLElement): Promise<FigureDetails> {
  const response = await fetch(figure.dataset.details ?? "");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

/** Tooltips and their data load when a reader first reaches for the chart. */
function addTooltips(figure: HTMLElement, chart: HTMLElement): void {
  let tooltips: Tooltips | undefined;
  let loading = false;
  let latest: Event | undefined;
  const load = async (): Promise<void> => {
    if (tooltips || loading) return;
    loading = true;
    try {
      const [{ createTooltips }, details] = await Promise.all([import("./figure-tooltips.ts"), fetchDetails(figure)]);
      tooltips = createTooltips(chart, () => details);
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

/** A long table is cut short in the page. Without JavaScript its link gives the rest as CSV. */
function offerAllRows(figure: HTMLElement, note: HTMLElement): void {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Show all rows" });
  button.addEventListener("click", async () => {
    const body = figure.querySelector("tbody") as HTMLTableSectionElement;
    const styles = [...body.rows[0].cells].map((cell) => cell.className);
    for (const texts of (await fetchDetails(figure)).cells.slice(body.rows.length)) {
      const row = body.appendChild(document.createElement("tr"));
      for (const [i, text] of texts.entries()) {
        Object.assign(row.insertCell(), { className: styles[i], textContent: text });
      }
    }
    body.closest<HTMLElement>("[tabindex]")?.focus();
    note.remove();
  });
  note.append(" ", button);
}

export function enableFigures(): void {
  for (const figure of document.querySelectorAll<HTMLElement>("[data-details]")) {
    addTooltips(figure, figure.querySelector(".chart") as HTMLElement);
    const note = figure.querySelector<HTMLElement>(".figure-more");
    if (note) offerAllRows(figure, note);
  }
}
