import { ReportError } from "../../core/errors.ts";
import type { Limits } from "../options.ts";
import type { Book, TableFile } from "../table/records.ts";
import { isZip } from "../zip.ts";
import { isJson, readJson } from "./json.ts";

const OLD_WORKBOOK = Buffer.from("d0cf11e0", "hex");

export async function openBook(file: TableFile, limits: Limits): Promise<Book> {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  if (isZip(bytes)) return (await import("./workbook.ts")).readSheets(file.name, bytes, limits);
  if (bytes.subarray(0, OLD_WORKBOOK.length).equals(OLD_WORKBOOK)) {
    throw new ReportError({
      file: file.name,
      message: "This is a workbook in the old .xls format, or one with a password.",
      hint: "Save it as .xlsx, without a password.",
    });
  }
  return { tables: isJson(file) ? readJson(file) : new Map([["", file]]), notices: [] };
}
