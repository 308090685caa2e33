import type { RootContent } from "mdast";
import { findCited } from "./citations.ts";
import { keysOf } from "./expression.ts";
import type { KnownKeys } from "./known-keys.ts";
import { findLabel } from "./labels.ts";
import { resolveLink } from "./links.ts";
import { type ProseScope, requireFigure } from "./resolve.ts";
import { VALUE_COMMAND } from "./tex.ts";

/** Checks all that a page names, also in `has()` and in the wordings that these data do not show. */
export function checkNames(written: RootContent[], known: KnownKeys, report: ProseScope): void {
  for (const node of written) {
    const check = (work: () => unknown): unknown => report.faults.attempt(node, work);
    const route = node.data?.origin?.route ?? "/";
    if (node.type === "link") check(() => resolveLink(node.url, route, report));
    if (node.type === "math" || node.type === "inlineMath") {
      for (const { 2: key, index } of node.value.matchAll(VALUE_COMMAND)) {
        const linesDown = node.value.slice(0, index).split("\n").length - (node.type === "math" ? 0 : 1);
        report.faults.attempt(node, () => known.check(key.trim()), linesDown);
      }
    }
    if (node.type !== "element" || node.data?.component) continue;
    const { k, test, prefix, from, to, id } = node.attributes;
    const keys = [k?.trim(), ...(prefix?.split(/[\s,]+/) ?? []), ...keysOf(test ?? "")];
    for (const key of keys) if (key) check(() => known.check(key));
    if (from) check(() => known.check(from, "table"));
    if (node.name === "Cite") check(() => findCited(node, report.references));
    if (node.name === "Figure" && id) check(() => requireFigure(node, report));
    if (to && !report.pages.some(({ name }) => name === to)) check(() => findLabel(to, route, report.labels));
  }
}
