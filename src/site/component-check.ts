import { basename } from "node:path";
import { parse } from "node-html-parser";
import type { Results } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { numeralsInText } from "../prose/numerals.ts";
import { checkPrintedNumbers } from "../prose/printed.ts";

/** Stands on both sides of what the post put inside a component, which has been checked as prose. */
export const FROM_POST = "<!--post-->";

const MAY_HOLD_NUMERALS = "[data-key][data-format], [data-const], script, style, code, pre, sub, sup";
const HINT =
  'Print a result with <Value k="key" />, from eci-report/components/Value.astro. Mark a constant with the attribute data-const.';

export function checkComponent(
  html: string,
  { component, place }: { component: string; place: { file?: string; line?: number } },
  results: Results,
): void {
  const own = html
    .split(FROM_POST)
    .filter((_, index) => index % 2 === 0)
    .join(" ");
  const printed = parse(own);
  for (const element of printed.querySelectorAll(MAY_HOLD_NUMERALS)) element.replaceWith(" ");
  const spoken = printed
    .querySelectorAll("*")
    .flatMap((element) => ["alt", "title", "aria-label"].map((name) => element.getAttribute(name) ?? ""));
  const messages = [
    ...numeralsInText([printed.structuredText, ...spoken].join(" ")).map(
      ({ text }) => `the numeral "${text}" by no key`,
    ),
    ...checkPrintedNumbers(own, results).mismatches.map((mismatch) => `a wrong result (${mismatch})`),
  ].map((what) => `${basename(component)} prints ${what}.`);
  if (messages.length > 0) throw new ReportError(messages.map((message) => ({ ...place, message, hint: HINT })));
}
