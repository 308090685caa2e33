import type { Element, ElementContent } from "hast";
import type { Math as DisplayMath, InlineMath } from "mdast-util-math";
import type { Missing, Printed } from "../../prose/nodes.ts";
import { factsPath } from "../addresses.ts";
import { typeset, UNBROKEN } from "./formulas.ts";
import { h, scroller } from "./html.ts";

/** In characters. A longer formula may need to break on a phone. */
const SHORT_FORMULA = 24;

export function printed({ value, source, opens }: Printed): Element {
  const marks = Object.fromEntries(Object.entries(source).map(([name, text]) => [`data-${name}`, text]));
  return opens ? h("a", { className: ["value"], href: factsPath(opens), ...marks }, value) : h("span", marks, value);
}

export function missing({ extent, value, reason }: Missing): Element {
  if (extent === "value")
    return h("a", { className: ["missing"], href: factsPath("not:available"), title: reason }, value);
  if (extent === "sentence") return h("span", { className: ["missing"] }, reason);
  return h("p", { className: ["notice"] }, h("b", {}, "Not available for these data. "), reason);
}

export function inlineMath(node: InlineMath): ElementContent[] {
  const parts = linkedFormula(node);
  return (node.data?.text ?? node.value).length <= SHORT_FORMULA
    ? [h("span", { className: [UNBROKEN] }, ...parts)]
    : parts;
}

function linkedFormula(node: InlineMath): ElementContent[] {
  const formula = typeset(node.value, false);
  const numbers = numbersIn(node);
  if (numbers.length !== 1) return [formula, ...numbers.map(keyboardLink)];
  return [
    h(
      "a",
      { className: ["value", "formula"], href: factsPath(numbers[0].source.key), ariaLabel: node.data?.text },
      formula,
    ),
  ];
}

export function displayMath(node: DisplayMath): Element {
  const { id, number } = node.data ?? {};
  const formula = typeset(node.value, true);
  return h(
    "div",
    { id, className: ["equation"] },
    scroller(number ? `Equation ${number}` : "Formula", formula),
    number && h("span", { className: ["number"] }, `(${number})`),
    ...numbersIn(node).map(keyboardLink),
  );
}

function numbersIn({ data }: DisplayMath | InlineMath): Printed[] {
  return (data?.printed ?? []).filter(({ opens }) => opens);
}

/** KaTeX hides its drawing from assistive technology, so a link to a number in it has to stand outside. */
function keyboardLink({ value, source }: Printed): Element {
  const about = { ariaLabel: `About ${value}`, "data-text": value, "data-formatted": source.format || undefined };
  return h("a", { className: ["value", "beside-formula"], href: factsPath(source.key), ...about });
}
