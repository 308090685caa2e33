import type { Artifacts, Claim } from "../../../analysis/artifacts/types.ts";
import { count } from "../../../analysis/core/words.ts";
import { scopeOf, tryTest } from "../../changes/scope.ts";
import { formatValue, type Quantity } from "../../prose/format.ts";

const LONGEST_LIST = 6;

/** One comparison in a claim's test that came out the other way. */
export interface Reason {
  test: string;
  /** On the new side. */
  passes: boolean;
  /** The values that it reads, in order. */
  values: { key: string; old: string; new: string }[];
}

/** The comparisons that a test joins with && and ||, without the brackets that group them. */
function comparisonsOf(test: string): string[] {
  return test.split(/&&|\|\|/).map((piece) => {
    let text = piece.trim();
    const unclosed = (): number => text.split("(").length - text.split(")").length;
    while (unclosed() > 0 && /^!?\(/.test(text)) text = text.replace(/^!?\(\s*/, "");
    while (unclosed() < 0 && text.endsWith(")")) text = text.slice(0, -1).trimEnd();
    return text;
  });
}

function run(test: string, side: Artifacts): { passes?: boolean; read: Map<string, Quantity | null> } {
  const scope = scopeOf(side, side.prose.claims);
  const read = new Map<string, Quantity | null>();
  const note = (key: string): Quantity | null => read.set(key, scope.read(key)).get(key) ?? null;
  return { passes: tryTest(test, { ...scope, read: note }), read };
}

/** With more digits where the usual ones hide the move, as they do when a value only just crosses a threshold. */
function showMove(before: Quantity, after: Quantity): string[] {
  const lengths = [before, after].map(({ value }) => (Array.isArray(value) ? value.length : 0));
  if (Math.max(...lengths) > LONGEST_LIST) return lengths.map((length) => count(length, "name"));
  const usual = before.se === undefined || after.se === undefined ? "" : "pm";
  const formats = [usual, ...[3, 4, 5, 6].map((digits) => `${usual} ${digits}s`)];
  const texts = formats.map((format) => [before, after].map((value) => formatValue(value, format)));
  return texts.find(([old, now]) => old !== now) ?? texts[0];
}

/** Why a claim whose tests are the same shows another wording: a test is often long, and one part of it turned. */
export function findReasons(old: Claim, now: Claim, before: Artifacts, after: Artifacts): Reason[] {
  if ([old, now].some(({ outcome }) => outcome === "unavailable")) return [];
  const deciding = now.tests[Math.min(old.wording ?? Infinity, now.wording ?? Infinity)];
  return [...new Set(deciding ? comparisonsOf(deciding) : [])].flatMap((test): Reason[] => {
    const [was, is] = [run(test, before), run(test, after)];
    if (was.passes === undefined || is.passes === undefined || was.passes === is.passes) return [];
    const values = [...is.read].flatMap(([key, value]) => {
      const earlier = was.read.get(key);
      const texts = earlier && value && showMove(earlier, value);
      return texts ? [{ key, old: texts[0], new: texts[1] }] : [];
    });
    return [{ test, passes: is.passes, values }];
  });
}
