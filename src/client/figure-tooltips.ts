import type { FigureDetails, Spot } from "../figure/draw.ts";
import type { Size } from "../figure/theme.ts";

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

function element(tag: string, className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function nearest(spots: Spot[], x: number, y: number, reach: number): number {
  let [best, least] = [-1, reach];
  for (const [index, spot] of spots.entries()) {
    const distance = Math.hypot(spot[0] - x, spot[1] - y);
    if (distance < least) [best, least] = [index, distance];
  }
  return best;
}

/** Shows the row behind the mark that is nearest the pointer, or the one that the arrow keys have reached. */
export function createTooltips(chart: HTMLElement, details: () => FigureDetails): Tooltips {
  const frame = chart.parentElement as HTMLElement;
  const ring = element("span", "chart-ring");
  const tooltip = element("div", "chart-tooltip");
  tooltip.setAttribute("role", "status");
  frame.append(ring, tooltip);
  let current = -1;

  const visible = (): { spots: Spot[]; box: DOMRect; zoom: number } => {
    const svg = [...chart.querySelectorAll("svg")].find((one) => one.getBoundingClientRect().width > 0);
    const box = (svg ?? chart).getBoundingClientRect();
    const size = svg?.parentElement?.dataset.size as Size;
    return { spots: details().spots[size] ?? [], box, zoom: box.width / (svg?.viewBox.baseVal.width ?? 1) };
  };

  const show = (index: number): void => {
    const { spots, box, zoom } = visible();
    current = index < spots.length ? index : -1;
    frame.classList.toggle("has-tooltip", current >= 0);
    tooltip.replaceChildren();
    if (current < 0) return;
    const [spotX, spotY, row] = spots[current];
    const { labels, cells } = details();
    const list = element("dl", "");
    list.append(...labels.flatMap((label, i) => [element("dt", "", label), element("dd", "", cells[row][i])]));
    tooltip.append(list);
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
      show(Math.max(0, Math.min(current + KEY_STEPS[event.key], visible().spots.length - 1)));
    } else if (event instanceof PointerEvent && event.type !== "pointerleave") {
      const { spots, box, zoom } = visible();
      const index = nearest(spots, (event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom, REACH / zoom);
      if (index !== current) show(index);
    } else if (!(event instanceof PointerEvent && event.pointerType === "touch")) {
      // A finger leaves as soon as it lifts, so its tooltip stays until the chart loses focus.
      show(-1);
    }
  };
  return { handle };
}
