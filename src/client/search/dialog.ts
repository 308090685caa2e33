import { onDemand } from "../base.ts";
import { FIND } from "./words.ts";

const FAILED = "The search index could not be loaded, so nothing was searched. Press Enter to try again, or reload.";
const loadSearch = onDemand(async () => (await import("./results.ts")).loadSearch());

/** The search and its index load when the box first opens. */
export function enableSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog.search");
  const [input, status, list] = [
    dialog?.querySelector("input"),
    dialog?.querySelector("p"),
    dialog?.querySelector("ul"),
  ];
  if (!dialog || !input || !status || !list) return;

  const update = async (): Promise<void> => {
    if (list.childElementCount === 0 && input.value) status.textContent = "Searching…";
    const search = await loadSearch().catch(() => undefined);
    const query = input.value.trim();
    const items = search?.(query) ?? [];
    const found = query && `${items.length || "No"} ${items.length === 1 ? "result" : "results"}`;
    status.textContent = search ? found : FAILED;
    list.replaceChildren(...items);
  };
  const open = (): void => {
    dialog.showModal();
    input.select();
    void update();
  };

  document.querySelector(".search-button")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || (event.target as Element).closest("input, textarea, select")) return;
    event.preventDefault();
    open();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    // A search field would keep Escape for itself, to clear its text.
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: event.target === input ? 1 : 0 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (status.textContent === FAILED) void update();
    const stops: Element[] = [input, ...list.querySelectorAll("a")];
    (stops[stops.indexOf(event.target as Element) + step] as HTMLElement | undefined)?.focus();
  });
  input.addEventListener("input", update);

  const query = new URLSearchParams(location.search).get(FIND);
  if (!query) return;
  input.value = query;
  void import("./highlight.ts").then(({ highlightHits }) => highlightHits(query));
}
