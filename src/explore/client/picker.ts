import { element } from "../../client/dom.ts";

/**
 * Fills a fieldset with a checkbox for each name, which its search box narrows.
 * Returns a function that sets which are ticked.
 */
export function createPicker(
  fieldset: HTMLElement,
  names: string[],
  changed: (picked: string[]) => void,
): (picked: string[]) => void {
  const search = fieldset.querySelector("input") as HTMLInputElement;
  const all = fieldset.querySelector("button") as HTMLButtonElement;
  const list = fieldset.querySelector(".picker-list") as HTMLElement;
  const boxes = names.map((value) => element("input", { type: "checkbox", value }));
  const items = boxes.map((box) => element("label", {}, box, element("span", {}, box.value)));
  for (const item of items) list.append(item);
  const report = (): void => changed(boxes.filter(({ checked }) => checked).map(({ value }) => value));
  const matches = (): HTMLInputElement[] => boxes.filter((_, i) => !items[i].hidden);

  list.addEventListener("change", report);
  search.addEventListener("input", () => {
    const typed = search.value.trim().toLowerCase();
    for (const [i, name] of names.entries()) items[i].hidden = !name.toLowerCase().includes(typed);
    all.hidden = typed === "" || matches().length < 2;
    all.textContent = `Tick all ${matches().length}`;
  });
  all.addEventListener("click", () => {
    for (const box of matches()) box.checked = true;
    report();
  });
  return (picked) => {
    const wanted = new Set(picked);
    for (const box of boxes) box.checked = wanted.has(box.value);
    list.scrollTop = items[boxes.findIndex(({ checked }) => checked)]?.offsetTop ?? 0;
  };
}
