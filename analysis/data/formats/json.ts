import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { ReportError } from "../../core/errors.ts";
import { numberText } from "../table/numbers.ts";
import { MOST_FIELDS, type ParsedTable, type TableFile } from "../table/records.ts";
import { quote } from "../table/text.ts";

const RECORDS_HINT =
  'Give a list of records, as [{ "model": "A", "benchmark": "B", "score": 0.5 }]; in pandas, to_json(orient="records"). For any other shape, give a script that prints a table.';

/** A value, with the line on which it starts. */
interface Item {
  line: number;
  node: Node;
}

/** By its name or, as for what a script prints, by how it opens. */
export function isJson({ name, bytes }: TableFile): boolean {
  return (
    /\.(json|jsonl|ndjson)$/i.test(name) || /^\s*(\[\s*)?\{\s*"/.test(new TextDecoder().decode(bytes.subarray(0, 4096)))
  );
}

/** Reads a list of records, a record on each line, or an object that holds such lists under names. */
export function readJson({ name, bytes }: TableFile): Map<string, ParsedTable> {
  const text = withoutNaN(new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n"));
  if (text.trim() === "") throw new ReportError({ file: name, message: "The file is empty." });
  if (text.includes("\0")) {
    throw new ReportError({ file: name, message: "This is not JSON in UTF-8 text.", hint: "Save it as UTF-8." });
  }
  const isNamedLines = /\.(jsonl|ndjson)$/i.test(name) && /^\s*\{.*\}\s*$/.test(text);
  if (isNamedLines || /^\s*\{.*\}[ \t]*\n\s*\S/.test(text)) {
    const items = text
      .split("\n")
      .flatMap((line, index) => (line.trim() ? { line: index + 1, node: parse(name, line, index + 1) } : []));
    return new Map([["", tabulate(name, items)]]);
  }
  const root = parse(name, text, 1);
  const lineAt = lineCounter(text);
  const itemsOf = (list: Node): Item[] => (list.children ?? []).map((node) => ({ line: lineAt(node.offset), node }));
  if (root.type === "array") return new Map([["", tabulate(name, itemsOf(root))]]);
  const lists = membersOf(root).filter(
    ([, { type, children }]) => type === "array" && children?.[0]?.type === "object",
  );
  if (lists.length === 0)
    throw new ReportError({ file: name, message: "It holds no list of records.", hint: RECORDS_HINT });
  return new Map(lists.map(([key, list]) => [key, tabulate(name, itemsOf(list))]));
}

/** Python writes a missing number as NaN, which JSON does not allow. */
function withoutNaN(text: string): string {
  if (!text.includes("NaN")) return text;
  const scanner = createScanner(text);
  const tokens: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    tokens.push(token === "NaN" ? "null" : token);
  }
  return tokens.join("");
}

function parse(file: string, text: string, firstLine: number): Node {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new ReportError({
      file,
      line: firstLine,
      message: "It is nested too deeply to be a table.",
      hint: RECORDS_HINT,
    });
  }
  if (root && errors.length === 0) return root;
  const [{ error, offset, length }] = errors;
  const fault = printParseErrorCode(error)
    .replace(/\B(?=[A-Z])/g, " ")
    .toLowerCase();
  throw new ReportError({
    file,
    line: firstLine - 1 + lineCounter(text)(offset),
    message: `This is not valid JSON: ${fault}${length > 0 ? ` at ${quote(text.slice(offset, offset + length))}` : ""}.`,
  });
}

/** Gives the line of each offset, for offsets that come in order. */
function lineCounter(text: string): (offset: number) => number {
  let [line, reached] = [1, 0];
  return (offset) => {
    for (; reached < offset; reached++) if (text[reached] === "\n") line++;
    return line;
  };
}

function membersOf(node: Node): [key: string, value: Node][] {
  const properties = node.type === "object" ? (node.children ?? []) : [];
  return properties.map(({ children = [] }) => [children[0].value, children[1]]);
}

/** An object inside a record gives a field for each of its own, as `scores.MMLU`. */
function fieldsOf(record: Node, prefix = ""): [heading: string, text: string][] {
  return membersOf(record).flatMap(([key, node]): [string, string][] => {
    if (node.type === "object") return fieldsOf(node, `${prefix}${key}.`);
    const text =
      node.type === "number" ? numberText(node.value) : node.type === "array" ? "[...]" : String(node.value ?? "");
    return [[`${prefix}${key}`, text]];
  });
}

/** Keys that are spelled alike are one column, unless one record has both: a repeated key then loses no value. */
function tabulate(file: string, items: readonly Item[]): ParsedTable {
  const headings: string[] = [];
  const columns = new Map<string, number[]>();
  const records = items.map(({ line, node }) => {
    if (node.type !== "object")
      throw new ReportError({ file, line, message: "This is not a record.", hint: RECORDS_HINT });
    const fields: string[] = [];
    for (const [heading, text] of fieldsOf(node)) {
      const key = heading.toLowerCase().replace(/[\s_]/g, "");
      const alike = columns.get(key) ?? [];
      columns.set(key, alike);
      const free = alike.filter((at) => fields[at] === undefined);
      const position = free.find((at) => headings[at] === heading) ?? free[0] ?? headings.length;
      if (position === headings.length) alike.push(headings.push(heading) - 1);
      fields[position] = text;
    }
    if (headings.length > MOST_FIELDS) {
      throw new ReportError({ file, line, message: `The records have over ${MOST_FIELDS} different keys.` });
    }
    return { line, fields };
  });
  return { name: file, records: [{ line: 1, fields: headings }, ...records] };
}
