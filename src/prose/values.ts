import type { PhrasingContent } from "mdast";
import type { Math as DisplayMath, InlineMath } from "mdast-util-math";
import type { Results } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { type Faults, linesAbove } from "./faults.ts";
import { formatValue, reviveInfinity } from "./format.ts";
import { expandKey, findValue, nameUnit, requireValue, unlessUnavailable } from "./lookup.ts";
import type { Element, Missing, Printed } from "./nodes.ts";
import { printedToTex, texToText, textToTex, VALUE_COMMAND } from "./tex.ts";
import { missing, placeOf, text } from "./tree.ts";

export function printKey(results: Results, written: string, format = ""): Printed | Missing {
  return unlessUnavailable<Printed | Missing>(
    () => {
      const key = expandKey(results, written.trim());
      const value = requireValue(results, key);
      const words = format.split(/\s+/).filter(Boolean);
      const isNumber = typeof reviveInfinity(value.value) === "number" || words.includes("count");
      const source = { key, format: words.join(" ") };
      const printed = aboutKey(key, () => formatValue(value, source.format));
      return { type: "printed", value: printed, source, opens: isNumber ? key : undefined };
    },
    (reason) => missing("value", reason),
  );
}

export function aboutKey<T>(key: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ReportError) || error.message.startsWith("Unknown word")) throw error;
    throw new ReportError(`Cannot print "${key}". ${error.message}`);
  }
}

/** `<V>`: the value, then its unit or noun. */
export function printElement(element: Element, results: Results): PhrasingContent[] {
  const { k = "", f, unit, noun } = element.attributes;
  const printed = { ...printKey(results, k, f), ...placeOf(element) };
  const [singular, plural = singular] = noun?.split("/") ?? [];
  const value = printed.type === "printed" ? findValue(results, printed.source.key)?.value : undefined;
  const isOne = Array.isArray(value) ? value.length === 1 : /^(1|one)$/i.test(printed.value);
  const named = printed.type === "printed" && unit !== undefined;
  const units = named ? nameUnit(findValue(results, printed.source.key)?.unit, results) : undefined;
  const after = isOne ? (units?.replace(/(point|year)s\b/, "$1") ?? singular) : (units ?? plural);
  return after ? [printed, text(`\u00a0${after}`)] : [printed];
}

/** Puts values in place of `\val`. */
export function fillFormula<T extends DisplayMath | InlineMath>(node: T, results: Results, faults: Faults): T {
  const printed: Printed[] = [];
  const filled = node.value.replace(VALUE_COMMAND, (_, format: string | undefined, key: string, offset: number) => {
    const linesDown = linesAbove(node.value, offset) + (node.type === "math" ? 1 : 0);
    const value = faults.attempt(node, () => printKey(results, key, format), linesDown);
    if (value?.type !== "printed") return `${format?.includes("rel") ? "=" : ""}${textToTex(value?.value ?? "?")}`;
    printed.push({ ...value, ...placeOf(node) });
    return printedToTex(value);
  });
  const plain = faults.attempt(node, () => texToText(filled, node.type === "math"));
  return {
    ...node,
    value: plain === undefined ? textToTex(node.value) : filled,
    data: { ...node.data, printed, text: plain },
  };
}
