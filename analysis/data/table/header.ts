import { type Problem, ReportError } from "../../core/errors.ts";
import { didYouMean } from "../../core/suggest.ts";
import { someOf } from "../../core/words.ts";
import type { Columns } from "./columns.ts";
import { type Header, possibleHeaders, type TableSource } from "./records.ts";
import { looseKey, quote, tidyName } from "./text.ts";

/** Ever looser ways to compare headings. The strictest that finds a column wins, so `model` is not `Model`. */
const COMPARISONS: ((heading: string) => string)[] = [
  tidyName,
  (heading) => heading.toLowerCase().replace(/[\s_-]/g, ""),
  (heading) => looseKey(heading) || heading,
];

/** The positions of the fields that bear a heading. */
export function positionsOf(heading: string, fields: readonly string[]): number[] {
  for (const simplify of COMPARISONS) {
    const wanted = simplify(heading);
    const positions = [...fields.keys()].filter((position) => simplify(fields[position]) === wanted);
    if (positions.length > 0) return positions;
  }
  return [];
}

/** Finds the header below any title: the first row with all the headings, else the one with most, else the widest. */
export function locateHeader(file: TableSource, headings: readonly string[]): Header {
  const wanted = headings.map(looseKey);
  let header: Header | undefined;
  let best = -1;
  for (const candidate of possibleHeaders(file)) {
    const present = new Set(candidate.fields.map(looseKey));
    const found = wanted.filter((heading) => present.has(heading)).length;
    if (found === wanted.length) return candidate;
    const rating = found + 1 - 1 / present.size;
    if (rating > best) [header, best] = [candidate, rating];
  }
  if (!header) throw new ReportError({ file: file.name, message: "The file is empty." });
  if (header.fields.some((field) => field.includes("\0"))) {
    throw new ReportError({ file: file.name, message: "This is not a table in text.", hint: SAVE_AS_CSV });
  }
  return header;
}

export const SAVE_AS_CSV = 'In a spreadsheet, save it as "CSV UTF-8".';

/** Where each column is. Two columns can bear one heading. Throws for all the required ones that are absent. */
export function locateColumns(file: TableSource, header: Header, columns: Columns): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const [key, { heading = key }] of Object.entries(columns)) {
    const positions = positionsOf(heading, header.fields);
    if (positions.length > 0) found.set(key, positions);
  }
  const taken = new Set([...found.values()].flat());
  const spare = header.fields.filter((field, position) => field !== "" && !taken.has(position));
  // Said once, however many columns are missing.
  const others = spare.length > 0 ? [`The other columns are ${someOf(spare.map(quote))}.`] : [];
  const problems = Object.entries(columns)
    .filter(([key, { optional }]) => !optional && !found.has(key))
    .map(([key, { heading = key, hint }]): Problem => {
      const guess = didYouMean(heading, spare) ?? others.pop();
      return {
        file: file.name,
        line: header.line,
        message: `There is no column ${quote(heading)}.`,
        hint: [guess, hint].filter(Boolean).join(" ") || undefined,
      };
    });
  if (problems.length > 0) throw new ReportError(problems);
  return found;
}
