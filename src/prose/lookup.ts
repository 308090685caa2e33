import type { Results, Row, Scalar, Unit, Value } from "../../analysis/artifacts/types.ts";
import { isUnavailable, ReportError, Unavailable } from "../../analysis/core/errors.ts";
import { isUnder } from "../../analysis/core/keys.ts";
import { hashText, slug } from "../../analysis/core/names.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";

export const FOCUS_KEY = "manifest.settings.focus";
export const UNIT_KEY = "manifest.settings.scale.unit";

/** Why an edition lacks a table. It says nothing of the values under that table's name. */
export const WITHHELD = "It shows single scores, which this edition does not carry.";

/** The value of a result key, or of a `manifest.…` path. */
export function findValue(results: Results, key: string): Value | undefined {
  if (Object.hasOwn(results.values, key)) return results.values[key];
  const value = readManifest(results, key);
  return isScalar(value) ? { value, study: "manifest" } : undefined;
}

/** Throws `Unavailable` where the data could not give the value, and `ReportError` where nothing knows the key. */
export function requireValue(results: Results, key: string): Value {
  const value = findValue(results, key);
  if (value) return value;
  if (isUnset(results, key)) throw new Unavailable("These data do not say.");
  const reason = whyUnavailable(results, key);
  if (reason !== undefined) throw new Unavailable(reason);
  throw new ReportError({ message: `Unknown key "${key}".`, hint: didYouMean(key, Object.keys(results.values)) });
}

export function unlessUnavailable<T>(work: () => T, instead: (reason: string) => T): T {
  try {
    return work();
  } catch (error) {
    if (isUnavailable(error)) return instead(error.message);
    throw error;
  }
}

export function requireRows(results: Results, name: string): Row[] {
  if (Object.hasOwn(results.tables, name)) return results.tables[name].rows;
  const reason = whyUnavailable(results, name);
  if (reason !== undefined) throw new Unavailable(reason);
  throw new ReportError({ message: `Unknown table "${name}".`, hint: didYouMean(name, Object.keys(results.tables)) });
}

/** Whether a manifest path ends at, or passes through, a null: the credit of data that name no maker, say. */
export function isUnset(results: Results, key: string): boolean {
  return readManifest(results, key) === null;
}

const prefixSets = new WeakMap<object, Set<string>>();

/** Everything that stands before a dot in some key. */
function prefixesOf(byName: object): Set<string> {
  const before = (key: string): string[] => [...key.matchAll(/\./g)].map(({ index }) => key.slice(0, index));
  if (!prefixSets.has(byName)) prefixSets.set(byName, new Set(Object.keys(byName).flatMap(before)));
  return prefixSets.get(byName) as Set<string>;
}

/** Whether a value or a table exists at or under a key. */
export function hasKey(results: Results, key: string): boolean {
  const holds = (byName: object): boolean => Object.hasOwn(byName, key) || prefixesOf(byName).has(key);
  return holds(results.values) || holds(results.tables) || (readManifest(results, key) ?? null) !== null;
}

export function whyUnavailable({ manifest }: Results, key: string): string | undefined {
  const prefixes = Object.keys(manifest.unavailable).filter((prefix) => isUnder(key, prefix));
  return prefixes.length ? manifest.unavailable[prefixes.sort().at(-1) as string] : undefined;
}

/** Replaces each `[key]` in a key by that key's value, as a key part. */
export function expandKey(results: Results, key: string): string {
  const match = /\[([^[\]]*)\]/.exec(key);
  if (!match) return key;
  const name = String(requireValue(results, match[1] === "focus" ? FOCUS_KEY : match[1]).value);
  const before = key.slice(0, match.index);
  // A name whose slug collides with another's carries a suffix.
  const suffixed = [slug(name), hashText(name).toString(36)].filter(Boolean).join("-");
  const part = hasKey(results, before + suffixed) ? suffixed : slug(name);
  return expandKey(results, before + part + key.slice(match.index + match[0].length));
}

/** A unit in words. Those that print with their own sign, or have none, give the empty string. */
export function nameUnit(unit: Unit | undefined, results: Results): string {
  const points = `${findValue(results, UNIT_KEY)?.value ?? "index"} points`;
  const names: Partial<Record<Unit, string>> = {
    index: points,
    "index/year": `${points} a year`,
    score: "percentage points",
    years: "years",
  };
  return (unit && names[unit]) ?? "";
}

function isScalar(value: unknown): value is Scalar {
  if (Array.isArray(value)) return value.every((item) => typeof item === "string");
  return ["number", "string", "boolean"].includes(typeof value);
}

function readManifest({ manifest }: Results, key: string): unknown {
  return readPath({ manifest }, key);
}

/** Field names may hold dots themselves, as those of the replicate counts do. */
function readPath(object: unknown, path: string): unknown {
  if (object === null) return null;
  if (typeof object !== "object") return undefined;
  for (const [name, child] of Object.entries(object)) {
    if (!isUnder(path, name)) continue;
    const found = name === path ? child : readPath(child, path.slice(name.length + 1));
    if (found !== undefined) return found;
  }
  return undefined;
}
