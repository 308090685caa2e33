import { slack } from "../../analysis/core/slack.ts";
import type { Scope } from "./expression.ts";

/** Whether a small move in any one of the results that `decide` reads would change its answer. */
export function isCloseCall(decide: (scope: Scope) => unknown, scope: Scope): boolean {
  const read = new Set<string>();
  const answer = decide({ ...scope, read: (key) => read.add(key) && scope.read(key) });
  return [...read].some((key) => {
    const quantity = scope.read(key);
    if (typeof quantity?.value !== "number") return false;
    const { value } = quantity;
    const margin = slack({ ...quantity, value });
    return [value - margin, value + margin].some(
      (moved) =>
        moved !== value &&
        decide({ ...scope, read: (name) => (name === key ? { ...quantity, value: moved } : scope.read(name)) }) !==
          answer,
    );
  });
}
