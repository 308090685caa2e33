import { withBase } from "../site/addresses.ts";

/** A path from the site's root. Scripts are served from `assets/`, so their own address gives the base. */
export function href(path: string): string {
  return withBase(new URL("..", import.meta.url).pathname, path);
}
