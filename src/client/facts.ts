import { factsPath, tableKey } from "../site/addresses.ts";
import { href } from "./base.ts";

const MARGIN = 12;
/** These are not links: a formula has its own beside it, and a table one for all its cells. */
const OTHER_NUMBERS = ".katex [data-key], .right [data-table], .right[data-table]";
let factsPage: Promise<Document> | undefined;

/** Opens a number's facts beside it. They come from the page that its link leads to, so there is one copy of them. */
export function enableFacts(): void {
  if (!("popover" in HTMLElement.prototype)) return;
  document.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !(event.target instanceof Element)) return;
    const link = event.target.closest<HTMLAnchorElement>("a.value");
    const number = link ?? event.target.closest<HTMLElement>(OTHER_NUMBERS);
    if (!number || event.target.closest(".facts")) return;
    const key = link
      ? decodeURIComponent(link.hash.slice(1))
      : (number.dataset.key ?? tableKey(number.dataset.table ?? ""));
    event.preventDefault();
    open(key, number).catch(() => location.assign(href(factsPath(key))));
  });
}

async function open(key: string, number: HTMLElement): Promise<void> {
  factsPage ??= fetch(href(factsPath(key)))
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html"));
  const facts = (await factsPage).getElementById(key);
  if (!facts) throw new Error(`No facts for ${key}`);

  const panel = Object.assign(document.createElement("div"), { className: "facts", popover: "auto", tabIndex: -1 });
  const close = Object.assign(document.createElement("button"), { textContent: "×", ariaLabel: "Close" });
  Object.assign(panel, { role: "dialog", ariaLabel: `About ${key}` });
  panel.append(...document.importNode(facts, true).childNodes, close);
  if (number.dataset.table) panel.querySelector("dl")?.prepend(...(await cellFacts(number.dataset)));
  close.addEventListener("click", () => panel.hidePopover());
  panel.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !panel.contains(relatedTarget) && relatedTarget !== number)
      panel.hidePopover();
  });
  panel.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "closed" && panel.contains(document.activeElement)) number.focus({ preventScroll: true });
  });
  panel.addEventListener("toggle", ({ newState }) => {
    if (newState === "closed") panel.remove();
  });
  // Right after the number, so that Tab goes on from there; but a formula's drawing is hidden from screen readers.
  (number.closest(".katex, .scroll") ?? number).after(panel);
  panel.showPopover();
  place(panel, number.getBoundingClientRect());
  panel.focus({ preventScroll: true });
}

/** A cell's unrounded value and errors, from its table's artifact. */
async function cellFacts({ table, row, field, se, mcse }: DOMStringMap): Promise<HTMLElement[]> {
  const { rows } = await (await fetch(href(`/results/tables/${table}.json`))).json();
  const fields = Object.entries({ Value: field, "Standard error": se, "Monte Carlo error": mcse });
  const facts = fields.map(([term, name = ""]) => [term, String(rows[Number(row)][name] ?? "").replace(/^-/, "−")]);
  return [...facts, ["Place", `Row ${Number(row) + 1}, field ${field}`]]
    .filter(([, text]) => text)
    .flatMap((pair) =>
      pair.map((textContent, i) => Object.assign(document.createElement(i ? "dd" : "dt"), { textContent })),
    );
}

function place(panel: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const left = Math.min(anchor.left - MARGIN, document.documentElement.clientWidth - width - MARGIN);
  const fitsBelow = anchor.bottom + height + MARGIN < innerHeight || anchor.top < height + MARGIN;
  const top = fitsBelow ? anchor.bottom + MARGIN / 2 : anchor.top - height - MARGIN / 2;
  panel.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  panel.style.top = `${top + scrollY}px`;
}
