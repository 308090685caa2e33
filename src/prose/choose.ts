import type { Node, RootContent, TableCell, TableRow } from "mdast";
import type { Results } from "../../analysis/artifacts/types.ts";
import { isReportError, isUnavailable, ReportError } from "../../analysis/core/errors.ts";
import { hashText } from "../../analysis/core/names.ts";
import { DEFAULT_SETTINGS } from "../../analysis/core/settings.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { isCloseCall } from "./close-calls.ts";
import { compileTest, type Scope } from "./expression.ts";
import type { Faults } from "./faults.ts";
import {
  expandKey,
  findValue,
  hasKey,
  isUnset,
  requireValue,
  unlessUnavailable,
  WITHHELD,
  whyUnavailable,
} from "./lookup.ts";
import type { Claimed, Element } from "./nodes.ts";
import { draftText, templateText } from "./plain.ts";
import { childrenOf, descendants, isBlank, isElement, missing, placeOf, trim } from "./tree.ts";

interface Wording {
  test: string | null;
  short?: string;
  node: Element;
  children: RootContent[];
}

/** What choosing among wordings needs. `claims` holds every claim that is written, shown or not. */
export interface Chooser {
  results: Results;
  claims: Map<string, Element>;
  faults: Faults;
  /** Whether what is being chosen is part of a claim's wording, which that claim records. */
  inClaim?: boolean;
}

export function isClaim(node: Node): node is Element {
  return isElement(node, "Claim", "Verdict") && node.attributes.id !== undefined;
}

export function resultScope(chooser: Chooser, asking: string[] = []): Scope {
  const { results, claims } = chooser;
  return {
    significance: Number(findValue(results, "manifest.settings.significance")?.value ?? DEFAULT_SETTINGS.significance),
    read(key) {
      if (isUnset(results, key)) return null;
      // A part of the manifest that is not a value, such as the credit, can still be compared with null.
      const isPart = key.startsWith("manifest.") && !findValue(results, key) && hasKey(results, key);
      return isPart ? { value: true } : requireValue(results, expandKey(results, key));
    },
    has: (key) =>
      unlessUnavailable(
        () => hasKey(results, expandKey(results, key)),
        () => false,
      ),
    holds(id) {
      const claim = claims.get(id);
      if (!claim)
        throw new ReportError({ message: `Unknown claim "${id}".`, hint: didYouMean(id, [...claims.keys()]) });
      if (asking.includes(id)) throw new ReportError(`The test of the claim "${id}" depends on itself.`);
      return compileTest(wordingsOf(claim)[0]?.test ?? "true")(resultScope(chooser, [...asking, id]));
    },
  };
}

/** Keeps what these results call for: of each claim one wording, and of each guard its content or its reason. */
export function choose(nodes: RootContent[], chooser: Chooser): RootContent[] {
  const chosen: RootContent[] = [];
  let depth = 0;
  for (let index = 0; index < nodes.length; index++) {
    let node = nodes[index];
    if (node.type === "heading") depth = node.depth;
    if (isBareGuard(node) && node.block) {
      const next = nodes.findIndex((other, at) => at > index && other.type === "heading" && other.depth <= depth);
      node = { ...node, children: nodes.slice(index + 1, next < 0 ? undefined : next) };
      index += node.children.length;
    }
    chosen.push(...chooseNode(node, chooser));
  }
  return chosen;
}

function chooseNode(node: RootContent, chooser: Chooser): RootContent[] {
  if (node.type === "tableRow") return chooseRow(node, chooser);
  if (node.type === "element") {
    if (node.name === "If") return chooseBranch(node, chooser);
    if (node.name === "Needs") return chooseContent(node, chooser);
    if (node.attributes.id && ["Claim", "Verdict"].includes(node.name)) return [chooseWording(node, chooser)];
  }
  if (!("children" in node)) return [node];
  const children = choose(node.children, chooser);
  const emptied = (node.type === "paragraph" || node.type === "listItem") && children.every(isUnseen);
  return emptied ? children.filter((child) => !isBlank(child)) : [{ ...node, children } as RootContent];
}

function isUnseen(node: RootContent): boolean {
  return isBlank(node) || node.data?.hidden === true;
}

function isBareGuard(node: Node): node is Element {
  return isElement(node, "If", "Needs") && node.children.length === 0;
}

function passes(test: string | null, node: Element, chooser: Chooser): boolean {
  return test === null || (chooser.faults.attempt(node, () => compileTest(test)(resultScope(chooser))) ?? false);
}

/** Context that rests on an unavailable value is left out whole: neither branch is known to be true. */
function conditionOf(guard: Element, chooser: Chooser): boolean | undefined {
  return unlessUnavailable<boolean | undefined>(
    () => passes(guard.attributes.test ?? null, guard, chooser),
    () => undefined,
  );
}

