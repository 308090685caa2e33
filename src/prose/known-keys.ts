import { readFileSync } from "node:fs";
import { join } from "node:path";
import { distance } from "fastest-levenshtein";
import type { Results } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { findValue, hasKey, isUnset, whyUnavailable } from "./lookup.ts";

/** Every key that a built-in study records on some data. A line is `parent: child child`, and `*` is any name. */
export const CATALOGUE_FILE = join(PACKAGE_ROOT, "analysis/studies/keys.txt");

type Tree = Map<string, Tree>;

export function readCatalogue(): string[] {
  return readFileSync(CATALOGUE_FILE, "utf8")
    .split("\n")
    .flatMap((line) => {
      const [parent, ...children] = line.trim().split(/:? /);
      return children.map((child) => `${parent}.${child}`);
    });
}

function toTree(keys: string[]): Tree {
  const root: Tree = new Map();
  for (const key of keys) {
    let node = root;
    for (const part of key.split(".")) node = node.get(part) ?? (node.set(part, new Map()).get(part) as Tree);
  }
  return root;
}

function holds(tree: Tree, [part, ...rest]: string[]): boolean {
  if (part === undefined) return true;
  const branches = part === "*" ? [...tree.values()] : [tree.get(part), tree.get("*")];
  return branches.some((branch) => branch && holds(branch, rest));
}

/** One letter wrong, or two swapped. Short parts, and those with digits, often differ so little on purpose. */
function isSlip(typed: string, known: string): boolean {
  if (typed === known || Math.max(typed.length, known.length) < 4 || /\d/.test(typed + known)) return false;
  const edits = distance(typed, known);
  return edits === 1 || (edits === 2 && [...typed].sort().join() === [...known].sort().join());
}

/** Tells a key that these data happen not to give from one that no data would. */
export class KnownKeys {
  private readonly results: Results;
  private readonly recorded: string[];
  private readonly present: Tree;
  private readonly builtIn: Tree;
  /** The prefixes of the author's studies, which may leave out any key. */
  private readonly own: Tree;

  constructor(results: Results) {
    const { values, tables, manifest } = results;
    const prefixes = Object.values(manifest.studies ?? {}).flatMap((study) => study.prefixes);
    this.results = results;
    this.recorded = [...Object.keys(values), ...Object.keys(tables)];
    this.present = toTree([...this.recorded, ...Object.keys(manifest.unavailable ?? {})]);
    this.builtIn = toTree(manifest.kind === "analysis" ? readCatalogue() : []);
    const isOwn = (prefix: string): boolean =>
      !holds(this.builtIn, prefix.split(".")) || this.recorded.some((key) => this.isUnlisted(key, prefix));
    this.own = toTree(prefixes.filter(isOwn).map((prefix) => `${prefix}.`));
  }

  /** Whether a word in braces is meant as a key, rightly spelt or not. */
  isMeant(word: string): boolean {
    const [first, ...rest] = word.split(".");
    if (first === "manifest") return rest.length > 0 && (this.results.manifest.kind === "analysis" || this.has(word));
    if (rest.length === 0) return Object.hasOwn(this.results.values, word);
    const isNear = (root: string): boolean => isSlip(first, root) && this.has([root, ...rest].join("."));
    return this.present.has(first) || this.builtIn.has(first) || [...this.present.keys()].some(isNear);
  }

  check(written: string, kind = "key"): void {
    const inner = /\[([^[\]]*)\]/.exec(written);
    if (inner && inner[1] !== "focus") this.check(inner[1]);
    if (inner) this.check(written.replace(inner[0], "*"), kind);
    else if (!this.has(written) && !this.couldExist(written)) {
      throw new ReportError({ message: `Unknown ${kind} "${written}".`, hint: didYouMean(written, this.recorded) });
    }
  }

  private has(key: string): boolean {
    return key.startsWith("manifest.") ? hasKey(this.results, key) : holds(this.present, key.split("."));
  }

  /** A project may put a study of its own in place of a built-in one. */
  private isUnlisted(key: string, prefix: string): boolean {
    return key.startsWith(`${prefix}.`) && !holds(this.builtIn, key.split("."));
  }

  private couldExist(key: string): boolean {
    const parts = key.split(".");
    if (parts[0] === "manifest") return this.couldBeSet(key);
    if (this.isMistyped(parts)) return false;
    // Any word at all could be a name, so one that stands directly under a prefix needs more after it.
    if (parts.length === 2 ? this.builtIn.get(parts[0])?.has(parts[1]) : holds(this.builtIn, parts)) return true;
    const isOwn = parts.some((_, at) => holds(this.own, [...parts.slice(0, at + 1), ""])) || holds(this.own, parts);
    return isOwn || (!this.builtIn.has(parts[0]) && whyUnavailable(this.results, key) !== undefined);
  }

  /** Facts, replicate counts, reasons and the names in the settings differ from one report to the next. */
  private couldBeSet(key: string): boolean {
    const varies = /^manifest\.(facts|replicates|unavailable|studies|credit|origin|settings\.(labs\.\w+|scale))\./;
    return isUnset(this.results, key) || findValue(this.results, key) !== undefined || varies.test(key);
  }

  private isMistyped(parts: string[]): boolean {
    let [node, listed]: (Tree | undefined)[] = [this.present, this.builtIn];
    for (const part of parts) {
      if (!node?.has(part)) return !listed?.has(part) && [...(node?.keys() ?? [])].some((one) => isSlip(part, one));
      [node, listed] = [node.get(part), listed?.get(part) ?? listed?.get("*")];
    }
    return false;
  }
}
