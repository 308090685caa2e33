import { CsvError, type Options, parse } from "csv-parse/sync";
import { ReportError } from "../../core/errors.ts";

export interface TableFile {
  /** What messages call it. */
  name: string;
  bytes: Uint8Array;
}

export interface TextRecord {
  /** Where it starts, from 1. A quoted field can carry it over several lines. */
  line: number;
  fields: string[];
}

/** A table that some other format has already divided into fields. A record may stop short or have gaps. */
export interface ParsedTable {
  name: string;
  records: TextRecord[];
}

export type TableSource = TableFile | ParsedTable;

export interface Header extends TextRecord {
  /** Empty for a table that was not text. */
  separator: string;
  /** In such a table, how many records there are above it. */
  index?: number;
}

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down the header may be. */
const TITLE_RECORDS = 50;
const TITLE_BYTES = 2 ** 16;
const LONGEST_LINE = 2 ** 20;
export const MOST_FIELDS = 2 ** 14;
/** A spreadsheet can save all of its empty rows, of which it has this many. */
const EMPTY_ROWS = 2 ** 20;

const bufferOf = ({ bytes }: TableFile): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Control characters, spaces, quotation marks, commas and semicolons: all that an empty row holds. */
const isFiller = (byte: number): boolean => byte <= 0x20 || byte === 0x22 || byte === 0x2c || byte === 0x3b;

/** Refuses a file that would take the parser long or much memory, by a scan that costs next to nothing. */
export function checkExtent(file: TableSource, maxRows: number, tooMany: () => ReportError): void {
  if ("records" in file) return;
  const buffer = bufferOf(file);
  const lineEnd = buffer.includes("\n") ? 10 : 13;
  let filledLines = 0;
  for (let start = 0, line = 1; start < buffer.length; line++) {
    const end = buffer.indexOf(lineEnd, start) + 1 || buffer.length;
    if (end - start > LONGEST_LINE) {
      throw new ReportError({
        file: file.name,
        line,
        message: "This line is over a megabyte long, so this is no table.",
      });
    }
    let at = start;
    while (at < end && isFiller(buffer[at])) at++;
    if (at < end) filledLines++;
    if (filledLines > maxRows + TITLE_RECORDS || line - filledLines > EMPTY_ROWS) throw tooMany();
    start = end;
  }
}

const trimmed = (fields: readonly string[], length: number): string[] =>
  Array.from({ length }, (_, at) => fields[at]?.trim() ?? "");

/** The first records under each possible separator, the likeliest headers first. Each is parsed only when asked for. */
export function* possibleHeaders(file: TableSource): Generator<Header> {
  if ("records" in file) {
    const top = file.records.slice(0, TITLE_RECORDS);
    yield* top.map(({ line, fields }, index) => ({
      line,
      fields: trimmed(fields, fields.length),
      separator: "",
      index,
    }));
    return;
  }
  const top = { ...file, bytes: file.bytes.subarray(0, TITLE_BYTES) };
  for (const to of [1, TITLE_RECORDS]) {
    for (const separator of SEPARATORS) {
      const records: Header[] = [];
      // Under a wrong separator the quotes make no sense, and that is not the file's fault.
      eachRecord(top, { delimiter: separator, to }, (record) => records.push({ ...record, separator }));
      yield* records;
    }
  }
}

/** Visits the records below the header that hold anything. */
export function eachRecordBelow(file: TableSource, header: Header, visit: (record: TextRecord) => void): void {
  if ("records" in file) {
    for (const record of file.records.slice((header.index ?? 0) + 1)) {
      const fields = trimmed(record.fields, header.fields.length);
      if (fields.some(Boolean)) visit({ line: record.line, fields });
    }
    return;
  }
  const brokenAt = eachRecord(file, { delimiter: header.separator }, (record) => {
    if (record.line > header.line) visit(record);
  });
  if (brokenAt === null) return;
  throw new ReportError({
    file: file.name,
    line: brokenAt,
    message: "A quotation mark opens a field in this row and does not close at the end of a field.",
    hint: 'Put the whole field in quotation marks and double those inside it: "the ""big"" one".',
  });
}

/** Returns the line of the record at which the parser gave up, if it did. */
function eachRecord(file: TableFile, options: Options, visit: (record: TextRecord) => void): number | null {
  // The parser's own line count gives a record's end, and counts a Windows line end twice inside quotes.
  let linesInRecords = 0;
  try {
    parse(bufferOf(file), {
      ...options,
      bom: true,
      trim: true,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record: (fields: string[], { empty_lines }) => {
        const line = 1 + linesInRecords + empty_lines;
        if (fields.length > MOST_FIELDS) {
          throw new ReportError({ file: file.name, line, message: `This row has over ${MOST_FIELDS} fields.` });
        }
        linesInRecords += fields.reduce((lines, field) => lines + (field.match(/\r\n?|\n/g)?.length ?? 0), 1);
        if (fields.some((field) => field.trim() !== "")) visit({ line, fields });
        return null;
      },
    });
    return null;
  } catch (error) {
    if (error instanceof CsvError) return 1 + linesInRecords + Number(error.empty_lines ?? 0);
    throw error;
  }
}

/** The tables in one file: a workbook's sheets, a JSON object's lists, or else just one, under the name "". */
export interface Book {
  tables: Map<string, TableSource>;
  notices: string[];
}
