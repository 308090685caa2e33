import { scanDate, scanMonth } from "./dates.ts";
import { locateHeader } from "./header.ts";
import { scanNumeral } from "./numbers.ts";
import { eachRecordBelow, type TableSource } from "./records.ts";
import { isMissingValue, tidyName } from "./text.ts";

/** What a column seems to hold, before it is known what the table's columns mean. */
export interface SurveyedColumn {
  heading: string;
  /** What most of its values are. */
  kind: "number" | "date" | "flag" | "text" | "empty";
  /** Its values that are not missing. */
  texts: string[];
}

/** Enough values to tell a column's kind by. */
const SAMPLE = 200;

/** The columns under the header that has most of these headings. */
export function surveyTable(source: TableSource, headings: readonly string[]): SurveyedColumn[] {
  const header = locateHeader(source, headings);
  const columns = header.fields.map((heading) => ({ heading, texts: [] as string[] }));
  eachRecordBelow(source, header, ({ fields }) => {
    for (const [at, { heading, texts }] of columns.entries()) {
      const text = fields[at]?.trim() ?? "";
      if (!isMissingValue(text) && text !== heading) texts.push(text);
    }
  });
  return columns.map(({ heading, texts }) => ({ heading, texts, kind: kindOf(heading, texts) }));
}

function kindOf(heading: string, texts: readonly string[]): SurveyedColumn["kind"] {
  if (texts.length === 0) return "empty";
  if (texts.includes("1") && texts.includes("0") && texts.every((text) => text === "0" || text === "1")) return "flag";
  // Sorted, so that the order of the rows plays no part.
  const stride = Math.ceil(texts.length / SAMPLE);
  const sample = texts
    .toSorted()
    .filter((_, index) => index % stride === 0)
    .map(tidyName);
  const mostly = (test: (text: string) => unknown): boolean => sample.filter(test).length >= sample.length / 2;
  const isDate = (text: string): unknown => scanDate(text) ?? scanMonth(text);
  if (/date|releas/i.test(heading) && mostly(isDate)) return "date";
  // A number with a mark after it, as in 87.3* or 87.3 ± 0.4, is a score to be mended and not a text to be passed over.
  if (mostly(scanNumeral) || (!mostly(isDate) && mostly((text) => /^[~<>≈]? ?\d+([.,]\d+)?%? ?[*†±(]/.test(text))))
    return "number";
  return mostly(isDate) ? "date" : "text";
}
