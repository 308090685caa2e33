import type { Results, Row } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { formatValue } from "../prose/format.ts";
import { expandKey, FOCUS_KEY, findValue, hasKey, requireValue, UNIT_KEY } from "../prose/lookup.ts";
import type { FigureData } from "./define.ts";

/** A run of a title or subtitle. One that prints a result names it, so that `verify` can check it. */
export interface Phrase {
  text: string;
  key?: string;
  format?: string;
}

export const TITLE_LENGTH = 90;
const SHORTEST_NAME = 8;

export function figureData(results: Results, rows: Row[], printed: Phrase[] = []): FigureData {
  const value: FigureData["value"] = (key) => requireValue(results, expandKey(results, key));
  return {
    results,
    rows,
    focus: String(findValue(results, FOCUS_KEY)?.value ?? ""),
    unit: String(findValue(results, UNIT_KEY)?.value ?? ""),
    has: (key) => hasKey(results, expandKey(results, key)),
    value,
    number: (key) => {
      const number = Number(value(key).value);
      if (Number.isNaN(number)) throw new ReportError(`The value "${key}" is not a number.`);
      return number;
    },
    print: (key, format = "") => {
      const text = formatValue(value(key), format);
      if (typeof value(key).value === "number") printed.push({ text, key: expandKey(results, key), format });
      return text;
    },
  };
}

/** Splits a text around the numbers that were printed into it. */
export function toPhrases(text: string, printed: Phrase[]): Phrase[] {
  const [first, ...rest] = printed;
  if (!first) return text ? [{ text }] : [];
  const escaped = first.text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const at = text.search(new RegExp(`(?<![\\p{L}\\d.,−-])${escaped}(?![.,]?\\d)`, "u"));
  if (at < 0) return toPhrases(text, rest);
  return [...toPhrases(text.slice(0, at), rest), first, ...toPhrases(text.slice(at + first.text.length), rest)];
}

export function joinPhrases(phrases: Phrase[]): string {
  return phrases.map(({ text }) => text).join("");
}

/** Shortens the names from the data that a title holds, longest first, until the title fits. */
export function fitTitle(title: string, { results, rows, focus }: FigureData): string {
  const length = (text: string): number => [...text].length;
  if (length(title) <= TITLE_LENGTH) return title;
  const candidates = [
    focus,
    ...Object.values(results.values).flatMap(({ value }) => value),
    ...rows.flatMap((row) => Object.values(row)),
  ];
  const names = [...new Set(candidates)]
    .filter((name): name is string => typeof name === "string" && title.includes(name))
    .sort((a, b) => length(b) - length(a));
  for (let most = length(names[0] ?? "") - 1; most >= SHORTEST_NAME; most--) {
    const cut = (name: string): string => `${[...name].slice(0, most - 1).join("")}`.trimEnd().concat("…");
    const shorter = names
      .filter((name) => length(name) > most)
      .reduce((text, name) => text.replaceAll(name, () => cut(name)), title);
    if (length(shorter) <= TITLE_LENGTH) return shorter;
  }
  throw new ReportError({
    message: `The title has ${length(title)} characters, and the limit is ${TITLE_LENGTH}: "${title}"`,
    hint: "Keep the finding, and move the rest to the subtitle.",
  });
}
