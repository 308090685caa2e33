import type { Element, ElementContent } from "hast";
import type { Table, TableCell, TableRow } from "mdast";
import type { State } from "mdast-util-to-hast";
import { toString as textOf } from "mdast-util-to-string";
import type { CaptionedTable } from "../../prose/nodes.ts";
import { factsPath, tableKey } from "../addresses.ts";
import { h, scroller } from "./html.ts";

/** A cell with many characters gets a least width, and one with few stays on one line. */
const LENGTHS = [
  { name: "sentence", over: 45 },
  { name: "phrase", over: 18 },
  { name: undefined, over: 10 },
  { name: "word", over: 0 },
];

export function table(state: State, node: Table, label = "Table"): Element {
  const [head, ...rows] = node.children;
  const row = ({ children, data }: TableRow, isHead: boolean): Element => {
    let column = 0;
    const cells = children.map((cell) => {
      const span = cell.data?.columnSpan ?? 1;
      const align = span === 1 ? node.align?.[column] : null;
      const scope = isHead ? "col" : data?.role === "group" ? "colgroup" : undefined;
      column += span;
      const look = align ?? LENGTHS.find(({ over }) => textOf(cell).length > over)?.name;
      const properties = { colSpan: span > 1 ? span : undefined, className: look ? [look] : undefined };
      if (scope && cell.children.length > 0) return h("th", { ...properties, scope }, ...heading(state, cell));
      return h("td", properties, ...state.all(cell));
    });
    return h("tr", { className: data?.role ? [data.role] : undefined }, ...cells);
  };
  const body = h("tbody", {}, ...rows.map((each) => row(asGroup(each), false)));
  return scroller(label, h("table", {}, h("thead", {}, row(head, true)), body));
}

/** Screen readers do not take a column's name from MathML, so a heading that is only a formula gets it as text. */
function heading(state: State, cell: TableCell): ElementContent[] {
  const [only] = cell.children;
  if (cell.children.length > 1 || only.type !== "inlineMath" || only.data?.printed?.length) return state.all(cell);
  return [
    h("span", { ariaHidden: "true" }, ...state.all(cell)),
    h("span", { className: ["visually-hidden"] }, only.data?.text),
  ];
}

/** Markdown has no subheadings in tables, so authors write a row that holds one bold phrase. */
function asGroup(row: TableRow): TableRow {
  const [first, ...rest] = row.children;
  const isBold = first?.children.length === 1 && first.children[0].type === "strong";
  if (!isBold || rest.length === 0 || rest.some(({ children }) => children.length > 0)) return row;
  return { ...row, data: { role: "group" }, children: [{ ...first, data: { columnSpan: row.children.length } }] };
}

export function captionedTable(state: State, node: CaptionedTable): Element {
  const [caption, body] = node.children;
  const name = node.data?.number && `Table ${node.data.number}`;
  const source =
    node.from && h("a", { className: ["value", "table-source"], href: factsPath(tableKey(node.from)) }, "Source");
  const shown = body.type === "table" ? [table(state, body, name)] : [state.one(body, node) ?? []].flat();
  const isFolded = node.fold && body.type === "table";
  return h(
    "figure",
    { id: node.id, className: ["table"] },
    h("figcaption", {}, name && h("b", {}, `${name}. `), ...state.all(caption), source && " ", source),
    ...(isFolded ? [h("details", {}, h("summary", {}, "Show the table"), ...shown)] : shown),
  );
}
