import { factsPath, tableKey } from "../../site/addresses.ts";
import { href } from "../base.ts";
import { reachResultsByKeyboard } from "./keyboard.ts";
import { marksOf, resultAt } from "./marks.ts";

/** Where a result's entry on the page of numbers is. */
function entryOf(result: HTMLElement): string {
  const { key, table = "" } = marksOf(result);
  return result instanceof HTMLAnchorElement ? result.href : href(factsPath(key ?? tableKey(table)));
}

/** Lets every printed result open its trail. Where that cannot be loaded, it leads to its entry, as without a script. */
export function enableTrails(): void {
  reachResultsByKeyboard(document.querySelector("main") ?? document.body);
  document.addEventListener("pointerover", ({ target }) => resultAt(target)?.classList.add("result"));
  document.addEventListener("click", (event) => {
    const result = resultAt(event.target);
    if (!result || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    import("./panel.ts").then(({ openPanel }) => openPanel(result)).catch(() => location.assign(entryOf(result)));
  });
}
