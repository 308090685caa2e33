import type { Results, Row } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { resultScope } from "../prose/choose.ts";
import { spellOut } from "../prose/conditions.ts";
import { compileTest } from "../prose/expression.ts";
import { Faults } from "../prose/faults.ts";
import { formatValue } from "../prose/format.ts";
import { expandKey, FOCUS_KEY, findValue, hasKey, requireValue, UNIT_KEY } from "../prose/lookup.ts";
import { isConventional, numeralsInText } from "../prose/numerals.ts";
import type { Figure, FigureData } from "./define.ts";

/** A run of a title or subtitle. One that prints a result names it, so that `verify` can check it. */
export interface Phrase {
  text: string;
  key?: string;
  format?: string;
}

export const TITLE_LENGTH = 90;
const SHORTEST_NAME = 8;

/** `printed` gathers what the figure's words take from the results, or mark as constant. */
export function figureData(
  { conditions = {}, parameter = "" }: Pick<Figure, "conditions" | "parameter">,
  results: Results,
  rows: Row[],
  printed: Phrase[] = [],
): FigureData {
  const scope = resultScope({ results, claims: new Map(), faults: new Faults() });
  const value: FigureData["value"] = (key) => requireValue(results, expandKey(results, key));
  return {
    results,
    rows,
    parameter,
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
      printed.push(typeof value(key).value === "number" ? { text, key: expandKey(results, key), format } : { text });
      return text;
    },
    holds: (test) => compileTest(spellOut(test, conditions))(scope),
    constant: (text) => printed[printed.push({ text: String(text) }) - 1].text,
  };
}

/** A numeral is typed if the words hold it by no key, and the code that wrote them holds it too. */
export function refuseTypedNumerals(
  what: string,
  code: unknown,
  words: string,
  printed: Phrase[],
  data: FigureData,
): void {
  const names = [data.focus, data.parameter, ...data.rows.flatMap(Object.values)].filter(
    (name) => typeof name === "string",
  );
  const known = [...printed.map(({ text }) => text), ...names.filter((name) => /\p{L}/u.test(name))];
  const accounted = new Set(known.flatMap((text) => text.match(/\p{Nd}+(?:[.,]\p{Nd}+)*%?/gu) ?? []));
  const inCode = new Set(numeralsInText(String(code)).map(({ text }) => text));
  const typed = numeralsInText(words).find(
    ({ text }) => inCode.has(text) && !accounted.has(text) && !isConventional(text),
  );
  if (!typed) return;
  const hint = `Print a result with print("key"), or mark a constant: constant("${typed.text}").`;
  throw new ReportError({ message: `The numeral "${typed.text}" is typed in the ${what}.`, hint });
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
