import { format as d3Format } from "d3-format";
import { compareText } from "./names.ts";

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function signed(number: number, decimals = 2): string {
  return d3Format(`+,.${decimals}f`)(number).replace(/^[+−](?=[0.]+$)/, "");
}

/** The first names, and how many more there are. */
export function someOf(names: readonly string[], most = 12): string {
  const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
  // "And 1 more" would be no shorter than the name.
  if (names.length <= most + 1) return names.join(separator);
  return `${names.slice(0, most).join(separator)} and ${(names.length - most).toLocaleString("en")} more`;
}

/** The keys of either record, in order. */
export function keysOfBoth(a: object, b: object): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].sort(compareText);
}
