import type { Results } from "../../analysis/artifacts/types.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import { hashText } from "../../analysis/core/names.ts";

export const THING_KINDS = ["model", "lab", "benchmark"] as const;
export type ThingKind = (typeof THING_KINDS)[number];

/** The things that have a page, each as its name and the last step of its address. Plain JSON. */
export type Directory = Record<ThingKind, [name: string, step: string][]>;

/** Where a site serves its directory, for scripts. */
export const DIRECTORY_PATH = "/things.json";

export interface ThingPages {
  directory: Directory;
  /** The path of a thing's page from the site's root, if it has one. */
  pathOf(kind: ThingKind, name: string): string | undefined;
  /** The same for a text of unknown kind, such as a cell of a table. Its column decides between things of one name. */
  pathOfText(text: unknown, field?: string): string | undefined;
}

const LONGEST_STEP = 60;
/** Windows cannot make a folder with one of these names. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

export function indexPath(kind: ThingKind): string {
  return `/${kind}s/`;
}

function unaccented(name: string): string {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** What a name's address would be if no other name were like it. It holds only `a-z`, `0-9` and hyphens. */
export function plainStep(name: string): string {
  const letters = unaccented(name).replaceAll("+", " plus ");
  const words = letters.match(/[a-z0-9]+/g)?.join("-") ?? "";
  const isWhole = words && words.length <= LONGEST_STEP && !DEVICE.test(words) && !/(?![a-z])\p{L}/u.test(letters);
  return isWhole ? words : withHash(words.slice(0, LONGEST_STEP).replace(/-$/, ""), name);
}

function withHash(step: string, name: string): string {
  return [step, hashText(name).toString(36)].filter(Boolean).join("-");
}

/** An address depends on its own name alone, unless another name would have the same one. Both then get a suffix. */
export function addressSteps(names: string[]): Map<string, string> {
  const steps = new Map(names.map((name) => [name, plainStep(name)]));
  for (let round = 0; ; round++) {
    const shared = [...groupBy([...steps], ([, step]) => step).values()].filter((group) => group.length > 1).flat();
    if (shared.length === 0) return steps;
    for (const [name, step] of shared) steps.set(name, withHash(step, " ".repeat(round) + name));
  }
}

export function readDirectory(directory: Directory): ThingPages {
  const steps = new Map(THING_KINDS.map((kind) => [kind, new Map(directory[kind])]));
  const pathOf: ThingPages["pathOf"] = (kind, name) => {
    const step = steps.get(kind)?.get(name);
    return step && `${indexPath(kind)}${step}/`;
  };
  return {
    directory,
    pathOf,
    pathOfText(text, field) {
      if (typeof text !== "string") return undefined;
      const own = THING_KINDS.find((kind) => kind === field);
      const paths = (own ? [own] : THING_KINDS).flatMap((kind) => pathOf(kind, text) ?? []);
      return paths.length === 1 ? paths[0] : undefined;
    },
  };
}

const known = new WeakMap<Results["tables"], ThingPages>();

/** The pages that a report has for things. The study `things` lists them, and without it there are none. */
export function thingPages({ tables }: Pick<Results, "tables">): ThingPages {
  const entries = (kind: ThingKind): Directory[ThingKind] => {
    const rows = tables[`things.${kind}s`]?.rows ?? [];
    const steps = addressSteps(rows.map((row) => String(row[kind])));
    return rows.filter(({ page }) => page).map((row) => [String(row[kind]), steps.get(String(row[kind])) as string]);
  };
  const pages =
    known.get(tables) ??
    readDirectory({ model: entries("model"), lab: entries("lab"), benchmark: entries("benchmark") });
  known.set(tables, pages);
  return pages;
}
