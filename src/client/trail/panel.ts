import { href } from "../base.ts";
import { element } from "../dom.ts";
import { type Trail, traceResult } from "./trail.ts";

const MARGIN = 12;
let latest: HTMLElement | undefined;

function content({ label, selected, facts, place, file, study }: Trail): HTMLElement[] {
  const link = element("a", { href: href(`/results/${file}`) }, file);
  const rows: [string, ...(Node | string)[]][] = [
    ...facts,
    [file.startsWith("tables/") ? "Place" : "Key", element("code", {}, place), " in ", link],
    ["Study", study?.title ?? "None: it is a setting of this build"],
    ["Source file", ...(study ? [element("code", {}, study.source)] : [])],
    ["Data", ...(document.querySelector("footer .source")?.cloneNode(true).childNodes ?? [])],
  ];
  const entries = rows
    .filter((row) => row.length > 1)
    .flatMap(([term, ...text]) => [element("dt", {}, term), element("dd", {}, ...text)]);
  const meaning = selected?.meaning ? ` is ${selected.meaning}` : "";
  return [
    element("p", { className: "facts-label" }, label),
    ...(selected ? [element("p", { className: "facts-selected" }, element("b", {}, selected.text), meaning)] : []),
    element("dl", {}, ...entries),
  ];
}

function place(panel: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const left = Math.min(anchor.left - MARGIN, document.documentElement.clientWidth - width - MARGIN);
  const [below, above] = [anchor.bottom + MARGIN / 2, anchor.top - height - MARGIN / 2];
  const lowest = innerHeight - height - MARGIN / 2;
  panel.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  panel.style.top = `${(below <= lowest ? below : above >= 0 ? above : Math.max(lowest, 0)) + scrollY}px`;
}

/** Shows a result's trail beside it. */
export async function openPanel(result: HTMLElement): Promise<void> {
  latest = result;
  const trail = await traceResult(result);
  if (latest !== result) return;

  const close = element("button", { type: "button", ariaLabel: "Close" }, "×");
  const properties = { className: "facts", popover: "auto", tabIndex: -1, role: "dialog", ariaLabel: trail.label };
  const panel = element("div", properties, ...content(trail), close);
  close.addEventListener("click", () => panel.hidePopover());
  panel.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !panel.contains(relatedTarget) && relatedTarget !== result)
      panel.hidePopover();
  });
  panel.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "closed" && panel.contains(document.activeElement)) result.focus({ preventScroll: true });
  });
  panel.addEventListener("toggle", ({ newState }) => {
    if (newState === "closed") panel.remove();
  });
  // Right after the number, so that Tab goes on from there; but a formula's drawing is hidden from screen readers.
  const holders = [".chart-tooltip", ".scroll", "table", ".katex"].map((holder) => result.closest(holder));
  (holders.find(Boolean) ?? result).after(panel);
  panel.showPopover();
  place(panel, result.getBoundingClientRect());
  panel.focus({ preventScroll: true });
}