function chooseBranch(guard: Element, chooser: Chooser): RootContent[] {
  const condition = conditionOf(guard, chooser);
  const branches = [
    guard.children.filter((child) => !isElement(child, "Else")),
    guard.children.filter((child) => isElement(child, "Else")).flatMap(childrenOf),
  ];
  const shown = condition === undefined ? [] : choose(branches[condition ? 0 : 1], chooser);
  if (chooser.inClaim || condition === undefined) return shown;
  // An unseen claim stands for it in the diff. Its id outlasts any edit but one to its test.
  const test = guard.attributes.test?.replace(/\s+/g, " ").trim() ?? "";
  const id = `if-${hashText(`${guard.data?.origin?.file} ${test}`).toString(36)}`;
  const record = {
    ...{ tests: [test, null], wording: condition ? 0 : 1, templates: branches.map(templateText), context: true },
    sentence: draftText(shown, chooser.results),
  };
  const [outcome, data] = [condition ? "holds" : "reworded", { ...guard.data, hidden: true }] as const;
  return [
    ...shown,
    { type: "claimed", ...placeOf(guard), data, id, outcome, block: false, verdict: false, record, children: [] },
  ];
}

function reasonOf(guard: Element, { results, faults }: Chooser): string | undefined {
  const why = (prefix: string): string | undefined => {
    const key = expandKey(results, prefix);
    if (!hasKey(results, key)) return whyUnavailable(results, key);
    const reason = results.manifest.unavailable[key];
    return reason === WITHHELD ? undefined : reason;
  };
  const prefixes = (guard.attributes.prefix ?? "").split(/[\s,]+/).filter(Boolean);
  const reasons = prefixes.map((prefix) => faults.attempt(guard, () => unlessUnavailable(() => why(prefix), String)));
  return reasons.find((reason) => reason !== undefined);
}

function chooseContent(guard: Element, chooser: Chooser): RootContent[] {
  const reason = reasonOf(guard, chooser);
  if (reason === undefined) return choose(guard.children, chooser);
  // The claims that cannot be tested stay, without a wording, for the diff and the table of verdicts.
  const untested = descendants(guard)
    .filter(isClaim)
    .map((claim) => ({ ...untestedClaim(claim, reason), data: { ...claim.data, hidden: true } }));
  const notice = "quiet" in guard.attributes ? [] : [missing(guard.block ? "block" : "sentence", reason)];
  return [...notice, ...untested];
}

function chooseRow(row: TableRow, chooser: Chooser): RootContent[] {
  const cells: TableCell[] = [];
  for (const cell of row.children) {
    const guards = cell.children.filter(isBareGuard);
    if (guards.some((guard) => guard.name === "If" && !conditionOf(guard, chooser))) return [];
    const rest = row.children.slice(cells.length);
    const failing = guards.find((guard) => guard.name === "Needs" && reasonOf(guard, chooser) !== undefined);
    if (failing && "quiet" in failing.attributes) return [];
    const content = failing ? [{ ...failing, children: rest }] : cell.children.filter((child) => !isBareGuard(child));
    const children = trim(choose(content, chooser)) as TableCell["children"];
    cells.push({ ...cell, children, data: { ...cell.data, columnSpan: failing && rest.length } });
    if (failing) break;
  }
  return [{ ...row, children: cells }];
}

function wordingsOf(claim: Element): Wording[] {
  const alternatives = claim.children.filter((child) => isElement(child, "When", "Otherwise"));
  const own = { ...claim, children: claim.children.filter((child) => !isElement(child, "When", "Otherwise")) };
  return [...(claim.attributes.test === undefined ? [] : [own]), ...alternatives].map((node) => ({
    test: node.attributes.test?.replace(/\s+/g, " ").trim() ?? null,
    short: node.attributes.short,
    node,
    children: trim(node.children),
  }));
}

function chooseWording(claim: Element, chooser: Chooser): Claimed {
  const wordings = wordingsOf(claim);
  return unlessUnavailable(
    () => {
      const index = wordings.findIndex(({ test, node }) => passes(test, node, chooser));
      const shown = wordings[Math.max(index, 0)];
      const outcome = index < 0 ? "fails" : index === 0 ? "holds" : "reworded";
      const children = choose(shown?.children ?? [], { ...chooser, inClaim: true });
      const close = (claim.name === "Verdict" || shown?.short !== undefined) && isClose(wordings, chooser);
      const chosen = claimed(claim, index < 0 ? null : index);
      const data = { ...chosen.data, hidden: children.length === 0 && shown?.short === undefined };
      return { ...chosen, data, outcome, short: shown?.short, close, children };
    },
    (reason) => untestedClaim(claim, reason),
  );
}

/** Wordings that share a label give the same verdict. */
function isClose(wordings: Wording[], chooser: Chooser): boolean {
  const decide = (scope: Scope): unknown => {
    const shown = wordings.find(({ test }) => test === null || compileTest(test)(scope));
    return shown?.short ?? shown;
  };
  try {
    return isCloseCall(decide, resultScope(chooser));
  } catch (error) {
    // Only a move of the results reaches a test that these data cannot answer.
    if (isUnavailable(error) || isReportError(error)) return false;
    throw error;
  }
}

function untestedClaim(claim: Element, reason: string): Claimed {
  const children = [missing(claim.block ? "block" : "sentence", reason)];
  return { ...claimed(claim, null), outcome: "unavailable", children };
}

function claimed(claim: Element, wording: number | null): Omit<Claimed, "outcome" | "children"> {
  const wordings = wordingsOf(claim);
  const tests = wordings.map(({ test }) => test);
  const templates = wordings.map(({ children }) => templateText(children));
  const { block, name, attributes } = claim;
  const record = { tests, wording, templates };
  return { type: "claimed", ...placeOf(claim), id: attributes.id ?? "", block, verdict: name === "Verdict", record };
}
