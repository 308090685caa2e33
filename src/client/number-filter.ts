import { patternsOf, spansOf } from "./search/words.ts";

/** Posts print numbers rounded, so a decimal finds the values that round to it, whatever their sign. */
function testOf(word: string): (text: string) => boolean {
  const [, digits, decimals] = /^[−+-]?(\d+\.(\d{1,20}))$/.exec(word) ?? [];
  const patterns = patternsOf(word);
  if (!digits) return (text) => patterns.every((pattern) => spansOf(text, [pattern]).length > 0);
  const isIt = (number: string): boolean => Number(number).toFixed(decimals.length) === digits;
  return (text) => (text.match(/\d+\.\d+(e-\d+)?/g) ?? []).some(isIt);
}

/** On the page of numbers, keeps the entries that hold every word typed, in their own text or their study's title. */
export function enableNumberFilter(filter: HTMLElement): void {
  const [input, status] = [filter.querySelector("input"), filter.querySelector("output")];
  if (!input || !status) return;
  const studies = [...document.querySelectorAll<HTMLElement>(".study")].map((section) => {
    const title = section.querySelector("h2")?.textContent;
    const rows = [...section.querySelectorAll<HTMLElement>("tbody tr")];
    const textOf = (row: HTMLElement): string =>
      [title, ...[...row.querySelectorAll(":scope > *, :scope > * > *")].map((part) => part.textContent)].join("\n");
    return { section, entries: rows.map((row) => ({ row, text: textOf(row) })) };
  });
  const update = (): void => {
    const words = input.value.split(/\s+/).map(testOf);
    const isOn = input.value.trim() !== "";
    let found = 0;
    for (const { section, entries } of studies) {
      for (const { row, text } of entries) row.hidden = !words.every((holds) => holds(text));
      const shown = entries.filter(({ row }) => !row.hidden).length;
      section.classList.toggle("has-matches", isOn && shown > 0);
      found += shown;
    }
    filter.classList.toggle("is-on", isOn);
    status.value = isOn ? `${found ? found.toLocaleString("en") : "No"} ${found === 1 ? "entry" : "entries"}` : "";
  };
  input.addEventListener("input", update);
  addEventListener("hashchange", () => {
    input.value = "";
    update();
    document.querySelector(":target")?.scrollIntoView();
  });
  update();
}
