import { ReportError } from "../../analysis/core/errors.ts";

/** A path from the site's root, as an address that holds under any `--base`. Other addresses pass unchanged. */
export function withBase(base: string, path: string): string {
  return /^\/(?!\/)/.test(path) ? base.replace(/\/$/, "") + path : path;
}

export function normalizeBase(base = "/"): string {
  const steps = base.split("/").filter(Boolean);
  if (steps.some((step) => !/^[\w.~@+-]+$/.test(step) || /^\.+$/.test(step))) {
    const hint = "Give only the path, in letters, digits and hyphens, such as --base /reports/eci/.";
    throw new ReportError({ message: `"${base}" cannot be the site's base path.`, hint });
  }
  return ["", ...steps, ""].join("/");
}

/** The full address of a path, for those who read it away from the site. Without the site's URL, only its path. */
export function publicAddress({ base, siteUrl }: { base: string; siteUrl?: string }, path: string): string {
  if (!siteUrl) return withBase(base, path);
  const { origin, pathname } = new URL(siteUrl);
  return origin + withBase(pathname === "/" ? base : pathname, path);
}

/** Where the facts behind a printed value are. */
export function factsPath(key: string): string {
  return `/numbers/#${key}`;
}

/** A recorded table's name among the facts, where it must not meet a value's key. */
export function tableKey(table: string): string {
  return `table:${table}`;
}

export function cardPath(route: string): string {
  return `/cards/${route.slice(1, -1).replaceAll("/", "-") || "index"}.png`;
}
