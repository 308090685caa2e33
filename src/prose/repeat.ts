import type { Heading, PhrasingContent, RootContent, Table } from "mdast";
import { didYouMean } from "../../analysis/core/suggest.ts";
import type { Chooser } from "./choose.ts";
import { CLOSE_CALL, type Claimed, type Element, type Page } from "./nodes.ts";
import { tableCell, tableRow } from "./tables.ts";
import { descendants, isElement, missing, replaceChildren, runTogether, text } from "./tree.ts";

/** Fills in `<Claim of>` and `<Verdicts>`, once every page has chosen its wordings and numbered its sections. */
export function repeatClaims(pages: Page[], { claims, faults }: Chooser): void {
  const chosen = pages.flatMap((page) => descendants(page.tree)).filter((node) => node.type === "claimed");

  const repeat = (node: RootContent, page: Page, within: string[]): RootContent[] => {
    const deeper = (parent: RootContent, chain = within): RootContent =>
      replaceChildren(parent, (child) => repeat(child, page, chain));
    if (node.type === "claimed") return [deeper(node, [...within, node.id])];
    if (node.type !== "element") return [deeper(node)];
    if (node.name === "Verdicts") {
      return [deeper({ ...node, name: "Table", children: [...node.children, listVerdicts(node, page)] })];
    }
    const id = node.name === "Claim" ? node.attributes.of : undefined;
    if (id === undefined) return [deeper(node)];

    const claim = chosen.find((claim) => claim.id === id);
    if (!claims.has(id)) faults.at(node, `Unknown claim "${id}".`, didYouMean(id, [...claims.keys()]));
    else if (within.includes(id)) faults.at(node, `The claim "${id}" repeats itself.`);
    else if (!claim) return [missing("sentence", "This does not apply to these data.")];
    else if (!("short" in node.attributes)) return repeat(copyOf(claim), page, within);
    else if (shortOf(claim)) return [{ ...copyOf(claim), children: [text(shortOf(claim) ?? "")] }];
    else faults.at(node, `The wording that the claim "${id}" shows has no "short" label.`);
    return [];
  };
  for (const page of pages) page.tree = replaceChildren(page.tree, (node) => repeat(node, page, []));
}

function shortOf({ outcome, short, close }: Claimed): string | undefined {
  if (outcome === "unavailable") return "Not tested";
  return short && close ? `${short} (${CLOSE_CALL})` : short;
}

/** Its sentences alone: notes, figures and displayed formulas stay with the original. */
function copyOf(claim: Claimed): Claimed {
  const children = runTogether(claim.children.flatMap(wordsOf));
  return { ...claim, data: undefined, block: false, verdict: false, record: undefined, children };
}

function wordsOf(node: RootContent): RootContent[] {
  if (isElement(node, "Note", "Figure", "Table", "Verdicts") as boolean) return [];
  if (["heading", "math", "table", "list", "code"].includes(node.type)) return [];
  if (node.data?.hidden) return [];
  return node.type === "claimed" ? [copyOf(node)] : [replaceChildren(node, wordsOf)];
}

function listVerdicts({ attributes: { id, only = "", heading = "Section" } }: Element, page: Page): Table {
  const found: { section?: Heading; claim: Claimed }[] = [];
  let section: Heading | undefined;
  for (const node of descendants(page.tree)) {
    if (node.type === "heading" && node.depth > 1) {
      // A section's closing verdict is the whole section's, unless an earlier one has already spoken for it.
      if (node.depth === 2 || found.at(-1)?.section === section) section = node;
    }
    if (node.type === "claimed" && node.verdict && node.id.startsWith(only)) found.push({ section, claim: node });
  }
  const rows = found.map(({ section, claim }) => {
    if (claim.data) claim.data.listedIn = id;
    const short = shortOf(claim);
    const label: PhrasingContent[] = short ? [{ type: "strong", children: [text(`${short}.`)] }, text(" ")] : [];
    return tableRow([tableCell(section ? [linkTo(section)] : []), tableCell([...label, copyOf(claim)])]);
  });
  return { type: "table", children: [tableRow([tableCell([text(heading)]), tableCell([text("Verdict")])]), ...rows] };
}

function linkTo({ children, data }: Heading): PhrasingContent {
  const words = runTogether([text(data?.number ? `${data.number}\u2002` : ""), ...children.flatMap(wordsOf)]);
  return { type: "link", url: `#${data?.id}`, data: { origin: data?.origin }, children: words };
}
