import { factsPath, href } from "../base.ts";

const MARGIN = 12;
let factsPage: Promise<Document> | undefined;

/** Opens a number's facts beside it. They come from the page that its link leads to, so there is one copy of them. */
export function enableFacts(): void {
  if (!("popover" in HTMLElement.prototype)) return;
  document.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !(event.target instanceof Element)) return;
    const link = event.target.closest<HTMLAnchorElement>("a.value");
    const number = link ?? event.target.closest<HTMLElement>(".katex [data-key]");
    const key = link ? decodeURIComponent(link.hash.slice(1)) : number?.dataset.key;
    if (!number || !key) return;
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
  (number.closest(".katex") ?? number).after(panel);
  panel.showPopover();
  place(panel, number.getBoundingClientRect());
  panel.focus({ preventScroll: true });
}

function place(panel: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const left = Math.min(anchor.left - MARGIN, document.documentElement.clientWidth - width - MARGIN);
  const fitsBelow = anchor.bottom + height + MARGIN < innerHeight || anchor.top < height + MARGIN;
  const top = fitsBelow ? anchor.bottom + MARGIN / 2 : anchor.top - height - MARGIN / 2;
  panel.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  panel.style.top = `${top + scrollY}px`;
}
