import readWorkbook from "read-excel-file/node";
import { ReportError } from "../../core/errors.ts";
import { count } from "../../core/words.ts";
import type { Limits } from "../options.ts";
import { numberText } from "../table/numbers.ts";
import type { Book, ParsedTable } from "../table/records.ts";
import { unpack } from "../zip.ts";

/** A cell that shows an error, or a formula that was never calculated. The library reads both as blank. */
const WITHOUT_VALUE = /<c [^>]*\bt="e"[^>]*>(?!.{0,500}?<v>#N\/A<)|(?:<\/f>|<f [^>]*\/>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;
const EMPTY_TEXT = /<c [^>]*\bt="str"[^>]*[^/]>.*?<\/c>/g;

/** The sheets of an .xlsx file that hold anything. A row's line is its number in the sheet. */
export async function readSheets(file: string, bytes: Buffer, limits: Limits): Promise<Book> {
  // Unpacking it here first holds it to the limits on size, which the library knows nothing of.
  const parts = await unpack(file, bytes, limits, (path) => path.endsWith(".xml"));
  const sheets = await readWorkbook(bytes).catch((error: Error) => {
    throw new ReportError({
      file,
      message: `This workbook cannot be read (${error.message}).`,
      hint: "Open it in a spreadsheet and save it again as .xlsx.",
    });
  });
  const tables = sheets.map(({ sheet, data }): [string, ParsedTable] => {
    const records = data.map((row, index) => ({ line: index + 1, fields: row.map(textOf) }));
    return [sheet, { name: `${file}[${sheet}]`, records: records.filter(({ fields }) => fields.some(Boolean)) }];
  });
  const blanks = [...parts]
    .filter(([path]) => path.startsWith("xl/worksheets/"))
    .flatMap(
      ([, xml]) =>
        new TextDecoder()
          .decode(xml ?? undefined)
          .replace(EMPTY_TEXT, "")
          .match(WITHOUT_VALUE) ?? [],
    );
  const notice = `The workbook has ${count(blanks.length, "cell")} with an error or with a formula that was never calculated, read as blank. Open it in a spreadsheet, mend any errors, and save it again.`;
  return {
    tables: new Map(tables.filter(([, { records }]) => records.length > 0)),
    notices: blanks.length > 0 ? [notice] : [],
  };
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "#####";
  return typeof value === "number" ? numberText(value) : String(value ?? "");
}
