import { href } from "./base.ts";

interface Hit {
  url: string;
  title: string;
  /** HTML that Pagefind has escaped, with the matches in `<mark>`. */
  excerpt: string;
}

interface Pagefind {
  options(options: { baseUrl: string }): Promise<void>;
  /** Null where a later search has overtaken this one. */
  debouncedSearch(term: string): Promise<{ results: { data(): Promise<{ sub_results: Hit[] }> }[] } | null>;
}

const MOST_HITS = 30;
let pagefind: Promise<Pagefind> | undefined;

/** Pagefind and its index load on the first search. */
export function enableSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog.search");
  const [input, status, list] = [
    dialog?.querySelector("input"),
    dialog?.querySelector("p"),
    dialog?.querySelector("ul"),
  ];
  if (!dialog || !input || !status || !list) return;

  document.querySelector(".search-button")?.addEventListener("click", () => dialog.showModal());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || (event.target as Element).closest("input, textarea, select")) return;
    event.preventDefault();
    dialog.showModal();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a")) dialog.close();
  });
  input.addEventListener("keydown", (event) => {
    // A search field would keep Escape for itself, to clear its text.
    if (event.key === "Escape") dialog.close();
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  input.addEventListener("input", async () => {
    const term = input.value.trim();
    try {
      const hits = term ? await search(term) : [];
      if (!hits || term !== input.value.trim()) return;
      status.textContent = term ? `${hits.length || "No"} ${hits.length === 1 ? "passage" : "passages"} found` : "";
      list.replaceChildren(...hits.slice(0, MOST_HITS).map(listItem));
    } catch {
      pagefind = undefined;
      status.textContent = "The search index could not be loaded. Only a built site has one.";
    }
  });
}

async function search(term: string): Promise<Hit[] | undefined> {
  pagefind ??= import(/* @vite-ignore */ href("/pagefind/pagefind.js")).then(async (module: Pagefind) => {
    await module.options({ baseUrl: href("/") });
    return module;
  });
  const found = await (await pagefind).debouncedSearch(term);
  if (!found) return undefined;
  const pages = await Promise.all(found.results.map((result) => result.data()));
  return pages.flatMap((page) => page.sub_results);
}

function listItem({ url, title, excerpt }: Hit): HTMLLIElement {
  const item = document.createElement("li");
  const link = Object.assign(document.createElement("a"), { href: url, textContent: title });
  // Rebuilt from text, so that a name such as <script> in the index stays text whatever Pagefind escapes.
  const parts = excerpt.split(/<\/?mark>/).map((part, index) => {
    const textContent = part.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
    return Object.assign(document.createElement(index % 2 ? "mark" : "span"), { textContent });
  });
  item.append(link, ...parts);
  return item;
}
