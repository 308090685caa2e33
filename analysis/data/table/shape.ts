import type { Columns, Fault } from "./columns.ts";
import type { Header, TextRecord } from "./records.ts";
import { quote } from "./text.ts";

/** Tells rows from what else stands among them, and finds those whose fields cannot be matched to the headings. */
export function shapeChecker(
  header: Header,
  columns: Columns,
  positions: Map<string, number[]>,
): (record: TextRecord) => "row" | "heading" | "remark" | Fault {
  const width = header.fields.length;
  const required = [...positions].filter(([key]) => !columns[key].optional).map(([, [at]]) => at);
  const telling = required.length > 1 ? required : [...positions.values()].map(([at]) => at);
  const numeric = [...positions].filter(([key]) => columns[key].type === "number").map(([, [at]]) => at);
  const named = [...positions].filter(([key]) => columns[key].type === "name").map(([, [at]]) => at);
  const twins = [...positions.values()].filter((places) => places.length > 1);
  const quoting = `Put a value that holds ${quote(header.separator)} in quotation marks.`;

  return ({ fields }) => {
    // A first field with nothing after it, where a row would need more, is a footnote.
    const isAlone = fields[0] !== "" && fields.slice(1).every((field) => field === "");
    if (isAlone && (required.length > 2 || (fields.length === 1 && required.length > 1))) return "remark";
    if (telling.length > 1 && telling.every((at) => fields[at]?.toLowerCase() === header.fields[at].toLowerCase()))
      return "heading";

    const isSplitNumber = (at: number): boolean =>
      /^\d+,\d+%?$/.test(`${fields[at]}${header.separator}${fields[at + 1]}`);
    const isLong = fields.length > width && (fields.slice(width).some(Boolean) || numeric.some(isSplitNumber));
    if (isLong || required.some((at) => at >= fields.length)) {
      const message = `This row has ${fields.length} ${fields.length === 1 ? "field" : "fields"} where the header has ${width}`;
      return { message, hint: isLong ? quoting : undefined };
    }
    const runsOn = (at: number): boolean =>
      /[\r\n]/.test(fields[at]) && fields[at].split(header.separator).length >= width;
    if (header.separator !== "" && named.some(runsOn)) {
      return { message: "A name runs on into the next rows", hint: "Look for a stray quotation mark." };
    }
    const clash = twins.find(([first, ...others]) => others.some((at) => (fields[at] ?? "") !== (fields[first] ?? "")));
    if (!clash) return "row";
    return {
      message: `Two columns are headed ${quote(header.fields[clash[0]])}, and differ`,
      hint: "Rename or delete one.",
    };
  };
}
