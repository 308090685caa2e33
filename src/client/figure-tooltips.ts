import type { FigureDetails, Spot } from "../figure/draw.ts";
import type { Size } from "../figure/theme.ts";
import { element, nameLink } from "./dom.ts";
import { makeSelectable } from "./trail/keyboard.ts";
import { resultsIn } from "./trail/marks.ts";

export interface Tooltips {
  handle(event: Event): void;
}

/** How near a pointer must come to a mark, in pixels. */
const REACH = 40;
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** A row of the figure's table. Its names link to their pages, and its numbers open their trails, as in the table. */
function listRow({ labels, cells, indexes, links }: FigureDetails, row: number, table?: HTMLTableElement | null): Node {
  const name = cells[row].find((text) => /\p{L}/u.test(text));
  const entries = labels.flatMap((label, i) => {
    const text = element("span", {}, nameLink(cells[row][i], links));
    const column = table?.tHead?.rows[0].cells[i]?.dataset;
    const marks = { format: "", ...table?.dataset, ...column, row: indexes?.[row] };
    if (indexes && column?.field) Object.assign(text.dataset, marks, { label: name ? `${label}: ${name}` : label });
    return [element("dt", {}, label), element("dd", {}, text)];
  });
  const list = element("dl", {}, ...entries);
  for (const result of resultsIn(list)) makeSelectable(result);
  return list;
}

function nearest(spots: Spot[], x: number, y: number, reach: number): number {
  let [best, least] = [-1, reach];
  for (const [index, spot] of spots.entries()) {
    const distance = Math.hypot(spot[0] - x, spot[1] - y);
    if (distance < least) [best, least] = [index, distance];
  }
  return best;
}

/**
 * Shows the row behind the mark that is nearest the pointer, or the one that the arrow keys have reached. A click, a tap
 * or a key pins the tooltip, so that its links can be reached.
 */
export function createTooltips(chart: HTMLElement, details: () => FigureDetails): Tooltips {
  const frame = chart.parentElement as HTMLElement;
  const ring = element("span", { className: "chart-ring" });
  const tooltip = element("div", { className: "chart-tooltip", role: "status", tabIndex: -1 });
  frame.append(ring, tooltip);
  let [current, isPinned] = [-1, false];

  const visible = (): { spots: Spot[]; box: DOMRect; zoom: number } => {
    const svg = [...chart.querySelectorAll("svg")].find((one) => one.getBoundingClientRect().width > 0);
    const box = (svg ?? chart).getBoundingClientRect();
    const size = svg?.parentElement?.dataset.size as Size;
    return { spots: details().spots[size] ?? [], box, zoom: box.width / (svg?.viewBox.baseVal.width ?? 1) };
  };

  const show = (index: number, pin = false): void => {
    const { spots, box, zoom } = visible();
    current = index < spots.length ? index : -1;
    isPinned = pin && current >= 0;
    frame.classList.toggle("has-tooltip", current >= 0);
    frame.classList.toggle("is-pinned", isPinned);
    tooltip.replaceChildren();
    if (current < 0) return;
    const [spotX, spotY, row] = spots[current];
    tooltip.append(listRow(details(), row, frame.closest("figure")?.querySelector("table")));
    const outer = frame.getBoundingClientRect();
    const [x, y] = [box.left - outer.left + spotX * zoom, box.top - outer.top + spotY * zoom];
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const left = Math.max(0, Math.min(x - width / 2, outer.width - width));
    const top = outer.top + y - height - 14 > 0 ? y - height - 14 : y + 14;
    ring.style.translate = `${x}px ${y}px`;
    tooltip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  };

  const handle = (event: Event): void => {
    if (event instanceof KeyboardEvent) {
      if (event.key === "Escape") show(-1);
      if (!(event.key in KEY_STEPS)) return;
      event.preventDefault();
      show(Math.max(0, Math.min(current + KEY_STEPS[event.key], visible().spots.length - 1)), true);
    } else if (event.target instanceof Element && event.target.closest("svg a")) {
      // A tooltip would cover the link.
      show(-1);
    } else if (event instanceof FocusEvent) {
      if (!frame.contains(event.relatedTarget as Node | null)) show(-1);
    } else if (event instanceof PointerEvent && event.type === "pointerleave") {
      if (!isPinned) show(-1);
    } else if (event instanceof PointerEvent && (!isPinned || event.type === "pointerdown" || event.buttons > 0)) {
      const { spots, box, zoom } = visible();
      const index = nearest(spots, (event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom, REACH / zoom);
      // A second click on a mark lets the tooltip follow the pointer again.
      const isRelease = isPinned && index === current && event.type === "pointerdown" && event.pointerType === "mouse";
      if (index !== current || event.type === "pointerdown") show(index, event.buttons > 0 && !isRelease);
    }
  };
  frame.addEventListener("focusout", (event) => event.target !== chart && isPinned && handle(event));
  tooltip.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    chart.focus();
    show(-1);
  });
  return { handle };
}
