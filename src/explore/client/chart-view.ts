import { href } from "../../client/base.ts";
import { element } from "../../client/dom.ts";
import { listenToChart } from "../../client/figure-events.ts";
import { createTooltips } from "../../client/figure-tooltips.ts";
import { completeSpec } from "../../figure/complete.ts";
import type { Canvas } from "../../figure/define.ts";
import type { FigureDetails } from "../../figure/draw.ts";
import { linkLabels } from "../../figure/link-labels.ts";
import { formatRow } from "../../figure/table.ts";
import { BOLD, FONT, FONT_SIZE, PADDING, theme, useThemeVariables } from "../../figure/theme.ts";
import type { ThingPages } from "../../things/addresses.ts";
import type { LiveChart } from "../charts.ts";
import { latestOnly } from "./dom.ts";

const NARROW_BELOW = 480;
const NOT_DRAWN = "This chart could not be drawn, but the table has its numbers. Reload the page to try again.";

function fontOf(bold: boolean): string {
  return `${bold ? BOLD : 400} ${FONT_SIZE}px ${FONT}`;
}

const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

function measure(text: string, bold = false): number {
  pen.font = fontOf(bold);
  return pen.measureText(text).width;
}

/** Fills a <figure> with the chart that it is given, or hides it, and draws again when its width changes. */
export function createChartView(figure: HTMLElement, pages: ThingPages): (next: LiveChart | undefined) => void {
  const [title, subtitle] = ["figure-title", "figure-subtitle"].map((className) => element("p", { className }));
  const holder = element("div", { ariaHidden: "true" });
  holder.dataset.size = "wide";
  const chart = element("div", { className: "chart", role: "img" }, holder);
  const frame = element("div", { className: "chart-frame" }, chart);
  const failure = element("p", { className: "notice", hidden: true }, NOT_DRAWN);
  figure.append(title, subtitle, frame, failure);
  let live: LiveChart | undefined;
  let drawnWidth = 0;
  let details: FigureDetails = { labels: [], cells: [], spots: {} };
  const tooltips = createTooltips(chart, () => details);
  listenToChart(chart, tooltips.handle);

  const draw = async (): Promise<void> => {
    // Vega is large, so the table does not wait for it. Labels are measured, so the fonts must be there.
    const fonts = [false, true].map((bold) => document.fonts.load(fontOf(bold)));
    const [{ drawSpec }] = await Promise.all([import("../../figure/draw.ts"), Promise.allSettled(fonts)]);
    const shown = live;
    if (!shown) return;
    const { rows, columns, focus } = shown;
    drawnWidth = figure.clientWidth;
    const width = drawnWidth - 2 * PADDING;
    const canvas: Canvas = { rows, focus, theme, width, narrow: width < NARROW_BELOW, label: String, measure };
    const { svg, spots } = await drawSpec(completeSpec(shown.chart(canvas), rows, width), figure.id);
    tooltips.handle(new Event("blur"));
    holder.innerHTML = useThemeVariables(svg);
    const links = rows.flatMap((row) => columns.map(({ field }) => [row[field], pages.pathOfText(row[field], field)]));
    details = {
      links: Object.fromEntries(links.filter(([, path]) => path)),
      labels: columns.map(({ label }) => label),
      cells: rows.map((row) => (shown.silent?.(row) ? [] : formatRow(row, columns))),
      spots: { wide: spots.filter(([, , row]) => !shown.silent?.(rows[row])) },
    };
    linkLabels(holder, details.links ?? {}, href);
    [frame.hidden, failure.hidden] = [false, true];
  };
  const redraw = latestOnly(figure, draw, (error) => {
    console.error(error);
    [frame.hidden, failure.hidden, drawnWidth] = [true, false, figure.clientWidth];
  });
  new ResizeObserver(() => {
    if (live && figure.clientWidth !== drawnWidth) redraw();
  }).observe(figure);

  return (next) => {
    live = next;
    figure.hidden = !next;
    if (!next) return;
    title.textContent = next.title;
    subtitle.textContent = next.subtitle;
    chart.ariaLabel = next.alt;
    redraw();
  };
}
