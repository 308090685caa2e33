import type { Node, RootContent, Text } from "mdast";
import type { Math as DisplayMath, InlineMath } from "mdast-util-math";
import { toString as textOf } from "mdast-util-to-string";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { ELEMENTS } from "./elements.ts";
import { compileTest } from "./expression.ts";
import { type Faults, linesAbove } from "./faults.ts";
import { parseFormat } from "./format.ts";
import type { Element } from "./nodes.ts";
import { numeralsInFormula, numeralsInText } from "./numerals.ts";
import { LABEL_COMMAND, NOTAG_COMMAND, texToText, VALUE_COMMAND } from "./tex.ts";
import { childrenOf, isBlank, isElement } from "./tree.ts";
import { wordingsFile } from "./wordings.ts";

const TEXT_HINT = "Print a result by its key, as in {step.focus}. Mark a constant with <Const>, or a name with <Name>.";

/** Finds the faults that no data could mend, also in the wordings that these data do not show. */
export function lint(parent: Node, faults: Faults, numeralsAllowed = false): void {
  for (const node of childrenOf(parent)) {
    if (node.type === "text") lintText(node, faults, numeralsAllowed);
    if (node.type === "math" || node.type === "inlineMath") lintFormula(node, faults, numeralsAllowed);
    if (node.type === "element" && !node.data?.component) lintElement(node, parent, faults);
    lint(node, faults, numeralsAllowed || allowsNumerals(node));
  }
}

function allowsNumerals(node: RootContent): boolean {
  if (node.type === "link") return node.url.endsWith(textOf(node)) && /\p{L}/u.test(textOf(node));
  return isElement(node, "Const", "sub", "sup") || (isElement(node, "Name") && /\p{L}/u.test(textOf(node)));
}

function lintText(node: Text, faults: Faults, numeralsAllowed: boolean): void {
  const { value } = node;
  for (const { text, offset } of numeralsAllowed ? [] : numeralsInText(value)) {
    faults.at(node, `The numeral "${text}" is typed.`, TEXT_HINT, linesAbove(value, offset));
  }
  for (const { index } of value.matchAll(VALUE_COMMAND)) {
    const hint = 'In text, write <V k="key" />. A formula has no space just inside its dollar signs.';
    faults.at(node, "\\val works only inside a formula.", hint, linesAbove(value, index));
  }
  if (/^import .* from ["']|^export (const|default|function) /.test(value)) {
    const hint = 'It can import a component, in a paragraph of imports alone: import Box from "./Box.astro".';
    faults.at(node, "A post cannot import or export code.", hint);
  }
}

function lintFormula(node: DisplayMath | InlineMath, faults: Faults, numeralsAllowed: boolean): void {
  const tex = node.value.replace(LABEL_COMMAND, "").replace(NOTAG_COMMAND, "");
  for (const [, format] of tex.matchAll(VALUE_COMMAND)) faults.attempt(node, () => parseFormat(format ?? ""));
  faults.attempt(node, () => texToText(tex.replace(VALUE_COMMAND, "{0}"), node.type === "math"));
  for (const { text } of numeralsAllowed ? [] : numeralsInFormula(tex)) {
    const hint = `Print a result with \\val{key}, or mark a constant: \\const{${text}}.`;
    faults.at(node, `The numeral "${text}" is typed into a formula as if it were a result.`, hint);
  }
}

function lintElement(element: Element, parent: Node, faults: Faults): void {
  const { name, attributes, children } = element;
  const signature = Object.hasOwn(ELEMENTS, name) ? ELEMENTS[name] : undefined;
  if (!signature) {
    const hint = didYouMean(name, Object.keys(ELEMENTS)) ?? "To print a less-than sign, write \\<.";
    faults.at(element, `Unknown element <${name}>.`, hint);
    return;
  }
  const { required = [], optional = [], block, inside, empty } = signature;
  const known = [...required, ...optional];
  for (const attribute of required.filter((attribute) => !attributes[attribute])) {
    faults.at(element, `<${name}> needs the attribute "${attribute}".`);
  }
  for (const attribute of Object.keys(attributes).filter((attribute) => !known.includes(attribute))) {
    faults.at(element, `<${name}> has no attribute "${attribute}".`, `It takes: ${known.join(", ") || "none"}.`);
  }
  if (block && !element.block) faults.at(element, `<${name}> cannot be part of a sentence.`);
  if (empty && children.length) faults.at(element, `<${name}> takes no content.`, `End it with "/>".`);
  if (inside && !isElement(parent, ...inside)) {
    faults.at(element, `<${name}> belongs directly inside <${inside.join("> or <")}>.`);
  }
  for (const test of [attributes.test, attributes.where, attributes.highlight]) {
    if (test !== undefined) faults.attempt(element, () => compileTest(test));
  }
  faults.attempt(element, () => parseFormat(attributes.f ?? ""));
  for (const { text } of numeralsInText(`${attributes.short ?? ""} ${attributes.noun ?? ""}`)) {
    faults.at(element, `The numeral "${text}" is typed.`, "An attribute cannot hold a number.");
  }
  if ((name === "Claim" && attributes.of === undefined) || name === "Verdict") lintClaim(element, faults);
}

function lintClaim(claim: Element, faults: Faults): void {
  const { id, test } = claim.attributes;
  const content = claim.children.filter((child) => !isBlank(child));
  const own = content.filter((child) => !isElement(child, "When", "Otherwise"));
  if (!id && claim.name === "Claim") faults.at(claim, '<Claim> needs the attribute "id", or "of" to repeat another.');
  if (test === undefined && (own.length > 0 || !content.some((child) => isElement(child, "When")))) {
    const hint = `Give it test="…", or list its tests in ${wordingsFile(claim.data?.origin?.file ?? "")}.`;
    faults.at(claim, `The claim "${id}" has no test.`, hint);
  }
  if (test !== undefined && own.length === 0) faults.at(claim, `The claim "${id}" has a test but no wording for it.`);
  if (content.slice(0, -1).some((child) => isElement(child, "Otherwise"))) {
    faults.at(claim, `In the claim "${id}", <Otherwise> must come last.`);
  }
}
